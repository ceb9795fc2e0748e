"""A network as a figure, where there is no canvas: in the examples and in the report."""

from collections.abc import Collection

import numpy as np
import pandas as pd

from ricciscope.columns.network import NETWORK
from ricciscope.jobs import Array
from ricciscope.network.arrays import NetworkArrays, pair_name
from ricciscope_dashboard.figures.style import (
    ACCENT,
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
_LETTER, _USUAL_SIZE = 7.5, np.array([600, 320])  # pixels
_ANGLES = np.linspace(0, 2 * np.pi, 16, endpoint=False)
_WAYS = np.column_stack([np.sin(_ANGLES), -np.cos(_ANGLES)])
_SPOTS = np.mgrid[-1:1:13j, -1:1:5j].reshape(2, -1).T  # which stand for a name's box


def network_figure(
    network: NetworkArrays,
    places: pd.DataFrame,
    values: pd.Series,
    *,
    label: str = "",
    width: float = 2.0,
    sizes: Array | float = 10.0,
    named: Collection[str] = (),
    focus: Collection[str] = (),
    removed: Array | None = None,
    fill: bool = False,
    over: Collection[Trace] = (),
) -> Figure:
    """Edges in the colour of their `values`, grey without one.

    `named` genes get a label, which `focus` genes hold inside them. The edges that the mask
    `removed` marks are thin and broken. To `fill` the figure, the `places` are stretched.
    The traces in `over` are drawn on top. The key's `label` is that of the values' column.
    """
    points = places.loc[network.genes, ["x", "y"]].to_numpy()
    ends, label = points[network.edges], label or NETWORK[str(values.name)].label
    lines = np.concatenate([ends, np.full((len(ends), 1, 2), np.nan)], axis=1)
    colours = diverging_colours((values.to_numpy() * _SHADES / CURVATURE_LIMIT).round(), _SHADES)
    broken = np.zeros(len(ends), bool) if removed is None else removed
    edges = [
        _at(lines[kind & (colours == colour)].reshape(-1, 2), "lines")
        | {"line": {"color": colour, **look}, "hoverinfo": "skip"}
        for kind, look in ((broken, {"width": 1, "dash": "3px,4px"}), (~broken, {"width": width}))
        for colour in np.unique(colours[kind])
    ]
    known = values.notna().to_numpy()
    key = {"title": {"text": label, "side": "right", "font": _SMALL}, "tickfont": _SMALL}
    key |= {"orientation": "h", "y": 0, "yanchor": "top", "ypad": 0, "outlinewidth": 0}
    key |= {"thickness": 7, "len": 230, "lenmode": "pixels"}
    ends_at = {"cmin": -CURVATURE_LIMIT, "cmax": CURVATURE_LIMIT}
    scale = {"colorscale": colour_scale(DIVERGING), "colorbar": key, **ends_at}
    middles = _at(ends[known].mean(axis=1), "markers") | {
        "marker": {"color": values.to_numpy()[known], "opacity": 0, **scale},
        "text": [plain(pair_name(pair)) for pair in network.label(network.edges[known])],
        "hovertemplate": f"%{{text}}<br>{label} %{{marker.color:.3f}}<extra></extra>",
    }
    genes = _at(points, "markers") | {
        "marker": {"color": MUTED, "size": sizes, "opacity": 1, "line": {"width": 0}},
        "text": [plain(gene) for gene in network.genes],
        "hoverinfo": "text",
    }
    central = network.genes.isin(focus)
    discs = _at(points[central], "markers+text") | {
        "uid": "focus",  # for the stylesheet
        "marker": {"color": ACCENT, "opacity": 1, "size": _disc_sizes(network.genes[central])},
        "text": [plain(gene) for gene in network.genes[central]],
        "textfont": {"color": "white", "size": 10, "weight": "bold"},
        "hoverinfo": "skip",
    }
    return figure(
        [*edges, middles, genes, *([discs] if central.any() else []), *over],
        showlegend=False,
        annotations=_labels(network, points, network.genes.isin(named) & ~central),
        xaxis=bare_axis(),
        yaxis=bare_axis() if fill else bare_axis(scaleanchor="x"),
    )


def _disc_sizes(genes: Collection[str]) -> list[float]:
    return [8 + _LETTER * len(gene) for gene in genes]


def _labels(network: NetworkArrays, points: Array, named: Array) -> list[Trace]:
    """Each name on that side of its gene where it covers least of the edges, genes and names."""
    pixels = (points - points.min(axis=0)) / np.ptp(points, axis=0).clip(1e-9) * _USUAL_SIZE
    ends = pixels[network.edges]
    along = np.linspace(ends[:, 0], ends[:, 1], 60).reshape(-1, 2)
    taken, labels = np.concatenate([along, pixels.repeat(20, axis=0)]), []
    for at in np.flatnonzero(named):
        half = np.array([_LETTER * len(network.genes[at]) / 2, 6])
        shifts = 8 * _WAYS + half * (2 * _WAYS).clip(-1, 1)
        middles = pixels[at] + shifts
        covered = (np.abs(taken - middles[:, None]) < half + 2).all(axis=2).sum(axis=1)
        astray = ((middles - half < -20) | (middles + half > _USUAL_SIZE + 20)).any(axis=1)
        best = (covered + 100 * astray).argmin()
        taken = np.concatenate([taken, middles[best] + _SPOTS * half])
        (x, y), (right, up) = points[at], shifts[best]
        place = {"x": x, "y": y, "xshift": right, "yshift": up, "showarrow": False}
        name = plain(network.genes[at])
        labels.append({"text": name, "font": _SMALL, "name": "spare", **place})
    return labels


def _at(points: Array, mode: str) -> Trace:
    return {"x": points[:, 0], "y": points[:, 1], "mode": mode}
