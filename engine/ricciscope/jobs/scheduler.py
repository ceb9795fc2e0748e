"""The one scheduler. It finishes, once and a few at a time, what pages cannot wait for."""

import secrets
import threading
import time
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar, cast

from ricciscope.jobs.context import UNOWNED, Context, StoppedError, changed, current
from ricciscope.jobs.job import Job

Value = TypeVar("Value")

MOST_RUNNING = 3
"""The tasks that were asked for last run. An older one gives way, and resumes later."""
_MOST_KNOWN = 64
_PATIENCE, _PATIENCE_IN_ALL = 0.7, 1.5  # seconds
_UNCLAIMED_SECONDS = 120
_FAILED_SECONDS = 3  # long enough for all of a page's fragments to hear of it


@dataclass(eq=False)
class Task:
    """A job, or other slow work, in the scheduler's hands. A stopped one has no `work`."""

    title: str
    work: Callable[[], Any] | None
    context: Context
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    asked: float = field(default_factory=time.monotonic)
    expires: float = float("inf")
    outcome: Future[Any] = field(default_factory=Future)
    halt: threading.Event = field(default_factory=threading.Event)
    done: int = 0
    total: int = 1
    seconds_left: float | None = None
    _pace: tuple[str, float, int] = ("", 0.0, 0)  # a job's key, a time, and what was done by then

    @property
    def state(self) -> Literal["queued", "running", "stopped", "ended"]:
        if self.outcome.done():
            return "ended"
        return "stopped" if self.work is None else "running" if self in _running else "queued"

    def report(self, job: Job[Any], done: int, total: int) -> None:
        if self._pace[0] != job.key:
            self._pace = job.key, time.monotonic(), done
        _, then, done_then = self._pace
        each = (time.monotonic() - then) / (done - done_then) if done > done_then else None
        self.title, self.done, self.total = job.title, done, total
        self.seconds_left = each and each * (total - done)


class NotReadyError(Exception):
    """The result is not there yet. It is no `RicciScopeError`, since nothing went wrong."""

    def __init__(self, task: Task) -> None:
        super().__init__(f"{task.title}: not computed yet.")
        self.task = task


_tasks: dict[Hashable, Task] = {}  # the one that was asked for last is last
_running: set[Task] = set()
_lock = threading.RLock()


@contextmanager
def without_blocking(patience: float = _PATIENCE) -> Iterator[None]:
    """Within this block, work that takes longer goes on alone and raises `NotReadyError`."""
    with changed(patience=patience, deadline=time.monotonic() + _PATIENCE_IN_ALL):
        yield


def result(key: Hashable, title: str, work: Callable[[], Value]) -> Value:
    """What `work` gives: computed here or, `without_blocking`, by the one task with this key."""
    context = current()
    if context.patience is None:
        return work()
    with _lock:
        _tidy()
        is_new = key not in _tasks
        _tasks[key] = task = _tasks.pop(key, None) or Task(title, work, context)
        _advance()
    # Work that has already outlasted someone's patience holds nobody up again.
    wait([task.outcome], min(task.asked + context.patience, context.deadline) - time.monotonic())
    if not task.outcome.done():
        raise NotReadyError(task)
    lingers = task.outcome.exception() is not None and not is_new
    with _lock:
        task.expires = min(task.expires, time.monotonic() + _FAILED_SECONDS * lingers)
        _tidy()
    return cast(Value, task.outcome.result())


def knows(key: Hashable) -> bool:
    return key in _tasks


def tasks() -> list[Task]:
    """Those that are queued, running or stopped."""
    with _lock:
        _tidy()
        return [task for task in _tasks.values() if not task.outcome.done()]


def stop(task_id: str) -> None:
    """It stays stopped, whoever asks for it, until `resume`."""
    with _lock:
        for task in tasks():
            if task.id == task_id:
                task.work = None
        _advance()


def resume(task_id: str) -> None:
    """Let the next request for a stopped task's result start it again."""
    _drop(lambda task: task.id == task_id and task.state == "stopped")


def forget(owner: str | None = None) -> None:
    """End and drop the tasks that may hold a study's values; by default, all but the caller's."""
    mine = current().stops
    _drop(lambda t: t.halt not in mine and (owner is None or t.context.owner in (owner, UNOWNED)))


def _drop(condition: Callable[[Task], bool]) -> None:
    with _lock:
        for key in [key for key, task in _tasks.items() if condition(task)]:
            del _tasks[key]
        _advance()


def _tidy() -> None:
    surplus, now = list(_tasks.values())[:-_MOST_KNOWN], time.monotonic()
    _drop(lambda task: task.expires <= now or task in surplus)


def _advance() -> None:
    wanted = [task for task in _tasks.values() if task.work][-MOST_RUNNING:]
    for task in _running.difference(wanted):
        task.halt.set()
    for task in reversed(wanted):
        if task not in _running and len(_running) < MOST_RUNNING:
            _running.add(task)
            task.halt = threading.Event()
            threading.Thread(target=_carry_out, args=[task, task.work], daemon=True).start()


def _carry_out(task: Task, work: Callable[[], Any]) -> None:
    own = {"patience": None, "report": task.report, "stops": (task.halt,)}
    try:
        with changed(**vars(task.context) | own):
            task.outcome.set_result(work())
    except StoppedError:
        pass
    except Exception as error:  # noqa: BLE001 - it is raised again for whoever asks
        task.outcome.set_exception(error)
    with _lock:
        _running.remove(task)
        if task.outcome.done():
            task.work, task.expires = None, min(task.expires, time.monotonic() + _UNCLAIMED_SECONDS)
        _advance()
