"""What is read from the catalogue's files, kept in the cache so that it is parsed only once."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from ricciscope.io import catalogue
from ricciscope.io.genes import ID_TABLE
from ricciscope.jobs import caching, content_key
from ricciscope.jobs.cache import ResultCache
from ricciscope.jobs.context import PUBLIC


@dataclass(frozen=True)
class Parsed:
    """What `parse` makes of some `files`. Raise the version in `method` when that changes."""

    method: str
    files: tuple[str, ...]
    parse: Callable[[], bytes]

    @property
    def is_ready(self) -> bool:
        """Whether `content` has nothing to download or parse."""
        return all(map(catalogue.is_present, self.files)) and ResultCache().has(self._key)

    def content(self) -> bytes:
        """The files are fetched first: the cache never stands in for one."""
        for name in self.files:
            catalogue.fetch(name)
        results = ResultCache()
        if (kept := results.get(self._key)) is not None:
            return kept.tobytes()
        with caching(PUBLIC):
            content = self.parse()
            results.put(self._key, np.frombuffer(content, np.uint8))
        return content

    @property
    def _key(self) -> str:
        return content_key(self.method, catalogue.hashes_of(self.files))


def parsed_json(method: str, name: str, read: Callable[[Path], object]) -> Any:
    """What `read` makes of a file of genes, which reads otherwise with the table of names."""
    files = (name, ID_TABLE) if catalogue.is_present(ID_TABLE) else (name,)
    parsed = Parsed(method, files, lambda: json.dumps(read(catalogue.fetch(name))).encode())
    return json.loads(parsed.content())
