"""The distances between samples, under their tree and beside their labels."""

import base64
from collections.abc import Mapping
from itertools import cycle, pairwise
from typing import Any

import numpy as np
import pandas as pd
from scipy.cluster import hierarchy

from ricciscope.jobs import Array
from ricciscope.samples.clustering import Clustering
from ricciscope_dashboard.figures.style import (
    CATEGORIES,
    MUTED,
    SEQUENTIAL,
    Figure,
    Trace,
    bare_axis,
    colour_scale,
    figure,
    plain,
)
from ricciscope_dashboard.figures.trees import branches
from ricciscope_dashboard.routing.shared import SAMPLE

CHOSEN = "#e6007e"
_OUTLINE = "#e8590c"
_MOST_WITH_VALUES = 200
_STRIP = 0.034  # of the figure's height
_LOW_TO_HIGH = colour_scale(["#e3e6ea", "#4b3f8f"])


def distance_heatmap(
    clustering: Clustering,
    labels: pd.Series,
    colours: Mapping[str, str],
    flagged: list[str],
    *,
    sheet: pd.DataFrame | None = None,
    chosen: str | None = None,
    unit: str = "W1",
) -> Figure:
    """Fig. 2 of Elkin et al., with each cluster outlined and the `flagged` samples named.

    Each column of `sheet` is a strip under the tree. The tree is left out if the clusters are not
    its branches.
    """
    samples = clustering.order
    size = len(samples)
    cells = _cells(clustering.distances.loc[samples, samples].to_numpy(), unit)
    cells["meta"] = [{SAMPLE: sample} for sample in samples]
    along, heights = branches(clustering.linkage)
    tree = {"x": along, "y": heights, "yaxis": "y3", "mode": "lines", "hoverinfo": "skip"}
    tree |= {"line": {"color": MUTED, "width": 1.2}, "showlegend": False}
    leaves = clustering.labels.index[hierarchy.leaves_list(clustering.linkage)]
    has_tree = clustering.method in ("wasserstein", "hierarchical") and samples.equals(leaves)
    above = _category_bars(labels.reindex(samples), colours)
    beside = [
        bar | {"x": bar["y"], "y": bar["x"], "xaxis": "x2", "yaxis": "y"}
        | {"orientation": "h", "showlegend": False}
        for bar in above
    ]  # fmt: skip
    extra = pd.DataFrame() if sheet is None else sheet.reindex(samples)
    strips, rows = _strips(extra), 1 + extra.shape[1]
    top = 0.86 if has_tree else 0.99
    bottom = top - _STRIP * rows
    borders = np.flatnonzero(np.diff(clustering.labels[samples], prepend=0, append=0)) - 0.5
    shapes = [_box(a, b, a, b, _OUTLINE) for a, b in pairwise(borders)]
    if chosen is not None:
        at = samples.get_loc(chosen)
        narrow, whole = (at - 0.5, at + 0.5), (-0.5, size - 0.5)
        shapes += [_box(*narrow, *whole, CHOSEN), _box(*whole, *narrow, CHOSEN)]
    # Hover shows an axis's tick text, so each sample has a tick; only the flagged get a label.
    ticks = {"tickvals": np.arange(size), "ticktext": [plain(sample) for sample in samples]}
    named = sorted({*flagged, chosen} - {None}, key=samples.get_loc)
    callouts = [
        {"x": samples.get_loc(sample), "y": 0, "yref": "paper", "text": plain(sample)}
        | {"ax": 0, "ay": 16 + 14 * (number % 2), "arrowwidth": 1}
        | {"arrowcolor": CHOSEN if sample == chosen else MUTED}
        for number, sample in enumerate(named)
    ]
    titles = {
        "showticklabels": True,
        "automargin": True,
        "tickfont": {"size": 11},
        "tickvals": np.arange(1, rows) + 0.5,
        "ticktext": [plain(str(name)[:18]) for name in extra],
    }
    return figure(
        [cells, *([tree] if has_tree else []), *above, *beside, *strips],
        xaxis=bare_axis(domain=[0.028, 1], range=[-0.5, size - 0.5], **ticks),
        yaxis=bare_axis(domain=[0, bottom - 0.008], range=[size - 0.5, -0.5], **ticks),
        xaxis2=bare_axis(domain=[0, 0.022], range=[0, 1], fixedrange=True),
        yaxis2=bare_axis(domain=[bottom, top], range=[0, rows], fixedrange=True, **titles),
        yaxis3=bare_axis(domain=[0.865, 1], rangemode="tozero", fixedrange=True),
        barmode="overlay",
        bargap=0,
        shapes=shapes,
        annotations=callouts,
        legend={"x": 1.02, "y": 0.99, "itemclick": False, "itemdoubleclick": False}
        | {"maxheight": 0.66, "font": {"size": 12}},
        margin={"l": 8, "r": 8, "t": 16, "b": 44},
        uirevision="zoom",
    )


