"""The edges and genes that are most tied to outcome."""

from typing import Literal

import numpy as np
import pandas as pd

from ricciscope.io.receipts import counted
from ricciscope.narrative import outcome as sentences
from ricciscope.narrative.words import capital
from ricciscope.results import outcome as tables
from ricciscope.results.table import ResultTable
from ricciscope.study import outcome, outcome_screen, patients
from ricciscope.study.outcome import Split
from ricciscope_dashboard.components import controls
from ricciscope_dashboard.components.base import remark, row
from ricciscope_dashboard.components.drawing import (
    drawing,
    edge_id,
    legend,
    paint,
    positions,
    thickened,
)
from ricciscope_dashboard.components.panel import panel
from ricciscope_dashboard.components.sections import beside
from ricciscope_dashboard.components.tables import cautions, grid, the_rest
from ricciscope_dashboard.figures.style import diverging_colours
from ricciscope_dashboard.pages.outcome import curves, scope
from ricciscope_dashboard.pages.outcome.rivals import two_controls
from ricciscope_dashboard.routing.exports import exported, exported_network
from ricciscope_dashboard.routing.fragments import fragment, meanwhile
from ricciscope_dashboard.routing.markup import Node, action
from ricciscope_dashboard.routing.parameters import Choice, pair_token
from ricciscope_dashboard.routing.shared import EDGE, GENE
from ricciscope_dashboard.routing.view import VALUE, View

OF = Choice("of", {"edges": "Edges", "genes": "Genes"})
PARAMETERS = (OF,)
_DRAWING = "outcome"
_DRAWN_EDGES, _DRAWN_GENES, _EDGES_OF_A_GENE = 20, 8, 3
_Z_LIMIT = 5
_MOST_ROWS = 10_000


def control(view: View) -> Node:
    changes = {OF: VALUE, GENE: None, EDGE: None}
    return controls.segments(view, OF, "Test", changes=changes, **controls.SMALL)


def answer(view: View) -> Node:
    table, pending = _so_far(view, _which(view), bar=False)
    kind = _which(view)[:-1]
    rivals, shuffling = meanwhile(view, _shuffles, bar=False)
    said = sentences.strongest(scope.question(view), table.rows, kind)
    return [said, " ", pending, shuffling if rivals is None else sentences.shuffles(rivals, kind)]


def body(view: View) -> Node:
    outcome_screen.screen(scope.question(view), _which(view), permutations=0)
    return beside([stage(view), beside_controls(view), listing(view)], chosen(view))


def _which(view: View) -> Literal["edges", "genes"]:
    return "genes" if view[OF] == "genes" else "edges"


def _so_far(view: View, which: outcome.Features, *, bar: bool = True) -> tuple[ResultTable, Node]:
    """With p and q if they are known; or else without, and what stands in for them."""
    asked = scope.question(view)
    first = tables.screen(asked, which, permutations=0)
    tested, waiting = meanwhile(view, lambda _: tables.screen(asked, which), bar=bar)
    return tested or first, waiting


def _shuffles(view: View) -> outcome_screen.Rivals:
    return outcome_screen.best_against_shuffles(scope.question(view), _which(view))


def _split(view: View) -> Split:
    kind = "gene" if view[GENE] else "edge" if view[EDGE] else _which(view)[:-1]
    return scope.one_of_many(view, kind)


def _drawn_edges(view: View) -> pd.Index:
    """The strongest edges; or the strongest few at each of the strongest genes."""
    asked = scope.question(view)
    edges = outcome_screen.screen(asked, permutations=0).index
    if _which(view) == "edges":
        return edges[:_DRAWN_EDGES]
    topology = patients.levels(view.study).topology
    edges = edges.append(topology.label(topology.edges).difference(edges))  # those that never vary
    ends = edges.to_frame().to_numpy()
    genes = outcome_screen.screen(asked, "genes", permutations=0).index[:_DRAWN_GENES]
    own = [np.flatnonzero((ends == gene).any(axis=1))[:_EDGES_OF_A_GENE] for gene in genes]
    return edges[np.unique(np.concatenate(own))]


@exported
def outcome_screen_table(view: View) -> ResultTable:
    return tables.screen(scope.question(view), _which(view))


