"""GCT 1.2 and 1.3, of GSEA and GenePattern."""

from dataclasses import replace

import numpy as np
import pandas as pd

from ricciscope.errors import InputError
from ricciscope.io.expression.formats.source import Source
from ricciscope.io.expression.matrices import Matrix, matrix_from_table
from ricciscope.io.receipts import note


def recognises(file: Source) -> bool:
    above = file.above
    return len(above) == 2 and above[0] in (["#1.2"], ["#1.3"]) and "".join(above[1]).isdecimal()


def read(file: Source) -> Matrix:
    table = file.table
    genes, samples, gene_fields, sample_fields = [*map(int, file.above[1]), 1, 0, 0][:4]
    if (len(table.rows), len(table.columns)) != (sample_fields + genes, 1 + gene_fields + samples):
        raise InputError(
            f"{table.source} announces {genes:,} genes and {samples:,} samples in row 2, but its "
            "table has another size. Correct that row, or copy the file again if it is cut short."
        )
    is_gene = np.arange(len(table.rows)) >= sample_fields
    annotations = pd.DataFrame()
    if sample_fields:
        fields = table.where(~is_gene).frame()
        annotations = fields.iloc[:, -samples:].set_axis(list(fields.iloc[:, 0])).T
    matrix = matrix_from_table(table.where(is_gene), genes_in="rows", known=file.options.known)
    values = matrix.values.loc[:, ~matrix.values.columns.isin(table.columns[:-samples])]
    receipt = matrix.receipt + note("Format", "GCT.")
    return replace(matrix, values=values, annotations=annotations, receipt=receipt)
