"""A network as a figure, where there is no canvas: in the examples and in the report."""

from collections.abc import Collection

import numpy as np
import pandas as pd

from ricciscope.columns.network import NETWORK
from ricciscope.jobs import Array
from ricciscope.network.arrays import NetworkArrays, pair_name
from ricciscope_dashboard.figures.style import (
    CURVATURE_LIMIT,
    DIVERGING,
    MUTED,
    Figure,
    Trace,
    bare_axis,
    colour_scale,
    diverging_colours,
    figure,
    plain,
)

_SMALL = {"size": 11}
_SHADES = 12  # on each side of 0; a trace has one colour, and a trace for each edge would be slow


def network_figure(
    network: NetworkArrays,
    places: pd.DataFrame,
    values: pd.Series,
    *,
    limit: float = CURVATURE_LIMIT,
    width: float = 2.0,
    sizes: Array | float = 10.0,
    named: Collection[str] = (),
    over: Collection[Trace] = (),
) -> Figure:
    """Edges in the colour of their `values`, which are named after a column; grey without one.

    `named` genes get a label, and the traces in `over` are drawn on top.
    """
    points = places.loc[network.genes, ["x", "y"]].to_numpy()
    ends, label = points[network.edges], NETWORK[str(values.name)].label
    lines = np.concatenate([ends, np.full((len(ends), 1, 2), np.nan)], axis=1)
    colours = diverging_colours((values.to_numpy() * _SHADES / limit).round(), _SHADES)
    edges = [
        _at(lines[colours == colour].reshape(-1, 2), "lines")
        | {"line": {"color": colour, "width": width}, "hoverinfo": "skip"}
        for colour in np.unique(colours)
    ]
    known = values.notna().to_numpy()
    key = {"title": {"text": label, "side": "right", "font": _SMALL}, "tickfont": _SMALL}
    key |= {"orientation": "h", "y": 0, "yanchor": "top", "ypad": 0, "outlinewidth": 0}
    key |= {"thickness": 7, "len": 230, "lenmode": "pixels"}
    scale = {"colorscale": colour_scale(DIVERGING), "cmin": -limit, "cmax": limit, "colorbar": key}
    middles = _at(ends[known].mean(axis=1), "markers") | {
        "marker": {"color": values.to_numpy()[known], "opacity": 0, **scale},
        "text": [plain(pair_name(pair)) for pair in network.label(network.edges[known])],
        "hovertemplate": f"%{{text}}<br>{label} %{{marker.color:+.3f}}<extra></extra>",
    }
    genes = _at(points, "markers") | {
        "marker": {"color": MUTED, "size": sizes, "opacity": 1, "line": {"width": 0}},
        "text": [plain(gene) for gene in network.genes],
        "hoverinfo": "text",
    }
    labels = [
        {"x": x, "y": y, "text": plain(gene), "showarrow": False, "yanchor": "top", "yshift": -5}
        for gene, (x, y) in zip(network.genes, points, strict=True)
        if gene in named
    ]
    return figure(
        [*edges, middles, genes, *over],
        showlegend=False,
        annotations=labels,
        xaxis=bare_axis(),
        yaxis=bare_axis(scaleanchor="x"),
    )


def _at(points: Array, mode: str) -> Trace:
    return {"x": points[:, 0], "y": points[:, 1], "mode": mode}
