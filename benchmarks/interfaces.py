"""Wall time of each feature through Python, the command line and the browser, against its aim.

    python benchmarks/interfaces.py [usual] [large] [FEATURE ...]

"large" is simulated, and ten times the usual size in samples or in genes. Needs Chromium and the
`test` extra, and works in a home of its own.
"""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from playwright.sync_api import Browser, sync_playwright

import ricciscope as rs
from interface_inputs import with_added, write_cohort
from ricciscope.jobs import caching
from ricciscope.narrative.story import story_of
from ricciscope.study import (
    analyses,
    comparison,
    endpoints,
    outcome,
    outcome_screen,
    placement,
    screens,
    subtypes,
    uncertainty,
)
from ricciscope.study.model import Study
from ricciscope.warm_up import compile_kernels
from ricciscope_dashboard.report import render
from ricciscope_dashboard.routing.parameters import pair_token
from timing import wall_seconds

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from driving import Server, Tab

COMMAND_AIM, PAGE_AIM, START_AIM = 1, 0.5, 2
PAINT_AIMS = {"usual": (0.05, 0.1), "large": (0.1, 0.2)}  # the slider's, and a knockout's
_PLAIN_PAGE = "import"  # each timed click starts here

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


class Feature(NamedTuple):
    """`studies` are the usual and the large one; `words` follow `ricciscope VERB STUDY`."""

    studies: tuple[str, str]
    call: Callable[[Study], object]
    verb: str
    pages: Sequence[dict[str, str]]
    words: Sequence[str] = ()


def resampling(study: Study) -> object:
    arrays = study.arrays()
    pairs = list(arrays.label(arrays.edges[arrays.edges_at(["FLI1"])]))
    return uncertainty.support(study, None, pairs)


def survival(study: Study) -> object:
    asked = outcome.Question(study, endpoints.outcome(study))
    return outcome_screen.against_shuffles(asked, outcome.Split())


def report_of(study: Study) -> str:
    with caching(study.id):
        return render(story_of(study, None))


OF_GENES, OF_SAMPLES = ("ewing", "genes"), ("simulated", "samples")
FEATURES = {
    "curvature": Feature(
        OF_GENES,
        analyses.critical,
        "curvature",
        [{"/": "network"}, {"/": "knockout"}],
        ["--no-wiring"],
    ),
    "screen": Feature(OF_GENES, screens.knockouts, "screen", [], ["--shuffles", "0"]),
    "wiring": Feature(OF_GENES, screens.background, "screen", [{"/": "screens"}, {"/": "targets"}]),
    "resampling": Feature(
        OF_GENES,
        resampling,
        "curvature",
        [{"/": "certainty", "gene": "FLI1"}],
        ["--gene", "FLI1", "--resamples", "200"],
    ),
    "clusters": Feature(OF_SAMPLES, subtypes.clusters, "cluster", [{"/": "samples"}]),
    "comparison": Feature(
        ("simulated", "genes"),
        lambda study: comparison.compare(comparison.contrast(study, "EWS", "Normal")),
        "compare",
        [{"/": "compare"}],
    ),
    "outcome": Feature(OF_SAMPLES, survival, "survival", [{"/": "outcome"}]),
    "report": Feature(OF_GENES, report_of, "report", [{"/": "report"}, {"/": ""}]),
}


@cache
def study_of(name: str) -> Study:
    tenfold = {"genes": {"samples": 1, "genes": 10}, "samples": {"samples": 10, "genes": 1}}
    return with_added(**tenfold[name]) if name in tenfold else rs.open_study(name)


def report(what: str, seconds: float, aim: float | None = None) -> None:
    against = f"{seconds / aim:5.2f} of the aim of {aim:g} s" if aim else ""
    print(f"{what:<58}{seconds:8.3f} s  {against}", flush=True)


def seconds(work: Callable[[], object], repeats: int = 1) -> float:
    return statistics.median(wall_seconds(work) for _ in range(repeats))


def command(*words: object) -> None:
    program = [sys.executable, "-m", "ricciscope_dashboard", *map(str, words)]
    subprocess.run(program, check=True, capture_output=True, cwd=os.environ["RICCISCOPE_HOME"])


def time_command(name: str, *words: object) -> None:
    report(f"{name}: command, first time after that", seconds(partial(command, *words)))
    report(f"{name}: command, cached", seconds(partial(command, *words), 3), COMMAND_AIM)


def time_page(name: str, tab: Tab, study: Study, page: dict[str, str]) -> None:
    times, title = [], f"{name}: {page['/'] or 'first'} page"
    for _ in range(4):
        tab.page.evaluate(TIMED, [{"/": _PLAIN_PAGE, "*": "all", "study": study.id, "n": 1}, True])
        times.append(tab.page.evaluate(TIMED, [{**page, "n": None}, True]) / 1000)
        assert not tab.page.locator("main .failure").count(), tab.text()
    report(f"{title}, first time after that", times[0])
    report(f"{title}, cached", statistics.median(times[1:]), PAGE_AIM)


