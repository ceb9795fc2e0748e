"""A study's knockouts. Without `pairs`, the study's own watched pairs are used."""

from collections.abc import Iterable, Sequence

import pandas as pd

from ricciscope.jobs import Progress, run
from ricciscope.network.arrays import Pair, pair_name
from ricciscope.perturb.doubles import DoubleKnockouts, double_knockouts
from ricciscope.perturb.effects import EFFECT_THRESHOLD
from ricciscope.perturb.explanation import Explanation, explain_knockout
from ricciscope.perturb.ranking import Screen
from ricciscope.perturb.screens import plan_dampening_curves, plan_edge_screen, plan_knockout_screen
from ricciscope.study.caching import cached
from ricciscope.study.model import Study
from ricciscope.targets.table import PREDICTIONS

_CURVES = 6


@cached
def knockouts(
    study: Study,
    group: str | None = None,
    pairs: Sequence[Pair] | None = None,
    *,
    workers: int | None = None,
    progress: Progress | None = None,
) -> Screen:
    """Every gene knocked out."""
    job = plan_knockout_screen(study.arrays(group), _watched(study, group, pairs))
    return run(job, workers=workers, progress=progress)


@cached
def dampenings(
    study: Study,
    group: str | None = None,
    pairs: Sequence[Pair] | None = None,
    *,
    workers: int | None = None,
    progress: Progress | None = None,
) -> Screen:
    """Every edge dampened, but for the bridges."""
    job = plan_edge_screen(study.arrays(group), _watched(study, group, pairs))
    return run(job, workers=workers, progress=progress)


@cached
def top_curves(edges: Screen, pair: Pair) -> pd.DataFrame:
    """The dampening curves of the six edges in `dampenings` that move one pair most."""
    top = edges.ranked(pair)["delta"].abs().nlargest(_CURVES)
    return run(plan_dampening_curves(edges.network, top.index, pair))


@cached
def explanation(
    study: Study, group: str | None, pair: Pair, knock_out: Iterable[str]
) -> Explanation:
    """One pair's transport before and after a knockout."""
    return explain_knockout(study.arrays(group), pair, knock_out)


@cached
def doubles(
    study: Study,
    group: str | None = None,
    pairs: Sequence[Pair] | None = None,
    *,
    genes: Iterable[str] | None = None,
    workers: int | None = None,
    progress: Progress | None = None,
) -> DoubleKnockouts:
    """Every two candidates, or every two of `genes`, knocked out together."""
    network, watched = study.arrays(group), _watched(study, group, pairs)
    return double_knockouts(network, watched, genes=genes, workers=workers, progress=progress)


def about(
    study: Study, group: str | None = None, pairs: Sequence[Pair] | None = None
) -> dict[str, object]:
    """What an export of these results says of its origin and settings."""
    return {
        **study.about(),
        "note": PREDICTIONS,
        "group": study.choose_group(group),
        "watched pairs": " | ".join(map(pair_name, _watched(study, group, pairs))),
        "curvature": "one-step; weighted distance; idleness 0",
        "an effect counts above": EFFECT_THRESHOLD,
    }


def _watched(study: Study, group: str | None, pairs: Sequence[Pair] | None) -> Sequence[Pair]:
    return study.watched_pairs(group) if pairs is None else pairs
