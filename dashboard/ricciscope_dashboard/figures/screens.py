"""A screen's effects, dampening curves, and two knockouts at once."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from ricciscope.columns.perturb import IN_SCREENS
from ricciscope.narrative.words import name_of
from ricciscope.perturb.effects import EFFECT_THRESHOLD
from ricciscope_dashboard.figures.style import (
    DIVERGING,
    MUTED,
    Figure,
    axis,
    bare_axis,
    colour_scale,
    figure,
    plain,
)
from ricciscope_dashboard.routing.shared import WHY
from ricciscope_dashboard.routing.view import Changes

_MOST_NAMED = 45
_LOWERED, _RAISED = DIVERGING[0], DIVERGING[-1]


def effects(ranked: pd.DataFrame, clicks: Sequence[Changes]) -> Figure:
    """A bar for each effect in `Screen.ranked`, from most lowered to most raised."""
    table = ranked.assign(click=list(clicks), name=[plain(name_of(one)) for one in ranked.index])
    table = table.dropna(subset="delta").sort_values("delta", kind="stable")
    table = table.assign(x=np.arange(len(table)))
    traces = [
        {
            "type": "bar",
            "width": 0.85,
            "x": rows["x"].to_numpy(),
            "y": rows["delta"].to_numpy(),
            "name": f"{verb}, {'direct' if direct else 'further away'}",
            "marker": {"color": colour if direct else paler},
            "hovertext": rows["name"].tolist(),
            "hovertemplate": "%{hovertext}: %{y:.5f}<extra></extra>",
            "meta": rows["click"].tolist(),
        }
        for outcome, verb, colour, paler in (
            ("lowered", "Weakens", _LOWERED, "#f0a08f"),
            ("raised", "Strengthens", _RAISED, "#8cc0e6"),
        )
        for direct in (True, False)
        if len(rows := table[(table["outcome"] == outcome) & (table["direct"] == direct)])
    ]
    named = len(table) <= _MOST_NAMED
    return figure(
        traces,
        barmode="overlay",
        hovermode="x",  # the smallest bars are too flat to point at
        showlegend=True,
        xaxis=bare_axis(showticklabels=named, automargin=True, **named_ticks(table["name"], -60)),
        yaxis=axis("Δ one-step curvature"),
    )


def top_curves(curves: pd.DataFrame, clicks: Mapping[str, Changes]) -> Figure:
    """One pair's curvature as each edge weakens."""
    traces = [
        {
            "x": rows["strength"].to_numpy(),
            "y": rows["one_step"].to_numpy(),
            "name": plain(edge),
            "mode": "lines+markers",
            "hovertemplate": f"{plain(edge)}<br>κ %{{y:.4f}} at %{{x:.2g}}<extra></extra>",
            "meta": clicks[edge],
        }
        for edge, rows in curves.groupby("edge", sort=False)
    ]
    return figure(
        traces,
        showlegend=True,
        xaxis=axis(
            "Strength of the dampened edge, falling",
            type="log",
            autorange="reversed",
            dtick=1,
            exponentformat="power",
        ),
        yaxis=axis(IN_SCREENS["one_step"].label),
    )


def excess_heatmap(matrix: pd.DataFrame) -> Figure:
    """Where two knockouts differ from their sum. A click on a cell knocks both genes out."""
    values, genes = matrix.to_numpy(), list(matrix.index)
    names, apart = [plain(gene) for gene in genes], np.isnan(values)
    differs = np.abs(values) > EFFECT_THRESHOLD
    # A few cells are far larger than the rest, so colour follows the cube root.
    limit = np.abs(values[differs]).max(initial=EFFECT_THRESHOLD)
    ticks = np.array([float(f"{limit * share:.2g}") for share in (-0.9, -0.1, 0, 0.1, 0.9)])
    heatmap = {
        "type": "heatmap",
        "z": np.where(differs, np.cbrt(values), np.nan),
        "zmin": -np.cbrt(limit),
        "zmax": np.cbrt(limit),
        "xgap": 1,
        "ygap": 1,
        "colorscale": colour_scale(DIVERGING),
        "colorbar": {"title": {"text": IN_SCREENS["excess"].label, "side": "right"}}
        | {"thickness": 9, "len": 0.6, "outlinewidth": 0}
        | {"tickvals": np.cbrt(ticks), "ticktext": [f"{t:g}".replace("-", "−") for t in ticks]},
        "hoverinfo": "skip",
    }
    cells = np.argwhere(differs | apart)
    points = {
        "x": cells[:, 1],
        "y": cells[:, 0],
        "mode": "markers",
        "marker": {"symbol": "x", "color": MUTED, "opacity": apart[*cells.T].astype(float)},
        "hovertext": [
            f"{names[a]} and {names[b]}: "
            + ("disconnected" if apart[a, b] else f"{values[a, b]:+.5f} beyond the sum")
            for a, b in cells
        ],
        "hoverinfo": "text",
        "meta": [{WHY: [genes[a], genes[b]]} for a, b in cells],
    }
    span, shared = [-0.5, len(genes) - 0.5], {"showticklabels": True, "automargin": True}
    return figure(
        [heatmap, points],
        showlegend=False,
        hoverdistance=8,
        xaxis=bare_axis(range=span, **shared, **named_ticks(names, -90)),
        yaxis=bare_axis(range=span[::-1], **shared, **named_ticks(names, 0)),
    )


def named_ticks(names: Sequence[str], angle: int) -> dict[str, object]:
    places, font = np.arange(len(names)), {"size": 11}
    return {"tickvals": places, "ticktext": list(names), "tickangle": angle, "tickfont": font}
