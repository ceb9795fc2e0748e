"""A study told in a few steps, as the tour and the report tell it. Each claim is computed."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import pandas as pd

from ricciscope.columns import written
from ricciscope.errors import InputError, MissingInputError, name_some
from ricciscope.narrative.screens import of_candidates
from ricciscope.narrative.targets import of_funnel
from ricciscope.narrative.uncertainty import FIRM
from ricciscope.narrative.uncertainty import caveat as about_intervals
from ricciscope.network.arrays import Pair, pair_name
from ricciscope.network.dynamic import DynamicCurvature
from ricciscope.network.filtering import attachment
from ricciscope.network.summaries import edges_of
from ricciscope.perturb.explanation import Explanation
from ricciscope.perturb.ranking import Screen
from ricciscope.samples.clustering import Clustering, agreement
from ricciscope.stats.support import Support
from ricciscope.study import analyses, screens, subtypes, targets, uncertainty
from ricciscope.study.model import Study
from ricciscope.targets.table import PREDICTIONS, TargetTable

_MOST_EDGES = 3


class Finding(NamedTuple):
    """What the data shows, how not to misread it, and the `pairs` that it features."""

    sentence: str
    caveat: str
    pairs: Sequence[Pair] = ()


@dataclass(frozen=True, eq=False)
class Story:
    """The results behind the steps, each computed when it is first needed. See `story_of`."""

    study: Study
    group: str | None
    focus: Sequence[str]
    watched: Sequence[Pair]

    @cached_property
    def steps(self) -> list[str]:
        """The keys of `STEPS` whose input the study has. Finding them computes nothing."""
        study, steps = self.study, []
        if subtypes.has_wasserstein(study) and study.labels.nunique() > 1:
            steps.append("subtypes")
        if self.group is None:
            return steps
        steps += ["filter", "core"]
        if self.watched:
            steps += ["knockout", "screen"] + ["shortlist"] * (not study.simulated)
        with suppress(InputError, MissingInputError):  # too few patients, or an unknown number
            uncertainty.resampling(study, self.group)
            steps.append("certainty")
        return steps

    def tell(self, step: str) -> Finding:
        return STEPS[step].tell(self)

    @cached_property
    def clustering(self) -> Clustering:
        k = subtypes.usual_k(self.study, "wasserstein")
        return subtypes.clusters(self.study, "wasserstein", k)

    @cached_property
    def critical(self) -> DynamicCurvature:
        return analyses.critical(self.study, self.group)

    @cached_property
    def edges(self) -> pd.DataFrame:
        """The edge table of the watched pairs that are edges; else the focus gene's best edge."""
        graph, gene = self.study.network(self.group), self.focus[0]
        pairs = [pair for pair in self.watched if graph.has_edge(*pair)][:_MOST_EDGES]
        pairs = pairs or [(gene, edges_of(self.critical, gene).index[0])]
        network = self.critical.network
        rows = self.critical.edge_table().iloc[[network.edge_number(pair) for pair in pairs]]
        return rows.set_axis(network.label(network.pair_numbers(pairs)))

    @cached_property
    def threshold(self) -> float:
        """The highest hundredth that keeps all of `edges` that the usual filter keeps."""
        passing = self.edges.query("critical >= 0")["critical"]
        return math.floor(100 * passing.min()) / 100 if len(passing) else 0.0

    @cached_property
    def screen(self) -> Screen:
        return screens.knockouts(self.study, self.group, self.watched)

    @cached_property
    def knockout(self) -> Explanation | None:
        """The largest effect of any knockout, if one has an effect."""
        if not (top := list(self.screen.candidates.index[:1])):
            return None
        pair = self.screen.most_moved(top)[0]
        return screens.explanation(self.study, self.group, pair, top)

    @cached_property
    def targets(self) -> TargetTable:
        return targets.targets(self.study, self.group, self.screen)

    @cached_property
    def certainty(self) -> Support:
        return uncertainty.support(self.study, self.group, list(self.edges.index))


def story_of(study: Study, group: str | None = None) -> Story:
    """The story of a group's focus genes; or of the samples alone, in a study with no network."""
    if not study.groups and group is None:
        return Story(study, None, (), ())
    group = study.choose_group(group)
    return Story(study, group, study.focus_genes(group), study.watched_pairs(group))


def _subtypes(story: Story) -> Finding:
    clustering = story.clustering
    found = agreement(clustering, story.study.labels)
    score = found.adjusted_rand
    verdict = "separate" if score >= 0.8 else "partly separate" if score >= 0.3 else "mix"
    caveat = "The tree never sees the labels, but it is cut into one cluster for each"
    if alone := clustering.outliers:
        caveat += f", and one for each outlier, which is not counted: {name_some(alone, most=3)}"
    return Finding(
        f"The groups {verdict}: clustered by expression on the network, {found.agreeing} of "
        f"{found.compared} samples fall with their own label.",
        " ".join([f"{caveat}.", *subtypes.cautions(story.study, clustering)]),
    )


