"""Colours, axes and text that all figures share.

Figures are plain dictionaries: Plotly's classes take longer to check one than we take to compute
it. The stylesheet recolours their text and grid for the dark theme.
"""

import html
from collections.abc import Iterable
from itertools import cycle
from typing import Any, TypeAlias

import numpy as np

from ricciscope.jobs import Array
from ricciscope.study.group_names import clusters_in_order

Figure: TypeAlias = dict[str, Any]
Trace: TypeAlias = dict[str, Any]

# Red for negative and blue for positive, through a grey that shows on white and on black.
DIVERGING = ["#b2182b", "#e0705a", "#b4b8bf", "#4f9bd0", "#1a5fb4"]
CURVATURE_LIMIT = 0.6
DELTA_LIMIT = 0.1
SEQUENTIAL = ["#12355b", "#1f6f8b", "#5fb0a6", "#c9e4c5", "#fdf8e1"]
INK, MUTED, FAINT, ACCENT = "#343a40", "#7b838d", "rgba(128,136,148,0.2)", "#0c8f6b"

# Okabe and Ito's colours, then Paul Tol's and a brown: all safe for colour-blind readers.
CATEGORIES = [
    "#009e73", "#e69f00", "#8e5bb5", "#56b4e9", "#d55e00", "#cc79a7",
    "#0072b2", "#999933", "#882255", "#7a4a1e", "#ddcc77", "#332288",
]  # fmt: skip
_USUAL_GROUPS = dict(zip(("EWS", "OST", "DSRCT", "ERMS"), CATEGORIES, strict=False))
_USUAL_GROUPS["Normal"] = "#8a919b"


def plain(text: object) -> str:
    """Text that Plotly shows as it is. Every name from a user's file goes through here."""
    return html.escape(str(text), quote=False).replace("$", "&#36;").replace("%{", "&#37;{")


def diverging_colours(values: Array, limit: float) -> Array:
    """The colour of each value on the red-to-blue scale from -limit to limit."""
    return colours_between(values, -limit, limit, DIVERGING)


def colours_between(values: Array, low: float, high: float, colours: list[str]) -> Array:
    """The colour of each value, on a scale that runs evenly through these colours."""
    stops = np.array([list(bytes.fromhex(colour[1:])) for colour in colours])
    positions = np.linspace(low, high, len(stops))
    channels = [np.interp(np.nan_to_num(values), positions, channel) for channel in stops.T]
    return np.array([f"#{bytes(rgb).hex()}" for rgb in np.transpose(channels).astype(np.uint8)])


def see_through(colour: str, opacity: float) -> str:
    return "rgba({},{},{},{:.2f})".format(*bytes.fromhex(colour[1:]), opacity)


def group_colours(groups: Iterable[str]) -> dict[str, str]:
    """One colour for each group. Give all of a study's labels, so that pages agree."""
    names = clusters_in_order(sorted(set(groups)))
    taken = {name: _USUAL_GROUPS[name] for name in names if name in _USUAL_GROUPS}
    free = cycle(colour for colour in CATEGORIES if colour not in taken.values())
    return {name: taken.get(name) or next(free) for name in names}


def colour_scale(colours: list[str]) -> list[tuple[float, str]]:
    return list(zip(np.linspace(0, 1, len(colours)).tolist(), colours, strict=True))


def axis(title: str | None = None, **options: Any) -> dict[str, Any]:
    return {
        "title": {"text": title, "standoff": 8, "font": {"size": 13}},
        "gridcolor": FAINT,
        "zerolinecolor": MUTED,
        "automargin": True,
        **options,
    }


def bare_axis(**options: Any) -> dict[str, Any]:
    """An axis that only places things."""
    return {"showgrid": False, "zeroline": False, "showticklabels": False, "ticks": "", **options}


def vertical_line(x: float, label: str) -> dict[str, Any]:
    """A shape that marks one value of the x axis."""
    return {
        "type": "line",
        "x0": x,
        "x1": x,
        "yref": "paper",
        "y0": 0,
        "y1": 1,
        "line": {"color": MUTED, "width": 1.5, "dash": "dot"},
        "label": {
            "text": f"{label} ",
            "textposition": "end",
            "textangle": 0,
            "xanchor": "right",
            "yanchor": "top",
        },
    }


def figure(traces: list[Trace], **layout: Any) -> Figure:
    """Traces in the house style; `layout` is Plotly's own.

    assets/figures.js fits its text to the window. In a narrow one, it first makes the changes to
    the layout that `meta["narrow"]` names.
    """
    defaults = {
        "font": {"family": "Inter, system-ui, sans-serif", "size": 13, "color": INK},
        "paper_bgcolor": "rgba(0,0,0,0)",
        "plot_bgcolor": "rgba(0,0,0,0)",
        "margin": {"l": 8, "r": 12, "t": 16, "b": 8},
        "colorway": CATEGORIES,
        "hovermode": "closest",
        "hoverlabel": {"bgcolor": INK, "bordercolor": INK, "font": {"color": "white"}},
        "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"},
    }
    return {"data": traces, "layout": defaults | layout}


def marked(drawn: Figure, text: str) -> Figure:
    """With a mark in the corner, on a line of its own, which stays in every export."""
    corner = {"xref": "container", "yref": "container", "x": 1, "y": 1, "automargin": True}
    corner |= {"xanchor": "right", "yanchor": "top", "pad": {"t": 3, "r": 4, "b": 1}}
    mark = {"text": text, "font": {"size": 10}, **corner}
    return {**drawn, "layout": drawn["layout"] | {"title": mark}}
