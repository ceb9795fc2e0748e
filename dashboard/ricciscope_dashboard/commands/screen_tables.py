"""What `ricciscope screen` says and prints for each of its tables. Each returns the whole."""

from dataclasses import dataclass

import pandas as pd

from ricciscope.errors import InputError
from ricciscope.narrative import screens as sentences
from ricciscope.narrative.targets import of_enrichment, of_funnel
from ricciscope.network.arrays import Pair
from ricciscope.perturb.ranking import Screen
from ricciscope.results import screens as results
from ricciscope.results import targets as target_results
from ricciscope.results.table import ResultTable
from ricciscope.study import screens, targets
from ricciscope.study.model import Study
from ricciscope.targets.table import PREDICTIONS
from ricciscope_dashboard.commands import terminal


def read_pair(typed: str, genes: pd.Index) -> Pair:
    if len(ends := typed.split(",")) != 2:
        raise InputError(f"{typed} is not a pair. Write two genes with a comma, as in FLI1,ETV6.")
    return terminal.gene(ends[0], genes), terminal.gene(ends[1], genes)


@dataclass(frozen=True)
class Printer:
    """Prints the first `top` rows of each part of a table about one knockout screen."""

    study: Study
    group: str
    screen: Screen
    top: int

    def candidates(self) -> ResultTable:
        table = results.candidates(self.study, self.group, self.screen)
        self._say(sentences.of_candidates(self.screen))
        terminal.show(results.at_a_glance(table, self.screen, most=0), top=self.top)
        return table

    def ranked(self, screen: Screen) -> ResultTable:
        tables = {p: results.ranked(self.study, self.group, screen, p) for p in screen.pairs}
        self._say(*(sentences.of_pair(screen, pair) for pair in tables))
        return self._in_parts(tables, ["outcome"], "place", "hops", "gene_a", "gene_b")

    def doubles(self, genes: list[str] | None) -> ResultTable:
        found = screens.doubles(self.study, self.group, self.screen.pairs, genes=genes)
        tables = {p: results.doubles(self.study, self.group, found, p) for p in found.pairs}
        self._say(*(sentences.of_doubles(found, pair) for pair in tables))
        return self._in_parts(tables, [], "outcome", "gene_a", "gene_b")

    def why(self, genes: list[str]) -> ResultTable:
        found = [screens.explanation(self.study, self.group, p, genes) for p in self.screen.pairs]
        self._say(*(why.sentence for why in found))
        tables = {why.pair: results.moves(self.study, self.group, why) for why in found}
        return self._in_parts(tables, ["state"], "origin", "destination")

    def shortlist(self, keep: list[str] | None, disease: str | None) -> ResultTable:
        found = targets.targets(self.study, self.group, self.screen, disease=disease)
        steps = found.usual_steps if keep is None else keep
        table = target_results.shortlist(self.study, self.group, found, steps)
        advice = (f"{found.columns[n].label}: no data. {how}" for n, how in found.missing.items())
        self._say(of_funnel(found, steps), *advice)
        funnel = target_results.funnel(self.study, self.group, found, steps)
        terminal.show(funnel.only("remaining", "no_data"), top=None if steps else 0)
        brief = results.at_a_glance(table, self.screen, most=0)
        terminal.show(
            brief.only("hops", "largest", "disconnects", *found.usual_steps), top=self.top
        )
        return table

    def enrichment(self, genes: list[str] | None, sets: str | None, genome: bool) -> ResultTable:
        collection, tested = (
            sets or targets.collections()[0],
            "your selection" if genes else "the candidates",
        )
        found = targets.enrichment_result(
            self.screen, collection, genes, "genome" if genome else "screened"
        )
        self._say(of_enrichment(found, tested))
        table = target_results.enrichment(self.study, self.group, self.screen, found, tested)
        terminal.show(table.only("overlap", "set_size", "p", "q"), top=self.top)
        return table

    def _say(self, *said: str) -> None:
        terminal.say(self.study, "\n".join([*said, f"{PREDICTIONS}."]))

    def _in_parts(
        self, tables: dict[Pair, ResultTable], by: list[str], *hidden: str
    ) -> ResultTable:
        """Each pair's rows, and each kind of them, apart: so the first rows show them all."""
        table = results.by_pair(self.study, self.group, tables)
        parts = table.rows.groupby(["pair", *by], sort=False).ngroup().to_numpy()
        for part in dict.fromkeys(parts):
            terminal.show(table.narrowed(parts == part, {}).without(*hidden), top=self.top)
        return table
