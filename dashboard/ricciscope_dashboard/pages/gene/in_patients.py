"""A gene's expression by group, its curvature in two groups, and its tie to outcome."""

from ricciscope.errors import InputError
from ricciscope.narrative import comparison as of_comparison
from ricciscope.narrative import genes as sentences
from ricciscope.narrative import outcome as of_outcome
from ricciscope.results import comparison as comparisons
from ricciscope.results import genes
from ricciscope.results import outcome as outcomes
from ricciscope.results.table import ResultTable
from ricciscope.study import outcome_screen
from ricciscope.study.outcome import Split, groups
from ricciscope_dashboard.components.base import empty, remark
from ricciscope_dashboard.components.panel import graph
from ricciscope_dashboard.components.tables import cautions, short_table
from ricciscope_dashboard.figures import comparison as comparison_figures
from ricciscope_dashboard.figures import outcome as outcome_figures
from ricciscope_dashboard.figures.style import group_colours
from ricciscope_dashboard.pages.gene.scope import card, chosen, said, to_page
from ricciscope_dashboard.pages.outcome.curves import about_groups, sentence
from ricciscope_dashboard.report.asked import reported_in
from ricciscope_dashboard.routing.deferring import deferred
from ricciscope_dashboard.routing.exports import exported
from ricciscope_dashboard.routing.fragments import fragment, meanwhile
from ricciscope_dashboard.routing.markup import Node
from ricciscope_dashboard.routing.shared import GENE
from ricciscope_dashboard.routing.view import View


@exported
def expression_of_the_gene(view: View) -> ResultTable:
    return genes.expression(view.study, chosen(view))


@deferred("gene-expression")
def expression(view: View) -> Node:
    table = expression_of_the_gene(view)
    values, labels = table.rows["expression"], table.rows["label"]
    drawn = comparison_figures.by_group(
        values,
        labels.fillna("No group"),
        group_colours(labels.dropna()),
        table.columns["expression"].label,
    )
    return card(
        view,
        "Expression by group",
        to_page(view, "samples", {"section": "genes"}),
        said(sentences.of_expression(chosen(view), values, labels)),
        graph(view, "gene-expression", drawn, height="17rem"),
        remark(*table.cautions),
        table=expression_of_the_gene,
        figure=True,
    )


@exported
def comparison_of_the_gene(view: View) -> ResultTable:
    story = reported_in(view)
    return comparisons.one_gene(story.contrast, story.comparison, chosen(view))


@deferred("gene-comparison")
def comparison(view: View) -> Node:
    gene, contrast = chosen(view), reported_in(view).contrast
    sides = contrast.case, contrast.control
    title = "{} against {}".format(*sides)
    there = to_page(view, "compare", {"section": "genes", GENE: gene})
    if gene not in contrast.groups.topology.genes:
        return card(view, title, there, empty(f"This comparison leaves out {gene}."))
    table, waiting = meanwhile(view, comparison_of_the_gene)
    if table is None:
        return card(view, title, there, waiting)
    return card(
        view,
        title,
        there,
        said(sentences.of_measures(gene, table.rows, *sides)),
        short_table(table.only("difference", "raw_difference", "q_value")),
        remark(of_comparison.design(contrast.groups, *sides), " ", sentences.EACH_MEASURE),
        cautions(table),
        table=comparison_of_the_gene,
    )


@exported
def outcome_of_the_gene(view: View) -> ResultTable:
    split = Split("gene", chosen(view))
    return outcomes.curves(groups(reported_in(view).question, split), split)


@deferred("gene-outcome")
def outcome(view: View) -> Node:
    asked, split = reported_in(view).question, Split("gene", chosen(view))
    there = to_page(view, "outcome", {GENE: split.which, "adjust": list(asked.adjust) or None})
    try:
        outcome_screen.finding(asked, split, permutations=0)
        found = groups(asked, split)
    except InputError as error:  # its curvature is the same in every patient
        return card(view, asked.outcome.name, there, empty(str(error)))
    height = "13rem" if found.curves is None else "23rem"
    return card(
        view,
        asked.outcome.name,
        there,
        tie(view),
        graph(view, "gene-outcome", outcome_figures.by_group(found), height=height),
        remark(of_outcome.RESEARCH),
        cautions(outcome_of_the_gene(view)),
        help=about_groups(found),
        table=outcome_of_the_gene,
        figure=True,
    )


@fragment
def tie(view: View) -> Node:
    asked, split = reported_in(view).question, Split("gene", chosen(view))
    words, pending = sentence(view, asked, split)
    rivals, shuffling = meanwhile(view, lambda _: outcome_screen.against_shuffles(asked, split))
    chance = remark(of_outcome.shuffles_explained(rivals, split.kind)) if rivals else shuffling
    return [said(words, pending), chance]
