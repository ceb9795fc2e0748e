"""Every pair of genes, adjacent or not. The table is sorted and paged on the server."""

from math import comb
from typing import Any

import pandas as pd
from dash import html

from ricciscope.columns import describe, written
from ricciscope.network.arrays import pair_name
from ricciscope.stats.all_pairs import SORTABLE, AllPairs, Page, plan_all_pairs
from ricciscope.study import comparison
from ricciscope_dashboard.components import old_controls as controls
from ricciscope_dashboard.components.base import remark, row
from ricciscope_dashboard.components.old_tables import by_pair, short_table
from ricciscope_dashboard.components.panel import graph, panel
from ricciscope_dashboard.figures import comparison as figures
from ricciscope_dashboard.pages.compare import scope, shift
from ricciscope_dashboard.routing.exports import exported
from ricciscope_dashboard.routing.fragments import fragment
from ricciscope_dashboard.routing.markup import Node, action
from ricciscope_dashboard.routing.view import VALUE, Changes, View

_UNASKED = 250_000  # pairs; about two seconds of work
_ROWS, _MOST_EXPORTED = 20, 100_000
_KINDS = {"all": "All", "adjacent": "Adjacent", "apart": "Not adjacent"}
_ORDERS = {"down": "Descending", "up": "Ascending"}
_SORTS = {name: describe(name).label for name in dict.fromkeys(["difference", *SORTABLE[:-1]])}


def _count(view: View) -> int:
    return comb(len(scope.contrast(view).groups.topology.genes), 2)


def _wanted(view: View) -> bool:
    plan_all_pairs(scope.contrast(view).groups)  # past the limit, refuse before offering
    return _count(view) <= _UNASKED or bool(view.text("pairs"))


def _pairs(view: View) -> AllPairs:
    return comparison.all_pairs(scope.contrast(view))


def _clicks(table: pd.DataFrame) -> list[Changes]:
    return [{"gene": first, "start": None} for first, _ in table.index]


def _marked(table: pd.DataFrame) -> pd.DataFrame:
    flat = by_pair(table)
    flat.insert(1, "adjacent", flat.pop("adjacent").map({True: "yes", False: "no"}))
    return flat


def _sides(view: View) -> Node:
    chosen = scope.contrast(view)
    return remark(f"The case is {chosen.case}, and the control {chosen.control}.")


def answer(view: View) -> Node:
    if not _wanted(view):
        return f"This network has {_count(view):,} pairs of genes, which takes a longer job."
    gene = scope.chosen_gene(view)
    (rise, total), (fall, _) = (
        _pairs(view).page(0, 1, descending=down, gene=gene) for down in (True, False)
    )
    first, last = (
        f"{pair_name(end.index[0])} ({written('difference', end['difference'].iloc[0])})"
        for end in (rise, fall)
    )
    return (
        f"Over {f'the {total:,} pairs of {gene}' if gene else f'all {total:,} pairs'}, "
        f"{scope.contrast(view).title}, the change in curvature runs from {last} to {first}."
    )


def body(view: View) -> Node:
    if not _wanted(view):
        start = action("Compare all pairs", {"pairs": "all"}, look="button primary")
        cost = remark("A million pairs take about ten seconds. You can cancel and resume.")
        return panel(view, "Every pair", row(start), cost)
    summary = shift.labelled(_pairs(view).summary)
    spread = panel(
        view,
        "Curvature of all pairs",
        shift.distributions(view, "pair-distributions", pair_distributions(view), "Pairs"),
        table=pair_distributions,
        figure=True,
    )
    tails = panel(
        view, "Mean and tails", short_table(summary.reset_index()), _sides(view), table=pair_summary
    )
    return [
        html.Div([against_coexpression(view), spread], className="halves"),
        html.Div(extremes(view), className="halves"),
        listing(view),
        tails,
    ]


@exported
def pair_distributions(view: View) -> pd.DataFrame:
    return scope.stamped(view, _pairs(view).histogram())


