"""Expression files as log2 values, gene symbols by samples."""

from ricciscope.io.expression.reading import (
    Expression,
    expression_from_frame,
    read_expression,
    rescale,
)

__all__ = ["Expression", "expression_from_frame", "read_expression", "rescale"]
