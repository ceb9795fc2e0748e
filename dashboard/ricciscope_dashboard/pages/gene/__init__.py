"""Everything that the study knows of one gene, each part with a link to its own page."""

from dash import html

from ricciscope.narrative.network import not_applied, of_gene
from ricciscope.stats.support import EdgeFilter
from ricciscope.study.comparison import usual_case
from ricciscope.targets.links import gene_links
from ricciscope_dashboard.components.base import remark, row
from ricciscope_dashboard.components.panel import heading
from ricciscope_dashboard.pages.gene import in_patients, in_the_network
from ricciscope_dashboard.pages.gene.scope import chosen
from ricciscope_dashboard.report import asked
from ricciscope_dashboard.routing.fragments import fragment
from ricciscope_dashboard.routing.markup import Node
from ricciscope_dashboard.routing.shared import GENE
from ricciscope_dashboard.routing.view import VALUE, Page, View


def _draw(view: View) -> Node:
    gene, study, story = chosen(view), view.study, asked.reported_in(view)
    has = {
        in_the_network.edges: True,
        in_patients.expression: study.expression is not None,
        in_the_network.drugs: "shortlist" in story.steps,
        in_the_network.knockout: "screen" in story.steps,
        in_the_network.module: True,
        in_patients.comparison: "comparison" in story.steps,
        in_patients.outcome: "outcome" in story.steps and story.split.is_curvature,
    }
    cards = [draw(view) for draw, is_possible in has.items() if is_possible]
    aside = [remark(said, warning=True) for said in not_applied(story.recomputed)]
    return [
        html.Div([heading(gene, answer(view)), _elsewhere(view, gene)], className="gene-top"),
        *aside,
        html.Div(cards, className="findings of-a-gene"),
    ]


@fragment
def answer(view: View) -> Node:
    story = asked.reported_in(view)
    return of_gene(story.network, chosen(view), EdgeFilter(story.threshold))


def _elsewhere(view: View, gene: str) -> Node:
    if view.study.simulated:
        return None
    sites = gene_links(gene).items()
    return row(*(html.A(site, href=to, target="_blank", rel="noreferrer") for site, to in sites))


page = Page(
    "gene",
    "Gene",
    "search",
    _draw,
    [GENE, *asked.PARAMETERS],
    search={GENE: VALUE},
    usual_group=usual_case,
)
