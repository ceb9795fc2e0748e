"""New samples that are not on their cohort's scale. Each is judged as if it came alone."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd

from ricciscope.errors import InputError, OtherPlatformError
from ricciscope.io.expression.matrices import Matrix
from ricciscope.io.expression.scales import Scale, check_scale, infer_scale
from ricciscope.io.receipts import Note, Receipt, note

_CODE = "off-scale"
_FARTHEST_LEVEL = 2.5  # log2 units between a new sample's median and the nearest in the cohort
_SAME_LEVEL = 0.5  # the same, for whole numbers to pass as linear


def by_kind(
    values: pd.DataFrame, stated: Scale | None, cohort: pd.DataFrame, scale: Scale
) -> dict[str, str]:
    """The samples whose numbers are of another kind than the `cohort`'s as read, with why."""

    @cache
    def kinds() -> set[Scale]:  # one sample can look otherwise than its cohort
        return {infer_scale(cohort[[sample]])[0] for sample in cohort}

    @cache
    def levels() -> pd.Series:
        return np.log2(cohort[cohort > 0].median())

    def fault(one: pd.DataFrame) -> str:
        found, reason = (stated, "as stated") if stated else infer_scale(one)
        if not stated and (found, scale) == ("counts", "linear"):
            # Rounded intensities are whole, too. Read counts are seldom at the cohort's level.
            level = np.log2(one[one > 0].median().iloc[0])
            found = scale if (levels() - level).abs().min() < _SAME_LEVEL else found
        if found != scale and (stated or found not in kinds()):
            return (
                f"It is on the scale “{found}” ({reason}), but the cohort is on “{scale}”. "
                "Give values that were processed as the cohort's were."
            )
        return _impossible_value(one, scale)

    return {sample: why for sample in values if (why := fault(values[[sample]]))}


def by_level(values: pd.DataFrame, cohort: pd.DataFrame) -> dict[str, str]:
    """The samples whose log2 values lie far above or below the cohort's, with why."""

    @cache
    def usual(sample: str) -> float:  # of a large cohort, the first few are mostly enough
        return float(cohort[sample].median())

    return {
        sample: f"Its median log2 value is {level:.1f}, and the cohort's are "
        f"{min(map(usual, cohort)):.1f} to {max(map(usual, cohort)):.1f}. Use their units."
        for sample, level in values.median().items()
        if all(abs(usual(other) - level) > _FARTHEST_LEVEL for other in cohort)
    }


def unordered(values: pd.DataFrame, stated: Scale | None) -> dict[str, str]:
    """The samples whose genes' order is not that of their expression, with why."""

    def fault(one: pd.DataFrame) -> str:
        why = _impossible_value(one, "linear")
        if why or (stated or infer_scale(one)[0]) != "centred":
            return why
        return "Its values are centred on 0, as ratios are, so their ranks mean nothing."

    return {sample: why for sample in values if (why := fault(values[[sample]]))}


def set_aside(
    matrix: Matrix,
    reasons: Mapping[str, str],
    *,
    refuse: bool = False,
    fault: type[InputError] = OtherPlatformError,
) -> Matrix:
    """Without these samples, with a note on each. If none would be left, the file is refused."""
    if not reasons:
        return matrix
    if refuse or len(reasons) == matrix.values.shape[1]:
        sample, reason = next(iter(reasons.items()))
        raise fault(f"{matrix.source}: {sample} is on another scale. {reason}")
    receipt = list(matrix.receipt)
    for name, why in reasons.items():
        receipt += note(f"{name} is set aside", why, warning=True, code=_CODE, item=name)
    return replace(matrix, values=matrix.values.drop(columns=list(reasons)), receipt=receipt)


def were_set_aside(receipt: Receipt) -> dict[str, str]:
    """The samples that `set_aside` took out, with why."""
    return {entry["items"][0]: entry["text"] for entry in receipt if is_about_one(entry)}


def is_about_one(entry: Note) -> bool:
    return entry["code"] == _CODE


def _impossible_value(one: pd.DataFrame, scale: Scale) -> str:
    try:
        check_scale(one, scale, "A value is wrong")
    except InputError as error:
        return str(error)
    return ""
