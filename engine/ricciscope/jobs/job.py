"""Long work as content-keyed chunks."""

import hashlib
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from ricciscope.errors import InputError

Result = TypeVar("Result")
Other = TypeVar("Other")
Array: TypeAlias = NDArray[Any]
Rng: TypeAlias = int | np.random.Generator | None
Progress: TypeAlias = Callable[[int, int], None]
"""Called with the number of chunks done and the number in all."""


@dataclass(frozen=True)
class Job(Generic[Result]):
    """A plan for one analysis. Making one is cheap; `run` does the work.

    Attributes:
        title: What is being computed, for a progress bar.
        key: `content_key` of everything that decides the chunks' values.
        chunks: One small description of each chunk, such as a slice or a seed. A chunk
            takes about a second at most, or else calls `check_stop` that often.
        prepare: Given the number of workers, builds what the chunks share and returns the
            function that computes one. It is not called when every chunk is stored.
        assemble: Makes the labelled result from the chunks' arrays, in order.
        memory: The bytes that it needs at its peak, where they grow faster than its input.
    """

    title: str
    key: str
    chunks: Sequence[Any]
    prepare: Callable[[int], Callable[[Any], Array]]
    assemble: Callable[[list[Array]], Result]
    memory: int = 0

    def then(self, finish: Callable[[Result], Other]) -> "Job[Other]":
        """The same work, with its result put through `finish`."""
        same: Job[Any] = self
        return replace(same, assemble=lambda parts: finish(self.assemble(parts)))


def in_one_chunk(title: str, key: str, compute: Callable[[], Array]) -> Job[Array]:
    """A job that cannot be cut up."""
    return Job(title, key, [None], lambda _: lambda _: compute(), lambda parts: parts[0])


def slices(count: int, size: int) -> list[slice]:
    """Cut `range(count)` into chunks. The cut never depends on the number of workers."""
    return [slice(start, min(start + size, count)) for start in range(0, count, size)]


def seed_of(rng: Rng) -> int:
    """The number that repeats a result: `rng` itself, or one drawn from it.

    >>> seed_of(7)
    7
    """
    if rng is None or isinstance(rng, np.random.Generator):
        return int(np.random.default_rng(rng).integers(2**32))
    if not isinstance(rng, int | np.integer) or rng < 0:
        raise InputError(f"rng must be a whole number of at least 0, or a Generator, not {rng!r}.")
    return int(rng)


def content_key(method: str, *inputs: object) -> str:
    """A hash of arrays and JSON values. Raise the version in `method` when its results change."""
    digest = hashlib.sha256(method.encode())
    for value in inputs:
        if isinstance(value, np.ndarray):
            digest.update(f"{value.dtype}{value.shape}".encode())
            digest.update(np.ascontiguousarray(value).reshape(-1).view(np.uint8).data)
        else:
            digest.update(json.dumps([value]).encode())
    return digest.hexdigest()
