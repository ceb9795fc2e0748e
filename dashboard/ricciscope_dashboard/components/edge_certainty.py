"""How sure the chosen edge is. Each part comes by itself, so none holds up another."""

from contextlib import suppress

import pandas as pd
from dash import html

from ricciscope.columns import written
from ricciscope.errors import InputError, MissingInputError, name_some
from ricciscope.network.arrays import Pair
from ricciscope.stats.support import SHUFFLES, EdgeUncertainty
from ricciscope.study import analyses, uncertainty
from ricciscope_dashboard.components.base import empty, remark
from ricciscope_dashboard.components.curvature_filter import threshold
from ricciscope_dashboard.components.edge_support import caveat
from ricciscope_dashboard.components.panel import graph, panel
from ricciscope_dashboard.figures import certainty, curves
from ricciscope_dashboard.routing.exports import exported
from ricciscope_dashboard.routing.fragments import fragment, meanwhile
from ricciscope_dashboard.routing.markup import Node
from ricciscope_dashboard.routing.view import View


def _chosen(view: View) -> Pair:
    if edge := view.pair("edge"):
        return edge
    raise InputError("Choose an edge first.")


def _examined(view: View) -> EdgeUncertainty:
    if view.genes("without"):
        raise InputError("Restore the knocked-out genes to see how sure this edge is.")
    return uncertainty.edge(view.study, view.group, _chosen(view))


@exported
def edge_evolution(view: View) -> pd.DataFrame:
    result = analyses.critical(view.study, view.group, without=view.genes("without"))
    table = analyses.evolution(result, [_chosen(view)])
    table.attrs = {"critical scale": result.critical_scale}
    return table


@fragment
def evolution(view: View) -> Node:
    """The edge's curvature against scale, and its band once that is known."""
    table = edge_evolution(view)
    drawn, found, waiting = curves.evolution(table, table.attrs["critical scale"]), None, None
    with suppress(InputError, MissingInputError):  # `how_sure` says why there is none
        found, waiting = meanwhile(view, _examined, bar=False)
    shown = curves.with_band(drawn, found.band) if found else drawn
    key = found and remark("The band holds the middle 95% of resamples.")
    return [graph(view, "edge-evolution", shown, height="11.5rem"), key, waiting]


@exported
def edge_interval(view: View) -> pd.DataFrame:
    found = _examined(view)
    table = found.table(threshold(view))
    table.attrs |= {"observed": found.observed, "shuffles": SHUFFLES}
    return table


@fragment
def how_sure(view: View) -> Node:
    title, level = "How sure is this edge?", threshold(view)
    try:
        found, waiting = meanwhile(view, _examined)
    except (InputError, MissingInputError) as refusal:
        return panel(view, title, empty(str(refusal)))
    if found is None:
        return panel(view, title, waiting)
    low, high = (written("low", end) for end in found.interval)
    by_wiring = found.table(level).at["topology alone", "times_passed"]
    return panel(
        view,
        title,
        html.P(
            f"It passes in {found.passes(level)} of {len(found.resampled)} resamples; their middle "
            f"95% run from {low} to {high}. With topology alone it passes in {by_wiring} of "
            f"{len(found.shuffled)}."
        ),
        graph(view, "edge-draws", certainty.draws(found, level), height="9rem"),
        remark("Each point is one draw; the diamond is the observed value."),
        caveat(found.settings),
        help="A resample redraws the strengths as other patients might have given them. Topology "
        "alone shuffles the strengths over the edges: what passes then owes that to the wiring.",
        table=edge_interval,
        figure=True,
    )


@exported
def edge_samples(view: View) -> pd.DataFrame:
    return uncertainty.scatter(view.study, view.group, _chosen(view))


@fragment
def patients(view: View) -> Node:
    title = "The two genes, by sample"
    try:
        table = edge_samples(view)
    except MissingInputError as lack:
        return panel(view, title, empty(str(lack)))
    dropped = list(table.index[table["dropped"]])
    without = f", without {name_some(dropped)}, which swayed it" if dropped else ""
    return panel(
        view,
        title,
        graph(view, "edge-samples", certainty.two_genes(table), height="13rem"),
        remark(f"r = {written('r', table.attrs['r'])}{without}."),
        table=edge_samples,
        figure=True,
    )
