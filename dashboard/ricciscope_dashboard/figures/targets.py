"""The funnel of candidates, and enriched gene sets."""

import textwrap
from collections.abc import Sequence

import numpy as np
import pandas as pd

from ricciscope.narrative.counts import percent
from ricciscope.stats.permutation import LEVEL
from ricciscope_dashboard.figures.marks import with_remarks
from ricciscope_dashboard.figures.style import ACCENT, MUTED, Figure, axis, bare_axis, figure, plain
from ricciscope_dashboard.routing.view import Changes

_GREY = "#a9b0ba"
_FEW = 6  # genes that are named beside their bar


def funnel(steps: pd.DataFrame, clicks: Sequence[Changes] = (), listed: float = np.inf) -> Figure:
    """The genes left after each step of `TargetTable.funnel`. Those past `listed` are paler."""
    shared = {
        "type": "bar",
        "orientation": "h",
        "y": np.arange(len(steps)),
        "hoverinfo": "text",
        "meta": list(clicks),
    }
    left = shared | {
        "x": steps["remaining"].to_numpy(),
        "name": "Pass",
        "marker": {"color": ACCENT, "opacity": np.where(np.arange(len(steps)) > listed, 0.35, 1)},
        "hovertext": [_wrapped(genes, 60, 6) for genes in steps["members"]],
    }
    unknown = shared | {
        "x": steps["no_data"].to_numpy(),
        "name": "Lost for want of data",
        "marker": {"color": _GREY},
        "hovertext": [f"No data on {count:,}" for count in steps["no_data"]],
    }
    labels = [
        f"<b>{row.remaining:,}</b>" + f"  {_wrapped(row.members, 26, 2)}" * (row.remaining <= _FEW)
        for row in steps.itertuples()
    ]
    rates = [
        f"{percent(own)} of candidates, {percent(rest)} of others" * bool(pd.notna(own + rest))
        for own, rest in steps.reindex(columns=["among_candidates", "among_others"]).to_numpy()
    ]
    beside_bar = {"xanchor": "left", "xshift": 4, "align": "left", "showarrow": False}
    counts = [
        {"x": x, "y": y, "text": labels[y], **beside_bar}
        for y, x in enumerate(steps["remaining"] + steps["no_data"])
    ]
    drawn = figure(
        [left, unknown],
        barmode="stack",
        showlegend=bool(steps["no_data"].any()),
        annotations=counts,
        xaxis=bare_axis(range=[0, 1.12 * max(steps["remaining"].max(), 3 * _FEW)], fixedrange=True),
        yaxis=_rows([_wrapped(step, 30, 2) for step in steps.index], at_least=3),
    )
    return with_remarks(drawn, rates * any(rates))


def enrichment(table: pd.DataFrame, background: str) -> Figure:
    """A bar for each set: its p, its overlap, and whether it holds once all tests are counted."""
    heights = -np.log10(table["p"].clip(lower=1e-300).to_numpy())
    enriched = (table["q"] < LEVEL).to_numpy()
    traces = [
        {
            "type": "bar",
            "width": 0.8,
            "orientation": "h",
            "x": heights[some],
            "y": np.flatnonzero(some),
            "name": name,
            "marker": {"color": colour},
            "text": [f"{row.overlap} of {row.set_size}" for row in table[some].itertuples()],
            "textposition": "outside",
            "textfont": {"size": 11, "color": MUTED},
            "hovertext": [
                f"p {row.p:.2g}, q {row.q:.2g}<br>{_wrapped(row.members, 60, 6)}"
                for row in table[some].itertuples()
            ],
            "hoverinfo": "text",
        }
        for name, colour, some in (
            (f"Enriched (q under {LEVEL})", ACCENT, enriched),
            ("Could be chance", _GREY, ~enriched),
        )
        if some.any()
    ]
    names = [_wrapped(name.replace("_", " "), 52, 2) for name in table.index]
    return figure(
        traces,
        barmode="overlay",
        showlegend=True,
        xaxis=axis(
            f"−log₁₀ p<br>against the {background.lower()}", range=[0, 1.25 * max(heights.max(), 2)]
        ),
        yaxis=_rows(names, at_least=6) | {"tickfont": {"size": 11}},
    )


def _rows(names: list[str], *, at_least: int) -> dict[str, object]:
    return bare_axis(
        range=[max(len(names), at_least) - 0.5, -0.5],
        tickvals=np.arange(len(names)),
        ticktext=names,
        showticklabels=True,
        ticklabelstandoff=8,
        automargin=True,
        fixedrange=True,
    )


def _wrapped(text: str, width: int, lines: int) -> str:
    return "<br>".join(map(plain, textwrap.wrap(text, width, max_lines=lines, placeholder=" …")))
