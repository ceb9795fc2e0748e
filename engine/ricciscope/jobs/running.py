"""The one way to run a job. The `Context` says where, whether through the cache, and who waits."""

from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from functools import partial, wraps
from itertools import islice
from typing import Any, cast

from ricciscope.jobs import memo, scheduler
from ricciscope.jobs.cache import ResultCache
from ricciscope.jobs.context import check_stop, computing, current
from ricciscope.jobs.job import Array, Job, Progress, Result
from ricciscope.jobs.memo import ABSENT, Arguments, Value
from ricciscope.jobs.memory import check_memory
from ricciscope.jobs.workers import cluster, threads, worker_count

_UNDER_WAY_ON_A_CLUSTER = 2048
_UNDER_WAY_PER_THREAD = 8
_POLL_SECONDS = 0.2


def run(
    job: Job[Result], *, workers: int | None = None, progress: Progress | None = None
) -> Result:
    """A job's result, computed on `workers` threads (by default, every core)."""
    with computing(workers, progress):
        worker_count(current().workers)
        cached = current().owner is not None
        return job.assemble(_cached_parts(job) if cached else _computed(job, {}, None))


def slow(title: str) -> Callable[[Callable[Arguments, Value]], Callable[Arguments, Value]]:
    """As `memoised`, for a function that can take seconds. Pages wait for it as for a job."""

    def decorate(function: Callable[Arguments, Value]) -> Callable[Arguments, Value]:
        remembered = memo.memoised(function)

        @wraps(function)
        def scheduled(*given: Arguments.args, **named: Arguments.kwargs) -> Value:
            if (value := memo.recall(key := memo.key_of(function, given, named))) is not ABSENT:
                return cast(Value, value)
            return scheduler.result(key, title, partial(remembered, *given, **named))

        return scheduled

    return decorate


def _cached_parts(job: Job[Any]) -> list[Array]:
    key = job.key, len(job.chunks)
    if (parts := memo.recall(key)) is not ABSENT:
        return list(parts)
    results = ResultCache()
    done = {} if scheduler.knows(key) else results.chunks(job)
    finish = partial(memo.remember, key, partial(_completed, job, done, results))
    return list(
        finish() if len(done) == len(job.chunks) else scheduler.result(key, job.title, finish)
    )


def _completed(job: Job[Any], done: dict[int, Array], results: ResultCache) -> list[Array]:
    """One process at a time works on a job. Another waits, and takes over if that one goes."""
    if len(done) == len(job.chunks):
        return _computed(job, done, None)
    with results.turn(job, waiting=partial(_report, job)):
        done |= results.chunks(job, known=done)
        parts = _computed(job, done, results)
        results.join(job, parts)
        return parts


def _computed(job: Job[Any], done: dict[int, Array], results: ResultCache | None) -> list[Array]:
    """Add the missing chunks to `done`."""
    if missing := [index for index in range(len(job.chunks)) if index not in done]:
        _report(job, len(done))
        check_memory(job.title, job.memory)
        address, waiting = None if len(job.chunks) == 1 else current().cluster, iter(missing)
        count = worker_count(current().workers)
        most = _UNDER_WAY_ON_A_CLUSTER if address else _UNDER_WAY_PER_THREAD * count
        under_way: dict[Future[Array], int] = {}
        with cluster(job.prepare, address) if address else threads(job.prepare, count) as submit:
            while len(done) < len(job.chunks):
                for index in islice(waiting, most - len(under_way)):
                    under_way[submit(job.chunks[index])] = index
                ended = wait(under_way, _POLL_SECONDS, FIRST_COMPLETED).done
                for future in sorted(ended, key=under_way.__getitem__):
                    index = under_way.pop(future)
                    done[index] = future.result()
                    if results:
                        results.put_chunk(job, index, done)
                    _report(job, len(done))
                check_stop()
    return [done[index] for index in range(len(job.chunks))]


def _report(job: Job[Any], done: int) -> None:
    check_stop()
    if report := current().report:
        report(job, done, len(job.chunks))
