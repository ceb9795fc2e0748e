"""New patients beside a cohort, in plain words."""

from collections.abc import Iterable, Sequence

import pandas as pd

from ricciscope.errors import name_some
from ricciscope.io.receipts import counted
from ricciscope.narrative.counts import agreeing, percent
from ricciscope.samples.call import Call
from ricciscope.samples.subtype_model import CONFIDENCE, FEWEST_TO_RULE_OUT, SubtypeModel
from ricciscope.study.model import Study, span
from ricciscope.study.placement import Placement
from ricciscope.study.purity import LOW_PURITY, Purity, purity_columns
from ricciscope.study.sheets import spelled_like

RESEARCH_ONLY = "For research only. This is not a diagnosis."
NEAREST_TO_UNFAMILIAR = (
    "Even an unfamiliar sample has nearest patients. Their labels say nothing about it."
)
BY_RANKS = (
    "Placed by ranks, across platforms. The probabilities are rough, no level of confidence is "
    "promised, and a kind of tumour that the cohort lacks can get a clear call."
)
TRY_RANKS = "If this was measured on another platform than the cohort, ranks may still place it."
ONLY_THESE = "The probabilities assume that the tumour is one of these subtypes."
DISTANCE = (
    "Distance is 0 for samples that depart from the cohort's mean in the same way, about 1.4 for "
    "unrelated ones, and 2 at most."
)
METHOD = (
    "Method: logistic regression on the cohort's most variable genes, checked and calibrated on "
    "samples that were held out. A call is only as good as the cohort's labels."
)
_MAY_BE = (
    "It may be a kind of tumour that the cohort lacks, or a poor sample. By chance, up to about "
    "one ordinary sample in twelve is flagged too."
)
_OF_SEX = {"XIST", "RPS4Y1", "DDX3Y", "KDM5D", "EIF1AY", "USP9Y", "UTY", "ZFY", "TXLNGY", "NLGN4Y"}
_MISLEADS = "normal tissue in the sample can make it look like another subtype."


def chance(probability: float) -> str:
    """No cohort is large enough to show certainty.

    >>> chance(0.996), chance(0.374), chance(0.004), chance(0.897)
    ('over 99%', '37%', 'under 1%', '89%')
    """
    # What falls short of a clear call must not be rounded up to one.
    highest = CONFIDENCE - 0.01 if probability < CONFIDENCE else 0.999
    return percent(min(max(probability, 0.001), highest))


def strength(call: Call | None) -> str:
    """One word for how firm a call is."""
    if call is None:
        return "unfamiliar"
    return "close" if call.close else "clear" if _is_clear(call) else "leaning"


def standings(call: Call) -> pd.Series:
    """By subtype, the likeliest first: a few words on where it stands."""
    names = call.probabilities.index
    words = pd.Series("less likely" if call.by_ranks else "ruled out", names, dtype=object)
    words[call.too_rare] = "too rare to rule out"
    words[call.rivals] = "rival"
    words[call.close] = "close rival"
    words.iloc[0] = "likeliest"
    return words


def summary(found: Placement) -> str:
    """The answer for one sample, or a count of the answers for several."""
    samples = found.samples
    if len(samples) == 1:
        return f"{answer(found, samples.index[0])} For research only."
    firm = samples["subtype"][~samples["close"]].value_counts()
    parts = [f"{size} most like {name}" for name, size in firm.items()]
    if len(parts) > 3:
        parts = [f"{firm.sum()} most like one of {len(firm)} subtypes"]
    if close := samples["close"].sum():
        parts.append(counted(close, "close call"))
    if strange := samples["unfamiliar"].sum():
        parts.append(f"{strange} unfamiliar")
    how = ", by ranks" * found.new.across_platforms
    return f"{counted(len(samples), 'sample')}{how}: {name_some(parts)}. For research only."


def answer(found: Placement, sample: str) -> str:
    """One sample's call, in words that are as firm as it is."""
    if (call := found.call(sample)) is None:
        why = found.samples.loc[sample, "why_unfamiliar"]
        return f"{sample} is unfamiliar, and gets no subtype. {why}"
    who = f"By ranks, {sample}" if call.by_ranks else sample
    first, second = call.probabilities.index[:2]
    if call.close:
        return f"{who} is a close call between {_with_chances(call, [first, *call.close])}."
    likeliest = f"{first} (probability {chance(call.probabilities.iloc[0])})"
    if _is_clear(call):
        return f"{who} looks most like {likeliest}."
    return f"{who} leans towards {likeliest}, ahead of {_with_chances(call, [second])}."


def doubts(found: Placement, sample: str) -> list[str]:
    """What else the sample could be."""
    if (call := found.call(sample)) is None:
        return [_MAY_BE] if found.samples.loc[sample, "comparable"] else []
    if call.by_ranks:
        return ["No subtype is ruled out."]
    level, said = f"{CONFIDENCE:.0%} confidence", []
    if call.rivals:
        said.append(f"At {level}, {_with_chances(call, call.rivals, 6)} cannot be ruled out.")
    if rare := call.too_rare:
        said.append(
            f"Unlikely, but too rare in the cohort to rule out: {name_some(rare, most=12)}."
        )
    if out := call.probabilities.index.difference(call.candidates).tolist():
        rest = f"The other subtype, {out[0]}, is" if len(out) == 1 else "The other subtypes are"
        said.append(f"{rest} ruled out at {level}.")
    return said


