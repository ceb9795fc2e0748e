"""What `ricciscope screen` says and prints for each of its tables. Each returns the whole."""

from dataclasses import dataclass
from typing import NamedTuple

from ricciscope.errors import InputError
from ricciscope.narrative import screens as sentences
from ricciscope.narrative.background import UNTESTED, of_shuffles, why_untested
from ricciscope.narrative.focus import of_origin
from ricciscope.narrative.targets import of_enrichment, of_funnel, of_rates
from ricciscope.network.arrays import Pair
from ricciscope.perturb.ranking import Screen
from ricciscope.results import screens as results
from ricciscope.results import targets as target_results
from ricciscope.results.table import ResultTable
from ricciscope.stats.screen_background import ScreenBackground
from ricciscope.study import screens, targets
from ricciscope.study.focus import origin_of
from ricciscope.study.model import Study
from ricciscope.targets.evidence import BEYOND_WIRING
from ricciscope.targets.table import PREDICTIONS
from ricciscope_dashboard.commands import terminal

_SHUFFLE = "Ask for them with --shuffles 999."


class Wiring(NamedTuple):
    """How many shuffles are wanted, and whether rows are ranked by p, or only those beyond kept."""

    shuffles: int | None
    by_p: bool
    only: bool


@dataclass(frozen=True)
class Printer:
    """Prints the first `top` rows of each part of a table about one knockout screen."""

    study: Study
    group: str
    screen: Screen
    top: int
    wiring: Wiring

    def candidates(self) -> ResultTable:
        found = self._background()
        table = self._ordered(results.candidates(self.study, self.group, self.screen, found))
        shuffles = [of_shuffles(found)] if found and len(found.candidates) else []
        self._say(sentences.of_candidates(self.screen, found), *shuffles)
        terminal.show(results.at_a_glance(table, self.screen, most=0), top=self.top)
        return table

    def ranked(self, screen: Screen) -> ResultTable:
        found = {pair: self._background(screen.of_edges, pair) for pair in screen.pairs}
        tables = {
            pair: self._ordered(results.ranked(self.study, self.group, screen, pair, background))
            for pair, background in found.items()
        }
        self._say(*(sentences.of_pair(screen, pair, found[pair]) for pair in tables))
        return self._in_parts(tables, ["outcome"], "place", "hops", "direct", "gene_a", "gene_b")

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
        background = self._background(needed=BEYOND_WIRING in (keep or ()))
        found = targets.targets(
            self.study, self.group, self.screen, disease=disease, background=background
        )
        steps = found.usual_steps if keep is None and not self.wiring.only else keep or []
        steps = list(dict.fromkeys([*steps, *[BEYOND_WIRING] * self.wiring.only]))
        table = self._ordered(target_results.shortlist(self.study, self.group, found, steps))
        advice = (f"{found.columns[n].label}: no data. {how}" for n, how in found.missing.items())
        funnel = target_results.funnel(self.study, self.group, found, steps)
        self._say(of_funnel(found, steps), of_rates(funnel.rows), *advice)
        counts = funnel.only("remaining", "no_data", "among_candidates", "among_others")
        terminal.show(counts, top=None if steps else 0)
        brief = results.at_a_glance(table, self.screen, most=0)
        effects = brief.only("hops", "largest", "appears", "p", "q", "disconnects")
        terminal.show(effects, top=self.top)
        if unapplied := [step for step in found.usual_steps if step not in steps]:
            terminal.show(brief.only(*unapplied), top=self.top)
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
        whose = of_origin(origin_of(self.study, self.group, self.screen.pairs))
        terminal.say(self.study, "\n".join(filter(None, [whose, *said, f"{PREDICTIONS}."])))

    def _background(
        self, edges: bool = False, pair: Pair | None = None, *, needed: bool = False
    ) -> ScreenBackground | None:
        """If p is `needed`, or asked for by an option, its want is an error before any work."""
        pairs, shuffles = self.screen.pairs, self.wiring.shuffles
        if shuffles is None:
            shuffles = screens.usual_shuffles(self.study, self.group, pairs)
        origin = origin_of(self.study, self.group, [pair] if pair else pairs)
        if (needed or self.wiring.by_p) and (origin.from_data or not shuffles):
            why = why_untested(origin) or [_SHUFFLE]
            raise InputError(" ".join([UNTESTED, *why]))
        if not shuffles and self.wiring.shuffles is None and pair in (None, pairs[0]):
            terminal.messages.print(f"Shuffles of these pairs are slow. {_SHUFFLE}")
        return screens.background(
            self.study, self.group, pairs, edges=edges, pair=pair, shuffles=shuffles
        )

    def _ordered(self, table: ResultTable) -> ResultTable:
        return results.by_wiring(table, only=self.wiring.only) if self.wiring.by_p else table

    def _in_parts(
        self, tables: dict[Pair, ResultTable], by: list[str], *hidden: str
    ) -> ResultTable:
        """Each pair's rows, and each kind of them, apart: so the first rows show them all."""
        table = results.by_pair(self.study, self.group, tables)
        parts = table.rows.groupby(["pair", *by], sort=False).ngroup().to_numpy()
        for part in dict.fromkeys(parts):
            terminal.show(table.narrowed(parts == part, {}).without(*hidden), top=self.top)
        return table
