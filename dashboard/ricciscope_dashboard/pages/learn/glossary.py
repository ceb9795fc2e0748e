"""The main terms, in the words that tables and tooltips use."""

from dash import html

from ricciscope.columns import describe
from ricciscope_dashboard.routing.markup import Node
from ricciscope_dashboard.routing.view import View

_TERMS = {
    "Networks": ("edge", "strength", "distance", "entropy", "entropy_rate"),
    "Curvature": ("one_step", "one_step_hop", "scale", "critical_scale", "critical", "scalar"),
    "Knockouts": ("delta", "direct", "excess"),
    "How sure": ("support", "p_value", "q_value"),
}


def answer(_: View) -> Node:
    return (
        "Curvature κ = 1 − W1/d compares the distance between two genes' surroundings, W1, with "
        "the distance d between the genes themselves."
    )


def body(_: View) -> Node:
    topics = [
        html.Section([html.H2(topic), html.Dl(_entries(names))], className="panel glossary")
        for topic, names in _TERMS.items()
    ]
    return html.Div(topics, className="halves")


def _entries(names: tuple[str, ...]) -> list[Node]:
    columns = map(describe, names)
    return [part for term in columns for part in (html.Dt(term.label), html.Dd(term.meaning))]
