"""The focus genes' filtered neighbourhood in several groups, of one study or more."""

from dataclasses import replace

import dash_mantine_components as dmc
import numpy as np
import pandas as pd
from dash import html

from ricciscope.columns import written
from ricciscope.errors import InputError, name_some
from ricciscope.network.arrays import as_arrays, pair_name
from ricciscope.stats.equal_size import EqualSize
from ricciscope.study import comparison
from ricciscope.study.comparison import Side, SideBySide
from ricciscope_dashboard.components import old_controls as controls
from ricciscope_dashboard.components.base import count, remark, row
from ricciscope_dashboard.components.caveats import fusion_caveat
from ricciscope_dashboard.components.drawing import NEVER, drawing, legend
from ricciscope_dashboard.components.old_tables import grid
from ricciscope_dashboard.components.panel import graph, panel
from ricciscope_dashboard.figures import comparison as figures
from ricciscope_dashboard.figures.marks import rows_height
from ricciscope_dashboard.figures.style import CURVATURE_LIMIT, diverging_colours
from ricciscope_dashboard.pages.compare import scope
from ricciscope_dashboard.routing.exports import exported
from ricciscope_dashboard.routing.fragments import fragment, meanwhile
from ricciscope_dashboard.routing.markup import Node, action
from ricciscope_dashboard.routing.view import PAGE, VALUE, View

_HOPS = {"1": "1 hop", "2": "2 hops"}
_AT_FIRST, _MOST_ROWS = 4, 25


def _offered(view: View) -> dict[str, Side]:
    studies = [view.study, *scope.other_studies(view)]
    return {f"{study.id}~{group}": (study, group) for study in studies for group in study.groups}


def _chosen(view: View) -> list[str]:
    """By default this study's first groups or, across studies, the same group in each."""
    offered, others = _offered(view), scope.other_studies(view)
    usual = list(offered)[:_AT_FIRST]
    if others:
        usual = [
            f"{study.id}~{study.choose_group(view.group if view.group in study.groups else None)}"
            for study in (view.study, *others)
        ]
    chosen = view.texts("side", usual)
    if unknown := [token for token in chosen if token not in offered]:
        raise InputError(f"In this link, {name_some(unknown)} is not a group of these studies.")
    return chosen


def _too_few(view: View) -> str | None:
    if len(_chosen(view)) > 1:
        return None
    return "Choose two groups or more. To validate a finding in a second cohort, add its study."


def _sides(view: View) -> SideBySide:
    offered = _offered(view)
    return comparison.side_by_side(
        [offered[token] for token in _chosen(view)],
        view.genes("gene") or view.focus,
        hops=int(view.choice("hops", _HOPS)),
    )


def _equalised(view: View) -> EqualSize:
    return comparison.equal_size(_sides(view))


def answer(view: View) -> Node:
    if prompt := _too_few(view):
        return prompt
    sides, (equal, waiting) = _sides(view), meanwhile(view, _equalised, bar=False)
    near = f"near {name_some(sides.focus, most=3)}"
    if equal is None:
        kept = [f"{n} in {group}" for group, n in sides.groups["edge_count"].items()]
        return [f"Edges that pass the filter {near}: {name_some(kept)}.", waiting]
    verdicts = equal.table()["verdict"].value_counts()
    return (
        f"With {equal.settings['n']} patients in each group, of {len(equal.support())} edges "
        f"{near} all groups keep {verdicts.get('kept by all', 0) // len(sides.sides) or 'none'}, "
        f"and one group alone keeps {verdicts.get('kept alone', 'none')}."
    )


def body(view: View) -> Node:
    view.network  # noqa: B018 - a study without one gets one message
    return [row(choose_sides(view), scope.add_studies(view), reach(view)), pictures(view)]


@fragment
def choose_sides(view: View) -> Node:
    names = {
        token: group if study.id == view.study.id else f"{study.title}: {group}"
        for token, (study, group) in _offered(view).items()
    }
    return controls.control(
        dmc.MultiSelect,
        "side",
        "Groups",
        _chosen(view.shown),
        data=controls.options(names),
        inline=True,
        size="xs",
    )


@fragment
def reach(view: View) -> Node:
    gene = view.gene("gene")
    return [
        controls.segments(view, "hops", "Show", _HOPS, inline=True, size="xs"),
        gene and action(f"Around {gene} ✕", {"gene": None}, look="chip"),
    ]


