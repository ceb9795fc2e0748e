"""The map of samples, the evidence for k, partitions and a volcano."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from ricciscope.columns.samples import SAMPLES
from ricciscope.narrative import samples as sentences
from ricciscope.samples.clustering import STABLE, Clusterings, commonest
from ricciscope_dashboard.figures.heatmap import CHOSEN
from ricciscope_dashboard.figures.legends import legend_beneath
from ricciscope_dashboard.figures.marks import label, named_rows, points, with_remarks
from ricciscope_dashboard.figures.strips import sample_ticks
from ricciscope_dashboard.figures.style import (
    ACCENT,
    CATEGORIES,
    MUTED,
    Figure,
    Trace,
    axis,
    bare_axis,
    colour_scale,
    figure,
    group_colours,
    plain,
    see_through,
    vertical_line,
)
from ricciscope_dashboard.routing.shared import SAMPLE
from ricciscope_dashboard.routing.view import Changes

_NO_LABEL = "#c3c8ce"
_MIXED = "#495057"
_FAINTER = 0.6  # each further cluster that one label leads
_LOWER_TO_HIGHER = colour_scale([CATEGORIES[2], "#b4b8bf", CATEGORIES[4]])
_NAMED_GENES, _Q_LINE = 4, -np.log10(0.05)
_GRID = 70  # cells along each side of a volcano; each shows one gene
_ALWAYS_SHOWN = 500


def sample_map(
    positions: pd.DataFrame,
    groups: pd.Series,
    colours: Mapping[str, str],
    *,
    chosen: str | None,
    new: pd.DataFrame | None = None,
) -> Figure:
    """The cohort in its groups' colours, and a ring around the `chosen` sample.

    With `new` samples, those are what can be chosen.
    """
    groups = groups.reindex(positions.index)
    sets = [(name, colour, groups == name) for name, colour in colours.items()]
    size = 8 if len(positions) <= 200 else 5
    traces = [
        _samples(positions[members], plain(name), new is None, color=colour, size=size, opacity=0.8)
        for name, colour, members in [*sets, ("No label", _NO_LABEL, groups.isna())]
        if members.any()
    ]
    if new is not None:
        traces.append(_samples(new, "New", True, color=CHOSEN, size=11, symbol="diamond"))
    rings, callouts = [], []
    if chosen is not None:
        x, y = (positions if new is None else new).loc[chosen, ["map_x", "map_y"]]
        ring: dict[str, Any] = {
            "color": CHOSEN,
            "size": 20,
            "symbol": "circle-open",
            "line": {"width": 2.5},
        }
        rings = [points([x], [y], [chosen], hover="chosen", **ring) | {"showlegend": False}]
        callouts = [label(x, y, chosen, clear=11, arrowcolor=CHOSEN)]
    return figure(
        [*traces, *rings],
        xaxis=bare_axis(),
        yaxis=bare_axis(scaleanchor="x"),
        annotations=callouts,
        legend=legend_beneath(),
        uirevision="zoom",
    )


def _samples(positions: pd.DataFrame, name: str, clickable: bool, **marker: Any) -> Trace:
    clicks: list[Changes] = [{SAMPLE: sample} for sample in positions.index]
    x, y = positions["map_x"], positions["map_y"]
    return points(x, y, positions.index, clicks if clickable else None, hover=name, **marker) | {
        "name": name
    }


def stability_curves(found: Clusterings, clicks: Sequence[Changes]) -> Figure:
    """How well clusters hold at each k, against the line from which they count as stable."""
    ks = found.evidence.index
    names = [f"{k} clusters" for k in ks]
    curves = [
        points(ks, found.evidence[column], names, clicks, hover="%{y:.2f}", color=colour, size=9)
        | {"mode": "lines+markers", "name": name, "line": {"color": colour}}
        for column, name, colour in (
            ("weakest", "Weakest cluster", ACCENT),
            ("stability", "Mean of the clusters", MUTED),
        )
    ]
    stable = {"type": "rect", "xref": "paper", "x0": 0, "x1": 1, "y0": STABLE, "y1": 1.02}
    stable |= {"fillcolor": ACCENT, "opacity": 0.12, "line": {"width": 0}, "layer": "below"}
    suggested = vertical_line(found.suggested_k, "suggested")
    suggested["label"] |= {"textposition": "start", "yanchor": "bottom"}
    if found.suggested_k < ks.max() / 2:
        suggested["label"] |= {"text": " suggested", "xanchor": "left"}
    return figure(
        curves[::-1],
        xaxis=axis("Number of clusters", dtick=1, showgrid=False, range=[1.2, ks.max() + 0.3]),
        yaxis=axis("Overlap with resamples (shaded: stable)", range=[0, 1.02], zeroline=False),
        shapes=[stable, suggested],
    )


def partitions(
    clusters: pd.DataFrame, labels: pd.Series, accuracy: pd.Series | None, clicks: Sequence[Changes]
) -> Figure:
    """Fig. 3 of Elkin et al.: the labels, and under them a row for each method's `clusters`.

    Without an `accuracy` there are no labels, and the first method's clusters give the colours.
    """
    above = [] if accuracy is None else ["Labels"]
    guide = labels if above else clusters.iloc[:, 0].map("Cluster {}".format)
    colours, guide = group_colours(guide), guide.reindex(clusters.index)
    keys = pd.concat([guide, clusters], axis=1, ignore_index=True)
    order = keys.sort_values(list(keys)).index
    own = [(colours.get(name, _NO_LABEL), plain(name)) for name in guide[order].fillna("no label")]
    rows = [own for _ in above] + [_cells(clusters.loc[order, m], guide, colours) for m in clusters]
    shades, texts = np.moveaxis(np.array(rows), -1, 0)
    codes, palette = pd.factorize(shades.ravel())
    cells = {
        "type": "heatmap",
        "z": codes.reshape(shades.shape),
        "zmin": -1,
        "zmax": len(palette) - 1,
        "colorscale": colour_scale([_NO_LABEL, *map(str, palette)]),
        "showscale": False,
        "ygap": 6,
        "text": texts.tolist(),
        "hovertemplate": "%{x}<br>%{y}: %{text}<extra></extra>",
        "meta": [*({} for _ in above), *clicks],
    }
    key = colours | ({"No label leads": _MIXED} if _faded(_MIXED, 0) in palette else {})
    legend = [
        {"x": [None], "y": [None], "mode": "markers", "name": plain(name)}
        | {"marker": {"color": colour, "symbol": "square", "size": 11}}
        for name, colour in key.items()
    ]
    remarks = [] if accuracy is None else ["", *accuracy.map("accuracy {:.0%}".format)]
    drawn = figure(
        [cells, *legend],
        xaxis=bare_axis(range=[-0.5, len(order) - 0.5], **sample_ticks(order)),
        yaxis=named_rows([*above, *clusters]),
        legend=legend_beneath(itemclick=False),
    )
    return with_remarks(drawn, remarks)


def _cells(
    clusters: pd.Series, labels: pd.Series, colours: Mapping[str, str]
) -> list[tuple[str, str]]:
    """By sample, its cluster's colour and members."""
    members, used, looks = pd.crosstab(clusters, labels), Counter[str](), {}
    leading = commonest(members)
    for number in clusters.value_counts().index:
        names = leading.get(number, [])
        colour = colours[names[0]] if len(names) == 1 else _MIXED
        held = sentences.members(members.loc[number]) if names else "no label"
        looks[number] = _faded(colour, used[colour]), plain(f"cluster {number}, of {held}")
        used[colour] += 1
    return [looks[number] for number in clusters]


