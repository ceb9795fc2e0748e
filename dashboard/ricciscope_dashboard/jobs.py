"""The one background callback. It draws the waiting fragments with a runner that computes.

What it draws is thrown away: the results are then in the cache, and the page asks again.
"""

import os
import signal
import time
from collections.abc import Callable
from typing import Any

import multiprocess
from dash import ClientsideFunction, Dash, DiskcacheManager, Input, Output, dcc

from ricciscope.chunks import Job
from ricciscope.study.cache import open_cache
from ricciscope.study.folders import cache_folder
from ricciscope.study.running import Cached, StoppedError, stop
from ricciscope.workers import on_cluster
from ricciscope_dashboard.commands.options import SCHEDULER_VARIABLE
from ricciscope_dashboard.components.base import Node
from ricciscope_dashboard.fragments import explain
from ricciscope_dashboard.shell import FRAGMENTS
from ricciscope_dashboard.view import View

_POLL_SECONDS = 0.25
_KILLED = "The job ended without a result: it was killed, perhaps for lack of memory."


class JobManager(DiskcacheManager):  # type: ignore[misc]
    """Dash's manager, but a job that dies has an outcome too."""

    def __init__(self) -> None:
        # A forked copy of a threaded server deadlocks.
        multiprocess.set_start_method("spawn", force=True)
        super().__init__(open_cache(cache_folder() / "callbacks"))

    def get_result(self, key: str, job: str | None) -> Any:
        alive = job is not None and self.job_running(job)  # first, or a job could end in between
        result = super().get_result(key, job)
        return {"failed": _KILLED} if result is self.UNDEFINED and not alive else result


def stores() -> list[Node]:
    """What assets/jobs.js and the callbacks talk through."""
    return [dcc.Store(id=f"job-{name}") for name in ("request", "progress", "outcome", "cancel")]


def register(app: Dash) -> None:
    app.callback(
        Output("job-outcome", "data"),
        Input("job-request", "data"),
        background=True,
        progress=[Output("job-progress", "data")],
        interval=int(1000 * _POLL_SECONDS),
        prevent_initial_call=True,
    )(compute)
    app.callback(Input("job-cancel", "data"), prevent_initial_call=True)(cancel)
    for event in ("progress", "outcome"):
        listener = ClientsideFunction("jobs", event)
        app.clientside_callback(listener, Input(f"job-{event}", "data"), prevent_initial_call=True)


def compute(set_progress: Callable[[Any], None], request: dict[str, Any]) -> dict[str, Any]:
    """Runs in a process of its own. Dash ends it when the same page makes another request."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C on the server prints no trace from here
    view = View.of(request["address"], Cached(report=_Reporter(set_progress)))
    try:
        with on_cluster(os.environ.get(SCHEDULER_VARIABLE)):
            for name in request["fragments"]:
                FRAGMENTS[name](view)
    except StoppedError:
        return {"stopped": True}
    except Exception as error:  # noqa: BLE001 - the edge, where every error becomes a message
        return {"failed": explain(error)}
    return {"done": time.time()}


def cancel(request: dict[str, Any]) -> None:
    """Stop these jobs in every process, since another tab's may be the one at work."""
    for key in request["keys"]:
        stop(str(key))


class _Reporter:
    """Sends progress to the page, with the time left at the pace seen so far."""

    def __init__(self, send: Callable[[Any], None]) -> None:
        self.send, self.sent = send, 0.0
        self.shown = "", 0
        self.first_seen: dict[str, tuple[float, int]] = {}

    def __call__(self, job: Job[Any], done: int, total: int) -> None:
        now = time.monotonic()
        began, done_then = self.first_seen.setdefault(job.key, (now, done))
        shown = job.key, 100 * done // max(total, 1)
        if shown != self.shown or now - self.sent > 1:
            left = (total - done) * (now - began) / (done - done_then) if done > done_then else None
            state = {"key": job.key, "title": job.title, "done": done, "total": total, "left": left}
            self.send([state])
            self.sent, self.shown = now, shown
