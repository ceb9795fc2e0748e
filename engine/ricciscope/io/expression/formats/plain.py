"""Any table of genes and samples."""

from ricciscope.io.expression.formats.source import Source
from ricciscope.io.expression.matrices import Matrix, matrix_from_table


def recognises(_: Source) -> bool:
    return True


def read(file: Source) -> Matrix:
    return matrix_from_table(file.table, genes_in=file.options.genes_in, known=file.options.known)
