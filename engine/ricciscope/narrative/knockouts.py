"""What knockouts and dampening do to the watched pairs, in plain words."""

import pandas as pd

from ricciscope.columns.perturb import PERTURB
from ricciscope.errors import name_some
from ricciscope.network.arrays import pair_name
from ricciscope.perturb.effects import EFFECT_THRESHOLD, Perturbation

ONE_STEP = (
    "These are one-step values, from direct neighbours only. Critical curvature lets mass spread "
    "further, so the two can differ, even in sign."
)


def of_effects(change: Perturbation, effects: pd.DataFrame) -> str:
    """`effects` is `perturbation_effect`'s table for that change."""
    changes = [f"{name_some(change.knock_out, most=4)} knocked out"] if change.knock_out else []
    changes += [f"{pair_name(edge)} dampened to {to:.2g}" for edge, to in change.dampen.items()]
    setting, sizes = f"With {' and '.join(changes)}", effects["delta"].abs()
    if len(lost := effects.index[sizes.isna()]):
        fate = "removed" if change.removes(lost[0]) else "disconnected"
        return f"{setting}, the pair {pair_name(lost[0])} is {fate}."
    if not (sizes > EFFECT_THRESHOLD).any():
        return f"{setting}, no watched pair's curvature changes."
    most = effects.iloc[sizes.argmax()]
    before, after = (PERTURB[state].write(most[state]) for state in ("before", "after"))
    return (
        f"{setting}, {pair_name(most.name)} moves most: its one-step curvature "
        f"{'rises' if most['delta'] > 0 else 'falls'} from {before} to {after}."
    )
