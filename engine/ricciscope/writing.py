"""Files that are written whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A file for its owner alone, which takes `path`'s place once it is whole and on the disk."""
    scrap = path.with_name(f".{path.name}.part")
    try:
        with open(scrap, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        scrap.replace(path)
    finally:
        scrap.unlink(missing_ok=True)