@exported_network
def outcome_network(view: View) -> ResultTable:
    table = tables.screen(scope.question(view))
    return table.narrowed(table.rows.index.isin(_drawn_edges(view)), {"edges": "those drawn"})


@exported
def outcome_screen_controls(view: View) -> ResultTable:
    return tables.screen_controls(scope.question(view), _which(view))


@exported
def chosen_curves(view: View) -> ResultTable:
    return tables.curves(outcome.groups(scope.question(view), _split(view)), _split(view))


@fragment
def stage(view: View) -> Node:
    asked, topology = scope.question(view), patients.levels(view.study).topology
    drawn = topology.label(topology.edges).isin(_drawn_edges(view))
    network = topology.spanned_by(drawn)
    edges, genes = (
        outcome_screen.screen(asked, one, permutations=0)["z"] for one in ("edges", "genes")
    )
    first = genes.index[: _DRAWN_GENES * (_which(view) == "genes")]
    ends = [sentences.direction(asked.outcome, sign) for sign in (1, -1)]
    picture = drawing(
        view,
        _DRAWING,
        network,
        positions(network),
        genes={"colour": _colours(genes, network.genes), "focus": network.genes.isin(first)},
        edges={"colour": _colours(edges, network.label(network.edges))},
        on_gene=scope.choosing("gene", VALUE),
        on_edge=scope.choosing("edge", VALUE),
        key=legend("Higher curvature goes with", None, *sentences.ways(asked.outcome)[::-1]),
        subject=asked.outcome.name,
    )
    title = (
        f"The {counted(len(first), 'strongest gene')}"
        if len(first)
        else f"The {counted(drawn.sum(), 'strongest edge')}"
    )
    return panel(
        view,
        title,
        picture,
        findings(view),
        help=f"Edges and genes are coloured by z. Blue: higher curvature goes with {ends[1]}. "
        f"Red: with {ends[0]}. Click one for its patients' outcomes.",
        table=outcome_network,
        figure=True,
    )


def _colours(z: pd.Series, places: pd.Index) -> list[str]:
    """Red for the worse way, as a clinician expects."""
    return list(diverging_colours(-z.reindex(places).to_numpy(), _Z_LIMIT))


@fragment
def findings(view: View) -> Node:
    table, waiting = _so_far(view, "edges", bar=False)
    if "q" not in table.rows:
        return waiting
    return thickened(_DRAWING, table.rows["q"].reindex(_drawn_edges(view)))


@fragment
def listing(view: View) -> Node:
    (table, waiting), kind = _so_far(view, _which(view)), _which(view)[:-1]
    listed = table.head(_MOST_ROWS).without("p")
    places = listed.rows.index if kind == "gene" else map(pair_token, listed.rows.index)
    return panel(
        view,
        f"Every {kind}, from the strongest",
        grid(
            listed,
            [scope.choosing(kind, one) for one in places],
            chosen=GENE if kind == "gene" else EDGE,
        ),
        the_rest(listed, table),
        waiting,
        cautions(table),
        help=f"{table.columns['z'].meaning} q comes from permuting the outcomes. Those whose "
        "curvature is the same in every patient are left out.",
        table=outcome_screen_table,
    )


@fragment
def beside_controls(view: View) -> Node:
    table, testing = _so_far(view, "expression")
    said = testing
    if "q" in table.rows:
        said = remark(sentences.by_expression(scope.question(view), table.rows))
    about = "Curvature and expression too are shown by their strongest."
    return two_controls(
        view, _shuffles, outcome_screen_controls, said, kind=_which(view)[:-1], about=about
    )


@fragment
def chosen(view: View) -> Node:
    asked, split = scope.question(view), _split(view)
    found, place = outcome.groups(asked, split), outcome.feature_of(asked, split)
    topology = patients.levels(view.study).topology
    token = place if isinstance(place, str) else edge_id(topology, place)
    more = action("Its ratios and controls", {**scope.choosing(split.kind, token), "section": None})
    return [
        panel(
            view,
            capital(str(found.values.name)),
            remark(*curves.sentence(view, asked, split)),
            curves.groups_figure(view, "chosen-curves", found, less=11.5),
            cautions(chosen_curves(view)),
            row(more, *curves.edge_actions(view, split)),
            help=curves.about_groups(found),
            table=chosen_curves,
            figure=True,
        ),
        paint(_DRAWING, chosen=[token]),
    ]
