"""Whether the groups separate, and whether their curvature differs."""

from typing import TYPE_CHECKING

from ricciscope.errors import name_some
from ricciscope.io.receipts import counted
from ricciscope.narrative import comparison as sentences
from ricciscope.narrative import samples
from ricciscope.narrative.findings import Finding
from ricciscope.stats.permutation import LEVEL
from ricciscope.study import subtypes

if TYPE_CHECKING:
    from ricciscope.narrative.story import Story

_BY_LABELS = "their number sets the number of clusters"


def separation(story: "Story") -> Finding:
    clustering = story.clustering
    found = subtypes.against_labels(story.study, clustering)
    score = found.adjusted_rand
    degree = 0 if score >= samples.CLEAR_MATCH else 1 if score >= 0.3 else 2
    verdict, cut = f"The groups {('separate', 'partly separate', 'mix')[degree]}", _BY_LABELS
    if story.k:  # groups that separate well score low too, if they are cut finer or coarser
        cut = f"you chose {counted(story.k, 'cluster')}"
        if degree:
            verdict = f"The clusters {'partly' if degree == 1 else 'hardly'} match the groups"
    cautions = [f"The clustering never sees the labels, but {cut}."]
    cautions += samples.baseline(found)
    if alone := clustering.outliers:
        cautions.append(f"Outliers are not counted: {name_some(alone, most=3)}.")
    return Finding(
        f"{verdict}: clustered by {samples.how_found(clustering)}, "
        f"{samples.against_labels(story.study, found)}.",
        cautions + samples.cautions(story.study, clustering),
    )


def comparison(story: "Story") -> Finding:
    chosen, result = story.contrast, story.comparison
    sentence = sentences.shift(result, chosen.case, chosen.control) + sentences.departures(chosen)
    cautions = [sentences.design(chosen.groups, chosen.case, chosen.control)]
    if result.p_value is not None:
        sentence += f" {sentences.discoveries(result.edges, 'edge')}"
        if result.p_value > LEVEL:
            cautions.append("A large p does not show that the groups are alike.")
        elif (groups := len(story.study.groups)) > 2:
            cautions.append(f"These are two of {groups} groups, and p does not allow for that.")
    return Finding(sentence, cautions + [sentences.CIRCULAR] * story.study.groups_are_clusters)
