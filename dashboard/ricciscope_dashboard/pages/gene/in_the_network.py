"""A gene's edges and module, what its knockout does, and whether it could be a target."""

from dash import html

from ricciscope.io.receipts import counted
from ricciscope.narrative import genes as sentences
from ricciscope.narrative.background import NOT_SHUFFLED, of_one
from ricciscope.narrative.cautions import about_fusion
from ricciscope.narrative.knockouts import ONE_STEP
from ricciscope.narrative.network import NOT_COEXPRESSION, of_module
from ricciscope.network.summaries import has_module
from ricciscope.results import genes, network
from ricciscope.results.table import ResultTable
from ricciscope.study import screens
from ricciscope.targets.table import PREDICTIONS
from ricciscope_dashboard.components.base import remark, row
from ricciscope_dashboard.components.receipt import contents
from ricciscope_dashboard.components.tables import cautions, facts, short_table
from ricciscope_dashboard.pages.gene.scope import card, chosen, said, to_page
from ricciscope_dashboard.report.asked import reported_in
from ricciscope_dashboard.routing.deferring import deferred
from ricciscope_dashboard.routing.exports import exported
from ricciscope_dashboard.routing.fragments import meanwhile
from ricciscope_dashboard.routing.markup import Node, link
from ricciscope_dashboard.routing.parameters import pair_token
from ricciscope_dashboard.routing.shared import EDGE, FOCUS, GENE, OUT, WHY
from ricciscope_dashboard.routing.view import View, include

_NEAREST = 12


@exported
def edges_of_the_gene(view: View) -> ResultTable:
    return network.gene_edges(reported_in(view).network, chosen(view), wiring=True)


@deferred("gene-edges")
def edges(view: View) -> Node:
    gene, observed = chosen(view), network.gene_edges(reported_in(view).network, chosen(view))
    beside_wiring, waiting = meanwhile(view, edges_of_the_gene)
    table = (beside_wiring or observed).only("critical", "wiring", "excess", "strength")
    clicks = [
        to_page(view, "network", {FOCUS: gene, EDGE: pair_token((gene, partner))})
        for partner in table.rows.index
    ]
    return card(
        view,
        counted(len(table), "edge"),
        to_page(view, "network", {FOCUS: gene, GENE: gene}),
        html.Div(short_table(table, clicks), className="scrolls", tabIndex=0),
        waiting,
        remark(NOT_COEXPRESSION),
        cautions(table),
        help="Wiring is the curvature that an edge has with the strengths shuffled over the edges. "
        "The excess is what this cohort adds to it.",
        table=edges_of_the_gene,
    )


@exported
def module_of_the_gene(view: View) -> ResultTable:
    return network.module_companions(reported_in(view).network, chosen(view))


@deferred("gene-module")
def module(view: View) -> Node:
    gene, shown = chosen(view), reported_in(view).network
    top = view, "Its module", to_page(view, "evolution", {GENE: gene}), said(of_module(shown, gene))
    if not has_module(shown.critical, gene):
        return card(*top)
    nearest = module_of_the_gene(view).rows.index[:_NEAREST]
    return card(
        *top,
        row(*(link(view, one, "gene", {GENE: one}, look="chip") for one in nearest)),
        remark(sentences.NEAR_IN_THE_TREE),
        table=module_of_the_gene,
    )


@exported
def knockout_of_the_gene(view: View) -> ResultTable:
    story = reported_in(view)
    return genes.knockout(story.study, story.group, story.screen, story.background, chosen(view))


@deferred("gene-knockout")
def knockout(view: View) -> Node:
    gene, story, title = chosen(view), reported_in(view), "If it is knocked out"
    if gene not in story.screen.candidates.index:
        there = to_page(view, "knockout", {OUT: include(gene)})
        nothing = said(sentences.of_no_effect(story.screen, gene))
        return card(view, title, there, nothing, remark(f"{PREDICTIONS}."))
    pair = story.screen.most_moved([gene])[0]
    why = screens.explanation(story.study, story.group, pair, [gene])
    background, waiting = meanwhile(view, lambda _: story.background)
    table = genes.knockout(story.study, story.group, story.screen, background, gene)
    numbers = table.rows.filter(["largest", "hops", "appears", "p", "q"]).dropna(axis=1)
    return card(
        view,
        title,
        to_page(view, "screens", {WHY: gene}),
        said(why.sentence),
        html.P(of_one(background, gene)) if background else waiting,
        facts(table.columns, **{name: values.item() for name, values in numbers.items()}),
        remark(" ".join([f"{PREDICTIONS}.", *about_fusion([pair])])),
        remark(NOT_SHUFFLED) if waiting else cautions(table),
        help=ONE_STEP,
        table=knockout_of_the_gene,
    )


@exported
def evidence_on_the_gene(view: View) -> ResultTable:
    story = reported_in(view)
    return genes.evidence(story.study, story.screen, chosen(view), story.disease)


@deferred("gene-drugs")
def drugs(view: View) -> Node:
    table = evidence_on_the_gene(view)
    by_source = [
        html.Div([contents(rows["says"].to_dict()), html.P(source, className="source")])
        for source, rows in table.rows.groupby("source", sort=False)
    ]
    return card(
        view,
        "Drugs and dependency",
        to_page(view, "targets", {}),
        html.Div(by_source, className="sources"),
        remark(*table.cautions),
        table=evidence_on_the_gene,
    )
