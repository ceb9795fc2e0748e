"""A stored study's earlier versions. They lie apart from its file, so a saved copy holds none."""

import json
import shutil
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from ricciscope.folders import home_folder, private_folder
from ricciscope.writing import replacing

MOST_STEPS = 20
MOST_BYTES = 2**30
"""For each study. The latest step is kept whatever its size."""

_SUFFIX = ".before"


@dataclass(frozen=True)
class Step:
    """A change that can be undone. `file` holds the study as it was before."""

    what: str
    when: datetime
    file: Path


def steps(study_id: str) -> list[Step]:
    """The latest first. Nothing past a damaged one is reached, as undoing would skip a change."""
    found = []
    with suppress(OSError, ValueError, LookupError, TypeError):
        for file in _files(study_id):
            about = json.loads(file.with_suffix(".json").read_bytes())
            found.append(Step(str(about["what"]), datetime.fromisoformat(about["when"]), file))
    return found


def keep(study_id: str, current: Path, what: str) -> Step:
    """Copy a study's file before it is changed."""
    private_folder(_folder(study_id).parent)
    number = 1 + max((int(file.stem) for file in _files(study_id)), default=0)
    step = Step(
        what, datetime.now(UTC), private_folder(_folder(study_id)) / f"{number:08}{_SUFFIX}"
    )
    with replacing(step.file.with_suffix(".json")) as about:
        about.write(json.dumps({"what": what, "when": step.when.isoformat()}).encode())
    with current.open("rb") as source, replacing(step.file) as copy:
        shutil.copyfileobj(source, copy)
    return step


def trim(study_id: str) -> None:
    """Drop the oldest steps that are past the bounds."""
    size = 0
    for later, file in enumerate(_files(study_id)):
        size += file.stat().st_size
        if later >= MOST_STEPS or (later and size > MOST_BYTES):
            drop(file)


def drop(file: Path) -> None:
    for part in (file, file.with_suffix(".json")):
        part.unlink(missing_ok=True)


def erase(study_id: str) -> None:
    with suppress(FileNotFoundError):
        shutil.rmtree(_folder(study_id))


def _files(study_id: str) -> list[Path]:
    return sorted(_folder(study_id).glob(f"{'[0-9]' * 8}{_SUFFIX}"), reverse=True)


def _folder(study_id: str) -> Path:
    return home_folder() / "history" / study_id
