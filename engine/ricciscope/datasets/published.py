"""A study that is made from the catalogue's files once, and then kept as a study file."""

import io
from collections.abc import Callable
from dataclasses import dataclass, replace

from ricciscope.io.downloads import tell_progress
from ricciscope.io.parsed import Parsed
from ricciscope.storage.archive import VERSION, read_study, study_bytes
from ricciscope.study.model import Study


@dataclass(frozen=True)
class Published:
    """`samples` says in words what it holds, before it is opened."""

    id: str
    title: str
    source: str
    files: tuple[str, ...]
    draft: Callable[[], Study]
    samples: str = ""
    has_outcome: bool = False

    @property
    def is_ready(self) -> bool:
        """Whether it opens at once."""
        return self._file.is_ready

    def open(self) -> Study:
        return read_study(io.BytesIO(self._file.content()), self.id, self.title)

    @property
    def _file(self) -> Parsed:
        def write() -> bytes:
            tell_progress(title := "Reading the study's files", 0, 1)
            study = replace(self.draft(), title=self.title, source=self.source)
            tell_progress(title, 1, 1)
            return study_bytes(study)

        return Parsed(f"study 1, format {VERSION}: {self.title}. {self.source}", self.files, write)
