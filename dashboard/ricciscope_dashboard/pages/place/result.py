"""What the cohort says of the new samples."""

import pandas as pd
from dash import html

from ricciscope.errors import InputError
from ricciscope.storage.editing import add_samples
from ricciscope.storage.library import BUILT_IN
from ricciscope.study import placement, subtypes
from ricciscope_dashboard.components.base import count, remark, row
from ricciscope_dashboard.components.old_tables import grid, short_table
from ricciscope_dashboard.components.panel import graph, panel
from ricciscope_dashboard.figures.style import group_colours
from ricciscope_dashboard.figures.subtypes import sample_map
from ricciscope_dashboard.pages.place.scope import chosen_sample, new_samples, placed
from ricciscope_dashboard.routing.edits import SAID, edit, edit_button
from ricciscope_dashboard.routing.exports import exported
from ricciscope_dashboard.routing.fragments import fragment
from ricciscope_dashboard.routing.markup import Node
from ricciscope_dashboard.routing.uploads import discard, uploaded
from ricciscope_dashboard.routing.view import PAGE, Changes, View

_MOST_AT_ONCE = 8


def _stamped(view: View, table: pd.DataFrame) -> pd.DataFrame:
    """With the placement's settings, and the files' names in place of their tickets."""
    table = table.copy()
    table.attrs = placed(view).about() | {
        key: " ".join(file.name for file in files)
        for key in ("new", "sheet")
        if (files := uploaded(view, key))
    }
    return table


@exported
def placements(view: View) -> pd.DataFrame:
    return _stamped(view, placed(view).table())


@exported
def nearest_patients(view: View) -> pd.DataFrame:
    return _stamped(view, placed(view).nearest(chosen_sample(view)))


@fragment
def verdict(view: View) -> Node:
    *said, research_only = placed(view).words(chosen_sample(view))
    return panel(
        view,
        "Result",
        html.Div([html.P(sentence) for sentence in said], className="verdict"),
        *(remark(warning, warning=True) for warning in new_samples(view).warnings),
        remark(research_only, warning=True),
        help="A subtype is ruled out if about nine in ten of its own samples, each held out, "
        "looked more like it than this sample does.",
        table=placements,
    )


@fragment
def every_new_sample(view: View) -> Node:
    found = placements(view)
    if len(found) == 1:
        return None
    others = placed(view).samples["candidates"].map(lambda names: "; ".join(names[1:]) or "none")
    table = (
        found[["subtype"]]
        .assign(
            subtype=found["subtype"].astype(object).mask(found["unfamiliar"], "none: unfamiliar"),
            also_possible=others.mask(found["unfamiliar"], "any, or another"),
            purity=found["purity"],
        )
        .dropna(axis=1, how="all")
    )
    draw = short_table if len(table) <= _MOST_AT_ONCE else grid
    rows = draw(table.reset_index(), [{"sample": sample} for sample in table.index])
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
    doubt = "Even an unfamiliar sample has nearest patients. Their labels say nothing about it."
    nearest = panel(
        view,
        "Nearest patients",
        short_table(nearest_patients(view).dropna(axis=1, how="all").reset_index()),
        remark(doubt, warning=True) if found.samples.loc[sample, "unfamiliar"] else None,
        help="By W1: how far expression must move along the network to become theirs.",
        table=nearest_patients,
    )
    return html.Div([plane, nearest], className="halves")


def adding(view: View) -> Node:
    found = placed(view)
    try:
        found.check_comparable()
        labels = placement.labels_in_words(view.study, new_samples(view))
    except InputError as error:
        return remark(str(error))
    where = "your own copy of this study" if view.study.id in BUILT_IN else "this study"
    return panel(
        view,
        "Add to the study",
        remark(
            f"This adds {count(len(found.samples), 'sample')} to {where} for good, and computes "
            f"only the new distances. {labels}"
        ),
        row(edit_button("Add", add_to_study, look="button")),
    )


@edit
def add_to_study(view: View) -> Changes:
    new, sample = new_samples(view), chosen_sample(view)
    placed(view).check_comparable()
    study = add_samples(view.study.id, new.expression, new.sheet)
    discard([*uploaded(view, "new"), *uploaded(view, "sheet")])
    said = f"Added {count(new.expression.values.shape[1], 'sample')} to {study.title}."
    return {"*": "all", PAGE: "samples", "study": study.id, "sample": sample, SAID: said}
