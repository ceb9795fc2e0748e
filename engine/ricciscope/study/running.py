"""Runs jobs through the cache, so that every process that wants a result shares the work."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from filelock import FileLock, Timeout

from ricciscope.chunks import Job, Result, run
from ricciscope.errors import RicciScopeError
from ricciscope.study.cache import ResultCache
from ricciscope.study.folders import cache_folder, private_folder

Report: TypeAlias = Callable[[Job[Any], int, int], None]
"""Called with a job, the number of its chunks that are done, and the number in all."""

_WAIT_SECONDS = 0.2


class NotReadyError(RicciScopeError):
    """The result is not in the cache yet."""

    def __init__(self, job: Job[Any], done: int) -> None:
        super().__init__(f"{job.title}: not computed yet.")
        self.job, self.done = job, done


class StoppedError(RicciScopeError):
    """Someone asked the job to stop. Its finished chunks are kept."""


@dataclass(frozen=True)
class Cached:
    """The `Runner` that computes only the chunks that the cache lacks.

    One process at a time works on a job. Another waits, reports the first one's progress, and
    takes over if that one goes away.
    """

    workers: int | None = None
    report: Report | None = None

    def __call__(self, job: Job[Result], /) -> Result:
        try:
            return from_cache(job)
        except NotReadyError as missing:
            return self._compute(job, missing.done)

    def _compute(self, job: Job[Result], done: int) -> Result:
        results, started = ResultCache(), time.time()

        def report(done: int, total: int) -> None:
            if results.rows.get(f"{job.key}/stop", 0) > started:
                raise StoppedError(f"{job.title}: stopped. It will resume where it left off.")
            if self.report:
                self.report(job, done, total)

        def publish(done: int, total: int) -> None:
            results.rows.set(f"{job.key}/done", done, retry=True)
            report(done, total)

        # Jobs share 4,096 lock files, so that the folder does not grow with every result.
        lock = FileLock(private_folder(cache_folder() / "locks") / job.key[:3])
        while True:
            try:
                with lock.acquire(timeout=_WAIT_SECONDS):
                    report(done, len(job.chunks))
                    with suppress(NotReadyError):  # the lock's last holder may have finished it
                        return from_cache(job)
                    result = run(job, workers=self.workers, progress=publish, store=results)
                    results.compact(job)
                    return result
            except Timeout:
                done = results.rows.get(f"{job.key}/done", done)
                report(done, len(job.chunks))


cached = Cached()


@dataclass(frozen=True)
class Impatient:
    """The `Runner` for a click: it computes what is quick, and raises `NotReadyError` otherwise.

    Work goes on for a little after it has given up, about as long as it takes another process
    to start and take over.
    """

    wait_seconds: float = 0.7
    work_seconds: float = 3.0
    _too_slow: set[str] = field(default_factory=set)

    def __call__(self, job: Job[Result], /) -> Result:
        try:
            return from_cache(job)
        except NotReadyError:
            if job.key in self._too_slow:
                raise
        deadline = time.monotonic() + self.work_seconds

        def give_up(*_: object) -> None:
            if time.monotonic() > deadline:
                raise StoppedError

        pool = ThreadPoolExecutor(1)
        attempt = pool.submit(Cached(report=give_up), job)
        pool.shutdown(wait=False)
        if wait([attempt], self.wait_seconds).done:
            return attempt.result()
        self._too_slow.add(job.key)
        return from_cache(job)


def from_cache(job: Job[Result], /) -> Result:
    """The `Runner` that never computes: it raises `NotReadyError` instead."""
    found = ResultCache().parts(job)
    if len(found) < len(job.chunks):
        raise NotReadyError(job, len(found))
    return job.assemble(found)


def stop(key: str) -> None:
    """Stop every process that now works on, or waits for, the job with this key."""
    ResultCache().rows.set(f"{key}/stop", time.time(), expire=3600, retry=True)
