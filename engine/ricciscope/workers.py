"""Where chunks are computed: on this machine's threads, or on a Dask cluster."""

import os
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import Any, TypeAlias

import numpy as np
import psutil
from threadpoolctl import ThreadpoolController

from ricciscope.errors import ClusterError, InputError, LimitError

Prepare: TypeAlias = Callable[[int], Callable[[Any], Any]]
Submit: TypeAlias = Callable[[Any], Future[Any]]

_CONNECT_SECONDS = 10
_scheduler: ContextVar[str | None] = ContextVar("scheduler", default=None)


@contextmanager
def on_cluster(address: str | None) -> Iterator[None]:
    """Within this block, long analyses run on the Dask scheduler at `address`.

    The workers need the same version of RicciScope, and are sent the data that they work on.
    """
    token = _scheduler.set(address)
    try:
        yield
    finally:
        _scheduler.reset(token)


def scheduler_address() -> str | None:
    return _scheduler.get()


def worker_count(workers: int | None) -> int:
    if workers is None:
        # A cluster's scheduler grants fewer cores than the machine has.
        granted = getattr(os, "sched_getaffinity", None)
        return len(granted(0)) if granted else os.cpu_count() or 1
    if not isinstance(workers, int | np.integer) or workers < 1:
        raise InputError(f"workers must be a whole number of at least 1, not {workers!r}.")
    return int(workers)


def check_memory(title: str, needed: int) -> None:
    """Refuse work that would not fit, before it pushes the machine into swap."""
    if needed > (free := psutil.virtual_memory().available):
        raise LimitError(
            f"{title} needs about {needed / 2**30:.1f} GB of memory, and {free / 2**30:.1f} GB is "
            "free. Close other programs, use a smaller network (a list of cancer genes limits it) "
            "or fewer samples, or move to a larger machine."
        )


@contextmanager
def threads(prepare: Prepare, count: int) -> Iterator[Submit]:
    """On leaving, chunks under way are finished and the others are dropped."""
    with _thread_pools().limit(limits=1):  # BLAS threads beside our own slow both
        compute, pool = prepare(count), ThreadPoolExecutor(count)
        try:
            yield lambda chunk: pool.submit(compute, chunk)
        finally:
            pool.shutdown(cancel_futures=True)


@contextmanager
def cluster(prepare: Prepare, address: str) -> Iterator[Submit]:
    """The job's inputs travel once. If a worker dies, Dask gives its chunks to another."""
    try:
        import distributed
    except ImportError as error:
        raise ClusterError('A cluster needs Dask: install RicciScope with "[dask]".') from error
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ClusterError(f"No Dask scheduler answers at {address}.") from error
    with client:
        # Unlike scattered data, a task's result is made again when its only holder dies.
        shared, pool = (
            client.submit(_Prepared, prepare, pure=False),
            client.get_executor(pure=False),
        )
        try:
            yield lambda chunk: pool.submit(_Prepared.compute, shared, chunk)
        except (distributed.KilledWorker, distributed.client.CancelledError) as error:
            raise ClusterError(
                f"The cluster at {address} lost this job: its scheduler stopped, or workers kept "
                "dying on one chunk. What was finished is kept."
            ) from error
        finally:
            pool.shutdown(wait=False)


class _Prepared:
    """A job on one Dask worker, prepared when its first chunk arrives."""

    def __init__(self, prepare: Prepare) -> None:
        self._prepare, self._lock = prepare, threading.Lock()
        self._compute: Callable[[Any], Any] | None = None

    def __reduce__(self) -> tuple[type, tuple[Prepare]]:
        return _Prepared, (self._prepare,)

    def compute(self, chunk: Any) -> Any:
        with self._lock:
            if self._compute is None:
                _thread_pools().limit(limits=1)  # as on threads, and so to the same last digit
                self._compute = self._prepare(1)
        return self._compute(chunk)


@cache
def _thread_pools() -> Any:
    return ThreadpoolController()  # scanning the loaded libraries takes milliseconds
