"""What the cohort says of the new samples."""

from dash import html

from ricciscope.narrative import placement as sentences
from ricciscope.results import placement as results
from ricciscope.results.table import ResultTable
from ricciscope.study import subtypes
from ricciscope_dashboard.components.base import empty, remark
from ricciscope_dashboard.components.panel import graph, panel
from ricciscope_dashboard.components.tables import cautions, grid, short_table
from ricciscope_dashboard.figures.marks import rows_height
from ricciscope_dashboard.figures.placement import MOST_DOTS, gene_strips, probability_bars
from ricciscope_dashboard.figures.style import group_colours
from ricciscope_dashboard.figures.subtypes import sample_map
from ricciscope_dashboard.pages.place import handing_on
from ricciscope_dashboard.pages.place.scope import chosen_sample, offer_of_ranks, placed
from ricciscope_dashboard.routing.exports import exported
from ricciscope_dashboard.routing.fragments import fragment
from ricciscope_dashboard.routing.markup import Node
from ricciscope_dashboard.routing.shared import SAMPLE
from ricciscope_dashboard.routing.view import Changes, View

_MOST_AT_ONCE = 8


@exported
def placements(view: View) -> ResultTable:
    return results.placements(placed(view))


@exported
def patient_result(view: View) -> ResultTable:
    return results.verdict(placed(view), chosen_sample(view))


@exported
def deciding_genes(view: View) -> ResultTable:
    return results.genes(placed(view), chosen_sample(view))


@exported
def nearest_patients(view: View) -> ResultTable:
    return results.nearest_patients(placed(view), chosen_sample(view))


@exported
def new_positions(view: View) -> ResultTable:
    return results.positions(placed(view))


@fragment
def every_new_sample(view: View) -> Node:
    if len(placed(view).samples) == 1:
        return None
    table = results.overview(placed(view))
    clicks: list[Changes] = [{SAMPLE: sample} for sample in table.rows.index]
    few = len(table) <= _MOST_AT_ONCE
    rows = short_table(table, clicks) if few else grid(table, clicks, rows=6, chosen=SAMPLE)
    return panel(view, "All new samples", rows, table=placements)


@fragment
def verdict(view: View) -> Node:
    found, sample = placed(view), chosen_sample(view)
    said = [html.P(sentence) for sentence in sentences.doubts(found, sample)]
    if len(found.samples) > 1 or not said:  # of one sample, the heading has said it
        said.insert(0, html.P(sentences.answer(found, sample), className="call"))
    bars = None
    if found.call(sample):
        rows = results.probabilities(found, sample).rows
        drawn = probability_bars(rows, _colours(view))
        bars = graph(view, "probabilities", drawn, height=f"{3 + 1.4 * len(rows):g}rem")
    return panel(
        view,
        "Result",
        html.Div(said, className="verdict"),
        bars,
        bars and remark(sentences.ONLY_THESE),
        cautions(patient_result(view)),
        offer_of_ranks() if found.may_be_another_platform and not bars else None,
        handing_on.buttons(view),
        help="A subtype is ruled out if about nine in ten of its own samples, each held out, "
        "looked more like it than this sample does, and the likelier ones hold 90% of the "
        "probability. A call is close if the runner-up has half its probability.",
        table=patient_result,
        figure=bool(bars),
    )


@fragment
def reasons(view: View) -> Node:
    sample = chosen_sample(view)
    if (call := placed(view).call(sample)) is None:
        return None
    body = [empty("No single gene speaks clearly for the call or against it.")]
    if count := len(deciding_genes(view)):
        strips = gene_strips(sample, call, _colours(view))
        height = rows_height(round(1.3 * count) + 1)
        body = [html.P(sentences.evidence(call)), graph(view, "genes", strips, height=height)]
    return panel(
        view,
        "Genes for and against",
        *body,
        help="The genes that weigh most between the likeliest subtype and the runner-up. The call "
        "rests on up to a thousand, so even a clear one has some against it. Each dot is one of "
        f"the cohort's samples. Of more than {MOST_DOTS} in one colour, {MOST_DOTS} stand for all, "
        "evenly from the lowest to the highest.",
        table=deciding_genes,
        figure=bool(count),
    )


@fragment
def position(view: View) -> Node:
    found, sample = placed(view), chosen_sample(view)
    if found.new.across_platforms or sample not in (new := new_positions(view).rows).index:
        return None
    labels = subtypes.known_labels(view.study)
    cohort = subtypes.sample_map(view.study).positions
    drawn = sample_map(cohort, labels, _colours(view), chosen=sample, new=new)
    return panel(
        view,
        "On the map",
        graph(view, "placed", drawn, height="21rem"),
        help="A flat picture of how well the samples correlate. A sample can land among others "
        "that it is far from, so the result does not rest on it.",
        table=new_positions,
        figure=True,
    )


@fragment
def nearest(view: View) -> Node:
    table = nearest_patients(view).without("new_sample")
    unfamiliar = placed(view).samples.loc[chosen_sample(view), "unfamiliar"]
    doubt = remark(sentences.NEAREST_TO_UNFAMILIAR, warning=True) if unfamiliar else None
    whose = remark(f"The cohort's samples that are most like {chosen_sample(view)}.")
    none = empty("Its values cannot be compared with the cohort's.")
    return panel(
        view,
        "Nearest patients",
        *([whose, short_table(table), doubt] if len(table) else [none]),
        help=sentences.DISTANCE,
        table=nearest_patients,
    )


def _colours(view: View) -> dict[str, str]:
    return group_colours(subtypes.known_labels(view.study))
