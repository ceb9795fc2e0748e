"""How jobs are run here and now. The caller of an analysis sets this, not the analysis."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace
from threading import Event
from typing import Any, TypeAlias

from ricciscope.errors import RicciScopeError
from ricciscope.jobs.job import Job, Progress

Report: TypeAlias = Callable[[Job[Any], int, int], None]
"""Called with a job, the number of its chunks that are done, and the number in all."""

UNOWNED = ""
"""The owner of results that may come from any study or patient. They go when any study does."""
PUBLIC = "(public)"
"""The owner of results that come from public or simulated data alone."""


class StoppedError(RicciScopeError):
    """Someone asked the job to stop. Its finished chunks are kept."""


@dataclass(frozen=True)
class Context:
    """Attributes:
    owner: The id of the study under which results are cached. With None, they are not.
    cluster: The address of a Dask scheduler.
    patience: The seconds that the caller waits for any one job, which the scheduler then
        finishes alone. With None, the caller computes it.
    deadline: When, on the monotonic clock, such a caller stops waiting for jobs altogether.
    stops: The work ends as soon as one of these is set.
    """

    workers: int | None = None
    report: Report | None = None
    owner: str | None = None
    cluster: str | None = None
    patience: float | None = None
    deadline: float = 0.0
    stops: tuple[Event, ...] = ()


_context: ContextVar[Context] = ContextVar("jobs", default=Context())  # noqa: B039 - it is frozen
current = _context.get


@contextmanager
def changed(**values: Any) -> Iterator[None]:
    """Within this block, these attributes of the `Context` differ."""
    token = _context.set(replace(current(), **values))
    try:
        yield
    finally:
        _context.reset(token)


def computing(workers: int | None, progress: Progress | None) -> AbstractContextManager[None]:
    """Apply a public function's options to every job in the block. None changes nothing."""
    now = current()
    report = now.report if progress is None else lambda _, done, total: progress(done, total)
    return changed(workers=now.workers if workers is None else workers, report=report)


def caching(owner: str = UNOWNED) -> AbstractContextManager[None]:
    """Within this block, jobs compute only what the cache lacks."""
    return changed(owner=owner)


def on_cluster(address: str | None) -> AbstractContextManager[None]:
    """Within this block, long analyses run on the Dask scheduler at `address`.

    The workers need the same version of RicciScope, and are sent the data that they work on.
    """
    return changed(cluster=address)


def check_stop() -> None:
    """End the work here, if it is no longer wanted."""
    if any(stop.is_set() for stop in current().stops):
        raise StoppedError("Stopped. What is done so far is kept.")