def _cells(distances: Array, unit: str) -> Trace:
    low = distances[distances > 0].min(initial=distances.max())
    high = np.quantile(distances, 0.97)  # or one outlier would use up the colours
    bar: dict[str, Any] = {"title": {"text": unit}, "thickness": 12, "outlinewidth": 0}
    bar |= {"len": 0.32, "y": 0, "yanchor": "bottom"}
    trace = {"type": "heatmap", "colorscale": colour_scale(SEQUENTIAL), "colorbar": bar}
    if len(distances) <= _MOST_WITH_VALUES:
        hover = f"%{{y}} to %{{x}}<br>{unit} %{{z:.4f}}<extra></extra>"
        return trace | {"z": distances.round(6), "zmin": low, "zmax": high, "hovertemplate": hover}
    # One byte a cell: a tenth of the numbers' size as text, and as many shades as a screen has.
    shades = np.interp(distances, [low, high], [0, 255]).round().astype(np.uint8)
    packed = base64.b64encode(shades.tobytes()).decode()
    bar |= {"tickvals": [0, 255], "ticktext": [f"{low:.3g}", f"{high:.3g}"]}
    return trace | {
        "z": {"dtype": "u1", "bdata": packed, "shape": f"{len(shades)},{len(shades)}"},
        "zmin": 0,
        "zmax": 255,
        "hovertemplate": "%{y} to %{x}<extra></extra>",
    }


def _box(x0: float, x1: float, y0: float, y1: float, colour: str) -> dict[str, Any]:
    corners = {"x0": x0, "x1": x1, "y0": y0, "y1": y1}
    return {"type": "rect", **corners, "line": {"color": colour, "width": 2}}


def _strips(sheet: pd.DataFrame) -> list[Trace]:
    """Numbers run from light to dark. Categories take the colours that labels take last."""
    traces, palette = [], cycle(reversed(CATEGORIES))
    for row, (name, values) in enumerate(sheet.items(), 1):
        if pd.api.types.is_numeric_dtype(values) and values.nunique() > 2:
            marker = {"color": values.dropna().to_numpy(), "colorscale": _LOW_TO_HIGH}
            bars = [_bars(values, values.notna(), marker) | {"showlegend": False}]
        else:
            kinds = sorted(values.dropna().unique(), key=str)
            bars = _category_bars(values, dict(zip(kinds, palette, strict=False)), f"{name} ")
        traces += [bar | {"base": row + 0.12} for bar in bars]
    return traces


def _category_bars(values: pd.Series, colours: Mapping[str, str], prefix: str = "") -> list[Trace]:
    return [
        _bars(values, values == kind, {"color": colour}) | {"name": plain(f"{prefix}{kind}")}
        for kind, colour in colours.items()
    ]


def _bars(values: pd.Series, shown: pd.Series, marker: dict[str, Any]) -> Trace:
    """A bar above the column of each sample that is `shown`."""
    return {
        "type": "bar",
        "x": np.flatnonzero(shown),
        "y": np.ones(shown.sum()),
        "yaxis": "y2",
        "width": 1,
        "marker": marker | {"line": {"width": 0}},
        "hovertext": [plain(f"{sample}: {value}") for sample, value in values[shown].items()],
        "hoverinfo": "text",
        "meta": [{SAMPLE: sample} for sample in values.index[shown]],
    }
