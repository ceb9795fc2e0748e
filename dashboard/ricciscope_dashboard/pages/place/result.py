"""What the cohort says of the new samples."""

from dash import html

from ricciscope.errors import InputError
from ricciscope.io.receipts import counted
from ricciscope.narrative import placement as sentences
from ricciscope.results import placement as results
from ricciscope.results.table import ResultTable
from ricciscope.storage.editing import add_samples
from ricciscope.storage.library import BUILT_IN
from ricciscope.study import subtypes
from ricciscope_dashboard.components.asking import SIMILAR, edit_that_asks, open_question
from ricciscope_dashboard.components.base import remark, row
from ricciscope_dashboard.components.controls import pick_several
from ricciscope_dashboard.components.panel import graph, panel
from ricciscope_dashboard.components.tables import cautions, grid, short_table
from ricciscope_dashboard.figures.style import group_colours
from ricciscope_dashboard.figures.subtypes import sample_map
from ricciscope_dashboard.pages.place.scope import (
    EXAMPLE,
    NEW,
    NEW_SHEET,
    chosen_sample,
    finish,
    placed,
)
from ricciscope_dashboard.routing.edits import SAID, edit_button
from ricciscope_dashboard.routing.exports import exported
from ricciscope_dashboard.routing.fragments import fragment
from ricciscope_dashboard.routing.markup import Node
from ricciscope_dashboard.routing.parameters import Texts
from ricciscope_dashboard.routing.shared import SAMPLE
from ricciscope_dashboard.routing.view import PAGE, STUDY, Changes, View

ONLY = Texts("only")
_MOST_AT_ONCE = 8


@exported
def placements(view: View) -> ResultTable:
    return results.placements(placed(view))


@exported
def nearest_patients(view: View) -> ResultTable:
    return results.nearest_patients(placed(view), chosen_sample(view))


@fragment
def verdict(view: View) -> Node:
    said = sentences.verdict(placed(view), chosen_sample(view))
    return panel(
        view,
        "Result",
        html.Div([html.P(sentence) for sentence in said], className="verdict"),
        cautions(placements(view)),
        help="A subtype is ruled out if about nine in ten of its own samples, each held out, "
        "looked more like it than this sample does.",
        table=placements,
    )


@fragment
def every_new_sample(view: View) -> Node:
    table = placements(view).only("subtype", "candidates", "unfamiliar", "purity")
    if len(table) == 1:
        return None
    if table.rows["purity"].isna().all():
        table = table.without("purity")
    clicks: list[Changes] = [{SAMPLE: sample} for sample in table.rows.index]
    few = len(table) <= _MOST_AT_ONCE
    rows = short_table(table, clicks) if few else grid(table, clicks, chosen=SAMPLE)
    return panel(view, "All new samples", rows, table=placements)


@fragment
def position(view: View) -> Node:
    found, sample = placed(view), chosen_sample(view)
    if found.distances is None:
        return remark("This cohort's values have no W1, so there is no map and no nearest patient.")
    labels = subtypes.known_labels(view.study)
    cohort = subtypes.sample_map(view.study).positions
    drawn = sample_map(cohort, labels, group_colours(labels), chosen=sample, new=found.samples)
    plane = panel(
        view,
        "On the map",
        graph(view, "placed", drawn, height="18rem"),
        help="A flat picture of the distances W1. A sample can land among others that it is far "
        "from, so the result does not rest on it.",
        table=placements,
        figure=True,
    )
    unfamiliar = found.samples.loc[sample, "unfamiliar"]
    nearest = panel(
        view,
        "Nearest patients",
        short_table(nearest_patients(view)),
        remark(sentences.NEAREST_TO_UNFAMILIAR, warning=True) if unfamiliar else None,
        help="By W1: how far expression must move along the network to become theirs.",
        table=nearest_patients,
    )
    return html.Div([plane, nearest], className="halves")


def adding(view: View) -> Node:
    if asked := open_question(view, add_to_study):
        return panel(view, "Add to the study", asked)
    found, samples = placed(view), _joining(view)
    every = list(found.samples.index)
    choice = len(every) > 1 and pick_several(
        ONLY, "Samples to add", every, samples, searchable=True, clearable=True
    )
    try:
        found.check_joining(samples)
        labels = sentences.joining(found, samples)
    except InputError as error:
        return panel(view, "Add to the study", choice, remark(str(error)))
    where = "your own copy of this study" if view.study.id in BUILT_IN else "this study"
    return panel(
        view,
        "Add to the study",
        choice,
        remark(
            f"This adds {counted(len(samples), 'sample')} to {where}, and computes only the new "
            f"distances. It can be undone under Details. {labels}"
        ),
        row(edit_button("Add", add_to_study, look="button")),
    )


def _joining(view: View) -> list[str]:
    """Those that the user has chosen; by default, all."""
    every = placed(view).samples.index
    return list(every[every.isin(view[ONLY])] if view.has(ONLY) else every)


@edit_that_asks
def add_to_study(view: View) -> Changes:
    new, samples, shown = placed(view).new, _joining(view), chosen_sample(view)
    placed(view).check_joining(samples)
    study = add_samples(
        view.study.id, new.expression, new.sheet, only=samples, similar_labels=view[SIMILAR] or None
    )
    said = f"Added {counted(len(samples), 'sample')} to {study.title}."
    finish(view, study.id, said)
    sample = shown if shown in samples else samples[0]
    used = dict.fromkeys((NEW, NEW_SHEET, EXAMPLE))
    return {**used, PAGE: "samples", STUDY: study.id, SAMPLE: sample, SAID: said}
