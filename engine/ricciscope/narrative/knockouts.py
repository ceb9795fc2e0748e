"""What knockouts and dampening do to the watched pairs, in plain words."""

import pandas as pd

from ricciscope.columns.perturb import PERTURB
from ricciscope.errors import name_some
from ricciscope.narrative.network import dampenings
from ricciscope.network.arrays import pair_name
from ricciscope.perturb.effects import EFFECT_THRESHOLD, Perturbation
from ricciscope.study.knockouts import Watch

ONE_STEP = (
    "These are one-step values, from direct neighbours only. Critical curvature lets mass spread "
    "further, so the two can differ, even in sign."
)


def of_effects(change: Perturbation, effects: pd.DataFrame, watch: Watch) -> str:
    """`effects` is `perturbation_effect`'s table for that change and the `watch`'s pairs."""
    changes = [f"{name_some(change.knock_out, most=4)} knocked out"] if change.knock_out else []
    changes += dampenings(change)
    setting, sizes = f"With {' and '.join(changes)}", effects["delta"].abs()
    moved = effects[sizes > EFFECT_THRESHOLD].sort_values("delta", key=abs, ascending=False)
    most = [
        f"{pair_name(row.name)} moves most: its one-step curvature {_moves(row)}."
        for _, row in moved.head(1).iterrows()
    ]
    if len(lost := effects.index[sizes.isna()]):
        fate = "removed" if change.removes(lost[0]) else "disconnected"
        rest = "".join(f" Of the watched pairs that are left, {said}" for said in most)
        return f"{setting}, the pair {pair_name(lost[0])} is {fate}.{rest}"
    if not most:
        return f"{setting}, no watched pair's curvature changes."
    own = moved[[pair in watch.own for pair in moved.index]]
    if len(own) and own.index[0] != moved.index[0]:
        most.append(f"That of {pair_name(own.index[0])} {_moves(own.iloc[0])}.")
    return f"{setting}, of the watched pairs {' '.join(most)}"


def of_near_pairs(change: Perturbation, watch: Watch) -> list[str]:
    """Why pairs are watched that nobody asked for."""
    near = [pair for pair in watch.near if not change.dampens(pair)]
    if not near:
        return []
    are = "are" if len(near) > 1 else "is"
    pairs, genes = name_some(map(pair_name, near), most=3), name_some(change.knock_out, most=3)
    return [f"{pairs} {are} watched too, picked near {genes} by the wiring alone."]


def of_largest(changes: pd.Series) -> str:
    """Which of the drawn edges moves most, watched or not. `changes` are their Δ."""
    if not (sizes := changes.abs()).max() > EFFECT_THRESHOLD:
        return ""
    edge = sizes.idxmax()
    verb = "rises" if changes[edge] > 0 else "falls"
    return f"Of the edges drawn, {pair_name(edge)} moves most: it {verb} by {sizes[edge]:.3g}."


def _moves(row: pd.Series) -> str:
    before, after = (PERTURB[state].write(row[state]) for state in ("before", "after"))
    how_far = f"by {abs(row['delta']):.5f}" if before == after else f"from {before} to {after}"
    return f"{'rises' if row['delta'] > 0 else 'falls'} {how_far}"
