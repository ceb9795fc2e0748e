"""Every edge's support: a long job, which only a button starts."""

from typing import Any

from ricciscope.narrative import uncertainty as sentences
from ricciscope.stats.support import RESAMPLES, Support
from ricciscope.study import uncertainty
from ricciscope_dashboard.components.base import remark, row
from ricciscope_dashboard.routing.markup import Node, action
from ricciscope_dashboard.routing.view import View

HELP = (
    "An edge's support is the share of resamples in which it passes the filter. Each resample "
    "redraws the strengths as other patients might have given them."
)
_QUICK = 20


def asked_for(view: View) -> int:
    """The number of resamples; 0 until a button is pressed."""
    return view.integer("support", 0, 0, 10 * RESAMPLES)


def every_edge(view: View) -> Support:
    resamples = asked_for(view) or RESAMPLES
    return uncertainty.support(view.study, view.group, resamples=resamples)


def offer(view: View) -> list[Node]:
    uncertainty.resampling(view.study, view.group)  # or else say why this group has none
    return [
        row(
            action("Check every edge", {"support": RESAMPLES}, look="button primary"),
            action("Quick look", {"support": _QUICK}),
        ),
        remark(
            f"Repeats the analysis of all {len(view.network.edges):,} edges {RESAMPLES} times, or "
            f"{_QUICK} for a quick look. That can take minutes; you can cancel and resume it."
        ),
    ]


def in_full(view: View) -> Node:
    """After a quick look, the way to the usual number of resamples."""
    return asked_for(view) < RESAMPLES and action(f"Use {RESAMPLES}", {"support": RESAMPLES})


def caveat(settings: dict[str, Any]) -> Node:
    return remark(sentences.caveat(settings["method"], settings["n"]), warning=True)