@exported
def pair_summary(view: View) -> pd.DataFrame:
    return scope.stamped(view, _pairs(view).summary)


@exported
def top_pairs(view: View) -> pd.DataFrame:
    return scope.stamped(view, _pairs(view).page(gene=scope.chosen_gene(view)).rows)


@exported
def bottom_pairs(view: View) -> pd.DataFrame:
    rows, _ = _pairs(view).page(descending=False, gene=scope.chosen_gene(view))
    return scope.stamped(view, rows)


@fragment
def extremes(view: View) -> Node:
    panels = []
    for title, ten in (("Top ten pairs", top_pairs), ("Bottom ten pairs", bottom_pairs)):
        table = ten(view)
        shown = _marked(table)[["pair", "adjacent", "difference", "coexpression"]]
        about = "By the change in curvature. Pairs get no p-values; edges and genes do."
        panels.append(panel(view, title, short_table(shown, _clicks(table)), help=about, table=ten))
    return panels


@exported
def pair_rankings(view: View) -> pd.DataFrame:
    return scope.stamped(view, comparison.rankings(scope.contrast(view)))


@fragment
def against_coexpression(view: View) -> Node:
    table = pair_rankings(view)
    agreement = table.attrs["spearman"]
    return panel(
        view,
        "Curvature against co-expression",
        graph(view, "rankings", figures.rankings(table, _clicks(table)), height="20rem"),
        remark(
            "One of the rankings is all ties."
            if agreement is None
            else f"The two rankings correlate by {written('r', agreement)} over all pairs.",
            f" {len(table):,} pairs are drawn.",
        ),
        help="If curvature only repeated differential co-expression, all would lie on a line.",
        table=pair_rankings,
        figure=True,
    )


def _page(view: View, start: int, count: int) -> Page:
    return _pairs(view).page(
        start,
        count,
        sort=view.choice("sort", _SORTS),
        descending=view.choice("order", _ORDERS) == "down",
        gene=scope.chosen_gene(view),
        adjacent={"adjacent": True, "apart": False}.get(view.choice("kind", _KINDS)),
    )


@exported
def sorted_pairs(view: View) -> pd.DataFrame:
    rows, total = _page(view, 0, _MOST_EXPORTED)
    rows.attrs = {**rows.attrs, "rows": f"the first {len(rows)} of {total}"}
    return scope.stamped(view, rows)


@fragment
def listing(view: View) -> Node:
    def anew(key: str) -> dict[str, Any]:
        return {"changes": {key: VALUE, "start": None}, "inline": True, "size": "xs"}

    return panel(
        view,
        "Every pair",
        row(
            controls.select(view, "sort", "Sort by", _SORTS, "difference", **anew("sort")),
            controls.segments(view, "order", "Order", _ORDERS, **anew("order")),
            controls.segments(view, "kind", "Show", _KINDS, **anew("kind")),
        ),
        one_page(view),
        _sides(view),
        help=f"Find a gene at the top to see only its pairs. The export has the first "
        f"{_MOST_EXPORTED:,} rows in this order; the command ricciscope compare writes them all.",
        table=sorted_pairs,
    )


@fragment
def one_page(view: View) -> Node:
    start, gene = view.integer("start", 0, 0, 10**8), scope.chosen_gene(view)
    rows, total = _page(view, start, _ROWS)
    last = max(total - 1, 0) // _ROWS * _ROWS
    if start > last:  # the search has narrowed the table
        start, (rows, _) = 0, _page(view, 0, _ROWS)
    moves = {"First": 0, "Previous": max(start - _ROWS, 0), "Next": min(start + _ROWS, last)}
    return [
        short_table(_marked(rows), _clicks(rows)),
        row(
            *(action(name, {"start": to}) for name, to in (moves | {"Last": last}).items()),
            remark(f"{min(start + 1, total):,} to {start + len(rows):,} of {total:,} pairs"),
            gene and action(f"Only {gene} ✕", {"gene": None, "start": None}, look="chip"),
        ),
    ]
