"""A small analysis for every place in the source that makes a job."""

import ast
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd

import reference
import ricciscope as rs
import ricciscope_dashboard
from ricciscope.jobs import run
from ricciscope.network.arrays import as_arrays
from ricciscope.network.dynamic import plan_strength_response
from ricciscope.network.layout import plan_tiling
from ricciscope.outcome import risk, shuffles
from ricciscope.perturb.screens import plan_dampening_curves
from ricciscope.stats import per_sample, resampling
from ricciscope.stats.levels import levels_on
from ricciscope.study import outcome, patients

MAKERS = ("Job", "plan_draws")
PACKAGES = [Path(package.__file__).parent for package in (rs, ricciscope_dashboard)]

GRAPH = reference.random_network(3, size=40)
EDGE, PAIRS = next(iter(GRAPH.edges)), [("G0", "G1"), ("G2", "G1")]
EXPRESSION = pd.DataFrame(
    np.random.default_rng(0).uniform(5, 9, (40, 140)), list(GRAPH)
).add_prefix("S")
CASE, CONTROL = EXPRESSION.iloc[:, :8], EXPRESSION.iloc[:, 8:18]

ANALYSES = {}
"""Each takes the simulated study, and comes with the kinds of job that it must send away."""

NEVER_SENT = {
    "draws.plan_draws": "each of its callers is a kind",
    "downloads.tell_progress": "it only reports progress",
}
"""Nor is a job of one chunk."""


def kind_of(path, function):
    return f"{Path(path).stem}.{function}"


def kinds_in_the_source():
    """Each function that makes a job, and whether its list of chunks is written as one item."""
    kinds = {}
    for path in (path for package in PACKAGES for path in package.rglob("*.py")):
        for function in ast.walk(ast.parse(path.read_text("utf-8"))):
            for call in ast.walk(function) if isinstance(function, ast.FunctionDef) else ():
                if isinstance(call, ast.Call) and ast.unparse(call.func).endswith(MAKERS):
                    chunks = call.args[2] if len(call.args) > 2 else None
                    single = isinstance(chunks, ast.List) and len(chunks.elts) == 1
                    kinds[kind_of(path, function.name)] = single
    return kinds


def sends(*kinds):
    def register(analysis):
        ANALYSES[analysis] = set(kinds)
        return analysis

    return register


@sends("one_step.plan_with_lengths")
def one_step(_):
    graph = nx.gnm_random_graph(300, 1100, seed=0)
    rs.pair_curvature(graph)
    rs.ricci_flow(graph, rounds=1)


@sends("dynamic.plan_dynamic_curvature", "dynamic.plan_strength_response")
def across_scales(_):
    rs.critical_curvature(GRAPH)
    run(plan_strength_response(GRAPH, EDGE, [0.1, 0.9], scale=1.0))


@sends(
    "screens.plan_knockout_screen",
    "screens.plan_edge_screen",
    "screens.plan_dampening_curves",
    "doubles._plan_joint",
    "explanation.plan_explanation",
)
def screens(_):
    rs.double_knockouts(GRAPH, PAIRS)
    rs.edge_screen(GRAPH, PAIRS)
    run(plan_dampening_curves(GRAPH, list(GRAPH.edges)[:2], PAIRS[0]))
    rs.explain_knockout(GRAPH, PAIRS[0], ["G5"])


@sends("layout.plan_tiling")
def layout(_):
    arrays = as_arrays(GRAPH)
    run(plan_tiling(arrays, np.arange(40) // 20, arrays.strengths > 0.5, np.zeros(40, bool)))


@sends("wiring.plan_shuffled_curvature", "shuffled_screens.plan_shuffled_screens")
def wiring(_):
    rs.curvature_parts(GRAPH, EDGE, shuffles=20, scale=1.0)
    rs.screen_background(GRAPH, PAIRS[:1], shuffles=59)


@sends("support._plan_curves", "screen_stability.screen_stability")
def resamples(_):
    network = rs.weight_network(EXPRESSION, GRAPH)
    drawn = resampling.bootstrap(EXPRESSION, network)
    rs.edge_uncertainty(drawn, EDGE, scale=1.0, resamples=40, rng=0)
    rs.edge_support(resampling.subsample(EXPRESSION, network, 9), scale=1.0, resamples=11, rng=0)
    rs.screen_stability(resampling.sensitivity_check(network, 30), PAIRS, resamples=6, rng=0)


@sends(
    "measures.plan_measures",
    "permutation.plan_centre",
    "permutation.permutation_test",
    "all_pairs._plan_observed",
    "all_pairs._plan_centre",
)
def comparisons(study):
    rs.compare_groups(CASE, CONTROL, GRAPH, permutations=29, rng=1)
    rs.compare_all_pairs(CASE, CONTROL, GRAPH)
    alike = map(study.expression_of, ["EWS", "DSRCT"])  # in size, so that nothing is permuted
    rs.compare_all_pairs(*alike, study.curvature_graph)


@sends("distances._plan", "stability.plan_partitions", "stability.plan_stability")
def clusters(_):
    rs.cluster_samples(EXPRESSION.iloc[:, :12], GRAPH)


@sends("subtype_model.plan_reference")
def placement(_):
    cohort = EXPRESSION.iloc[:, :20]
    rs.place_samples(EXPRESSION.iloc[:, 20:22], cohort, pd.Series(list("AB") * 10, cohort.columns))


@sends("per_sample._plan_blocks", "per_sample.plan_shuffled")
def each_sample(_):
    rs.sample_edge_curvature(EXPRESSION, GRAPH)
    rs.sample_curvature(EXPRESSION, GRAPH, metric="weighted")
    run(per_sample.plan_shuffled(levels_on(CASE, GRAPH), shuffles=2))


@sends(
    "screen.screen",
    "risk.plan_risk_score",
    "risk.plan_chance",
    "shuffles.plan_shuffled",
    "shuffles.plan_carried_over",
)
def outcomes(study):
    asked, levels = outcome.question(study), patients.levels(study)
    features = asked.outcome.by_patient(study.expression.iloc[:30])
    rs.survival_screen(features, asked.outcome.time, asked.outcome.event)
    rs.risk_score(features, asked.outcome.time, asked.outcome.event)
    run(risk.plan_chance(features, asked.patients, permutations=51, seed=0))
    given = levels, "hop", asked.outcome
    folds = risk.draw_folds(asked.patients, 0)
    fitted = run(shuffles.plan_shuffled(*given, asked.design(), folds, shuffles=2, seed=0))
    run(shuffles.plan_carried_over(levels, fitted, *given, asked.patients, seed=0))
