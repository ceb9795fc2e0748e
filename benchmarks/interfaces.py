"""Wall time of each feature through Python, the command line and the browser, against its aim.

    python benchmarks/interfaces.py [usual] [large]

"large" is simulated: ten times the simulated cohort's samples, or ten times its genes. Needs
Chromium and the `test` extra, and works in a home of its own.
"""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import networkx as nx
import numpy as np
import pandas as pd
from playwright.sync_api import sync_playwright

from ricciscope.storage.editing import store_study
from ricciscope.storage.importing import draft_study
from ricciscope.storage.library import open_study
from ricciscope.study import analyses, comparison, distances, screens
from ricciscope.study.inputs import Settings
from ricciscope.study.model import Study
from ricciscope.warm_up import compile_kernels
from ricciscope_dashboard.routing.parameters import pair_token

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from driving import Server, Tab

# By feature: the Python call, the command, and the pages that show it.
FEATURES: dict[str, tuple[Callable[[Study], object], str, list[str]]] = {
    "curvature": (analyses.critical, "curvature", ["network", "knockout"]),
    "screens": (
        lambda study: screens.knockouts(study, None, None),
        "screen",
        ["screens", "targets"],
    ),
    "clusters": (distances.distances, "cluster", ["samples"]),
    "comparison": (
        lambda study: comparison.compare(comparison.contrast(study, "EWS", "Normal")),
        "compare",
        ["compare"],
    ),
}

# Milliseconds from a move until the frame after the page has settled, or after the move itself.
TIMED = """async ([move, wait]) => {
    const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    const busy = () => document.querySelector(
        '[data-busy], [data-waiting], .figure:not(:has(.main-svg))');
    const [start, before] = [performance.now(), state.addressWith({})];
    if (move.key) document.querySelector('.filter [role=slider]').dispatchEvent(
        new KeyboardEvent('keydown', {key: move.key, bubbles: true}));
    else state.change(move);
    while (state.addressWith({}) === before) await frame();
    do await frame(); while (wait && busy());
    if (!wait) await frame();
    return performance.now() - start;
}"""


def report(what: str, seconds: float, aim: float | None = None) -> None:
    against = f"{seconds / aim:5.2f} of the aim of {aim:g} s" if aim else ""
    print(f"{what:<58}{seconds:8.3f} s  {against}", flush=True)


def seconds(work: Callable[[], object], repeats: int = 1) -> float:
    def once() -> float:
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    return statistics.median(once() for _ in range(repeats))


def command(*words: str) -> None:
    program = [sys.executable, "-m", "ricciscope_dashboard"]
    subprocess.run([*program, *words], check=True, capture_output=True)


def with_added(*, samples: int, genes: int) -> Study:
    """The simulated cohort with noisy copies of its samples, or of its genes on a new network."""
    base, rng = open_study("simulated"), np.random.default_rng(0)
    values = np.tile(base.expression_of(), (genes, samples))
    names = [f"{gene}-{copy}" for copy in range(genes) for gene in base.expression_of().index]
    names[: len(values) // genes] = base.expression_of().index
    columns = [f"{sample}-{copy}" for copy in range(samples) for sample in base.sheet.index]
    table = pd.DataFrame(values + rng.normal(0, 0.3, values.shape), names, columns).clip(lower=0)
    graph = base.curvature_graph
    if genes > 1:
        order = dict(enumerate(rng.permutation(names).tolist()))
        graph = nx.relabel_nodes(nx.powerlaw_cluster_graph(len(names), 3, 0.5, seed=0), order)
    draft = draft_study(
        table,
        sheet=pd.concat([base.sheet[["subtype"]]] * samples).set_axis(columns),
        network=graph,
        title=f"Simulated {len(columns)} by {len(names)}",
        settings=Settings(group_column="subtype", genes="all"),
    )
    return store_study(draft)


def in_browser(tab: Tab, moves: list[dict[str, Any]], *, wait: bool = True) -> float:
    """The median over the moves, each made once before so that its result is cached."""
    times = []
    for move in moves * 2:
        times.append(tab.page.evaluate(TIMED, [move, wait]) / 1000)
        tab.settle()
    return statistics.median(times[len(moves) :])


def measure(study: Study, features: list[str], tab: Tab) -> None:
    print(f"\n{study.title}")
    for name in features:
        call, verb, pages = FEATURES[name]
        report(f"{name}: Python, first time", seconds(partial(call, study)))
        report(f"{name}: Python, cached", seconds(partial(call, study), 3))
        report(f"{name}: command, first time after that", seconds(partial(command, verb, study.id)))
        report(f"{name}: command, cached", seconds(partial(command, verb, study.id)))
        for page in pages:
            times = []
            for _ in range(4):
                tab.page.evaluate(TIMED, [{"/": "", "*": "all", "study": study.id, "n": 1}, True])
                times.append(tab.page.evaluate(TIMED, [{"/": page, "n": None}, True]) / 1000)
            report(f"{name}: {page} page, cached", statistics.median(times[1:]), 0.5)
    if "curvature" not in features:
        return
    tab.visit(f"network?study={study.id}&scope=whole")
    keys = [{"key": key} for key in ["ArrowRight"] * 3 + ["ArrowLeft"] * 2]
    report("filter slider to paint, whole network", in_browser(tab, keys, wait=False), 0.1)
    gene = study.focus_genes()[0]
    partners = [other for other in study.network()[gene] if other not in study.focus][:3]
    tab.visit(f"network?study={study.id}")
    edges = [{"edge": pair_token((gene, other))} for other in partners]
    report("click on an edge, cached", in_browser(tab, edges), 0.5)
    tab.visit(f"knockout?study={study.id}")
    report("click to knock out", in_browser(tab, [{"out": other} for other in partners]), 0.2)


def main(sizes: list[str]) -> None:
    compile_kernels()
    report("ricciscope --help", seconds(partial(command, "--help"), 5), 0.3)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        tab, start = Tab(browser, "", signed_in=False), time.perf_counter()
        with Server() as server:
            tab.url = server.url
            tab.page.goto(server.link)
            tab.page.wait_for_selector(".card")
            report("start to the first drawn page", time.perf_counter() - start, 3)
            if "usual" in sizes:
                measure(open_study("ewing"), ["curvature", "screens", "clusters"], tab)
                measure(open_study("simulated"), ["clusters", "comparison"], tab)
            if "large" in sizes:
                measure(
                    with_added(samples=1, genes=10), ["curvature", "screens", "comparison"], tab
                )
                measure(with_added(samples=10, genes=1), ["clusters"], tab)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["RICCISCOPE_HOME"] = home
        main(sys.argv[1:] or ["usual", "large"])
