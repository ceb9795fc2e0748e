"""What passes the filter, what becomes of the watched edges, and how sure that is."""

from typing import TYPE_CHECKING

from ricciscope.columns.column import written
from ricciscope.columns.network import NETWORK
from ricciscope.errors import name_some
from ricciscope.io.receipts import counted
from ricciscope.narrative.cautions import about_fusion
from ricciscope.narrative.counts import out_of
from ricciscope.narrative.findings import Finding
from ricciscope.narrative.focus import of_origin
from ricciscope.narrative.network import at_threshold
from ricciscope.narrative.uncertainty import FIRM
from ricciscope.narrative.uncertainty import caveat as about_intervals
from ricciscope.narrative.wiring import of_count, of_parts
from ricciscope.network.arrays import pair_name
from ricciscope.network.filtering import attachment
from ricciscope.network.summaries import edges_of
from ricciscope.study.focus import origin_of

if TYPE_CHECKING:
    from ricciscope.narrative.story import Story

_UNSHUFFLED = "This network is too large to shuffle unasked; wiring alone may pass as many edges."
_PICKED = "These same patients suggested these edges, so other patients may agree less."


def filtering(story: "Story") -> Finding:
    result, gene, threshold = story.critical, story.focus[0], story.threshold
    table, own = result.edge_table(), edges_of(result, gene)
    kept = own.index[own["critical"] >= threshold]
    caveat = (
        "Positive curvature is not co-expression: it says that two genes' surroundings are closer "
        "than the genes themselves."
    )
    trend = table[["critical", "strength"]].corr("spearman").iat[0, 1]
    if trend < -0.2:
        caveat += f" Here weakly correlated edges score higher (Spearman {written(trend, '.2f')})."
    if story.shuffled:
        wiring = [of_count(story.network, story.shuffled, threshold)]
    else:
        wiring = [_UNSHUFFLED] * story.with_chance
    passing = out_of(len(result.filter(threshold)), len(table), "edge", "passes", "pass")
    return Finding(
        f"In {story.group}, {passing} the curvature filter{at_threshold(threshold)}. "
        f"{gene} keeps {len(kept) or 'none'} of its {len(own)}"
        f"{': ' * bool(len(kept))}{name_some(kept)}.",
        [*wiring, caveat],
        of_origin(origin_of(story.study, story.group, genes=story.focus)),
    )


def core(story: "Story") -> Finding:
    result, gene, threshold = story.critical, story.focus[0], story.tightest
    edges = "; ".join(
        f"{pair_name(row.Index)} {place} (κ {kappa}, |r| {row.strength:.3f})"
        for row in story.edges.itertuples()
        for passes in [f"ranks {row.rank:,}" if story.edges_pass else "passes"]
        for place in [passes if row.critical >= threshold else "fails"]
        for kappa in [NETWORK["critical"].write(row.critical)]
    )
    first, *others = (of_parts(story.network, edge) for edge in story.edges.index)
    whose = [of_origin(story.origin)] * (story.origin.kind == "suggested")
    cautions, detail = [*whose, first, *about_fusion(story.edges.index)], " ".join(others)
    if not story.edges_pass:
        return Finding(f"Under the filter{at_threshold(threshold)}, {edges}.", cautions, detail)
    levels = attachment(result, [gene]).drop(gene)
    joined = levels.index[levels >= threshold]
    company = f"in a component with {name_some(joined, most=3)}" if len(joined) else "alone"
    late = ["That threshold was chosen after seeing these edges."] * (threshold != story.threshold)
    return Finding(
        f"A threshold of {written(threshold, '.2f')} leaves {gene} {company}, among "
        f"{counted(len(result.filter(threshold)), 'edge')} in all. {edges}.",
        late + cautions,
        detail,
    )


def certainty(story: "Story") -> Finding:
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
        verdict = _by_the_intervals(story)
    else:
        chance = "could well" if together.mean() >= 0.5 else "would probably"
        verdict = f" Another {used['n']} patients {chance} give another picture."
    cautions = [about_intervals(used["method"], used["n"]), *about_fusion(passes.index)]
    if origin_of(story.study, story.group, passes.index).from_data:
        cautions.append(_PICKED)
    return Finding(f"{counts}.{verdict}", cautions)


def _by_the_intervals(story: "Story") -> str:
    """In a small group, an edge can pass in nearly every resample and still not truly pass."""
    low = story.certainty.table(story.threshold)["low"]
    if (low >= story.threshold).all():
        return " The finding holds up."
    return " A 95% range still reaches below the threshold." * bool(low.notna().all())
