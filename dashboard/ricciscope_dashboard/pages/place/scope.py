"""The new samples that the page is about: uploaded, or the simulated example."""

from ricciscope.datasets.simulated_patients import simulated_patients
from ricciscope.errors import InputError
from ricciscope.jobs import memoised, slow
from ricciscope.study.placement import NewSamples, Placement, place, read_new
from ricciscope_dashboard.routing.shared import SAMPLE
from ricciscope_dashboard.routing.uploads import Files
from ricciscope_dashboard.routing.view import Text, View

NEW = Files("new", follows=True)
NEW_SHEET = Files("new_sheet", follows=True)
EXAMPLE = Text("example", follows=True)

# Unlike a program's files and tables, an upload never changes, so these results can be kept.
_read = slow("Reading the new samples")(read_new)
_place = slow("Placing the new samples")(place)
_example = memoised(simulated_patients)


def has_samples(view: View) -> bool:
    return bool(view.given(NEW) or (view.study.simulated and view[EXAMPLE]))


def placed(view: View) -> Placement:
    return _place(view.study, _new_samples(view))


def chosen_sample(view: View) -> str:
    samples = placed(view).samples.index
    return view[SAMPLE] if view[SAMPLE] in samples else str(samples[0])


def _new_samples(view: View) -> NewSamples:
    if not has_samples(view):
        raise InputError("Choose the new samples' expression file first.")
    if not view[NEW]:
        return _example(view.study)
    return _read(view.study, tuple(view[NEW]), next(iter(view[NEW_SHEET]), None))
