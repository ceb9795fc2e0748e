"""The filtered network, and the watched edges."""

from ricciscope.jobs import run
from ricciscope.narrative.network import at_threshold
from ricciscope.narrative.story import Story
from ricciscope.network.filtering import Scope, sideways
from ricciscope.network.layout import plan_layout
from ricciscope.results import network, uncertainty
from ricciscope.stats.support import EdgeFilter
from ricciscope_dashboard.figures.certainty import edge_intervals
from ricciscope_dashboard.figures.curves import evolution
from ricciscope_dashboard.figures.networks import network_figure
from ricciscope_dashboard.report.exhibits import Exhibit

_MOST_NAMED = 70


def filtering(story: Story) -> Exhibit:
    result = story.critical
    whole, near = result.network, Scope(story.focus, "1")
    inside, shown = near.genes(whole), near.edges(whole)
    among = sideways(whole.subgraph(inside), story.focus)
    shown[shown] = ~among
    caption = (
        "The focus genes' own edges" if among.any() else "The focus genes and their neighbours"
    )
    caption += ". The filter keeps the solid edges and removes the broken ones"
    part, curvature = whole.edge_subgraph(shown).subgraph(inside), result.critical[shown]
    drawn = network_figure(
        part,
        run(plan_layout(part)) * [1, -1],  # the same way up as on the Network page
        curvature,
        width=3 if len(part.genes) <= _MOST_NAMED else 1.8,
        named=part.genes if len(part.genes) <= _MOST_NAMED else (),
        focus=story.focus,
        removed=curvature.to_numpy() < story.threshold,
        fill=True,
    )
    table = network.gene_edges(
        story.network, story.focus[0], EdgeFilter(story.threshold), wiring=True
    )
    return Exhibit(
        drawn,
        f"{caption}{at_threshold(story.threshold)}.",
        560,
        table,
        f"The edges of {story.focus[0]}",
    )


def core(story: Story) -> Exhibit:
    pairs = list(story.edges.index)
    drawn = evolution(story.network.evolution(pairs), story.critical.critical_scale)
    table = network.edges(story.network, pairs, wiring=True)
    return Exhibit(drawn, "Curvature as mass spreads further.", 360, table)


def certainty(story: Story) -> Exhibit:
    table = uncertainty.support(story.network, story.certainty, story.threshold)
    resamples = story.certainty.settings["resamples"]
    drawn = edge_intervals(table.rows, [{}] * len(table), story.threshold, resamples)
    shown = table.only("critical", "strength", "low", "high", "times_passed")
    return Exhibit(drawn, "The filter keeps what lies right of the dotted line.", 220, shown)
