"""How samples differ in their own curvature, in plain words."""

import pandas as pd

from ricciscope.columns.patients import PATIENTS
from ricciscope.io.receipts import counted
from ricciscope.narrative.counts import agreeing
from ricciscope.narrative.words import name_of
from ricciscope.network.arrays import Metric, Pair, pair_name
from ricciscope.study.patients import FEWEST_IN_GROUP, Patient

KINDS = {"hop": "one-step, hop", "weighted": "one-step, weighted"}
DESCRIBES = "For research. This gives no prognosis for a person."

_WRITE = PATIENTS["own"].write


def variation(rows: pd.DataFrame, metric: Metric) -> str:
    """Of `most_variable`."""
    edge = rows.std(axis=1).idxmax()
    values = rows.loc[edge]
    return (
        f"Over the {counted(len(values), 'sample')}, no edge's {_curvature(metric)} varies more "
        f"than that of {pair_name(edge)}: from {_WRITE(values.min())} in {values.idxmin()} to "
        f"{_WRITE(values.max())} in {values.idxmax()}."
    )


def departure(found: Patient) -> str:
    """How many of the sample's edges are unusual, beside how many of the others' are."""
    counts, varying = found.edges.counts, found.edges.varying
    own, rest = counts[found.sample], counts.drop(found.sample)
    if not varying:
        return f"{found.sample} has the same {_curvature(found.metric)} as {others(found)}."
    typical, reaching = f"{rest.median():,.1f}".removesuffix(".0"), (rest >= own).sum()
    rank = "none has" if not reaching else "all have" if reaching == len(rest) else ""
    rank = rank or f"{reaching:,} of them {agreeing(reaching, 'has', 'have')}"
    return (
        f"Against {others(found)}, {found.sample} has unusual {_curvature(found.metric)} on "
        f"{own:,} of the {counted(varying, 'edge')} that {agreeing(varying, 'varies', 'vary')}. "
        f"Judged the same way, they have a median of {typical}, and {rank} at least as many."
    )


def others(found: Patient) -> str:
    """Whom the sample is set against."""
    count = len(found.edges.counts) - 1
    return f"the {count:,} other patients in {found.group or 'the study'}"


def one_row(name: str | Pair, row: pd.Series) -> str:
    """A gene's or an edge's departure."""
    low, high = _WRITE(row["usual_low"]), _WRITE(row["usual_high"])
    return (
        f"{name_of(name)} has κ {_WRITE(row['own'])} here, "
        f"{'outside' if row['outside'] else 'within'} the others' usual range of {low} to {high}."
    )


def about_group(found: Patient) -> list[str]:
    """Why the sample is not set against its group, if it is not."""
    if found.group is not None or not found.study.labels.notna().any():
        return []
    why = f"{found.label} has fewer than {FEWEST_IN_GROUP} other patients"
    why = f"{found.sample} is in no group" if found.label is None else why
    return [f"{why}, so the sample is set against the whole study."]


def _curvature(metric: Metric) -> str:
    return "curvature" if metric == "hop" else "weighted curvature"
