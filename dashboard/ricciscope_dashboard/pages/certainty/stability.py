"""Whether a screen's candidates keep their rank and direction."""

import dash_mantine_components as dmc
import pandas as pd

from ricciscope.errors import InputError
from ricciscope.narrative.uncertainty import FIRM
from ricciscope.network.arrays import Pair, pair_name
from ricciscope.study import uncertainty
from ricciscope.targets.table import PREDICTIONS
from ricciscope_dashboard.components import old_controls as controls
from ricciscope_dashboard.components.base import count, empty, remark, row
from ricciscope_dashboard.components.edge_support import caveat
from ricciscope_dashboard.components.old_tables import by_pair, grid
from ricciscope_dashboard.components.panel import graph, panel
from ricciscope_dashboard.components.watch_list import watch_list
from ricciscope_dashboard.figures import certainty
from ricciscope_dashboard.figures.marks import rows_height
from ricciscope_dashboard.figures.style import DELTA_LIMIT, plain
from ricciscope_dashboard.routing.exports import exported
from ricciscope_dashboard.routing.fragments import fragment
from ricciscope_dashboard.routing.markup import Node, action
from ricciscope_dashboard.routing.parameters import pair_token
from ricciscope_dashboard.routing.view import PAGE, Changes, View

_SCREENS = {"genes": "Knockouts", "edges": "Dampened edges"}
_MOST_ROWS = 15


def _pair(view: View) -> Pair:
    if not view.watched:
        raise InputError("No pair is watched. Add one below.")
    asked = set(view.pair("pair") or ())
    return next((pair for pair in view.watched if set(pair) == asked), view.watched[0])


def _of_edges(view: View) -> bool:
    return view.choice("screen", _SCREENS) == "edges"


@exported
def candidate_stability(view: View) -> pd.DataFrame:
    pair, edges = _pair(view), _of_edges(view)
    found = uncertainty.screen(view.study, view.group, view.watched, edges=edges)
    table = found.table(pair)
    table.attrs = {**table.attrs, "pair": pair_name(pair), "note": PREDICTIONS}
    return table


def _times(table: pd.DataFrame, share: float) -> str:
    resamples = table.attrs["resamples"]
    return f"{round(share * resamples)} of {resamples}"


def answer(view: View) -> Node:
    table, pair = candidate_stability(view), pair_name(_pair(view))
    if table.empty:
        return f"No candidate changes the curvature of {pair}."
    first, firm = table.iloc[0], (table["same_sign"] >= FIRM).sum()
    name = pair_name(first.name) if _of_edges(view) else first.name
    return (
        f"For {pair}, {firm} of {count(len(table), 'candidate')} keep their direction in "
        f"{FIRM:.0%} of resamples. The first, {name}, keeps it in "
        f"{_times(table, first['same_sign'])} and stays in the top ten in "
        f"{_times(table, first['top_ten'])}."
    )


def body(view: View) -> Node:
    return [choices(view), candidates(view), watch_list(view)]


@fragment
def choices(view: View) -> Node:
    if not view.watched:
        return None
    pair = controls.control(
        dmc.Select,
        "pair",
        "Pair",
        pair_token(_pair(view.shown)),
        data=controls.options({pair_token(pair): pair_name(pair) for pair in view.watched}),
        allowDeselect=False,
        inline=True,
        size="xs",
    )
    screen = controls.segments(view, "screen", "Screen", _SCREENS, inline=True, size="xs")
    return row(pair, screen, remark(f"{PREDICTIONS}."))


@fragment
def candidates(view: View) -> Node:
    table, edges, title = candidate_stability(view), _of_edges(view), "Rank and direction"
    if gene := view.gene("gene"):
        table = table.loc[[gene in name if edges else gene == name for name in table.index]]
    widen = [gene and action("All candidates", {"gene": None})]
    if table.empty:
        nothing = empty(f"{gene or 'The screen'} has no effect on this pair.")
        return panel(view, title, nothing, tools=widen)
    key, token = ("dampen", pair_token) if edges else ("out", str)
    clicks: list[Changes] = [
        {"*": "local", PAGE: "knockout", key: token(name)} for name in table.index
    ]
    flat = by_pair(table) if edges else table.reset_index()
    shown = flat.set_index(flat.columns[0]).head(_MOST_ROWS)
    drawn = certainty.intervals(
        shown,
        "delta",
        clicks[:_MOST_ROWS],
        title=f"Δ in the one-step curvature of {plain(pair_name(_pair(view)))}",
        limit=DELTA_LIMIT,
        remarks=[
            f"rank {each.best_rank:.0f} to {each.worst_rank:.0f}; same direction in "
            + _times(table, each.same_sign)
            for each in shown.itertuples()
        ],
    )
    return panel(
        view,
        title,
        caveat(table.attrs),
        graph(view, "stability", drawn, height=rows_height(len(shown))),
        grid(flat.drop(columns="median"), clicks),
        help="The whole screen is repeated on each resample. Ranks go by the size of Δ, and no "
        "effect ranks last. Click a candidate to try it.",
        table=candidate_stability,
        figure=True,
        tools=widen,
    )
