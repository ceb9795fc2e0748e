"""Coverage, false alarms and power, on cohorts with a known truth.

python benchmarks/calibration.py [intervals] [groups] [screens] [outcome]

Without a word, it runs all four.
"""

import sys
import time

import numpy as np
import pandas as pd

import calibration_intervals
import calibration_outcome
import calibration_screens
from ricciscope.stats.comparison import Comparison, compare_groups

SIZES = (6, 12, 25, 50, 100)
SHIFTED, PLANTED = 300, 50  # cohorts of each size
GRAPH, _draw = calibration_intervals.two_factors()
REWIRED = sorted(GRAPH, key=GRAPH.degree)[-7:-4]  # three well-connected genes, below the hubs


def cohort(size: int, rng: np.random.Generator, *, rewired: bool = False) -> pd.DataFrame:
    """Genes follow two hidden factors. A rewired gene's correlations all change sign."""
    values = _draw(size, rng)
    values.loc[REWIRED] *= -1 if rewired else 1
    return values


def false_alarms(size: int, rng: np.random.Generator) -> dict[str, float]:
    """The groups differ only in their means. 19 permutations are enough for a test at 0.05."""
    rows = []
    for _ in range(SHIFTED):
        shifted = cohort(size, rng) + rng.normal(0, 2, (len(GRAPH), 1))
        result = compare_groups(
            shifted, cohort(size, rng), GRAPH, permutations=19, rng=rng, workers=1
        )
        rows.append(findings(result))
    return pd.DataFrame(rows).mean().add_prefix("means only: ").to_dict()


def unequal(size: int, rng: np.random.Generator) -> dict[str, float]:
    """One population, split `size` against 65."""
    rows = []
    for _ in range(SHIFTED):
        groups = cohort(size, rng), cohort(65, rng)
        result = compare_groups(*groups, GRAPH, permutations=19, rng=rng, workers=1)
        deltas = {"raw Δ": result.raw_mean_delta, "Δ": result.mean_delta}
        rows.append({**deltas, **findings(result)})
    table = pd.DataFrame(rows)
    return {**table.mean(), "standard error of Δ": table["Δ"].sem()}


def power(size: int, rng: np.random.Generator) -> dict[str, float]:
    rows = []
    for _ in range(PLANTED):
        groups = cohort(size, rng, rewired=True), cohort(size, rng)
        result = compare_groups(*groups, GRAPH, permutations=99, rng=rng, workers=1)
        named = (result.genes.loc[REWIRED, "q_value"] <= 0.05).mean()
        rows.append({**findings(result), "those genes' q": named})
    return pd.DataFrame(rows).mean().add_prefix("rewired: ").to_dict()


def findings(result: Comparison) -> dict[str, float]:
    return {
        "headline p": result.p_value <= 0.05,
        "edges' p": (result.edges["p_value"] <= 0.05).mean(),
        "any edge's q": result.edges["q_value"].min() <= 0.05,
    }


def groups() -> None:
    print(f"Simulated: {len(GRAPH)} genes, {GRAPH.size()} edges. Columns are patients a group.")
    for measure in (false_alarms, power):
        table = pd.DataFrame({size: measure(size, np.random.default_rng(size)) for size in SIZES})
        print(table.round(3).to_string(), end="\n\n", flush=True)
    split = pd.DataFrame({size: unequal(size, np.random.default_rng(size)) for size in (7, 25)})
    print("One population, against 65 patients:", split.round(4).to_string(), sep="\n")


PARTS = {
    "intervals": calibration_intervals.main,
    "groups": groups,
    "screens": calibration_screens.main,
    "outcome": calibration_outcome.main,
}

if __name__ == "__main__":
    if not set(chosen := sys.argv[1:] or list(PARTS)) <= set(PARTS):
        sys.exit(__doc__)
    for part in chosen:
        began = time.process_time()
        PARTS[part]()
        print(f"{part}: {time.process_time() - began:.0f} s of CPU", end="\n\n", flush=True)
