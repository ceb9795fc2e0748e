"""A page to print for each new patient, in one HTML file that needs nothing else."""

from collections.abc import Iterable, Mapping
from datetime import date
from typing import Any

import numpy as np

from ricciscope.narrative import placement as sentences
from ricciscope.results import placement as results
from ricciscope.samples.call import Call
from ricciscope.study.placement import Placement
from ricciscope_dashboard.figures.placement import gene_lanes
from ricciscope_dashboard.figures.style import group_colours
from ricciscope_dashboard.report.templates import template

_MOST_BARS = 10  # more would not leave the rest its room on one sheet


def render(found: Placement, samples: Iterable[str]) -> str:
    """One sheet a sample, with only its own cautions, so that each can be handed on alone."""
    return template("patient.html").render(
        sheets=[_sheet(found, sample) for sample in samples],
        about=found.study.about(),
        day=date.today(),
        sentences=sentences,
    )


def _sheet(found: Placement, sample: str) -> dict[str, Any]:
    call, model = found.call(sample), found.model_of(sample)
    colours = group_colours(model.subtypes)
    purity, nearest = found.new.purity.get(sample), results.nearest_patients(found, sample)
    given = {"Label in the sheet": found.own_labels.get(sample), "Purity": purity and purity.text}
    return {
        "sample": sample,
        "given": {name: text for name, text in given.items() if text},
        "answer": sentences.answer(found, sample),
        "doubts": sentences.doubts(found, sample),
        "cautions": [said for said in nearest.cautions if said != sentences.RESEARCH_ONLY],
        "bars": call and _bars(found, sample, colours),
        "genes": call and _genes(call, colours),
        "nearest": nearest.without("new_sample").written(),
        "cohort": sentences.cohort(model),
        "record": sentences.accuracy(model, by_ranks=found.new.across_platforms),
    }


def _bars(found: Placement, sample: str, colours: Mapping[str, str]) -> dict[str, Any]:
    rows = results.probabilities(found, sample).rows
    shown, rest = rows[:_MOST_BARS], rows[_MOST_BARS:]
    return {
        "rows": shown.assign(colour=shown.index.map(colours)).reset_index().to_dict("records"),
        "more": len(rest),
        "rest": rest["probability"].sum(),
    }


def _genes(call: Call, colours: Mapping[str, str]) -> dict[str, Any] | None:
    """Each gene's dots, as percentages of the strip's width and height."""
    cohort, own = results.gene_values(call)
    if own.empty:
        return None
    values = np.append(cohort, own)
    low, high = np.floor(values.min()), np.ceil(values.max())
    lanes = gene_lanes(call, colours)

    def across(value: float) -> float:
        return round(float(2 + 96 * (value - low) / (high - low)), 1)

    def dots(row: int) -> Iterable[tuple[str, list[tuple[float, int]]]]:
        for _, colour, every in lanes:
            near = every[every["y"].round() == row]
            yield colour, [(across(d.x), round(50 + 100 * (d.y - row))) for d in near.itertuples()]

    return {
        "rows": [
            {"gene": gene, "speaks_for": pull > 0, "at": across(own[gene]), "lanes": dots(row)}
            for row, (gene, pull) in enumerate(call.genes["pull"].items())
        ],
        "key": [(name, colour) for name, colour, _ in lanes[::-1]],
        "ends": (f"{low:g}", results.gene_unit(call), f"{high:g}"),
    }
