"""Long work as content-keyed chunks, and the one function that runs them."""

import hashlib
import json
from collections.abc import Callable, Sequence
from concurrent.futures import Future, as_completed
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from ricciscope.errors import InputError
from ricciscope.workers import check_memory, cluster, scheduler_address, threads, worker_count

Result = TypeVar("Result")
Array: TypeAlias = NDArray[Any]
Rng: TypeAlias = int | np.random.Generator | None
Progress: TypeAlias = Callable[[int, int], None]
"""Called with the number of chunks done and the number in all."""

_MOST_UNDER_WAY = 8192


class Store(Protocol):
    """Keeps finished chunks, so that a job that was stopped resumes."""

    def get(self, key: str) -> Array | None: ...
    def put(self, key: str, value: Array) -> None: ...


@dataclass(frozen=True)
class Job(Generic[Result]):
    """A plan for one analysis. Making one is cheap; `run` does the work.

    Attributes:
        title: What is being computed, for a progress bar.
        key: `content_key` of everything that decides the chunks' values.
        chunks: One small description of each chunk, such as a slice or a seed.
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

    def stored(self, store: Store) -> list[Array | None]:
        """Each chunk's array, or None where it is still to be computed."""
        return [store.get(self.chunk_key(index)) for index in range(len(self.chunks))]

    def chunk_key(self, index: int | str) -> str:
        return f"{self.key}/{index}/{len(self.chunks)}"


class Runner(Protocol):
    """`run` with its options chosen. An analysis of several jobs takes one."""

    def __call__(self, job: Job[Result], /) -> Result: ...


def run(
    job: Job[Result],
    *,
    workers: int | None = None,
    progress: Progress | None = None,
    store: Store | None = None,
) -> Result:
    """Compute the chunks that `store` lacks, on `workers` threads (by default, every core).

    Within `on_cluster`, a job of several chunks goes to the cluster instead.
    """
    count = worker_count(workers)
    found = job.stored(store) if store is not None else []
    done = {index: part for index, part in enumerate(found) if part is not None}
    missing = [index for index in range(len(job.chunks)) if index not in done]

    def keep(index: int, part: Array) -> None:
        done[index] = part
        if store is not None:
            store.put(job.chunk_key(index), part)

    def report() -> None:
        if progress:
            progress(len(done), len(job.chunks))

    report()
    if missing:
        _compute(job, missing, count, keep, report)
    return job.assemble([done[index] for index in range(len(job.chunks))])


def _compute(
    job: Job[Any],
    missing: list[int],
    count: int,
    keep: Callable[[int, Array], None],
    report: Callable[[], None],
) -> None:
    check_memory(job.title, job.memory)
    address = scheduler_address() if len(job.chunks) > 1 else None
    under_way: dict[Future[Array], int] = {}
    try:
        with cluster(job.prepare, address) if address else threads(job.prepare, count) as submit:
            for batch in slices(len(missing), _MOST_UNDER_WAY):
                under_way = {submit(job.chunks[index]): index for index in missing[batch]}
                for future in as_completed(under_way):
                    keep(under_way.pop(future), future.result())
                    report()
    finally:  # a job that is stopped keeps the chunks that ended meanwhile
        for future, index in under_way.items():
            if future.done() and not future.cancelled() and future.exception() is None:
                keep(index, future.result())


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
