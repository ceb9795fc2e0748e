"""The distances between samples, under their tree and beside their labels."""

from collections.abc import Mapping
from itertools import pairwise

import numpy as np
import pandas as pd
from scipy.cluster import hierarchy

from ricciscope.samples.clustering import Clustering
from ricciscope_dashboard.figures.style import (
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

_OUTLINE = "#e8590c"


def distance_heatmap(
    clustering: Clustering, labels: pd.Series, colours: Mapping[str, str], flagged: list[str]
) -> Figure:
    """Fig. 2 of Elkin et al., with each cluster outlined and the `flagged` samples named."""
    samples = clustering.distances.index[hierarchy.leaves_list(clustering.linkage)]
    names, size = [plain(sample) for sample in samples], len(samples)
    clicks = [{"sample": sample} for sample in samples]
    distances = clustering.distances.loc[samples, samples].to_numpy()
    heatmap = {
        "type": "heatmap",
        "z": distances.astype(np.float32),
        "zmin": distances[distances > 0].min(initial=distances.max()),
        "zmax": np.quantile(distances, 0.97),  # or one outlier would use up the colours
        "colorscale": colour_scale(SEQUENTIAL),
        "colorbar": {
            "title": {"text": "W1"},
            "thickness": 12,
            "len": 0.4,
            "y": 0,
            "yanchor": "bottom",
            "outlinewidth": 0,
        },
        "hovertemplate": "%{y} to %{x}<br>W1 %{z:.4f}<extra></extra>",
        "meta": clicks,
    }
    along, heights = branches(clustering.linkage)
    tree = {"x": along, "y": heights, "yaxis": "y3", "mode": "lines", "hoverinfo": "skip"}
    tree |= {"line": {"color": MUTED, "width": 1.2}, "showlegend": False}
    ordered = labels.reindex(samples).to_numpy()
    bars = [
        bar
        for group, colour in colours.items()
        for bar in _label_bars(np.flatnonzero(ordered == group), group, colour, names, clicks)
    ]
    borders = np.flatnonzero(np.diff(clustering.labels[samples], prepend=0, append=0)) - 0.5
    outlines = [
        {
            "type": "rect",
            "x0": a,
            "y0": a,
            "x1": b,
            "y1": b,
            "line": {"color": _OUTLINE, "width": 2},
        }
        for a, b in pairwise(borders)
    ]
    # Hover shows an axis's tick text, so each sample has a tick; only the flagged get a label.
    ticks = {"tickvals": np.arange(size), "ticktext": names}
    callouts = [
        {"x": samples.get_loc(sample), "y": 0, "yref": "paper", "text": plain(sample)}
        | {"ax": 0, "ay": 16 + 14 * (number % 2), "arrowcolor": MUTED, "arrowwidth": 1}
        for number, sample in enumerate(sorted(flagged, key=samples.get_loc))
    ]
    return figure(
        [heatmap, tree, *bars],
        xaxis=bare_axis(domain=[0.028, 1], range=[-0.5, size - 0.5], **ticks),
        yaxis=bare_axis(domain=[0, 0.82], range=[size - 0.5, -0.5], **ticks),
        xaxis2=bare_axis(domain=[0, 0.022], range=[0, 1], fixedrange=True),
        yaxis2=bare_axis(domain=[0.828, 0.86], range=[0, 1], fixedrange=True),
        yaxis3=bare_axis(domain=[0.865, 1], rangemode="tozero", fixedrange=True),
        barmode="overlay",
        bargap=0,
        shapes=outlines,
        annotations=callouts,
        legend={"x": 1.02, "y": 0.86, "itemclick": False, "itemdoubleclick": False},
        margin={"l": 8, "r": 8, "t": 16, "b": 44},
    )


def _label_bars(
    at: np.ndarray, group: str, colour: str, names: list[str], clicks: list[dict[str, str]]
) -> list[Trace]:
    """One group's colour, above the heatmap's columns and beside its rows."""
    shared = {
        "type": "bar",
        "name": plain(group),
        "marker": {"color": colour},
        "width": 1,
        "hovertext": [f"{names[n]}: {plain(group)}" for n in at],
        "hoverinfo": "text",
        "meta": [clicks[n] for n in at],
    }
    ones = np.ones(len(at))
    return [
        shared | {"x": at, "y": ones, "yaxis": "y2"},
        shared | {"y": at, "x": ones, "xaxis": "x2", "orientation": "h", "showlegend": False},
    ]
