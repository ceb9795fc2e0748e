"""The tables of samples' own curvature."""

from dataclasses import replace

import numpy as np

from ricciscope.columns.column import as_named
from ricciscope.columns.network import NETWORK
from ricciscope.columns.patients import PATIENTS
from ricciscope.columns.samples import SAMPLES
from ricciscope.narrative import patients as sentences
from ricciscope.narrative.cautions import about_fusion
from ricciscope.network.arrays import Metric, pair_name
from ricciscope.results.table import ResultTable
from ricciscope.study import patients
from ricciscope.study.model import Study
from ricciscope.study.patients import Patient


def most_variable(study: Study, metric: Metric = "hop") -> ResultTable:
    """Samples by the edges that vary most, as the heatmap has them."""
    edges = patients.most_variable(study, metric=metric)
    rows = edges.set_axis(list(map(pair_name, edges.index))).T
    columns = SAMPLES | as_named(rows, "This edge's curvature in the sample.", "+.3f")
    if study.group_column is not None:
        rows.insert(0, "label", study.labels)
    settings = {"curvature": sentences.KINDS[metric], "edges": f"the {len(edges)} that vary most"}
    cautions = [sentences.DESCRIBES, *about_fusion(edges.index, by_sample=True)]
    return ResultTable(rows, columns, study.about(), settings, cautions)


def departures(found: Patient, *, gene: str | None = None, first: int | None = None) -> ResultTable:
    """A sample's edges: the unusual ones first, and from the largest departure.

    They may be narrowed to those of one `gene`, or to those among the genes of the `first` so many.
    """
    rows = found.edges.rows
    rows = rows.iloc[np.lexsort([-rows["departure"].abs(), ~rows["outside"]])]
    settings = {
        "sample": found.sample,
        "against": sentences.others(found),
        "curvature": sentences.KINDS[found.metric],
    }
    table = ResultTable(rows, NETWORK | PATIENTS, found.study.about(), settings)
    if gene is not None:
        table = table.narrowed([gene in pair for pair in rows.index], {"only the edges of": gene})
    if first is not None:
        genes = {end for pair in table.rows.index[:first] for end in pair}
        among = {"only the edges among": f"the genes of the first {first:,}"}
        table = table.narrowed([genes.issuperset(pair) for pair in table.rows.index], among)
    cautions = [*sentences.about_group(found), *about_fusion(table.rows.index, by_sample=True)]
    return replace(table, cautions=[*cautions, sentences.DESCRIBES])
