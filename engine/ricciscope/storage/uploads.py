"""Files from the browser, each in a folder of its own until it is used or a day old."""

import os
import re
import secrets
import shutil
import time
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import IO

from ricciscope.errors import InputError
from ricciscope.folders import home_folder, private_folder

_KEPT_SECONDS = 24 * 3600


def receive(name: str, content: IO[bytes]) -> str:
    """Keep a file under its own name, and give the random ticket that finds it."""
    sweep()
    folder = private_folder(private_folder(_folder()) / secrets.token_hex(16))
    name = re.sub(r'[\x00-\x1f/\\:*?"<>|]', "_", name)[-100:].strip(". ") or "upload"
    try:
        with open(folder / name, "wb", opener=partial(os.open, mode=0o600)) as file:
            shutil.copyfileobj(content, file)
    except OSError:
        shutil.rmtree(folder)
        raise
    return folder.name


def find(ticket: str, user: str) -> Path:
    """A ticket's file. An empty file beside it notes its `user`: a study's id, or a draft."""
    if re.fullmatch("[0-9a-f]{32}", ticket):
        for file in (_folder() / ticket).glob("[!.]*"):
            _mark(file.parent, user).touch(mode=0o600)
            return file
    raise InputError("That upload is no longer here: it has been used, or is over a day old.")


def discard(files: Iterable[Path]) -> None:
    """Remove uploads that have been used."""
    for file in files:
        shutil.rmtree(file.parent, ignore_errors=True)


def release(user: str) -> None:
    """Let what a user has used go with the next study that is deleted."""
    for folder in _folder().glob("*"):
        _mark(folder, user).unlink(missing_ok=True)


def erase(study_id: str) -> None:
    """Remove the uploads that a study has used, and those that nothing is using."""
    for folder in _folder().glob("*"):
        if _mark(folder, study_id).exists() or not any(folder.glob(".*")):
            shutil.rmtree(folder, ignore_errors=True)


def sweep() -> None:
    """Remove the uploads that are over a day old."""
    for folder in _folder().glob("*"):
        if folder.stat().st_mtime < time.time() - _KEPT_SECONDS:
            shutil.rmtree(folder, ignore_errors=True)


def _folder() -> Path:
    return home_folder() / "uploads"


def _mark(folder: Path, user: str) -> Path:
    return folder / f".{user.encode().hex()[:200]}"  # the name comes from a link