def time_feature(name: str, size: str, tab: Tab) -> None:
    feature = FEATURES[name]
    study = study_of(feature.studies[size == "large"])
    report(f"{name}: Python, first time", seconds(partial(feature.call, study)))
    report(f"{name}: Python, cached", seconds(partial(feature.call, study), 3))
    time_command(name, feature.verb, study.id, *feature.words)
    for page in feature.pages:
        time_page(name, tab, study, page)


def time_files(size: str, tab: Tab) -> None:
    """Import, and then the placing of one new sample in that cohort."""
    files = write_cohort(Path(os.environ["RICCISCOPE_HOME"]), 1000 if size == "large" else 100)
    expression, sheet, new = files.values()

    def in_the_wizard() -> None:
        tab.upload("expression", expression).upload("sheet", sheet)
        tab.click("Read the files").page.get_by_text("Create the study").click()
        tab.page.wait_for_selector(".banner")

    start = time.perf_counter()
    study = rs.store_study(rs.draft_study(expression, sheet=sheet))
    report("import: Python, first time", time.perf_counter() - start)
    again = seconds(lambda: rs.store_study(rs.draft_study(expression, sheet=sheet)))
    report("import: Python, once the default networks are read", again)
    report("import: command", seconds(partial(command, "import", expression, "--sheet", sheet)))
    tab.visit(f"import?study={study.id}")
    report("import: wizard, with three waits to settle", seconds(in_the_wizard))
    report("import: the new study's findings", seconds(tab.settle))

    def place() -> object:
        return placement.place(study, placement.read_new(study, new))

    report("placement: Python, first time", seconds(place))
    report("placement: Python, cached", seconds(place, 3))
    time_command("placement", "place", study.id, new)
    tab.visit(f"place?study={study.id}")
    report("placement: upload to answer", seconds(partial(tab.upload, "new", new)))
    time_page("placement", tab, study, {"/": "place", "new": tab.query()["new"][0]})


def median_move(tab: Tab, moves: list[dict[str, Any]], *, wait: bool = True) -> float:
    """Each move is made once before, so that its result is cached."""
    times = []
    for move in moves * 2:
        times.append(tab.page.evaluate(TIMED, [move, wait]) / 1000)
        tab.settle()
    return statistics.median(times[len(moves) :])


def time_clicks(size: str, tab: Tab) -> None:
    study = study_of(OF_GENES[size == "large"])
    slider_aim, knockout_aim = PAINT_AIMS[size]
    tab.visit(f"network?study={study.id}&scope=whole")
    keys = [{"key": key} for key in ["ArrowRight"] * 3 + ["ArrowLeft"] * 2]
    report("filter slider to paint, whole network", median_move(tab, keys, wait=False), slider_aim)
    gene = study.focus_genes()[0]
    partners = [other for other in study.network()[gene] if other not in study.focus][:3]
    tab.visit(f"knockout?study={study.id}")
    knockouts = [{"out": other} for other in partners]
    report("click to knock out", median_move(tab, knockouts), knockout_aim)
    tab.visit(f"network?study={study.id}")
    edge = {"edge": pair_token((gene, partners[0]))}
    times = []
    for _ in range(4):
        times.append(tab.page.evaluate(TIMED, [edge, True]) / 1000)
        tab.settle().page.evaluate(TIMED, [{"edge": None}, True])
    report("click on an edge, until its resamples are in", times[0])
    report("click on an edge, cached", statistics.median(times[1:]), PAGE_AIM)


def start_up(browser: Browser) -> float:
    tab, start = Tab(browser, "", signed_in=False), time.perf_counter()
    with Server() as server:
        tab.page.goto(server.link)
        tab.page.wait_for_selector(".card")
        taken = time.perf_counter() - start
        tab.page.context.close()
    return taken


def main(words: list[str]) -> None:
    timings = {name: partial(time_feature, name) for name in FEATURES}
    timings |= {"clicks": time_clicks, "files": time_files}
    sizes = [size for size in PAINT_AIMS if size in words] or list(PAINT_AIMS)
    chosen = [name for name in ("start", *timings) if name in words] or ["start", *timings]
    compile_kernels()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        if "start" in chosen:
            report("ricciscope --help", seconds(partial(command, "--help"), 5), 0.3)
            first, *later = (start_up(browser) for _ in range(4))
            report("start to the first drawn page, in a new home", first)
            report("start to the first drawn page", statistics.median(later), START_AIM)
        with Server() as server:
            tab = Tab(browser, server.url).visit(_PLAIN_PAGE)
            tab.page.set_default_timeout(0)
            for size in sizes:
                print(f"\nAt the {size} size")
                for name in filter(timings.__contains__, chosen):
                    timings[name](size, tab)


if __name__ == "__main__":
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package has its bytecode
    with tempfile.TemporaryDirectory() as home:
        os.environ["RICCISCOPE_HOME"] = home
        main(sys.argv[1:])
