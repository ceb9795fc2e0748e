"""Groups' outcomes, their ratios, and a figure beside its controls."""

from collections.abc import Mapping
from textwrap import wrap

import numpy as np
import pandas as pd

from ricciscope.jobs import Array
from ricciscope.narrative.outcome import interval, subject
from ricciscope.narrative.words import capital
from ricciscope.outcome.curves import HIGHER, LOWER
from ricciscope.results.table import ResultTable
from ricciscope.study.outcome import Groups
from ricciscope_dashboard.figures.marks import named_rows, points, with_remarks
from ricciscope_dashboard.figures.style import (
    ACCENT,
    CATEGORIES,
    DIVERGING,
    MUTED,
    Figure,
    Trace,
    axis,
    bare_axis,
    figure,
    group_colours,
    plain,
    see_through,
    vertical_line,
)

_EXPRESSION = CATEGORIES[1]
_MODELS = [(MUTED, "circle-open"), (ACCENT, "circle"), (CATEGORIES[2], "diamond")]
_MOST_BANDS = 4  # more would hide the curves


def by_group(found: Groups, *, of_risk: bool = False) -> Figure:
    """Kaplan-Meier curves; or for two classes, each group's share of the second.

    Red means earlier events on this page, so only a risk score's halves are red and blue.
    """
    if found.are_halves:
        halves = DIVERGING[1::2] if of_risk else (CATEGORIES[2], ACCENT)
        colours = dict(zip((HIGHER, LOWER), halves, strict=True))
    else:
        study = found.question.study
        is_subtype = found.values.name == study.group_column
        colours = group_colours(study.labels.dropna() if is_subtype else found.summary.index)
    if found.curves is None:
        return _shares(found, colours)
    return _kaplan_meier(found, found.curves, colours)


def forest(table: ResultTable, models: list[str]) -> Figure:
    """Each ratio with its interval, in the look of its place among the `models`."""
    rows, traces = table.rows.reset_index(), []
    for model, (colour, symbol) in zip(models, _MODELS, strict=True):
        if len(own := rows[(rows["model"] == model) & rows["ratio"].notna()]):
            dots = points(own["ratio"], own.index, own["term"], hover="%{x:.2f}", size=9)
            dots["marker"] |= {"color": colour, "symbol": symbol, "line": {"width": 1.5}}
            traces.append(dots | {"name": model, "error_x": _bars(own, "ratio", colour)})
    ends = np.log10(rows[["low", "high"]].to_numpy(np.float64)).clip(-3, 3)
    span = [np.nanmin(ends, initial=-0.3) - 0.05, np.nanmax(ends, initial=0.3) + 0.05]
    steps = (1, 2, 5) if span[1] - span[0] < 2.5 else (1,)
    ticks = [step * 10.0**power for power in range(-3, 4) for step in steps]
    title = f"{table.columns['ratio'].label}, with its 95% interval"
    drawn = figure(
        traces,
        xaxis=axis(title, type="log", range=span, tickvals=ticks, tickformat="~g"),
        yaxis=named_rows(
            [_short(term, 60) for term in rows["term"].mask(rows["term"].duplicated(), "")]
        ),
        shapes=[_upright(1)],
        showlegend=True,
    )
    return with_remarks(
        drawn, [interval(*one) for one in rows[["ratio", "low", "high"]].to_numpy()]
    )


def against_controls(table: ResultTable, title: str, chance: float) -> Figure:
    """A `rivals` table: curvature and expression as one point each, over a cloud of shuffles."""
    values = table.rows.iloc[:, 0]
    shuffles, hover = values.iloc[2:], "%{x:.3f}"
    jitter = np.random.default_rng(0).uniform(-0.36, 0.36, len(shuffles))
    colours = [ACCENT, _EXPRESSION]
    return figure(
        [
            points(
                shuffles, 2 + jitter, shuffles.index, hover=hover, color=MUTED, opacity=0.6, size=5
            ),
            points(values.iloc[:2], [0, 1], values.index[:2], hover=hover, color=colours, size=12),
        ],
        xaxis=axis(title, zeroline=False),
        yaxis=named_rows([*values.index[:2], "Shuffles"]),
        shapes=[_upright(chance), _upright(values.iloc[0], ACCENT)],
        showlegend=False,
    )


