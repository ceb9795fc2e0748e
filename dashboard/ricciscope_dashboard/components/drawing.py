"""A network on the page. assets/drawing.js fills, filters and paints it."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import dash_cytoscape as cyto
import numpy as np
import pandas as pd
from dash import html

from ricciscope.jobs import Array, content_key, run
from ricciscope.network.arrays import NetworkArrays, Pair
from ricciscope.network.layout import plan_layout
from ricciscope.stats.permutation import LEVEL
from ricciscope.study.model import SIMULATED
from ricciscope_dashboard.components.base import icon, remark
from ricciscope_dashboard.figures.style import DIVERGING, diverging_colours
from ricciscope_dashboard.routing.markup import Node, data
from ricciscope_dashboard.routing.parameters import pair_token
from ricciscope_dashboard.routing.view import Changes, View

MOST_EDGES = 10_000
"""Past this, the browser cannot repaint as a slider moves."""

NEVER = 1e6
"""A level that no threshold reaches; JSON has no infinity."""

THICK = 7.0
_ABSENT = "◇ Not in this group's network"


def positions(
    network: NetworkArrays, minor: Array | None = None, like: pd.DataFrame | None = None
) -> pd.DataFrame:
    return run(plan_layout(network, None if minor is None else ~minor, like=like))


def drawing(
    view: View,
    name: str,
    network: NetworkArrays,
    places: pd.DataFrame,
    *,
    on_gene: Changes,
    on_edge: Changes,
    genes: Mapping[str, Iterable[Any]] | None = None,
    edges: Mapping[str, Iterable[Any]] | None = None,
    tiles: Sequence[Mapping[str, Any]] = (),
    key: Node = None,
    mode: str = "",
    subject: str = "",
) -> Node:
    """Draw `network`, with further data for each of its `genes` and `edges`.

    The data that the script knows: `colour`; `focus` for a gene to stand out; `absent` for one that
    this group's network lacks; `minor` for an edge of the background; a gene's `tile`, which is the
    `number` of one of `tiles` (see assets/tiles.js); and `level`, the threshold above which the
    filter takes a gene or an edge. It hides those, unless `mode` is "fade".

    `on_gene` and `on_edge` are the changes that a click makes, with `VALUE` for the symbol or the
    edge's token. An exported picture names the view's study, and its group or else the `subject`.
    """
    symbols = network.genes.to_numpy()
    degrees = pd.Series(view.network.degrees, view.network.genes).reindex(symbols, fill_value=0)
    sizes = (12 + 3 * np.sqrt(degrees.to_numpy())).round()
    x, y = places.loc[symbols].to_numpy().round(2).T
    nodes = pd.DataFrame({"id": symbols, "size": sizes, "x": x, "y": y, **(genes or {})})
    sources, targets = network.edges.T
    links = pd.DataFrame({"source": sources, "target": targets, **(edges or {})})
    elements = json.dumps(
        {"genes": nodes.to_dict("list"), "edges": links.to_dict("list"), "tiles": tiles},
        separators=(",", ":"),
        allow_nan=False,
    )
    # The script fills the canvas, which then outlasts its contents: a new one is slow to make.
    canvas = cyto.Cytoscape(
        id=f"{name}-canvas",
        layout={"name": "preset", "fit": False},
        autoRefreshLayout=False,
        autounselectify=True,
        minZoom=0.05,
        maxZoom=4,
        className="canvas",
        style={"position": "absolute", "inset": 0},
    )
    layers = [html.Div(className="tiles"), html.Canvas(), html.Canvas()]  # then edges and genes
    foot = [
        *(key if isinstance(key, list) else [key]),
        html.Span(_ABSENT, className="absent") if np.any(nodes.get("absent")) else None,
        html.Span(SIMULATED, className="watermark") if view.study.simulated else None,
        html.Button([icon("fit"), "Fit"], className="button fit", **data(fit="")),
    ]
    return html.Div(
        [
            html.Div([*layers, canvas], className="sheet"),
            html.Div(foot, className="foot"),
        ],
        className="drawing",
        **data(
            drawing=name,
            mode=mode,
            elements=elements,
            version=content_key("drawing", elements, mode)[:12],
            clicks={"node": json.dumps(on_gene), "edge": json.dumps(on_edge)},
            about=f"{view.study.title} · {subject or view.group}",
        ),
    )


def paint(
    name: str,
    *,
    colours: Mapping[str, str] | None = None,
    widths: Mapping[str, float] | None = None,
    levels: Mapping[str, float] | None = None,
    **classes: Iterable[str],
) -> Node:
    """Restyle a drawing from another fragment, without moving it.

    Genes go by symbol and edges by `edge_id`. The classes are `chosen`, `path`, `out`,
    `dampened`, and `moved` for a minor edge to come forward.
    """
    marks = {kind: list(members) for kind, members in classes.items()}
    looks = {"colour": colours, "width": widths, "level": levels, "classes": marks}
    return html.Span(hidden=True, **data(paints=name, paint=looks))


def thickened(name: str, q: pd.Series) -> Node:
    """Make those of a drawing's edges thick whose `q` counts as a finding, and say so."""
    found = by_edge(q[q <= LEVEL])
    which = "Thick edges have" if found else "No edge drawn here has"
    return [
        remark(f"{which} a false discovery rate of {LEVEL:.0%} or less."),
        paint(name, widths=dict.fromkeys(found, THICK), moved=found),
    ]


def edge_id(network: NetworkArrays, pair: Pair) -> str:
    """An edge's id in a drawing, whichever way round the pair is given."""
    first, second = network.genes[network.edges[network.edge_number(pair)]]
    return pair_token((first, second))


def by_edge(values: pd.Series) -> dict[str, Any]:
    """Values indexed by the network's edges, as `paint` takes them."""
    return dict(zip(map(pair_token, values.index), values.tolist(), strict=True))


def colours_by_edge(values: pd.Series, limit: float) -> dict[str, str]:
    return by_edge(pd.Series(diverging_colours(values.to_numpy(), limit), values.index))


def legend(title: str, limit: float | None, low: str, high: str) -> Node:
    """The key to the diverging colours, with a word for each end, and the `limit` if given."""
    ramp = f"linear-gradient(to right, {', '.join(DIVERGING)})"
    ends = [f"≤ −{limit:g} {low}", "0", f"{high} ≥ +{limit:g}"] if limit else [low, "neither", high]
    return html.Div(
        [
            html.Strong(title),
            html.Div(className="ramp", style={"background": ramp}),
            html.Div([html.Span(end) for end in ends], className="ends"),
        ],
        className="legend",
        **data(legend={"title": title, "colours": DIVERGING, "ends": ends}),
    )


def lines(**meanings: str) -> Node:
    """The key to the kinds of line: `solid`, `broken` and `faint`. Empty ones are left out."""
    items = [
        html.Span(meaning, className=kind, **data(line=f"{kind}: {meaning}"))
        for kind, meaning in meanings.items()
        if meaning
    ]
    return html.Div(items, className="lines") if items else None


def swatches(title: str, colours: Mapping[str, str]) -> Node:
    """The key to a few named colours."""
    items = [
        html.Span([html.I(style={"background": colour}), name]) for name, colour in colours.items()
    ]
    return html.Div(
        [html.Strong(title), html.Div(items, className="swatches")],
        className="legend wide",
        **data(legend={"title": title, "colours": colours}),
    )
