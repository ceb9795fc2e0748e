"""Which gene sets hold more of the candidates, a module or a selection than chance would give."""

from typing import cast

import pandas as pd
from dash import html

from ricciscope.errors import DownloadError, InputError, name_some
from ricciscope.narrative import targets as sentences
from ricciscope.study import analyses, targets
from ricciscope_dashboard.components import old_controls as controls
from ricciscope_dashboard.components.base import count, empty, remark
from ricciscope_dashboard.components.old_tables import grid
from ricciscope_dashboard.components.panel import columns, graph, panel
from ricciscope_dashboard.figures import targets as figures
from ricciscope_dashboard.pages.screens.scope import knockouts, with_settings
from ricciscope_dashboard.pages.targets.files import ways_to_get
from ricciscope_dashboard.pages.targets.funnel import filtered
from ricciscope_dashboard.routing.exports import exported
from ricciscope_dashboard.routing.fragments import fragment
from ricciscope_dashboard.routing.markup import Node
from ricciscope_dashboard.routing.view import View

_TESTED = {
    "candidates": "The candidates",
    "filtered": "The candidates that pass the filters",
    "module": "A gene's module",
    "chosen": "Genes that I choose",
}
_BACKGROUNDS = {"screened": "Screened genes", "genome": "Whole genome"}
_CAUTIONS = {
    "screened": "Only the screened genes could have been candidates, so they are the fair "
    "comparison.",
    "genome": "The whole genome is the background of Elkin et al.'s finding. It also counts "
    "whatever all of this network's genes have in common, so it overstates enrichment.",
}
_MODULE_SIZES = (5, 5, 100)  # usual, least, most
_MOST_DRAWN = 12


def _genes(view: View) -> list[str]:
    match view.choice("test", _TESTED):
        case "filtered":
            found, steps = filtered(view)
            return list(found.passing(steps).index)
        case "module":
            modules = analyses.modules(view.study, view.group)
            gene, size = view.gene("gene") or view.focus[0], view.integer("size", *_MODULE_SIZES)
            return modules.branch([gene], at_least=size)
        case "chosen":
            return view.genes("genes")
    return list(knockouts(view).candidates.index)


@exported
def enriched_sets(view: View) -> pd.DataFrame:
    genes = _genes(view)
    table = targets.enrichment(
        knockouts(view),
        view.choice("sets", targets.collections()),
        genes=genes,
        background=cast("targets.Background", view.choice("background", _BACKGROUNDS)),
    )
    return with_settings(view, table, {"tested genes": " ".join(genes)})


def answer(view: View) -> Node:
    if not _genes(view):
        return "There are no genes to test yet."
    try:
        return sentences.of_enrichment(enriched_sets(view))
    except DownloadError:
        return "These gene sets are not on this machine yet."
    except InputError:  # the plot's place says why
        return "These gene sets cannot be tested on this study."


def body(view: View) -> Node:
    return [columns(plot(view), settings(view)), set_list(view)]


@fragment
def settings(view: View) -> Node:
    sets = targets.collections()
    return panel(
        view,
        "What is tested",
        controls.select(view, "test", "Genes", _TESTED, "candidates"),
        selection(view),
        controls.select(view, "sets", "Gene sets", sets, sets[0]),
        controls.segments(view, "background", "Background", _BACKGROUNDS, fullWidth=True),
        caution(view),
    )


@fragment
def selection(view: View) -> Node:
    match view.choice("test", _TESTED):
        case "chosen":
            genes = controls.searchable(view.network.genes)
            chosen = view.shown.genes("genes")
            return html.Div(
                controls.multi_select("genes", "Chosen", chosen, genes), className="tall"
            )
        case "module":
            _, least, most = _MODULE_SIZES
            size = view.shown.integer("size", *_MODULE_SIZES)
            marks = [{"value": n, "label": str(n)} for n in (least, 50, most)]
            return [
                controls.gene_select(view, "gene", "Around", placeholder=view.focus[0]),
                controls.slider("size", "Genes, at least", size, min=least, max=most, marks=marks),
            ]
    return None


@fragment
def caution(view: View) -> Node:
    background = view.choice("background", _BACKGROUNDS)
    return remark(_CAUTIONS[background], warning=background == "genome")


@fragment
def plot(view: View) -> Node:
    if not (genes := _genes(view)):
        return panel(view, "Enrichment", empty("Choose some genes, under “What is tested”."))
    try:
        table = enriched_sets(view)
    except DownloadError as error:
        return panel(
            view, "Enrichment", html.P(str(error), className="advice"), ways_to_get(download=True)
        )
    except InputError as error:
        return panel(view, "Enrichment", empty(str(error)))
    hit, left_out = table[table["overlap"] > 0], table.attrs["left out"]
    if hit.empty:
        return panel(view, "Enrichment", empty("No gene set that was tested holds these genes."))
    drawn = figures.enrichment(hit.head(_MOST_DRAWN))
    return panel(
        view,
        "Enrichment",
        graph(view, "enrichment", drawn, height="calc(var(--stage) - 3.5rem)"),
        remark(
            f"{table.attrs['gene sets']}. {count(len(genes), 'gene')}: {name_some(genes, most=8)}.",
            f" Not in the background: {name_some(left_out)}." * bool(left_out),
        ),
        help="A one-sided hypergeometric test of each set. Beside each bar: how many of the set's "
        "background genes are among those tested. q corrects p for the number of sets.",
        table=enriched_sets,
        figure=True,
    )


@fragment
def set_list(view: View) -> Node:
    try:
        table = enriched_sets(view)
    except (DownloadError, InputError):  # the plot's place says why
        return None
    if (hit := table[table["overlap"] > 0]).empty:
        return None
    rows = grid(hit.drop(columns="expected").reset_index())
    return panel(view, "Gene sets that hold any of them", rows, table=enriched_sets)
