"""What stands in for a result: waiting, empty, lacking an input, failed."""

from dash import html

from ricciscope.study import simulated
from ricciscope.study.running import NotReadyError
from ricciscope_dashboard.components.base import Node, action, data
from ricciscope_dashboard.view import View


def waiting(pending: NotReadyError, *, compact: bool = False) -> Node:
    """A job's progress. assets/jobs.js starts the job, and keeps this up to date."""
    job = pending.job
    return html.Div(
        [
            html.Strong(job.title),
            html.Progress(value=str(pending.done), max=len(job.chunks), title=job.title),
            html.Span("Starting…", role="status"),
            html.Button("Cancel", className="button", **data(job="cancel")),
            html.Button("Resume", className="button primary", **data(job="resume")),
        ],
        className="waiting compact" if compact else "waiting state",
        **data(waiting=job.key, chunks=len(job.chunks)),
    )


def empty(message: Node) -> Node:
    return html.Div(message, className="empty")


def missing_input(view: View, message: str) -> Node:
    """Say what the study lacks, and offer one that has it."""
    offer = action("Try it on the simulated cohort", {"*": None, "study": simulated.ID})
    return html.Div(
        [html.P(message), view.text("study") != simulated.ID and offer], className="state"
    )


def failure(view: View, message: str) -> Node:
    if set(view.query) - {"study", "/"}:
        way_out = action("Reset this page", {"*": None, "study": view.text("study")})
    else:
        way_out = html.A("Go to the studies", href="./", className="button", target="_self")
    return html.Div([html.P(message), way_out], className="state failure", role="alert")
