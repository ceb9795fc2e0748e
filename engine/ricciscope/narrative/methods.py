"""How a report's results were made. Only what was done to this study is said."""

from ricciscope.errors import name_some
from ricciscope.io.receipts import counted
from ricciscope.narrative import comparison, outcome_risk
from ricciscope.narrative.focus import of_origin
from ricciscope.narrative.samples import how_found
from ricciscope.narrative.story import Story
from ricciscope.network.arrays import pair_name
from ricciscope.network.dynamic import CRITICAL_CURVATURE, SCALES
from ricciscope.network.weighting import MIN_STRENGTH
from ricciscope.perturb.effects import EFFECT_THRESHOLD
from ricciscope.samples.methods import CONSENSUS, WASSERSTEIN
from ricciscope.stats.wiring import ROUND
from ricciscope.study.inputs import GENE_CHOICES, TOPOLOGIES
from ricciscope.study.outcome import groups

_STABILISED = "Counts were filtered and put through DESeq2's variance-stabilising transform."
_PREPARED = {
    "counts": "Counts were filtered, divided by size factors and transformed to log2(x + 1).",
    "linear": "Expression values were transformed to log2(x + 1).",
    "log": "Expression values came on a log scale.",
    "centred": "Expression values came centred on 0.",
}
_CONSENSUS = (
    "Ward's method, k-means and a graph of nearest neighbours worked on correlation over the most "
    "variable genes, each centred, and k-means on all genes too; their votes on the cohort and its "
    "resamples were weighted by their stability."
)
_CHOOSERS = {"named": "The user", "paper": "Elkin et al. 2024", "suggested": "RicciScope"}


def paragraph(story: Story) -> str:
    """The analyses, with a blank line between them."""
    study, steps = story.study, story.steps
    data = ["All data were simulated."] * study.simulated
    if scale := study.settings.scale:
        data.append(_STABILISED if study.measured.normalisation.trend else _PREPARED[scale])
    told = {
        "subtypes": _clustering,
        "comparison": _comparison,
        "filter": _filter,
        "screen": _screen,
        "certainty": _resampling,
        "outcome": _outcome,
    }
    parts = [" ".join(data), *(tell(story) for step, tell in told.items() if step in steps)]
    return "\n\n".join(filter(None, parts))


def settings(story: Story) -> dict[str, object]:
    study = story.study
    chosen: dict[str, object] = {
        "Groups by": study.group_column,
        "Patients by": study.patient_column,
        "Scale of the values": study.settings.scale,
        "Topology": TOPOLOGIES.get(study.topology or ""),
        "Genes for curvature": GENE_CHOICES.get(study.genes or ""),
        "Group": story.group,
        "Compared with": "comparison" in story.steps and story.contrast.control,
        "Focus genes": ", ".join(story.focus),
        "Watched pairs": ", ".join(map(pair_name, story.watched)),
        "Pairs chosen by": bool(story.watched) and _CHOOSERS[story.origin.kind],
        "Endpoint": "outcome" in story.steps and story.question.outcome.name,
        "Adjusted for": "outcome" in story.steps and ", ".join(story.question.adjust),
        "Threshold": story.threshold,
        "Knocked out": ", ".join(story.knock_out),
        "Filters on targets": "shortlist" in story.steps
        and ", ".join(story.targets.labels(story.filters)),
    }
    return {name: value for name, value in chosen.items() if value}


def data_credits(story: Story) -> list[str]:
    """The sources of the study, of its networks, and of its shortlist's filters and drugs."""
    notes = [note for section in story.study.receipt.values() for note in section]
    networks = [note["text"] for note in notes if note["code"] == "source"]
    found = story.targets if "shortlist" in story.steps else None
    used = (
        [found.sources[n] for n in (*story.filters, "drugs") if n in found.table] if found else []
    )
    return list(dict.fromkeys([story.study.source, *networks, *used]))


def _clustering(story: Story) -> str:
    found = story.clustering
    start = f"The {len(found.labels):,} samples were"
    if found.method != WASSERSTEIN:
        how = f"{how_found(found)} (seed {found.seed})"
        voters = f" {_CONSENSUS}" * (found.method == CONSENSUS)
        return f"{start} divided into {counted(found.k, 'cluster')} by {how}.{voters}"
    distances = (
        "the Wasserstein distances between their expression on the network, counted in hops"
        if story.study.distances is None
        else "ready-made distances"
    )
    return (
        f"{start} clustered by Ward's method on {distances}, and the tree was cut into "
        f"{counted(found.k, 'cluster')}."
    )


