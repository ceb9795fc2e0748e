"""The distances between samples, under their tree and beside their labels."""

import base64
from collections.abc import Mapping
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from ricciscope.jobs import Array, library
from ricciscope.samples.clustering import Clustering
from ricciscope_dashboard.figures.legends import legend_beneath
from ricciscope_dashboard.figures.marks import label
from ricciscope_dashboard.figures.strips import (
    borders,
    category_bars,
    sample_ticks,
    sheet_strips,
    strip_axis,
)
from ricciscope_dashboard.figures.style import (
    MUTED,
    SEQUENTIAL,
    Figure,
    Trace,
    bare_axis,
    colour_scale,
    figure,
)
from ricciscope_dashboard.figures.trees import branches
from ricciscope_dashboard.routing.shared import SAMPLE

hierarchy = library("scipy.cluster.hierarchy")

CHOSEN = "#e6007e"
_OUTLINE = "#e8590c"
_MOST_WITH_VALUES = 200
_LINE, _LINES = 15, 4  # for samples' names: a line's pixels, and the most lines
_STRIP = 0.034  # of the figure's height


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
    above = category_bars(labels.reindex(samples), colours)
    beside = [
        bar | {"x": bar["y"], "y": bar["x"], "xaxis": "x2", "yaxis": "y"}
        | {"orientation": "h", "showlegend": False}
        for bar in above
    ]  # fmt: skip
    extra = pd.DataFrame() if sheet is None else sheet.reindex(samples)
    strips, rows = sheet_strips(extra), 1 + extra.shape[1]
    top = 0.86 if has_tree else 0.99
    bottom = top - _STRIP * rows
    shapes = [box(a, b, a, b, _OUTLINE) for a, b in pairwise(borders(clustering.labels[samples]))]
    if chosen is not None:
        at = samples.get_loc(chosen)
        narrow, whole = (at - 0.5, at + 0.5), (-0.5, size - 0.5)
        shapes += [box(*narrow, *whole, CHOSEN), box(*whole, *narrow, CHOSEN)]
    ticks = sample_ticks(samples)
    named = sorted({*flagged, chosen} - {None}, key=samples.get_loc)
    callouts = [
        label(samples.get_loc(sample), 0, sample, clear=0, yref="paper", font={"size": 11})
        | {
            "ay": 16 + _LINE * (number % _LINES),
            "arrowcolor": CHOSEN if sample == chosen else MUTED,
        }
        for number, sample in enumerate(named)
    ]
    under = 16 + _LINE * min(max(len(named), 1), _LINES)
    beneath = legend_beneath(yref="container", yanchor="bottom")
    return figure(
        [cells, *([tree] if has_tree else []), *above, *beside, *strips],
        xaxis=bare_axis(domain=[0.028, 1], range=[-0.5, size - 0.5], **ticks),
        yaxis=bare_axis(domain=[0, bottom - 0.008], range=[size - 0.5, -0.5], **ticks),
        xaxis2=bare_axis(domain=[0, 0.022], range=[0, 1], fixedrange=True),
        yaxis2=strip_axis(["", *extra], bottom, top),
        yaxis3=bare_axis(domain=[0.865, 1], rangemode="tozero", fixedrange=True),
        barmode="overlay",
        bargap=0,
        shapes=shapes,
        annotations=callouts,
        legend={"x": 1.02, "y": 0.99, "itemclick": False, "itemdoubleclick": False}
        | {"maxheight": 0.66, "font": {"size": 12}},
        margin={"l": 8, "r": 8, "t": 4, "b": under},
        meta={"narrow": {f"legend.{key}": to for key, to in beneath.items()}},
        uirevision="zoom",
    )


def _cells(distances: Array, unit: str) -> Trace:
    low = distances[distances > 0].min(initial=distances.max())
    high = np.quantile(distances, 0.97)  # or one outlier would use up the colours
    bar = colour_bar(unit)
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


def colour_bar(title: str) -> dict[str, Any]:
    """A short one, under the legend."""
    place = {"len": 0.32, "y": 0, "yanchor": "bottom"}
    return {"title": {"text": title}, "thickness": 12, "outlinewidth": 0, "nticks": 4, **place}


def box(x0: float, x1: float, y0: float, y1: float, colour: str, width: int = 2) -> dict[str, Any]:
    corners = {"x0": x0, "x1": x1, "y0": y0, "y1": y1}
    return {"type": "rect", **corners, "line": {"color": colour, "width": width}}
