"""A screen's effects beside those of its shuffles."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from ricciscope.columns.perturb import BACKGROUND
from ricciscope.perturb.effects import EFFECT_THRESHOLD
from ricciscope.stats.permutation import LEVEL
from ricciscope_dashboard.figures.screens import named_ticks
from ricciscope_dashboard.figures.style import (
    ACCENT,
    CATEGORIES,
    MUTED,
    Figure,
    Trace,
    axis,
    bare_axis,
    figure,
    plain,
)
from ricciscope_dashboard.routing.view import Changes

MOST_DRAWN = 40
_FLOOR = EFFECT_THRESHOLD / 2


def against_shuffles(rows: pd.DataFrame, clicks: Sequence[Changes] = ()) -> Figure:
    """The first rows of `results.screens.against_wiring`: a dot over a bar of what shuffles give.

    While only the column `effect` is known, the dots stand alone.
    """
    table = rows.assign(name=list(map(plain, rows.index)), click=list(clicks) or None)
    table = table[table["effect"] > EFFECT_THRESHOLD].head(MOST_DRAWN)
    table = table.assign(x=np.arange(len(table)))
    table["hover"] = [_hover(row) for _, row in table.iterrows()]
    if "p" in table:
        beyond = table["p"] <= LEVEL
        dots = [
            _dots(table[~beyond], "Observed", CATEGORIES[2], "circle"),
            _dots(table[beyond], "Beyond wiring", ACCENT, "diamond"),
        ]
    else:
        dots = [_dots(table, "Observed", CATEGORIES[2], "circle")]
    largest = table.filter(["effect", "reach"]).to_numpy().max(initial=0.1)
    lowest = max(_FLOOR, table["effect"].to_numpy().min(initial=0.1) / 10)
    return figure(
        [*(_shuffles(table) if "reach" in table else []), *(one for one in dots if len(one["x"]))],
        showlegend=True,
        legend={"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "font": {"size": 11}},
        hovermode="x",
        xaxis=bare_axis(
            range=[-0.8, max(len(table), 8) - 0.2],
            showticklabels=True,
            automargin=True,
            **named_ticks(table["name"].tolist(), -90),
        ),
        yaxis=axis(
            "Size of the change in curvature",
            type="log",
            range=np.log10([lowest, 2 * largest]),
            dtick=1,
            tickformat="~f",
        ),
    )


def _dots(rows: pd.DataFrame, name: str, colour: str, symbol: str) -> Trace:
    return {
        "x": rows["x"].to_numpy(),
        "y": rows["effect"].to_numpy(),
        "name": name,
        "mode": "markers",
        "marker": {"color": colour, "symbol": symbol, "size": 9 if symbol == "diamond" else 7},
        "hovertext": rows["hover"].tolist(),
        "hoverinfo": "text",
        "meta": rows["click"].tolist(),
    }


def _shuffles(rows: pd.DataFrame) -> list[Trace]:
    shared = {"x": rows["x"].to_numpy(), "hoverinfo": "skip"}
    bars = shared | {
        "type": "bar",
        "y": rows["reach"].clip(lower=_FLOOR).to_numpy(),
        "width": 0.75,
        "name": "95% of shuffles",
        "marker": {"color": "rgba(128,136,148,0.28)"},
    }
    medians = shared | {
        "y": rows["usual"].where(rows["usual"] > 0).to_numpy(),
        "name": "Median",
        "mode": "markers",
        "marker": {"symbol": "line-ew", "size": 7, "line": {"color": MUTED, "width": 2}},
    }
    return [bars, medians]


def _hover(row: pd.Series) -> str:
    told = (name for name in ("effect", "appears", "p", "q") if name in row)
    lines = (f"{BACKGROUND[name].label}: {BACKGROUND[name].write(row[name])}" for name in told)
    return "<br>".join([row["name"], *lines])
