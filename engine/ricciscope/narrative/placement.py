"""New patients beside a cohort, in plain words."""

from collections.abc import Sequence

import pandas as pd

from ricciscope.errors import name_some
from ricciscope.io.receipts import counted
from ricciscope.samples.placement import CONFIDENCE, FEWEST_TO_RULE_OUT, SubtypeModel
from ricciscope.study.model import Study
from ricciscope.study.placement import Placement
from ricciscope.study.sheets import spelled_like

RESEARCH_ONLY = "For research only. This is not a diagnosis."
NEAREST_TO_UNFAMILIAR = (
    "Even an unfamiliar sample has nearest patients. Their labels say nothing about it."
)
_LOW_PURITY = 0.6


def summary(found: Placement) -> str:
    """The answer for one sample, or a count of the answers for several."""
    samples = found.samples
    if len(samples) == 1:
        return " ".join([*verdict(found, samples.index[0]), RESEARCH_ONLY][:2])
    parts = [f"{size} most like {name}" for name, size in samples["subtype"].value_counts().items()]
    if strange := samples["unfamiliar"].sum():
        parts.insert(0, f"{strange} unfamiliar")
    return f"{counted(len(samples), 'sample')}: {name_some(parts)}. For research only."


def verdict(found: Placement, sample: str) -> list[str]:
    """One sample's result as sentences, the answer first."""
    row = found.samples.loc[sample]
    said = [f"{sample} is unfamiliar, and gets no subtype. {row['why_unfamiliar']}"]
    if not row["unfamiliar"]:
        said = [f"{sample} looks most like {row['subtype']}.", *_doubts(found.reference, row)]
    if row["purity"] < _LOW_PURITY:
        said.append(
            f"Its tumour purity is low ({row['purity']:.0%}): normal tissue in the sample can "
            "make it look like another subtype."
        )
    if sample in found.study.sheet.index:
        said.append(
            "The cohort has a sample of this name. If it is the same one, this is no "
            "independent check."
        )
    return said


def cautions(found: Placement) -> list[str]:
    """What stands beside every sample's result."""
    return [*found.new.warnings, *_circularity(found.study), RESEARCH_ONLY]


def accuracy(model: SubtypeModel) -> str:
    """How often the model was right about samples that it had not seen."""
    right = (model.predicted == model.labels).sum()
    return (
        f"Held out in turn, {right:,} of the cohort's {len(model.labels):,} labelled samples "
        f"({model.accuracy:.0%}) got their own subtype."
    )


def accuracy_cautions(study: Study, model: SubtypeModel) -> list[str]:
    rare = f"Too few to rule out, with under {FEWEST_TO_RULE_OUT} samples: "
    return _circularity(study) + [f"{rare}{name_some(model.too_few, 12)}."] * bool(model.too_few)


def joining(found: Placement, samples: Sequence[str] | None = None) -> str:
    """Which groups the new samples would join; by default, all of them."""
    study, sheet, every = found.study, found.new.sheet, found.samples.index
    rows = pd.DataFrame() if sheet is None else spelled_like(study, sheet, every)
    labels = rows.get(study.group_column, pd.Series("", every))
    return _labels_given(labels if samples is None else labels[list(samples)])


def joined(study: Study, samples: Sequence[str]) -> str:
    """Which groups they have joined."""
    return _labels_given(study.labels[list(samples)].fillna(""))


def _labels_given(labels: pd.Series) -> str:
    sizes = [f"{name or 'no label'} ({size})" for name, size in labels.value_counts().items()]
    return f"Labels come from your sheet alone, never from this result: {name_some(sizes)}."


def _doubts(model: SubtypeModel, row: pd.Series) -> list[str]:
    others = [name for name in row["candidates"] if name != row["subtype"]]
    rare = [name for name in others if name in model.too_few]
    rivals = [name for name in others if name not in rare]
    level = f"at {CONFIDENCE:.0%} confidence"
    said = [f"{name_some(rivals, most=100)} cannot be ruled out {level}."] if rivals else []
    if rare:
        said.append(f"The cohort has too few samples to rule out {name_some(rare, most=100)}.")
    return said or [f"The cohort's other subtypes are ruled out {level}."]


def _circularity(study: Study) -> list[str]:
    said = "These labels are clusters of the same data, not diagnoses, which flatters the model."
    return [said] * study.groups_are_clusters
