"""How pages hear of the scheduler's tasks: through one background callback, while any is at work.

The work is the scheduler's, so the callback needs no process or thread of its own.
"""

import os
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from dash import ClientsideFunction, Dash, Input, Output, dcc
from dash.background_callback.managers import BaseBackgroundCallbackManager

from ricciscope.jobs import caching, on_cluster, scheduler
from ricciscope.jobs.scheduler import Task
from ricciscope.jobs.workers import SCHEDULER_VARIABLE
from ricciscope_dashboard.routing.view import STUDY, View

_POLL_MILLISECONDS = 200


@contextmanager
def answering(address: str) -> Iterator[View]:
    """The view that a request is about. Within the block, nothing is waited for for long."""
    view = View.of(address)
    with (
        caching(view[STUDY]),
        on_cluster(os.environ.get(SCHEDULER_VARIABLE)),
        scheduler.without_blocking(),
    ):
        yield view


def status(task: Task) -> dict[str, object]:
    """What assets/jobs.js shows of a task."""
    shown = ("id", "title", "state", "done", "total", "seconds_left")
    return {name: getattr(task, name) for name in shown}


class SchedulerWatch(BaseBackgroundCallbackManager):  # type: ignore[misc]
    """To Dash, a job that reports the callback's value until the scheduler is idle."""

    def __init__(self) -> None:
        self._secret = secrets.token_bytes(32)
        self._report: Callable[[], Any] = dict
        super().__init__(cache_by=None)

    def make_job_fn(self, callback: Callable[..., Any], *_: object) -> None:
        self._report = lambda: callback(None, None)

    def get_progress(self, _: str) -> list[Any]:
        return [self._report()]

    def get_result(self, *_: object) -> Any:
        report = self._report()
        busy = any(task["state"] != "stopped" for task in report["tasks"])
        return self.UNDEFINED if busy else report

    def get_or_create_signing_secret(self, _: object) -> bytes:
        return self._secret

    def get_updated_props(self, _: str) -> dict[str, Any]:
        return {}

    def job_running(self, *_: object) -> bool:
        return True

    call_job_fn = terminate_job = job_running  # there is nothing to start or to end


def stores() -> list[Any]:
    """What assets/jobs.js and the callback talk through."""
    return [dcc.Store(id=f"jobs-{name}") for name in ("watch", "progress", "idle")]


def register(app: Dash) -> None:
    app.callback(
        Output("jobs-idle", "data"),
        Input("jobs-watch", "data"),
        background=True,
        progress=[Output("jobs-progress", "data")],
        interval=_POLL_MILLISECONDS,
        prevent_initial_call=True,
    )(lambda *_: {"tasks": list(map(status, scheduler.tasks())), "at": time.time()})
    for event in ("progress", "idle"):
        listener = ClientsideFunction("jobs", event)
        app.clientside_callback(listener, Input(f"jobs-{event}", "data"), prevent_initial_call=True)


def steer(task: str, order: str) -> dict[str, str]:
    """Cancel or resume a task, for every tab."""
    (scheduler.stop if order == "cancel" else scheduler.resume)(task)
    return {}
