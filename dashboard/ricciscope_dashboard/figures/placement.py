"""A new sample's probabilities and genes, and a cohort's confusion matrix."""

import textwrap
from collections.abc import Mapping

import numpy as np
import pandas as pd

from ricciscope.narrative.placement import chance
from ricciscope.results import placement as results
from ricciscope.samples.call import Call
from ricciscope_dashboard.figures.heatmap import CHOSEN
from ricciscope_dashboard.figures.marks import bars, named_rows, points, with_remarks
from ricciscope_dashboard.figures.style import MUTED, Figure, axis, figure, plain

# See-through, so that they suit either theme.
_OTHERS = "rgba(128,136,148,0.35)"
_SHARES = [
    (0, "rgba(230,119,0,0.7)"),
    (0.499, "rgba(230,119,0,0.25)"),
    (0.5, "rgba(128,136,148,0.1)"),
    (0.501, "rgba(12,166,120,0.2)"),
    (1, "rgba(12,166,120,0.6)"),
]
_SHORT_NAME, _LINE = 6, 24  # characters
_LANE = 0.2  # of a gene's row: the call's samples lie above its middle, the runner-up's below
MOST_DOTS = 60  # of one lane, for each gene


def probability_bars(rows: pd.DataFrame, colours: Mapping[str, str]) -> Figure:
    """A bar for each row of `results.probabilities`, with its standing."""
    chances = rows["probability"]
    trace = bars(chances, (colours[name] for name in rows.index), None)
    drawn = figure(
        [trace | {"hovertemplate": "%{text}<br>%{x:.1%}<extra></extra>"}],
        xaxis=axis(range=[0, 1], tickformat=".0%", dtick=0.5, tickangle=0, fixedrange=True),
        yaxis=named_rows(list(rows.index)),
    )
    return with_remarks(drawn, list(chances.map(chance) + ", " + rows["standing"]))


def gene_lanes(call: Call, colours: Mapping[str, str]) -> list[tuple[str, str, pd.DataFrame]]:
    """The other subtypes, the runner-up and the call: each one's name, colour and dots.

    A dot has its `sample`, its value `x`, and a `y` near the number of its gene's row. A crowded
    lane keeps each gene's lowest and highest, and dots at even ranks between them.
    """
    cohort, labels = results.gene_values(call)[0], call.model.labels
    first, second = call.probabilities.index[:2]
    lanes = [
        ("Other subtypes", _OTHERS, labels.index[~labels.isin([first, second])], 0.0),
        (second, colours[second], labels.index[labels == second], _LANE),
        (first, colours[first], labels.index[labels == first], -_LANE),
    ]

    def dots(samples: pd.Index, lane: float) -> pd.DataFrame:
        values = cohort[samples].to_numpy()
        ranks = np.linspace(0, len(samples) - 1, min(len(samples), MOST_DOTS)).round().astype(int)
        rows, places = np.indices((len(cohort), len(ranks))).reshape(2, -1)
        columns, y = values.argsort()[rows, ranks[places]], rows + lane
        y += (places % 3 - 1) * _LANE / 4
        return pd.DataFrame({"sample": samples[columns], "x": values[rows, columns], "y": y})

    return [(name, colour, dots(some, lane)) for name, colour, some, lane in lanes if len(some)]


def gene_strips(sample: str, call: Call, colours: Mapping[str, str]) -> Figure:
    """A row for each gene: the cohort as dots, and the sample among them."""
    own, speaks_for = results.gene_values(call)[1], call.genes["pull"] > 0
    cohort = [
        points(dots["x"], dots["y"], dots["sample"], None, hover="%{x:.1f}", **_dot(colour))
        | {"name": plain(name)}
        for name, colour, dots in gene_lanes(call, colours)
    ]
    look = {
        "color": CHOSEN,
        "size": 12,
        "symbol": "diamond",
        "line": {"color": "white", "width": 1},
    }
    mark = points(own, np.arange(len(own)), [sample] * len(own), None, hover="%{x:.1f}", **look)
    border = speaks_for.sum() - 0.5
    line = {"type": "line", "xref": "paper", "x0": 0, "x1": 1, "y0": border, "y1": border}
    unit = results.gene_unit(call)
    drawn = figure(
        [*cohort, mark | {"name": plain(sample)}],
        xaxis=axis(unit if unit.startswith("log") else unit.capitalize(), zeroline=False),
        yaxis=named_rows(list(own.index)),
        shapes=[line | {"line": {"color": MUTED, "width": 1, "dash": "dot"}}]
        * (speaks_for.nunique() > 1),
    )
    # Above the plot's own top, where a simulated study has its mark.
    drawn["layout"]["legend"] |= {"y": 1.05, "traceorder": "reversed", "itemsizing": "constant"}
    return with_remarks(drawn, ["for" if speaks else "against" for speaks in speaks_for])


def confusion_matrix(counts: pd.DataFrame) -> Figure:
    """Counts, shaded by their share of the row: green where right, orange where wrong."""
    shares = counts.div(counts.sum(axis=1), axis=0).to_numpy()
    names = [plain(name) for name in counts.index]
    cells = {
        "type": "heatmap",
        "z": shares * (2 * np.eye(len(names)) - 1),
        "customdata": shares,
        "zmin": -1,
        "zmax": 1,
        "colorscale": _SHARES,
        "showscale": False,
        "xgap": 2,
        "ygap": 2,
        "text": counts.astype(str).mask(counts == 0, "").to_numpy(),
        "texttemplate": "%{text}",
        "textfont": {"size": 12},
        "hovertext": [[f"{label} was called {called}" for called in names] for label in names],
        "hovertemplate": "%{customdata:.0%} of %{hovertext}<extra></extra>",
    }
    rows, columns, title = names, names, "Called"
    if len(names) > _SHORT_NAME or max(len(str(name)) for name in counts.index) > _SHORT_NAME:
        # The columns have no room for these names, so they go by their rows' numbers.
        columns, title = [str(n + 1) for n in range(len(names))], "Called, by the row's number"
        rows = [_wrapped(f"{name} ({n})") for name, n in zip(counts.index, columns, strict=True)]
    ticks = {"tickvals": np.arange(len(names)), "tickangle": 0, "tickfont": {"size": 12}}
    ticks |= {"fixedrange": True, "showgrid": False, "zeroline": False}
    return figure(
        [cells],
        xaxis=axis(title, ticktext=columns, **ticks),
        yaxis=axis("Label", ticktext=rows, autorange="reversed", ticklabelstandoff=4, **ticks),
    )


def confusion_height(counts: pd.DataFrame) -> str:
    lines = max(_wrapped(f"{name} (10)").count("<br>") + 1 for name in counts.index)
    return f"{max(14, 4.5 + len(counts) * max(1.7, 1.15 * lines)):g}rem"


def _dot(colour: str) -> dict[str, object]:
    outline = {"color": "white", "width": 0 if colour == _OTHERS else 0.5}  # for the dark theme
    return {"color": colour, "size": 5 if colour == _OTHERS else 6.5, "line": outline}


def _wrapped(text: str) -> str:
    return "<br>".join(map(plain, textwrap.wrap(text, _LINE)))
