"""A study told in a few steps, as the tour and the report tell it. Each claim is computed."""

import math
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import pandas as pd

from ricciscope.columns.network import NETWORK
from ricciscope.errors import InputError, MissingInputError, name_some
from ricciscope.narrative import samples
from ricciscope.narrative.cautions import about_fusion
from ricciscope.narrative.network import at_threshold, not_applied
from ricciscope.narrative.screens import of_candidates, of_watched
from ricciscope.narrative.targets import about_filters, of_funnel
from ricciscope.narrative.uncertainty import FIRM
from ricciscope.narrative.uncertainty import caveat as about_intervals
from ricciscope.network.arrays import Pair, pair_name
from ricciscope.network.dynamic import DynamicCurvature
from ricciscope.network.filtering import attachment
from ricciscope.network.summaries import edges_of
from ricciscope.perturb.effects import Perturbation
from ricciscope.perturb.explanation import Explanation
from ricciscope.perturb.ranking import Screen
from ricciscope.samples.clustering import Clustering
from ricciscope.samples.methods import TITLES
from ricciscope.stats.support import Support
from ricciscope.study import screens, subtypes, targets, uncertainty
from ricciscope.study.analyses import GroupNetwork
from ricciscope.study.model import Study
from ricciscope.targets.table import PREDICTIONS, TargetTable

_MOST_EDGES = 3


class Finding(NamedTuple):
    """What the data shows, and how not to misread it."""

    sentence: str
    cautions: Sequence[str]


@dataclass(frozen=True, eq=False)
class Story:
    """The results behind the steps, each computed when it is first needed. See `story_of`.

    The attributes from `method` on are what the user has chosen; None is the usual choice.
    The story is about the network as measured, and says so if they have dampened or recomputed it.
    """

    study: Study
    group: str = ""
    focus: Sequence[str] = ()
    watched: Sequence[Pair] = ()
    method: str = "wasserstein"
    k: int | None = None
    threshold: float = 0.0
    knock_out: Sequence[str] = ()
    dampen: Mapping[Pair, float] = field(default_factory=dict)
    recomputed: Perturbation = field(default_factory=Perturbation)
    keep: Sequence[str] | None = None
    disease: str | None = None

    @cached_property
    def steps(self) -> list[str]:
        """The keys of `STEPS` whose input the study has. Finding them computes nothing."""
        study, steps = self.study, []
        if (
            study.expression is not None or study.distances is not None
        ) and study.labels.nunique() > 1:
            steps.append("subtypes")
        if not self.group:
            return steps
        steps += ["filter", "core"]
        if self.watched:
            steps += ["knockout", "screen"] + ["shortlist"] * (not study.simulated)
        with suppress(InputError, MissingInputError):  # too few patients, or an unknown number
            uncertainty.resampling(study, self.group)
            steps.append("certainty")
        return steps

    def tell(self, step: str) -> Finding:
        sentence, cautions = STEPS[step].tell(self)
        aside = {"knockout": Perturbation((), self.dampen), "filter": self.recomputed}
        aside["core"] = self.recomputed
        return Finding(sentence, [*cautions, *not_applied(aside.get(step, Perturbation()))])

    @cached_property
    def clustering(self) -> Clustering:
        k = self.k or subtypes.usual_k(self.study, self.method)
        return subtypes.clusters(self.study, self.method, k)

    @cached_property
    def network(self) -> GroupNetwork:
        return GroupNetwork(self.study, self.group)

    @property
    def critical(self) -> DynamicCurvature:
        return self.network.critical

    @cached_property
    def edges(self) -> pd.DataFrame:
        """The edge table of the watched pairs that are edges; else the focus gene's best edge."""
        result, gene = self.critical, self.focus[0]
        pairs = [pair for pair in self.watched if result.network.has_edge(pair)][:_MOST_EDGES]
        return result.edge_table(pairs or [(gene, edges_of(result, gene).index[0])])

    @cached_property
    def tightest(self) -> float:
        """The highest hundredth that keeps all of `edges` that the threshold keeps."""
        passing = self.edges["critical"][self.edges["critical"] >= self.threshold]
        return (
            max(math.floor(100 * passing.min()) / 100, self.threshold)
            if len(passing)
            else self.threshold
        )

    @cached_property
    def screen(self) -> Screen:
        return screens.knockouts(self.study, self.group, self.watched)

    @cached_property
    def knockout(self) -> Explanation | None:
        """The chosen knockout; or else the one with the largest effect, if any has an effect."""
        if not (top := list(self.knock_out or self.screen.candidates.index[:1])):
            return None
        pair = self.screen.most_moved(top)[0]
        return screens.explanation(self.study, self.group, pair, top)

    @cached_property
    def targets(self) -> TargetTable:
        return targets.targets(self.study, self.group, self.screen, disease=self.disease)

    @property
    def filters(self) -> list[str]:
        return self.targets.filters(self.keep)

    @cached_property
    def certainty(self) -> Support:
        return uncertainty.support(self.study, self.group, list(self.edges.index))


def story_of(study: Study, group: str | None = None) -> Story:
    """The story of a group's focus genes; or of the samples alone, in a study with no network."""
    method = next(iter(subtypes.methods(study)))
    if not study.groups and group is None:
        return Story(study, method=method)
    group = study.choose_group(group)
    return Story(study, group, study.focus_genes(group), study.watched_pairs(group), method)