@exported
def neighbourhoods(view: View) -> pd.DataFrame:
    sides = _sides(view)
    table = pd.concat(sides.edges, names=["group"]).join(sides.groups[["n", "critical_scale"]])
    table.attrs = {"around": " ".join(sides.focus)}
    return scope.credited(view, table)


@fragment
def pictures(view: View) -> Node:
    if _too_few(view):
        return None
    sides = _sides(view)
    panels = [_picture(view, sides, name, number) for number, name in enumerate(sides.sides)]
    return [html.Div(panels, className="sides"), at_equal_size(view)]


def _picture(view: View, sides: SideBySide, name: str, number: int) -> Node:
    """All panels draw the same genes, and so are fitted alike. Those that one has lost fade."""
    (study, group), about = sides.sides[name], sides.groups.loc[name]
    union, critical = as_arrays(sides.union), sides.edges[name]["critical"]
    union = union.subgraph(union.genes.isin(sides.positions.index))
    ends = union.pair_numbers(critical.index)
    network = replace(union, edges=ends, strengths=np.ones(len(ends)))
    focus = union.genes.isin(sides.focus)
    present = np.isin(np.arange(len(union.genes)), ends) | focus
    here = [gene for gene in sides.focus if gene in study.arrays(group).genes]
    opens = {"*": "local", PAGE: "network", "study": study.id, "group": group, "focus": here}
    picture = drawing(
        replace(view, query={**view.query, "study": [study.id], "group": [group]}, reads=set()),
        f"side-{number}",
        network,
        sides.positions,
        genes={"focus": focus, "level": np.where(present, NEVER, -NEVER)},
        edges={"colour": diverging_colours(critical.to_numpy(), CURVATURE_LIMIT)},
        on_gene={"gene": VALUE} if study.id == view.study.id else {},
        on_edge={**opens, "watch": None, "edge": VALUE},
        key=legend(f"{group}: critical curvature", CURVATURE_LIMIT, "bridge", "robust"),
        mode="fade",
    )
    summary = remark(
        f"n = {written('n', about['n'])}; critical scale {about['critical_scale']:.3g}; "
        f"{count(about['edge_count'], 'edge')} left.",
        about["absent"] and f" Not in this network: {about['absent']}.",
    )
    return panel(view, name, summary, picture, table=neighbourhoods, figure=True)


@exported
def kept_at_equal_size(view: View) -> pd.DataFrame:
    return scope.credited(view, _equalised(view).table())


@fragment
def at_equal_size(view: View) -> Node:
    title, (equal, waiting) = "Kept and lost at equal n", meanwhile(view, _equalised)
    if equal is None:
        return panel(view, title, waiting)
    shares, settings, focus = equal.support(), equal.settings, set(_sides(view).focus)
    order = pd.DataFrame(
        {
            "among the focus genes": [set(pair) <= focus for pair in shares.index],
            "disagreement": shares.max(axis=1) - shares.min(axis=1),
        }
    )
    shown = shares.loc[order.nlargest(_MOST_ROWS, list(order.columns)).index]
    table = equal.table().reset_index()
    table.insert(
        1, "edge", list(map(pair_name, zip(table["gene_a"], table["gene_b"], strict=True)))
    )
    drawn = figures.kept_and_lost(shown)
    return panel(
        view,
        title,
        remark(
            f"Fewer patients give larger correlations, so the pictures above cannot be compared "
            f"edge by edge. Here each group is cut to {settings['n']} patients, "
            f"{settings['subsamples']} times, at scale {settings['scale']:.3g}. A cell is the "
            "share of those in which the edge passes; from 50% it is kept. The smallest group is "
            "always itself, so its 0% and 100% show no certainty."
        ),
        html.Div(
            [
                graph(view, "kept-and-lost", drawn, height=rows_height(len(shown))),
                grid(
                    table[["edge", "group", "support", "verdict"]], rows=max(len(shown) * 2 // 3, 4)
                ),
            ],
            className="halves",
        ),
        fusion_caveat(shown.index),
        help="The figure has the edges between focus genes, then those on which the groups differ "
        "most. Only edges that every group's network has are compared.",
        table=kept_at_equal_size,
        figure=True,
    )
