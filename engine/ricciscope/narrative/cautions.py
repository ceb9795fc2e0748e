"""What must be said wherever a result could be misread."""

from collections.abc import Iterable

from ricciscope.network.arrays import Pair

_NOT_THE_FUSION = (
    "The EWSR1–FLI1 edge is not the fusion. It is a database interaction between the normal "
    "proteins"
)
FUSION = f"{_NOT_THE_FUSION}, weighted by RNA correlation."
_IN_A_SAMPLE = (
    f"{_NOT_THE_FUSION}, and its curvature here follows the expression of the genes around them."
)


def about_fusion(pairs: Iterable[Pair], *, by_sample: bool = False) -> list[str]:
    """The caution that these pairs call for, if any. A single sample has no correlation."""
    said = _IN_A_SAMPLE if by_sample else FUSION
    return [said] if any(set(pair) == {"EWSR1", "FLI1"} for pair in pairs) else []
