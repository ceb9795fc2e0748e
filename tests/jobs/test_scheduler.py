import gc
import threading
import time
import weakref

import numpy as np
import pytest

from ricciscope.errors import InputError
from ricciscope.jobs import caching, check_stop, memo, memoised, scheduler, slow
from ricciscope.jobs.context import changed
from ricciscope.jobs.scheduler import MOST_RUNNING, NotReadyError, without_blocking


@pytest.fixture(autouse=True)
def idle():
    memo.clear()
    yield
    scheduler.forget()


def until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


class Work:
    """Ends when it is let go, or stopped."""

    def __init__(self):
        self.go, self.starts, self.at_work = threading.Event(), 0, False

    def __call__(self):
        self.starts, self.at_work = self.starts + 1, True
        try:
            while not self.go.wait(0.005):
                check_stop()
            return "done"
        finally:
            self.at_work = False

    def ask(self):
        """Its result, or else its task."""
        try:
            with without_blocking(0.0):
                return scheduler.result(self, "Work", self)
        except NotReadyError as pending:
            return pending.task


def test_everyone_who_asks_shares_one_task():
    work = Work()
    assert len({work.ask() for _ in range(10)}) == 1
    work.go.set()
    until(lambda: work.ask() == "done")
    assert work.starts == 1
    assert scheduler.tasks() == []


def test_only_the_latest_few_run_and_the_others_resume_in_turn():
    works = [Work() for _ in range(MOST_RUNNING + 4)]
    for work in works:
        work.ask()
    until(lambda: [work.at_work for work in works] == [False] * 4 + [True] * MOST_RUNNING)
    works[0].ask()
    until(lambda: works[0].at_work)
    assert sum(work.at_work for work in works) <= MOST_RUNNING
    for work in works:
        work.go.set()
    until(lambda: not scheduler.tasks())
    assert [work.ask() for work in works] == ["done"] * len(works)


def test_the_queue_is_bounded():
    for _ in range(200):
        Work().ask()
    assert len(scheduler.tasks()) <= 65


def test_a_stopped_task_stays_stopped_until_it_is_resumed():
    work = Work()
    task = work.ask()
    until(lambda: work.at_work)
    scheduler.stop(task.id)
    until(lambda: not work.at_work)
    work.go.set()
    assert work.ask().state == "stopped"
    scheduler.resume(task.id)
    until(lambda: work.ask() == "done")


def test_forgetting_a_study_ends_its_tasks_alone():
    gone, kept = Work(), Work()
    for owner, work in (("gone", gone), ("kept", kept)):
        with caching(owner):
            work.ask()
    until(lambda: gone.at_work and kept.at_work)
    scheduler.forget("gone")
    until(lambda: not gone.at_work)
    assert [task.context.owner for task in scheduler.tasks()] == ["kept"]


def test_an_error_reaches_the_caller_and_is_not_remembered():
    answers = [InputError("No luck."), None]

    @slow("Trying")
    def attempt():
        if error := answers.pop(0):
            raise error
        return "luck"

    with without_blocking(30), changed(deadline=time.monotonic() + 30):
        with pytest.raises(InputError, match="No luck"):
            attempt()
        assert attempt() == attempt() == "luck"


def test_a_slow_function_holds_no_page_up():
    work = Work()
    later = slow("Later")(lambda: work())
    with pytest.raises(NotReadyError, match="Later"), without_blocking(0.01):
        later()
    work.go.set()
    until(lambda: not scheduler.tasks())
    with without_blocking(0.0):
        assert later() == "done"


class Large:
    def __init__(self):
        self.parts = {"values": [np.zeros(2**17)]}  # a megabyte


def test_the_memo_drops_what_was_used_longest_ago(monkeypatch):
    monkeypatch.setattr(memo, "LIMIT_BYTES", 5 * 2**20)
    monkeypatch.setattr(memo, "IN_USE_SECONDS", 0.0)
    make = memoised(lambda number: Large())
    made = [weakref.ref(make(number)) for number in range(20) if make(0)]
    gc.collect()
    assert [number for number, one in enumerate(made) if one()] == [0, 17, 18, 19]


def test_the_memo_counts_the_arguments_that_it_keeps_alive(monkeypatch):
    monkeypatch.setattr(memo, "LIMIT_BYTES", 5 * 2**20)
    monkeypatch.setattr(memo, "IN_USE_SECONDS", 0.0)
    measure, given = memoised(lambda large: 1), []
    for _ in range(20):
        measure(large := Large())
        given.append(weakref.ref(large))
    gc.collect()
    assert sum(one() is not None for one in given) == 4


def test_what_was_under_way_when_the_memo_was_cleared_is_not_kept():
    calls = []

    @memoised
    def read():
        calls.append(memo.clear())

    read()
    read()
    assert len(calls) == 2