def _faded(colour: str, times: int) -> str:
    return see_through(colour, max(_FAINTER**times, 0.15))


def volcano(genes: pd.DataFrame, clicks: Mapping[str, Changes], first: str) -> Figure:
    """Fold change against evidence, for `genes` in order of evidence. Covered dots are dropped."""
    tested = "marker_q" in genes
    height = -np.log10(genes["marker_q"].clip(lower=1e-300)) if tested else genes["marker_t"].abs()
    genes = genes.assign(height=height).dropna(subset="height")
    plane = genes[["log2_fold", "height"]]
    crowded = (_GRID * plane / (plane.max() - plane.min())).round().duplicated()
    genes = genes[~crowded | (np.arange(len(genes)) < _ALWAYS_SHOWN)][::-1]
    marker: dict[str, object] = {"color": MUTED}
    if "mass_shift" in genes:
        shifts = genes["mass_shift"].fillna(0)
        limit = shifts.abs().quantile(0.98)
        bar = {"title": {"text": SAMPLES["mass_shift"].label}, "thickness": 12, "len": 0.5}
        marker = {"color": shifts.to_numpy(), "cmin": -limit, "cmax": limit}
        marker |= {"colorscale": _LOWER_TO_HIGHER}
        marker |= {"colorbar": bar | {"outlinewidth": 0, "tickformat": "~g"}}
    dots = points(
        genes["log2_fold"],
        genes["height"],
        genes.index,
        [clicks.get(gene, {}) for gene in genes.index],
        hover="log2 fold %{x:.2f}",
        size=7,
        **marker,
    )
    clearest = genes[::-1].head(_NAMED_GENES)
    named = [label(gene.log2_fold, gene.height, gene.Index) for gene in clearest.itertuples()]
    level = {"type": "line", "xref": "paper", "x0": 0, "x1": 1, "y0": _Q_LINE, "y1": _Q_LINE}
    level |= {"line": {"color": MUTED, "dash": "dot", "width": 1}}
    level |= {"label": {"text": "q = 0.05", "textposition": "start", "yanchor": "bottom"}}
    return figure(
        [dots],
        annotations=named,
        shapes=[level] if tested else [],
        xaxis=axis(f"log2 fold change (right: higher in {plain(first)})"),
        yaxis=axis("−log10 q" if tested else "Separation (Welch's t)", rangemode="tozero"),
        showlegend=False,
    )