def _subtypes(story: Story) -> Finding:
    clustering = story.clustering
    found = subtypes.against_labels(story.study, clustering)
    score = found.adjusted_rand
    verdict = "separate" if score >= 0.8 else "partly separate" if score >= 0.3 else "mix"
    how = "expression on the network" if story.method == "wasserstein" else TITLES[story.method]
    cut = f"you chose {story.k} clusters" if story.k else "there is one cluster for each"
    cautions = [f"The clustering never sees the labels, but {cut}."]
    if alone := clustering.outliers:
        cautions.append(f"Outliers are not counted: {name_some(alone, most=3)}.")
    return Finding(
        f"The groups {verdict}: clustered by {how}, {found.agreeing} of {found.compared} samples "
        "have their cluster's commonest label.",
        cautions + samples.cautions(story.study, clustering),
    )


def _filter(story: Story) -> Finding:
    result, gene = story.critical, story.focus[0]
    table, own = result.edge_table(), edges_of(result, gene)
    kept = own.index[own["critical"] >= story.threshold]
    caveat = (
        "Positive curvature is not co-expression: it says that two genes' surroundings are closer "
        "than the genes themselves."
    )
    trend = table[["critical", "strength"]].corr("spearman").iat[0, 1]
    if trend < -0.2:
        caveat += f" Here weakly correlated edges score higher (Spearman −{-trend:.2f})."
    return Finding(
        f"In {story.group}, {len(result.filter(story.threshold)):,} of {len(table):,} edges pass "
        f"the curvature filter{at_threshold(story.threshold)}. "
        f"{gene} keeps {len(kept)} of its {len(own)}"
        f"{': ' * bool(len(kept))}{name_some(kept)}.",
        [caveat],
    )


def _core(story: Story) -> Finding:
    result, gene, threshold = story.critical, story.focus[0], story.tightest
    levels = attachment(result, [gene]).drop(gene)
    joined = levels.index[levels >= threshold]
    company = f"in a component with {name_some(joined, most=3)}" if len(joined) else "alone"
    edges = "; ".join(
        f"{pair_name(row.Index)} {place} (κ {kappa}, |r| {row.strength:.3f})"
        for row in story.edges.itertuples()
        for place in [f"ranks {row.rank:,}" if row.critical >= threshold else "fails"]
        for kappa in [NETWORK["critical"].write(row.critical)]
    )
    return Finding(
        f"A threshold of {threshold:.2f} leaves {gene} {company}, among "
        f"{len(result.filter(threshold)):,} edges in all. {edges}.",
        ["That threshold was chosen after seeing these edges."] * (threshold != story.threshold)
        + about_fusion(story.edges.index),
    )


def _knockout(story: Story) -> Finding:
    if (found := story.knockout) is None:
        return Finding(of_candidates(story.screen), [f"{PREDICTIONS}."])
    but = ", but this one strengthens the pair" * bool(found.delta > 0)
    which = (
        "You chose this knockout." if story.knock_out else f"No knockout has a larger effect{but}."
    )
    differs = "One-step curvature can differ from critical curvature, even in sign."
    return Finding(found.sentence, [which, differs, *about_fusion([found.pair])])


def _screen(story: Story) -> Finding:
    screen, cautions = story.screen, [f"{PREDICTIONS}."]
    if direct := (screen.candidates["hops"] == 1).sum():
        cautions.append(
            f"Direct neighbours of the watched genes have an effect by construction: that is "
            f"{direct} of the {len(screen.candidates)}."
        )
    watching = of_watched(story.study, story.group, story.watched)
    return Finding(of_candidates(screen) + watching, cautions)


def _shortlist(story: Story) -> Finding:
    found, steps = story.targets, story.filters
    sentence, left = of_funnel(found, steps), found.passing(steps)
    sizes = found.table["largest"].abs()
    if (kept := sizes[left.index].max()) < sizes.max():
        sentence += (
            f" What is left moves a pair's curvature by at most {kept:.2g}; {sizes.idxmax()}, "
            f"which drops out, moves one by {sizes.max():.2g}."
        )
    return Finding(sentence, [f"{PREDICTIONS}.", *about_filters(found, steps)])


def _certainty(story: Story) -> Finding:
    passes, used = story.certainty.curvature >= story.threshold, story.certainty.settings
    test = f"the filter{at_threshold(story.threshold)}"
    (first, times), *others = passes.sum(axis=1).items()
    counts = name_some(
        [f"{pair_name(first)} passes {test} in {times} of {used['resamples']} resamples"]
        + [f"{pair_name(pair)} in {times}" for pair, times in others]
    )
    together = passes.all()
    if others:
        counts += f"; {'both' if len(others) == 1 else 'all'} together in {together.sum()}"
    if (story.edges["critical"] < story.threshold).any():
        verdict = ""  # there is no finding to hold up: an edge fails as observed
    elif together.mean() >= FIRM:
        verdict = " The finding holds up."
    else:
        chance = "could well" if together.mean() >= 0.5 else "would probably"
        verdict = f" Another {used['n']} patients {chance} give another picture."
    cautions = [about_intervals(used["method"], used["n"]), *about_fusion(passes.index)]
    return Finding(f"{counts}.{verdict}", cautions)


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
