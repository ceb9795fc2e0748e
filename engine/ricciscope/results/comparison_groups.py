"""The tables of groups taken one at a time: samples' curvature, Ricci flow, and side by side."""

from collections.abc import Sequence

import networkx as nx

from ricciscope.columns.column import Column
from ricciscope.columns.network import NETWORK
from ricciscope.columns.samples import SAMPLES
from ricciscope.columns.stats import COMPARISON
from ricciscope.columns.uncertainty import UNCERTAINTY
from ricciscope.narrative import comparison as sentences
from ricciscope.narrative.cautions import about_fusion
from ricciscope.results.comparison import circularity, origins
from ricciscope.results.table import ResultTable
from ricciscope.stats.equal_size import neighbourhood
from ricciscope.study import analyses, comparison
from ricciscope.study.comparison import SideBySide
from ricciscope.study.model import Study
from ricciscope.study.uncertainty import group_size

_COLUMNS = NETWORK | COMPARISON | UNCERTAINTY


def samples(study: Study, *, graph: nx.Graph | None = None) -> ResultTable:
    """The sample sheet, under its own headings, with each sample's curvature."""
    rows = comparison.per_sample(study, graph=graph).rename_axis("sheet_row")
    own = {"sheet_row": SAMPLES["sample"], "sample_curvature": COMPARISON["sample_curvature"]}
    taken = [column.label for column in own.values()]
    theirs = {name: Column(f"{name}{', in the sheet' * (name in taken)}") for name in rows}
    cautions = [*circularity([study]), sentences.LEVELS_ONLY]
    return ResultTable(rows, theirs | own, study.about(), cautions=cautions)


def flow_spread(study: Study, group: str, rounds: int) -> ResultTable:
    rows = comparison.flow(study, group, rounds=rounds).spread.to_frame()
    return ResultTable(rows, _COLUMNS, study.about(), {"group": group, "rounds": rounds})


def flow_edges(study: Study, group: str, rounds: int, gene: str | None = None) -> ResultTable:
    """All edges or one gene's, from the one whose length had to change most."""
    rows = comparison.flow(study, group, rounds=rounds).edge_table()
    table = ResultTable(rows, _COLUMNS, study.about(), {"group": group, "rounds": rounds})
    if gene is None:
        return table
    return table.narrowed([gene in pair for pair in rows.index], {"only the edges of": gene})


def one_side(
    study: Study, group: str, focus: Sequence[str], *, hops: int, threshold: float
) -> ResultTable:
    """The edges of one group's panel."""
    result = analyses.critical(study, group)
    rows = neighbourhood(result, focus, hops=hops, threshold=threshold)
    own = {"group": group, "patients": group_size(study, group) or "unknown"}
    settings = {**own, "critical scale": result.critical_scale, **_reach(focus, hops, threshold)}
    cautions = [*circularity([study]), sentences.OWN_SIZE, *about_fusion(rows.index)]
    return ResultTable(rows, _COLUMNS, study.about(), settings, cautions)


def at_equal_size(sides: SideBySide) -> ResultTable:
    """A row for each edge and group."""
    equal, studies = comparison.equal_size(sides), [study for study, _ in sides.sides.values()]
    rows = equal.table(sides.threshold).reorder_levels(["gene_a", "gene_b", "group"])
    settings = {**_reach(sides.focus, sides.hops, sides.threshold), **equal.settings}
    cautions = [*circularity(studies), sentences.SMALLEST, *about_fusion(equal.support().index)]
    columns = _COLUMNS | {"group": COMPARISON["group"]._replace(wide=True)}
    return ResultTable(rows, columns, origins(studies), settings, cautions)


def _reach(focus: Sequence[str], hops: int, threshold: float) -> dict[str, object]:
    return {"around": " ".join(focus), "hops": hops, "threshold": threshold}
