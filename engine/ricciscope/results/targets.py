"""The tables of a group's drug targets. `steps` are the filters, in their order."""

from collections.abc import Sequence

import numpy as np

from ricciscope.columns.targets import TARGETS
from ricciscope.narrative.background import about_background
from ricciscope.narrative.targets import about_enrichment, about_filters
from ricciscope.perturb.ranking import Screen
from ricciscope.results import screens
from ricciscope.results.screens import about, shuffling
from ricciscope.results.table import ResultTable
from ricciscope.study.focus import origin_of
from ricciscope.study.model import Study
from ricciscope.study.targets import Enrichment
from ricciscope.targets.table import TargetTable

_DETAILS = ("hops", "gene_effect_others", "lines", "t", "dependency_p")


def funnel(study: Study, group: str, found: TargetTable, steps: Sequence[str]) -> ResultTable:
    """How many candidates each filter leaves, and how often other genes pass it."""
    rows, rates = found.funnel(steps), found.rates(steps)
    for at, name in enumerate(rates, 2):
        rows.insert(at, name, [np.nan, *rates[name]])
    sources, settings = about(study, group, found.screen.pairs), _settings(found, steps)
    return ResultTable(rows, TARGETS, sources, settings, about_filters(found, steps))


def shortlist(study: Study, group: str, found: TargetTable, steps: Sequence[str]) -> ResultTable:
    """The candidates that pass every filter. Columns without a source come last."""
    rows = found.passing(steps)[sorted(found.table, key=lambda name: name in found.missing)]
    pairs, columns = found.screen.pairs, found.screen.columns | found.columns
    cautions = about_background(found.background, origin_of(study, group, pairs))
    cautions += about_filters(found, steps)
    return ResultTable(rows, columns, about(study, group, pairs), _settings(found, steps), cautions)


def at_a_glance(table: ResultTable, found: TargetTable) -> ResultTable:
    """A `shortlist`, to be read: its effect, each filter's answer, and no absent source."""
    brief = screens.at_a_glance(table, found.screen, most=1)
    return brief.without(*found.missing, *_DETAILS)


def enrichment(
    study: Study, group: str, screen: Screen, found: Enrichment, tested: str
) -> ResultTable:
    """Every gene set that was tested, in the genes called `tested`."""
    sources, settings = about(study, group, screen.pairs), {"tested": tested} | found.settings
    cautions = about_enrichment(found, origin_of(study, group, screen.pairs))
    return ResultTable(found.table, TARGETS, sources, settings, cautions)


def _settings(found: TargetTable, steps: Sequence[str]) -> dict[str, object]:
    return found.settings(steps) | shuffling(found.background)