def warnings(found: Placement, sample: str) -> list[str]:
    """The cautions that concern this sample alone."""
    said = [*_against_the_label(found, sample), *_about_purity(found.new.purity.get(sample))]
    if (call := found.call(sample)) and (first := call.likely[0]) in call.model.too_few:
        few = counted((call.model.labels == first).sum(), "sample")
        said.append(f"The cohort has only {few} of {first}, so this call rests on little.")
    if call and (of_sex := [gene for gene in call.genes.index if gene in _OF_SEX]):
        said.append(
            f"The probabilities rest partly on the patient's sex ({name_some(of_sex)}). In a small "
            "cohort, sex can go with a subtype by chance."
        )
    if sample in found.study.sheet.index:
        said.append(
            "The cohort has a sample of this name. If it is the same one, this is no "
            "independent check."
        )
    return said


def verdict(found: Placement, sample: str) -> list[str]:
    """One sample's result as sentences, the answer first."""
    return [answer(found, sample), *doubts(found, sample), *warnings(found, sample)]


def evidence(call: Call) -> str:
    """The genes that weigh most, each as high or low beside the subtype that it speaks against."""
    genes, (first, second) = call.genes, call.probabilities.index[:2]
    higher = (genes["in_first"] > genes["in_second"]) == (genes["pull"] > 0)
    named = higher.map({True: "high ", False: "low "}) + genes.index.astype(str)
    sides = {f"For {first} rather than {second}": 1, "Against": -1}
    return " ".join(
        f"{side}: {name_some(named[sign * genes['pull'] > 0], most=100) or 'no gene clearly'}."
        for side, sign in sides.items()
    )


def cautions(found: Placement, sample: str | None = None) -> list[str]:
    """What stands beside every sample's result; or all that stands beside one `sample`'s."""
    own = [] if sample is None else warnings(found, sample)
    ranks = [BY_RANKS] * found.new.across_platforms
    reading = found.new.warnings if sample is None else found.new.warnings_for(sample)
    reading += _about_the_sheet(found.new.sheet)
    return [*ranks, *own, *reading, *_circularity(found.study), RESEARCH_ONLY]


def cohort(model: SubtypeModel) -> str:
    sizes = model.labels.value_counts()
    return (
        f"It has {len(model.labels):,} labelled samples of {len(sizes):,} subtypes, "
        f"with {span(sizes)} of each."
    )


def accuracy(model: SubtypeModel, *, by_ranks: bool = False) -> str:
    """How often the model was right about samples that it had not seen."""
    right, clear = model.predicted == model.labels, model.sureness >= CONFIDENCE
    overall = (
        f"Held out in turn, {right.sum():,} of the cohort's {len(right):,} labelled samples "
        f"({percent(model.accuracy)}) got their own subtype"
    )
    split = (
        f": {right[clear].sum():,} of the {clear.sum():,} whose call had a probability of "
        f"{CONFIDENCE:.0%} or more, and {right[~clear].sum():,} of the {(~clear).sum():,} with less"
    )
    ranks = (
        f" That is by the ranks of {model.usual.shape[1]:,} shared genes, on the cohort's own "
        "platform. Expect less on another."
    )
    return f"{overall}{split * (clear.nunique() > 1 and not right.all())}.{ranks * by_ranks}"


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
    said = "Labels come from your sheet alone, never from this result"
    if (labels == "").all():
        return f"{said}, so {agreeing(len(labels), 'it gets', 'they get')} none."
    sizes = [f"{name or 'no label'} ({size})" for name, size in labels.value_counts().items()]
    return f"{said}: {name_some(sizes)}."


def _is_clear(call: Call) -> bool:
    return bool(call.probabilities.iloc[0] >= CONFIDENCE)


def _with_chances(call: Call, names: Iterable[str], most: int = 3) -> str:
    return name_some((f"{name} ({chance(call.probabilities[name])})" for name in names), most)


def _against_the_label(found: Placement, sample: str) -> list[str]:
    label, call = found.own_labels.get(sample), found.call(sample)
    if label is None or call is None or label == call.probabilities.index[0]:
        return []
    says = f"its column “{found.own_labels.name}” says {label}"
    if label not in call.probabilities:
        return [
            f"The sheet may disagree: {says}. The cohort has no subtype of that name, and the call "
            "can only be one that it has."
        ]
    standing = "" if label in call.candidates else " and is ruled out"
    return [
        f"The sheet disagrees: {says}, which gets {chance(call.probabilities[label])}{standing}."
    ]


def _about_purity(purity: Purity | None) -> list[str]:
    if purity is None or purity.level == "enough":
        return []
    if purity.level == "unreadable":
        return [
            f"Its tumour purity, “{purity.text}”, cannot be read, and may be low. Give a share "
            "from 0% to 100%."
        ]
    if purity.level == "perhaps low":
        return [f"Its tumour purity ({purity.text}) may be under {LOW_PURITY:.0%}: {_MISLEADS}"]
    quoted = "" if purity.text.casefold() == "low" else f" ({purity.text})"
    return [f"Its tumour purity is low{quoted}: {_MISLEADS}"]


def _about_the_sheet(sheet: pd.DataFrame | None) -> list[str]:
    if sheet is None:
        return []
    names = [f"“{name}”" for name in purity_columns(sheet)]
    if not names:
        return ["No purity was found in the sheet. If it has one, call that column “Purity”."]
    return [f"Purity is from the column {names[0]}, not {name_some(names[1:])}."] * (len(names) > 1)


def _circularity(study: Study) -> list[str]:
    said = "These labels are clusters of the same data, not diagnoses, which flatters the model."
    return [said] * study.groups_are_clusters
