"""The drawing: the focus genes' surroundings, the whole network by community, or one of those."""

from typing import Any

import numpy as np
import pandas as pd
from dash import html

from ricciscope.errors import name_some
from ricciscope.jobs import Array, run
from ricciscope.narrative.network import community_name, name_of
from ricciscope.network.arrays import NetworkArrays
from ricciscope.network.communities import MOST_COMMUNITIES
from ricciscope.network.filtering import sideways
from ricciscope.network.layout import plan_tiling
from ricciscope.results import network as results
from ricciscope.results.table import ResultTable
from ricciscope_dashboard.components.base import remark, row
from ricciscope_dashboard.components.drawing import MOST_EDGES, NEVER, drawing, lines, positions
from ricciscope_dashboard.components.panel import panel
from ricciscope_dashboard.components.perturbing import marks, shown
from ricciscope_dashboard.components.tables import short_table
from ricciscope_dashboard.figures.style import CURVATURE_LIMIT, diverging_colours
from ricciscope_dashboard.pages.network import scales
from ricciscope_dashboard.pages.network.scope import COMMUNITY, EXTENT, lacks_focus, scope
from ricciscope_dashboard.routing.exports import exported
from ricciscope_dashboard.routing.fragments import fragment
from ricciscope_dashboard.routing.markup import Node, action
from ricciscope_dashboard.routing.shared import EDGE, FOCUS, GENE
from ricciscope_dashboard.routing.view import VALUE, Changes, View

TOO_MANY = f"Only the {MOST_EDGES:,} of highest curvature are shown. Counts and exports cover all."


def floor_of(curvature: Array) -> float:
    """Of these edges, those above this are drawn."""
    return np.sort(curvature)[-MOST_EDGES - 1] if len(curvature) > MOST_EDGES else -np.inf


def _opening(gene: str | None) -> Changes:
    return {EXTENT: "whole", COMMUNITY: gene, GENE: None, EDGE: None}


@fragment
def canvas(view: View) -> Node:
    if lacks_focus(view):
        return _without_focus(view)
    network, part = shown(view), scope(view)
    result, curvature = network.critical, network.critical.critical.to_numpy()
    inside, drawn = part.genes(result.network), part.edges(result.network)
    if too_many := np.isfinite(floor := floor_of(curvature[drawn])):
        drawn &= curvature > floor
        inside = np.isin(np.arange(len(inside)), result.network.edges[drawn])
    arrays, curvature = result.network.edge_subgraph(drawn).subgraph(inside), curvature[drawn]
    genes = {
        "focus": arrays.genes.isin(part.focus),
        "level": part.levels(result).clip(-NEVER, NEVER).to_numpy()[inside],
    }
    minor, tiles, key = np.zeros(len(curvature), bool), list[dict[str, Any]](), None
    if part.hops:
        minor = sideways(arrays, arrays.genes[genes["focus"]])
        places = positions(arrays, minor)
        key = lines(solid="kept", broken="removed", faint="among neighbours" * bool(minor.any()))
    elif part.community:
        places = positions(arrays, curvature < 0)
        key = action("← All communities", _opening(None))
    else:
        found = network.communities()
        genes["tile"], minor = found.numbers[inside], ~found.inside[drawn]
        places, tiles = _by_community(view, arrays, genes["tile"], curvature >= 0, genes["focus"])
        key = lines(faint="between communities") if part.extent == "whole" else None
    colours = diverging_colours(curvature, CURVATURE_LIMIT)
    picture = drawing(
        view,
        "network",
        arrays,
        places,
        genes=genes,
        edges={"level": curvature, "colour": colours, "minor": minor},
        tiles=tiles,
        on_gene={GENE: VALUE, EDGE: None},
        on_edge={EDGE: VALUE, GENE: None},
        key=[scales.key(view), key, scales.colour_choice(view)],
        mode="fade" if part.hops else "",
        subject=name_of(network),
    )
    return [picture, marks("network", network), remark(TOO_MANY) if too_many else None]


def _by_community(
    view: View, arrays: NetworkArrays, numbers: Array, kept: Array, focus: Array
) -> tuple[pd.DataFrame, list[dict[str, Any]]]:
    network = shown(view)
    found, (places, frames) = network.communities(), run(plan_tiling(arrays, numbers, kept, focus))
    tiles = [
        {
            "number": number,
            "names": found.hubs(number) or [results.SMALL_PIECES],
            "title": f"Open {community_name(network, found.members[number][0])}",
            "changes": _opening(found.members[number][0]),
            **frame,
        }
        for number, frame in zip(frames.index.tolist(), frames.to_dict("records"), strict=True)
    ]
    return places, tiles


def _without_focus(view: View) -> Node:
    ways = row(
        action(f"Back to {name_some(view[FOCUS])}", {FOCUS: None}),
        action("See the whole network", _opening(None)),
    )
    asking = html.Div([html.P("There is no focus gene. Type one above."), ways], className="state")
    return html.Div(asking, className="drawing")


@exported
def communities(view: View) -> ResultTable:
    return results.communities(shown(view))


@fragment
def community_list(view: View) -> Node:
    if view[EXTENT] != "whole":
        return None
    table, members = communities(view), shown(view).communities().members.values()
    return panel(
        view,
        "Communities",
        short_table(table.without("members"), [_opening(genes[0]) for genes in members]),
        *map(remark, table.cautions),
        help="Groups of genes with many edges of a critical curvature of 0 or more among them, "
        "wherever the slider stands. Very small groups, and any past the "
        f"{MOST_COMMUNITIES} largest, join the one that they have most edges to. "
        "Click one, here or in the drawing, to open it. The export lists their genes.",
        table=communities,
    )
