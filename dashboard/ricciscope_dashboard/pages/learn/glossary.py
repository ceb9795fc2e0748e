"""The main terms, in the words that tables and tooltips use."""

from dash import html

from ricciscope.columns.column import Column
from ricciscope.narrative.learn import DEFINITION, GLOSSARY
from ricciscope_dashboard.routing.markup import Node
from ricciscope_dashboard.routing.view import View


def answer(_: View) -> Node:
    return DEFINITION


def body(_: View) -> Node:
    topics = [
        html.Section([html.H2(topic), html.Dl(_entries(terms))], className="panel glossary")
        for topic, terms in GLOSSARY.items()
    ]
    return html.Div(topics, className="halves")


def _entries(terms: list[Column]) -> list[Node]:
    return [part for term in terms for part in (html.Dt(term.label), html.Dd(term.meaning))]
