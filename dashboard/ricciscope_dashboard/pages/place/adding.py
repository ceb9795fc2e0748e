"""New samples joining the study."""

from ricciscope.errors import InputError
from ricciscope.io.receipts import counted
from ricciscope.narrative import placement as sentences
from ricciscope.storage.editing import add_samples
from ricciscope.storage.library import BUILT_IN
from ricciscope_dashboard.components.asking import SIMILAR, edit_that_asks, open_question
from ricciscope_dashboard.components.base import remark, row
from ricciscope_dashboard.components.controls import pick_several
from ricciscope_dashboard.components.panel import panel
from ricciscope_dashboard.pages.place.scope import (
    EXAMPLE,
    NEW,
    OF_THE_FILE,
    ONLY,
    chosen_sample,
    finish,
    placed,
)
from ricciscope_dashboard.routing.edits import SAID, edit_button
from ricciscope_dashboard.routing.fragments import fragment
from ricciscope_dashboard.routing.markup import Node
from ricciscope_dashboard.routing.shared import SAMPLE
from ricciscope_dashboard.routing.view import PAGE, STUDY, Changes, View


@fragment
def adding(view: View) -> Node:
    if asked := open_question(view, add_to_study):
        return panel(view, "Add to the study", asked)
    found, samples = placed(view), _joining(view)
    every = list(found.samples.index)
    choice = (
        len(every) > 1
        and not found.new.across_platforms
        and pick_several(ONLY, "Samples to add", every, samples, searchable=True, clearable=True)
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
            f"This adds {counted(len(samples), 'sample')} to {where}. It can be undone under "
            f"Details. {labels}"
        ),
        row(edit_button("Add", add_to_study, look="button")),
    )


def _joining(view: View) -> list[str]:
    """Those that the user has chosen; by default, all that are on the cohort's scale."""
    comparable = placed(view).samples["comparable"]
    every = comparable.index
    if view.has(ONLY):
        return list(every[every.isin(view[ONLY])])
    return list(every[comparable] if comparable.any() else every)


@edit_that_asks
def add_to_study(view: View) -> Changes:
    found, samples, shown = placed(view), _joining(view), chosen_sample(view)
    found.check_joining(samples)
    new, sheet, similar = found.new.expression, found.joining_sheet, view[SIMILAR] or None
    study = add_samples(view.study.id, new, sheet, only=samples, similar_labels=similar)
    said = f"Added {counted(len(samples), 'sample')} to {study.title}."
    finish(view, study.id, said)
    sample = shown if shown in samples else samples[0]
    used = dict.fromkeys((NEW, EXAMPLE, *OF_THE_FILE))
    return {**used, PAGE: "samples", STUDY: study.id, SAMPLE: sample, SAID: said}
