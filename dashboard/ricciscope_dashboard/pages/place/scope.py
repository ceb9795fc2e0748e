"""The new samples that the page is about: uploaded, or the simulated example."""

from dataclasses import replace

import numpy as np
import pandas as pd

from ricciscope.datasets import simulated
from ricciscope.errors import InputError
from ricciscope.jobs import memoised
from ricciscope.study import placement
from ricciscope.study.model import Study
from ricciscope.study.placement import NewSamples, Placement
from ricciscope_dashboard.routing.uploads import uploaded
from ricciscope_dashboard.routing.view import View

_read = memoised(placement.read_new)  # an upload never changes


def has_samples(view: View) -> bool:
    return bool(view.texts("new")) or (view.study.id == simulated.ID and bool(view.text("example")))


def new_samples(view: View) -> NewSamples:
    if not has_samples(view):
        raise InputError("Choose the new samples' expression file first.")
    if not (files := uploaded(view, "new")):
        return _example(view.study)
    return _read(view.study, tuple(files), next(iter(uploaded(view, "sheet")), None))


def placed(view: View) -> Placement:
    return _placed(view.study, new_samples(view))


def chosen_sample(view: View) -> str:
    samples, chosen = placed(view).samples.index, view.text("sample")
    return chosen if chosen and chosen in samples else str(samples[0])


@memoised
def _placed(study: Study, new: NewSamples) -> Placement:
    return placement.place(study, new.expression.values, sheet=new.sheet)


@memoised
def _example(study: Study) -> NewSamples:
    """A typical tumour, one that is mixed with normal tissue, and one like no subtype."""
    rng = np.random.default_rng(0)

    def drawn(group: str) -> pd.Series:
        values = study.expression_of(group)
        return values.mean(axis=1) + rng.normal(0, values.std(axis=1))

    purity = 0.55
    values = pd.DataFrame(
        {
            "SIM-typical": drawn("EWS"),
            "SIM-mixed": purity * drawn("OST") + (1 - purity) * drawn("Normal"),
            "SIM-unknown": drawn("Normal") + rng.normal(0, 1.0, len(study.expression_of())),
        }
    ).clip(lower=0.0)
    sheet = pd.DataFrame({"purity": [0.9, purity, 0.9]}, values.columns)
    annotations = pd.DataFrame(index=values.columns)
    expression = replace(study.measured, values=values, as_read=values, annotations=annotations)
    return NewSamples(expression, sheet)
