"""Two groups, or more, against each other."""

from collections.abc import Mapping, Sequence
from textwrap import wrap

import numpy as np
import pandas as pd

from ricciscope.columns.stats import COMPARISON
from ricciscope.network.arrays import pair_name
from ricciscope_dashboard.figures.marks import bars, named_rows, points, with_remarks
from ricciscope_dashboard.figures.style import (
    ACCENT,
    DELTA_LIMIT,
    DIVERGING,
    FAINT,
    INK,
    MUTED,
    Figure,
    axis,
    bare_axis,
    colour_scale,
    diverging_colours,
    figure,
    plain,
    see_through,
)
from ricciscope_dashboard.routing.view import Changes


def distributions(counts: pd.DataFrame, colours: Mapping[str, str], across: str, up: str) -> Figure:
    """A histogram for each column of `counts`, with these titles on the axes."""
    traces = [
        {
            "x": counts.index.to_numpy(),
            "y": values.to_numpy(),
            "name": plain(group),
            "mode": "lines",
            "line": {"shape": "hvh", "color": colours[group], "width": 2},
            "fill": "tozeroy",
            "fillcolor": see_through(colours[group], 0.18),
            "hovertemplate": "%{y:,} near κ %{x:.2f}",
        }
        for group, values in counts.items()
    ]
    return figure(traces, xaxis=axis(across), yaxis=axis(up), hovermode="x")


def changes(
    values: pd.Series,
    title: str,
    clicks: Sequence[Changes] | None = None,
    remarks: Sequence[str] = (),
    *,
    signs: pd.Series | None = None,
) -> Figure:
    """A bar for each value, perhaps with a remark: red if it, or its one of `signs`, is below 0."""
    colours = np.where(
        (values if signs is None else signs) < 0, DIVERGING[1], DIVERGING[3]
    ).tolist()
    drawn = figure(
        [bars(values, colours, clicks)],
        xaxis=axis(plain(title)),
        yaxis=named_rows(list(values.index)),
        bargap=0.35,
    )
    return with_remarks(drawn, remarks)


def rankings(table: pd.DataFrame, clicks: Sequence[Changes]) -> Figure:
    """Pairs' rank by Δκ against their rank by differential co-expression."""
    cloud = points(
        table["difference_rank"],
        table["coexpression_rank"],
        map(pair_name, table.index),
        clicks,
        hover="%{x:,.0f} by Δκ, %{y:,.0f} by co-expression",
        color=diverging_colours(table["difference"].to_numpy(), DELTA_LIMIT),
        size=3.5,
        opacity=0.7,
    )
    return figure(
        [cloud],
        xaxis=axis(COMPARISON["difference_rank"].label, zeroline=False),
        yaxis=axis(COMPARISON["coexpression_rank"].label, zeroline=False),
    )


def by_group(
    values: pd.Series,
    groups: pd.Series,
    colours: Mapping[str, str],
    title: str = COMPARISON["sample_curvature"].label,
) -> Figure:
    """Each sample as a point, on its group's box. `title` is that of the values."""
    traces = [
        {
            "type": "box",
            "y": part.to_numpy(),
            "name": f"{plain(group)} ({len(part)})",
            "text": [plain(sample) for sample in part.index],
            "boxpoints": "all",
            "pointpos": 0,
            "jitter": 0.6,
            "hoveron": "points",
            "fillcolor": FAINT,
            "line": {"width": 1.5},
            "marker": {"color": colours.get(group, MUTED), "size": 7},
            "hovertemplate": "%{text}<br>%{y:.4f}<extra></extra>",
        }
        for group, part in values.groupby(groups, sort=False)
    ]
    up = axis(title, zeroline=False)
    return figure(traces, showlegend=False, xaxis=axis(type="category"), yaxis=up)


def kept_and_lost(shares: pd.DataFrame) -> Figure:
    """Edges by groups: the share of subsamples in which each passes the filter."""
    names = [pair_name(pair) for pair in shares.index]
    cells = {
        "type": "heatmap",
        "z": shares.to_numpy().tolist(),
        "zmin": 0,
        "zmax": 1,
        "colorscale": colour_scale([FAINT, "rgba(79,155,208,0.85)"]),
        "showscale": False,
        "xgap": 3,
        "ygap": 2,
        "texttemplate": "%{z:.0%}",
        "textfont": {"color": INK, "size": 11},
        "hoverinfo": "skip",
    }
    across = bare_axis(
        tickvals=np.arange(shares.shape[1]),
        ticktext=["<br>".join(map(plain, wrap(group, 16))) for group in shares.columns],
        showticklabels=True,
        side="top",
        ticklabelstandoff=14,
        automargin=True,
    )
    return figure([cells], xaxis=across, yaxis=named_rows(names) | {"ticks": ""})


def flow_spread(spread: pd.Series) -> Figure:
    """How uneven curvature is after each round of Ricci flow."""
    line = {
        "x": spread.index.to_numpy(),
        "y": spread.to_numpy(),
        "mode": "lines+markers",
        "line": {"color": ACCENT, "width": 2.5},
        "hovertemplate": "%{y:.4f} after round %{x}<extra></extra>",
    }
    up = axis(COMPARISON["spread"].label, rangemode="tozero")
    return figure([line], xaxis=axis(COMPARISON["round"].label, zeroline=False), yaxis=up)
