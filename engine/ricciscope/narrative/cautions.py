"""What must be said wherever a result could be misread."""

from collections.abc import Iterable

from ricciscope.network.arrays import Pair

FUSION = (
    "The EWSR1–FLI1 edge is not the fusion. It is a database interaction between the normal "
    "proteins, weighted by RNA correlation."
)


def about_fusion(pairs: Iterable[Pair]) -> list[str]:
    """The caution that these pairs call for, if any."""
    return [FUSION] if any(set(pair) == {"EWSR1", "FLI1"} for pair in pairs) else []