def _comparison(story: Story) -> str:
    chosen, result = story.contrast, story.comparison
    recipe, names = chosen.groups.recipe, comparison.RECIPE
    parts = [
        f"{chosen.case} was compared with {chosen.control} after Sandhu et al. 2015 "
        f"(doi 10.1038/srep12323): an edge's strength was {names['strength'][recipe.strength]}, r "
        f"being {names['correlation'][recipe.correlation]}'s correlation within a group, and its "
        f"one-step curvature went by {'hop' if recipe.metric == 'hop' else 'weighted'} distance."
    ]
    if chosen.groups.unequal:
        parts.append("As the groups differ in size, Δ is less its mean under permutation.")
    if result.permutations:
        parts.append(
            f"Two-sided p-values came from {comparison.permuting(result)} (seed {result.seed}), "
            "and false discovery rates from those permutations, pooled over edges."
        )
    return " ".join(parts)


def _filter(story: Story) -> str:
    return " ".join([_network(story), _curvature(story), *_choice_of_pairs(story)])


def _choice_of_pairs(story: Story) -> list[str]:
    origin = story.origin
    said = [of_origin(origin)] * bool(story.watched)
    if origin.suggestion and origin.suggestion.basis == "difference":
        said.append("They went by the difference in Fisher's z of Spearman's correlation.")
    return said + ["No p-value was computed for them from these data."] * origin.from_data


def _network(story: Story) -> str:
    study, network = story.study, story.critical.network
    start = (
        f"The {story.group} network had {len(network.genes):,} genes and "
        f"{len(network.edges):,} edges"
    )
    if story.group in study.networks:
        return f"{start}, and came with its edge strengths."
    return (
        f"{start}. An edge's strength was the size of Pearson's r over the group's "
        f"{study.expression_of(story.group).shape[1]:,} samples, without up to three that swayed "
        f"it, and at least {MIN_STRENGTH:g}."
    )


def _curvature(story: Story) -> str:
    where = " of the largest piece" * bool(story.critical.network.pieces.any())
    return (
        "With edge lengths of 1/√strength, dynamic Ollivier-Ricci curvature (Elkin et al. 2024, "
        "doi 10.1038/s41598-023-49930-4) was computed by exact optimal transport, on a grid of "
        f"{len(SCALES)} scales from {SCALES[0]:.2g} to {SCALES[-1]:g}. The critical scale, the "
        f"last before any edge{where} reached {CRITICAL_CURVATURE}, was "
        f"{story.critical.critical_scale:.3g}; the filter kept edges with a curvature of "
        f"{story.threshold:g} or more there. What wiring gives an edge was its mean curvature at "
        f"that scale over {ROUND} shuffles of the strengths over the edges."
    )


def _screen(story: Story) -> str:
    said = (
        f"Each of {len(story.screen.delta):,} genes was removed in turn, and the one-step "
        f"curvature of {name_some(map(pair_name, story.watched), most=12)} was computed again "
        f"(weighted distance, idleness 0); a change above {EFFECT_THRESHOLD:.5f} was an effect."
    )
    if (background := story.background) is None:
        return said
    tests = (
        "; p was (1 + b)/(1 + B), with b of the B shuffles giving as large an effect, and false "
        "discovery rates came from the pooled, standardised shuffles"
    )
    return (
        f"{said} Each knockout's largest effect on a watched pair was compared with its effects in "
        f"{background.shuffles} shuffles of the strengths over the edges (seed {background.seed})"
        f"{tests * background.tested}."
    )


def _resampling(story: Story) -> str:
    used = story.certainty.settings
    how = (
        f"The {used['n']} patients were resampled with replacement"
        if used["method"] == "bootstrap"
        else f"As a sensitivity check, noise of SD 1/√({used['n']} − 3) was added to each atanh |r|"
    )
    spans = "intervals are the middle 95%"
    if used["method"] == "bootstrap":
        spans = (
            "a 95% interval, where the group was large enough for one, spans the middle 95% of "
            "those and of further resamples whose correlations had their sampling noise taken out, "
            "widened as in Student's interval"
        )
    times = f"{used['resamples']} times (seed {used['seed']})"
    return f"{how} {times}, with the critical scale held; {spans}."


def _outcome(story: Story) -> str:
    observed = story.question.outcome
    if story.split.is_curvature:
        return outcome_risk.methods(story.question)
    tests = "the log-rank test and Cox"
    if observed.time is None:
        two = len(groups(story.question, story.split).summary) == 2
        tests = f"{'an exact' if two else 'a permutation'} test and logistic"
    return f"The groups were compared on “{observed.name}” by {tests} regression."