def _kaplan_meier(found: Groups, curves: pd.DataFrame, colours: Mapping[str, str]) -> Figure:
    outcome, names = found.question.outcome, list(found.summary.index)
    last = float(curves.index.get_level_values("time").max())
    ticks, bands, lines = _round_times(last), [], []
    for row, name in enumerate(names):
        curve, colour = curves.loc[name], colours[name]
        shared = {"legendgroup": str(row), "showlegend": False, "cliponaxis": False}
        if len(names) <= _MOST_BANDS:
            bands.append(_band(curve, colour) | shared)
        marked = curve[curve["censored"] > 0]
        at_risk = curve["at_risk"].reindex(ticks, method="bfill", fill_value=0)
        line = {
            "x": curve.index.to_numpy(),
            "y": curve["free"].to_numpy(),
            "customdata": curve["at_risk"].to_numpy(),
            "name": f"{plain(_short(name))} ({found.summary.loc[name, 'patients']:,})",
            "mode": "lines",
            "line": {"shape": "hv", "color": colour, "width": 2.5},
            "hovertemplate": f"{plain(name)}<br>%{{y:.0%}} at %{{x:,.4~g}} {outcome.unit}"
            "<br>%{customdata} at risk<extra></extra>",
        }
        marks = {
            "x": marked.index.to_numpy(),
            "y": marked["free"].to_numpy(),
            "mode": "markers",
            "marker": {"symbol": "line-ns", "size": 8, "line": {"color": colour, "width": 1.5}},
            "hoverinfo": "skip",
        }
        counts = {"x": ticks, "y": [row] * len(ticks), "text": [f"{n:,}" for n in at_risk]}
        counts |= {"mode": "text", "xaxis": "x2", "yaxis": "y2", "hoverinfo": "skip"}
        lines += [line | shared | {"showlegend": True}, marks | shared, counts | shared]
    foot = min(0.05 * (len(names) + 1), 0.36)
    table = named_rows(["At risk", *map(_short, names)]) | {"domain": [0, foot], "fixedrange": True}
    table |= {"tickvals": np.arange(-1, len(names)), "range": [len(names) - 0.5, -1.5]}
    table |= {"ticklabelstandoff": 12}
    up = "<br>".join(map(plain, wrap(capital(subject(outcome)), 36)))
    if not outcome.name.lower().endswith("survival"):
        up = "Share without the event"
    across = capital(outcome.unit or "time")
    return figure(
        [*bands, *lines],
        xaxis=axis(
            across, tickvals=ticks, range=[-0.01 * last, 1.02 * last], zeroline=False, anchor="y"
        ),
        yaxis=axis(up, tickformat=".0%", range=[0, 1.03], domain=[foot + 0.11, 1], zeroline=False),
        meta={"narrow": {"yaxis.domain": [foot + 0.17, 1], "xaxis.tickangle": 0}},
        xaxis2=bare_axis(matches="x", anchor="y2"),
        yaxis2=table | {"anchor": "x2"},
        legend={"orientation": "h", "x": 0, "y": 1.04, "yanchor": "bottom"}
        | {
            "title": {
                "text": plain(_short(capital(str(found.values.name)), 50)) + ": ",
                "font": {"size": 13},
            }
        },
    )


def _band(curve: pd.DataFrame, colour: str) -> Trace:
    """A polygon, step by step, as far as the curve is above 0."""
    ends = np.append(curve.index[1:], curve.index[-1])
    known = curve["low"].notna().to_numpy()
    times = np.column_stack([curve.index, ends])[known].ravel()
    low, high = (curve[end].to_numpy()[known].repeat(2) for end in ("low", "high"))
    return {
        "x": np.concatenate([times, times[::-1]]),
        "y": np.concatenate([high, low[::-1]]),
        "mode": "none",
        "fill": "toself",
        "fillcolor": see_through(colour, 0.16),
        "hoverinfo": "skip",
    }


def _round_times(last: float) -> Array:
    """Up to nine round times from 0.

    >>> _round_times(82.7).tolist()[-2:], _round_times(3.0).tolist()[:2]
    ([70.0, 80.0], [0.0, 0.5])
    """
    steps = 10.0 ** np.floor(np.log10(last / 9)) * np.array([1, 2, 5, 10, 20])
    step = steps[last / steps < 9][0]
    return np.asarray((step * np.arange(int(last / step + 1e-9) + 1)).round(12))


def _shares(found: Groups, colours: Mapping[str, str]) -> Figure:
    rows = found.summary
    dots = points(rows["share"], range(len(rows)), rows.index, hover="%{x:.0%}", size=13)
    dots["marker"]["color"] = [colours[name] for name in rows.index]
    across = f"{capital(subject(found.question.outcome))}, with its 95% interval"
    up = named_rows([_short(name) for name in rows.index])
    up["title"]["text"] = plain(_short(capital(str(found.values.name)), 40))
    drawn = figure(
        [dots | {"error_x": _bars(rows, "share", MUTED)}],
        xaxis=axis(plain(across), tickformat=".0%", range=[-0.02, 1.02], zeroline=False),
        yaxis=up,
        showlegend=False,
    )
    counts = rows[["events", "patients"]].to_numpy()
    return with_remarks(drawn, [f"{some:,} of {every:,}" for some, every in counts])


def _bars(rows: pd.DataFrame, middle: str, colour: str) -> dict[str, object]:
    above, below = rows["high"] - rows[middle], rows[middle] - rows["low"]
    return {"array": above.to_numpy(), "arrayminus": below.to_numpy(), "color": colour, "width": 0}


def _upright(x: float, colour: str = MUTED) -> dict[str, object]:
    shape = vertical_line(x, "")
    return shape | {"line": shape["line"] | {"color": colour}, "layer": "below"}


def _short(name: object, most: int = 28) -> str:
    text = str(name)
    return text if len(text) <= most else f"{text[: most - 1]}…"
