"""Whether p, q and concordance tell the truth when the outcomes are shuffled among patients.

    python benchmarks/calibration_outcome.py [STUDY]

The curvatures are a real cohort's, with their correlations and their outliers. It is Freije's by
default, and needs a time to an event and a column of groups.
"""

import sys
import time

import numpy as np
import pandas as pd
from scipy.stats import false_discovery_control, norm

import ricciscope as rs
from ricciscope.jobs import computing
from ricciscope.outcome.curves import difference_p, halves
from ricciscope.outcome.follow_up import follow_up
from ricciscope.study import outcome

QUICK_RUNS, SCREENS, PERMUTATIONS = 1000, 200, 99


def shuffled(observed: pd.DataFrame, rng: np.random.Generator, within: pd.Series | None):
    """The times, if there are any, and the events. `within` groups, these still go with outcome."""
    order = np.arange(len(observed))
    for rows in observed.groupby(order * 0 if within is None else within).indices.values():
        order[rows] = rng.permutation(rows)
    dealt = observed.iloc[order].set_axis(observed.index)
    return dealt.get("time"), dealt["event"]


def false_alarms(edges: pd.DataFrame, observed: pd.DataFrame, within: pd.Series | None = None):
    rng, mean, rows = np.random.default_rng(0), edges.mean(), []
    covariates = None if within is None else within.to_frame()
    for run in range(QUICK_RUNS):
        drawn = shuffled(observed, rng, within)
        test = rs.survival_test(mean, *drawn, covariates=covariates)
        row = {"mean curvature, p ≤ 0.05": test.p_value <= 0.05}
        if test.proportional_p is not None:
            row["not proportional, p < 0.01"] = test.proportional_p < 0.01
        if within is None:
            row["its halves, p ≤ 0.05"] = _p_of_halves(mean, drawn) <= 0.05
        if run < SCREENS:
            options = {"covariates": covariates, "permutations": PERMUTATIONS, "rng": run}
            found = rs.survival_screen(edges, *drawn, **options)
            normal = 2 * norm.sf(found["z"].abs())
            row |= {
                "edges with p ≤ 0.05": (found["p"] <= 0.05).mean(),
                "any edge with q ≤ 0.05": found["q"].min() <= 0.05,
                "the same, by the normal curve and BH": false_discovery_control(normal).min()
                <= 0.05,
            }
        if run < SCREENS and within is None:
            score = rs.risk_score(edges, *drawn, rng=run)
            unvalidated = rs.survival_test(score.held_out, *drawn).p_value
            row |= {
                "concordance": score.concordance,
                "held-out scores, naive p": unvalidated <= 0.05,
            }
        rows.append(row)
    table = pd.DataFrame(rows).astype(float)
    spread = {"its standard deviation": table["concordance"].std()} if within is None else {}
    return {**table.mean(), **spread}


def _p_of_halves(values: pd.Series, drawn: tuple[pd.Series | None, pd.Series]) -> float:
    return difference_p(halves(values).to_numpy(), follow_up(*drawn, values.index))


def main(study_id: str = "freije") -> None:
    started, study = time.process_time(), rs.open_study(study_id)
    asked = outcome.question(study)
    edges, groups = outcome.features(asked, "edges"), outcome.column(asked, study.group_column)
    observed = pd.DataFrame({"time": asked.outcome.time, "event": asked.outcome.event})
    with computing(1, None):
        table = {
            "time to event": false_alarms(edges, observed),
            "two classes": false_alarms(edges, observed[["event"]]),
            f"within {groups.name}, adjusted": false_alarms(edges, observed, groups),
        }
    print(f"{study.title}: {edges.shape[1]} patients, {len(edges):,} edges, outcomes shuffled.")
    print(f"{QUICK_RUNS} runs for mean curvature, and {SCREENS} for the screen and the score.")
    print(pd.DataFrame(table).round(3).to_string())
    print(f"{time.process_time() - started:.0f} s of CPU")


if __name__ == "__main__":
    main(*sys.argv[1:])
