"""Files on their way from the browser. The browser only ever knows one by a random ticket."""

import re
import secrets
import shutil
import time
from pathlib import Path

import flask

from ricciscope.errors import InputError
from ricciscope.folders import home_folder, private_folder
from ricciscope_dashboard.routing.view import Parameter, View

MAX_BYTES = 8 * 2**30
_KEPT_SECONDS = 24 * 3600


class Files(Parameter[list[Path]]):
    """The files that an upload control has received."""

    most = 5000

    def read(self, view: View) -> list[Path]:
        return [_file(ticket) for ticket in view.given(self)]


def receive() -> dict[str, str]:
    """Stream the request's body to disk, under the file's own name."""
    sweep()
    ticket = secrets.token_hex(16)
    name = re.sub(r'[\x00-\x1f/\\:*?"<>|]', "_", flask.request.args.get("name", ""))
    folder = private_folder(_folder() / ticket)
    try:
        with (folder / (name[-100:].strip(". ") or "upload")).open("wb") as target:
            shutil.copyfileobj(flask.request.stream, target)
    except OSError:
        shutil.rmtree(folder)
        raise
    return {"ticket": ticket}


def uploaded(view: View, key: str) -> list[Path]:
    """Transitional."""
    return [_file(ticket) for ticket in view.texts(key)]


def discard(files: list[Path]) -> None:
    """Remove uploads that have been used."""
    for file in files:
        shutil.rmtree(file.parent, ignore_errors=True)


def sweep() -> None:
    """Remove the uploads that nobody used within a day."""
    for folder in _folder().iterdir():
        if folder.stat().st_mtime < time.time() - _KEPT_SECONDS:
            shutil.rmtree(folder, ignore_errors=True)


def _folder() -> Path:
    return private_folder(home_folder() / "uploads")


def _file(ticket: str) -> Path:
    if re.fullmatch("[0-9a-f]{32}", ticket):
        for file in (_folder() / ticket).glob("*"):
            return file
    raise InputError("That upload is no longer here: it has been used, or is over a day old.")
