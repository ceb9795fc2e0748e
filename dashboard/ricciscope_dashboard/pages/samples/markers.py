"""The genes that separate two labels or two clusters."""

from typing import Any, NamedTuple

import dash_mantine_components as dmc
import pandas as pd

from ricciscope.errors import InputError, MissingInputError, name_some
from ricciscope.samples.clustering import Clustering
from ricciscope.study import subtypes
from ricciscope_dashboard.components import old_controls as controls
from ricciscope_dashboard.components.base import count, remark, row
from ricciscope_dashboard.components.old_tables import grid
from ricciscope_dashboard.components.panel import graph, panel
from ricciscope_dashboard.figures.subtypes import volcano
from ricciscope_dashboard.pages.samples.scope import clustering
from ricciscope_dashboard.routing.exports import exported
from ricciscope_dashboard.routing.fragments import fragment
from ricciscope_dashboard.routing.markup import Node
from ricciscope_dashboard.routing.view import PAGE, Changes, View

_MOST_ROWS = 2000
_Q = 0.05
_OTHERS = "all other groups"
_NO_Q = "Clusters found from these same data differ by construction, so they get no p or q."


class _Sides(NamedTuple):
    """`groups` gives each name's label or cluster number."""

    among: Clustering | None
    groups: dict[str, str | int]
    first: str
    second: str


def _kinds(view: View) -> dict[str, str]:
    labelled = (subtypes.known_labels(view.study).value_counts() > 1).sum() > 1
    return ({"labels": "By label"} if labelled else {}) | {"clusters": "By cluster"}


def _sides(view: View) -> _Sides:
    view.study.expression_of()
    among = clustering(view) if view.choice("between", _kinds(view)) == "clusters" else None
    members = among.labels.drop(among.outliers) if among else subtypes.known_labels(view.study)
    sizes = members.value_counts().sort_index()
    groups = {f"cluster {g}" if among else g: g for g in sizes.index[sizes > 1]}
    if len(groups) < 2:
        raise InputError("Comparing genes needs two groups of several samples. Raise Clusters.")
    # A choice that another method or k no longer has falls back to the default.
    first, second = view.text("first") or "", view.text("second") or ""
    first = first if first in groups else next(iter(groups))
    second = second if second in groups and second != first else _OTHERS
    return _Sides(among, groups, first, second)


@exported
def separating_genes(view: View) -> pd.DataFrame:
    among, groups, first, second = _sides(view)
    return subtypes.markers(view.study, groups[first], groups.get(second), among=among)


def answer(view: View) -> Node:
    try:
        sides, genes = _sides(view), separating_genes(view)
    except MissingInputError:  # the section says what is missing
        return "Finding the genes that separate groups needs expression values."
    pair, top = f"{sides.first} from {sides.second}", name_some(genes.index[:3])
    if "marker_q" not in genes:
        return f"{top} best separate {pair}."
    found = int((genes["marker_q"] < _Q).sum())
    clearest = f" The clearest: {name_some(genes.index[: min(found, 3)])}." if found else ""
    verb = "separates" if found == 1 else "separate"
    return f"At q < {_Q}, {count(found, 'gene')} {verb} {pair}.{clearest}"


def body(view: View) -> Node:
    view.study.expression_of()
    return [side_choice(view), separation(view)]


@fragment
def side_choice(view: View) -> Node:
    _, groups, first, second = _sides(view)
    others = [_OTHERS, *(name for name in groups if name != first)]
    look: dict[str, Any] = {"inline": True, "size": "xs"}
    lists = {"allowDeselect": False, **look}
    return row(
        controls.segments(view, "between", "Groups", _kinds(view), **look),
        controls.control(dmc.Select, "first", "Compare", first, data=list(groups), **lists),
        controls.control(dmc.Select, "second", "with", second, data=others, **lists),
    )


def _openings(view: View, first: str) -> dict[str, Changes]:
    """By gene of the network, the changes that open it there."""
    study = view.study
    if not study.groups:
        return {}
    group = first if first in study.groups else study.groups[0]
    there = {PAGE: "network", "*": "local", "group": group}
    return {gene: there | {"focus": gene, "gene": gene} for gene in study.arrays(group).genes}


@fragment
def separation(view: View) -> Node:
    first, genes = _sides(view).first, separating_genes(view)
    openings = _openings(view, first)
    shown = genes.head(_MOST_ROWS).drop(columns="marker_p", errors="ignore")
    shown["in_network"] = ["open" if gene in openings else "no" for gene in shown.index]
    plot = panel(
        view,
        "Volcano",
        graph(view, "volcano", volcano(genes, openings, first), height="25rem"),
        None if "marker_q" in genes else remark(_NO_Q),
        help="Each dot is a gene; where dots cover each other, one is drawn. Colour is the "
        "difference in the gene's mean share of the network's mass, which is what W1 moves.",
        table=separating_genes,
        figure=True,
    )
    rest = f"The clearest {len(shown):,} of {len(genes):,} genes; the export has them all. "
    table = panel(
        view,
        "Genes",
        grid(shown.reset_index(), [openings.get(gene, {}) for gene in shown.index], rows=11),
        remark(rest if len(shown) < len(genes) else "", "Click a gene of the network to open it."),
        table=separating_genes,
    )
    return [plot, table]