def _filter(story: Story) -> Finding:
    result, gene = story.critical, story.focus[0]
    table, own = result.edge_table(), edges_of(result, gene)
    kept = own.index[own["critical"] >= 0]
    caveat = (
        "Positive curvature is not co-expression: it says that two genes' surroundings are closer "
        "than the genes themselves."
    )
    trend = table[["critical", "strength"]].corr("spearman").iat[0, 1]
    if trend < -0.2:
        caveat += f" Here weakly correlated edges score higher (Spearman −{-trend:.2f})."
    return Finding(
        f"In {story.group}, {len(result.filter()):,} of {len(table):,} edges pass the curvature "
        f"filter. {gene} keeps {len(kept)} of its {len(own)}{': ' * bool(len(kept))}"
        f"{name_some(kept)}.",
        caveat,
    )


def _core(story: Story) -> Finding:
    result, gene, threshold = story.critical, story.focus[0], story.threshold
    levels = attachment(result, [gene]).drop(gene)
    joined = levels.index[levels >= threshold]
    company = f"in a component with {name_some(joined, most=3)}" if len(joined) else "alone"
    edges = "; ".join(
        f"{pair_name(row.Index)} {'ranks ' + written('rank', row.rank) if passes else 'fails'} "
        f"(κ {written('critical', row.critical)}, |r| {written('strength', row.strength)})"
        for row in story.edges.itertuples()
        for passes in [row.critical >= 0]
    )
    return Finding(
        f"A threshold of {threshold:.2f} leaves {gene} {company}, among "
        f"{len(result.filter(threshold)):,} edges in all. {edges}.",
        "That threshold was chosen after seeing these edges." if threshold else "",
        list(story.edges.index),
    )


def _knockout(story: Story) -> Finding:
    if (found := story.knockout) is None:
        return Finding(of_candidates(story.screen), f"{PREDICTIONS}.")
    caveat = "No knockout has a larger effect"
    caveat += ", but this one strengthens the pair." if found.delta > 0 else "."
    caveat += " One-step curvature can differ from critical curvature, even in sign."
    return Finding(found.sentence, caveat, [found.pair])


def _screen(story: Story) -> Finding:
    screen, caveat = story.screen, f"{PREDICTIONS}."
    if direct := (screen.candidates["hops"] == 1).sum():
        caveat += (
            f" Direct neighbours of the watched genes have an effect by construction: that is "
            f"{direct} of the {len(screen.candidates)}."
        )
    return Finding(of_candidates(screen), caveat)


def _shortlist(story: Story) -> Finding:
    found, caveat = story.targets, f"{PREDICTIONS}."
    steps = found.usual_steps
    sentence, left = of_funnel(found, steps), found.passing(steps)
    sizes = found.table["largest"].abs()
    if (kept := sizes[left.index].max()) < sizes.max():
        sentence += (
            f" What is left moves a pair's curvature by at most {kept:.2g}; {sizes.idxmax()}, "
            f"which drops out, moves one by {sizes.max():.2g}."
        )
    if any(step.startswith("reported") for step in steps):
        caveat += " The filters are the lists that Elkin et al. report, applied in turn."
    return Finding(sentence, caveat)


def _certainty(story: Story) -> Finding:
    passes, used = story.certainty.curvature >= 0, story.certainty.settings
    (first, times), *others = passes.sum(axis=1).items()
    counts = name_some(
        [f"{pair_name(first)} passes the filter in {times} of {used['resamples']} resamples"]
        + [f"{pair_name(pair)} in {times}" for pair, times in others]
    )
    together = passes.all()
    if others:
        counts += f"; {'both' if len(others) == 1 else 'all'} together in {together.sum()}"
    if (story.edges["critical"] < 0).any():
        verdict = ""  # there is no finding to hold up: an edge fails as observed
    elif together.mean() >= FIRM:
        verdict = " The finding holds up."
    else:
        chance = "could well" if together.mean() >= 0.5 else "would probably"
        verdict = f" Another {used['n']} patients {chance} give another picture."
    patients = uncertainty.group_size(story.study, story.group) or 0
    return Finding(
        f"{counts}.{verdict}", about_intervals(used["method"], patients), [*passes.index]
    )


class Step(NamedTuple):
    title: str
    tell: Callable[[Story], Finding]


STEPS = {
    "subtypes": Step("Do the groups separate?", _subtypes),
    "filter": Step("What passes the filter?", _filter),
    "core": Step("What is left of the focus genes?", _core),
    "knockout": Step("What does a knockout do?", _knockout),
    "screen": Step("Which genes matter?", _screen),
    "shortlist": Step("Which could be targets?", _shortlist),
    "certainty": Step("How sure is it?", _certainty),
}
