"""Studies, and cached analyses of them."""

from ricciscope.study import (
    analyses,
    comparison,
    placement,
    references,
    screens,
    subtypes,
    targets,
    uncertainty,
)

__all__ = [
    "analyses",
    "comparison",
    "placement",
    "references",
    "screens",
    "subtypes",
    "targets",
    "uncertainty",
]
