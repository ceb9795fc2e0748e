"""The tables of a group's drug targets. `steps` are the filters, in their order."""

from collections.abc import Sequence

from ricciscope.columns.targets import TARGETS
from ricciscope.narrative.targets import about_enrichment, about_filters
from ricciscope.perturb.ranking import Screen
from ricciscope.results.table import ResultTable
from ricciscope.study import screens
from ricciscope.study.model import Study
from ricciscope.study.targets import Enrichment
from ricciscope.targets.table import TargetTable


def funnel(study: Study, group: str, found: TargetTable, steps: Sequence[str]) -> ResultTable:
    """How many candidates each filter leaves."""
    about, cautions = screens.about(study, group, found.screen.pairs), about_filters(found, steps)
    return ResultTable(found.funnel(steps), TARGETS, about, found.settings(steps), cautions)


def shortlist(study: Study, group: str, found: TargetTable, steps: Sequence[str]) -> ResultTable:
    """The candidates that pass every filter. Columns without a source come last."""
    rows = found.passing(steps)[sorted(found.table, key=lambda name: name in found.missing)]
    about, cautions = screens.about(study, group, found.screen.pairs), about_filters(found, steps)
    columns = found.screen.columns | found.columns
    return ResultTable(rows, columns, about, found.settings(steps), cautions)


def enrichment(
    study: Study, group: str, screen: Screen, found: Enrichment, tested: str
) -> ResultTable:
    """Every gene set that was tested, in the genes called `tested`."""
    about, settings = screens.about(study, group, screen.pairs), {"tested": tested} | found.settings
    return ResultTable(found.table, TARGETS, about, settings, about_enrichment(found))
