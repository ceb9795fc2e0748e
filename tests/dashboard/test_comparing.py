"""The Compare and How sure pages, and the command, without a browser."""

import io
import json
from contextlib import contextmanager
from dataclasses import replace
from urllib.parse import urlencode

import pandas as pd
import pytest
from typer.testing import CliRunner

import viewing
from ricciscope.jobs import memo, scheduler
from ricciscope.jobs.cache import ResultCache
from ricciscope.jobs.context import changed, current
from ricciscope.narrative import comparison as sentences
from ricciscope.narrative.counts import percent
from ricciscope.narrative.uncertainty import suspended
from ricciscope.study import analyses, comparison, screens, uncertainty
from ricciscope_dashboard import cli
from ricciscope_dashboard.components import perturbing
from ricciscope_dashboard.routing.view import View
from viewing import parts

pytestmark = pytest.mark.slow


def drawn(address):
    return list(parts(viewing.drawn(address)[0]))


def text(address, *unready):
    with without(*unready):
        words = " ".join(part for part in drawn(address) if isinstance(part, str))
    assert "did not expect" not in words
    assert not {"nan", "+nan", "None", "inf"} & set(words.replace("None of", "").split())
    return words


@contextmanager
def without(*titles):
    """Within this block, work with these words in its title is never ready."""

    def result(key, title, work):
        if any(words in title.lower() for words in titles):
            raise scheduler.NotReadyError(scheduler.Task(title, work, current()))
        return work()

    def stored(cache, job, chunks=ResultCache.chunks, **options):
        unready = any(words in job.title.lower() for words in titles)
        return {} if unready else chunks(cache, job, **options)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(scheduler, "result", result)
        if titles:
            memo.clear()
            patch.setattr(ResultCache, "chunks", stored)
        yield


def download(name, address):
    reply = viewing.posted(f"/export/{name}.csv", address)
    assert reply.status_code == 200
    return reply.text, pd.read_csv(io.BytesIO(reply.data), comment="#")


def carried(address, name):
    """What the page's elements hold under one `data-` attribute."""
    found = (getattr(part, f"data-{name}", None) for part in drawn(address))
    return [json.loads(one) for one in found if one]


def test_the_shift_shows_before_its_p_value(simulated):
    result = comparison.compare(comparison.contrast(simulated))
    early = text("compare?study=simulated", "permut")
    assert f"Mean curvature is {abs(result.mean_delta):.2g}" in early
    assert "p = " not in early
    late = text("compare?study=simulated")
    assert f"(p = {result.p_value:.3g})" in late
    assert "14 patients, each with EWS and Normal" in late
    assert "Wilcoxon, as the paper computes it" in late


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("gene=ewsr1", "Normalised entropy"),
        ("section=genes&measure=entropy", "Entropy changes most in"),
        ("section=network&edge=FLI1~EWSR1", "not the fusion"),
        ("section=network&scope=largest&gene=FLI1", "changes most, by"),
        ("section=pairs&gene=FLI1&start=9000", "1 to 20 of 388 pairs"),
        ("section=pairs&kind=adjacent&gene=KEL", "1 to 1 of 1 pair"),
        ("section=cohorts", "of 4 cohorts"),
        ("section=samples", "is highest in"),
        ("section=flow&gene=FLI1", "FLI1's edges that change most"),
        ("section=subtypes&side=simulated~EWS", "Choose two groups or more"),
        ("section=subtypes&side=simulated~EWS&side=simulated~ERMS", "n = 12; critical scale"),
        ("section=subtypes&side=x", "x is not a group"),
        ("group=OST&against=OST", "24 OST and 14 Normal patients, unpaired"),
        ("group=OST&pairing=paired", "Compare them unpaired"),
        ("against=x", "each with EWS and Normal"),
        ("metric=weighted&pairing=unpaired", "This is with weighted distances and no pairing."),
        (
            "section=subtypes&side=simulated~EWS&side=simulated~ERMS&threshold=0.2",
            "threshold of 0.2",
        ),
    ],
)
def test_each_section_of_compare(query, expected):
    assert expected in text(f"compare?study=simulated&{query}", "permut", "one size")


def test_a_study_without_expression_is_offered_another_but_can_be_a_second_cohort(ewing):
    assert "Try it on the simulated cohort" in text("compare?study=ewing")
    words = text("compare?study=ewing&section=subtypes&with=simulated", "one size")
    assert f"{ewing.title}: EWS" in words
    assert "Simulated data" in words


@pytest.mark.parametrize(
    ("samples", "address", "expected"),
    [
        (5, "certainty?", "A bootstrap needs 6 patients or more, not 5"),
        (5, "network?edge=FLI1~EWSR1&", "A bootstrap needs 6 patients or more, not 5"),
        (8, "compare?", "A comparison needs two groups"),
        (8, "compare?section=samples&", "Curvature is highest in SIM-EWS"),
    ],
)
def test_one_small_group(monkeypatch, simulated, samples, address, expected):
    sheet = simulated.sheet.head(samples)
    small = replace(simulated, sheet=sheet, expression=simulated.expression[sheet.index])
    monkeypatch.setattr("ricciscope_dashboard.routing.view.open_study", lambda _: small)
    assert expected in text(f"{address}study=simulated")


def test_many_pairs_wait_for_a_button(monkeypatch):
    monkeypatch.setattr("ricciscope_dashboard.pages.compare.pairs._UNASKED_SECONDS", 0.01)
    address = "compare?study=simulated&section=pairs"
    assert "Compare all pairs" in text(address)
    assert "Over all 75,466 pairs" in text(f"{address}&pairs=all")


def test_unequal_groups_show_their_curvature_at_once_but_no_uncorrected_delta(simulated):
    address = "compare?study=simulated&group=OST"
    early = text(address, "allowing")
    assert "24 OST and 14 Normal patients" in early
    assert "Mean curvature is" not in early
    assert "Raw Δ" not in early
    result = comparison.compare(comparison.contrast(simulated, "OST"), permutations=0)
    later = text(address, "permut")
    assert f"Mean curvature is {abs(result.mean_delta):.2g}" in later
    assert "allowing for the groups' sizes (raw Δ" in later


def test_exports_name_the_groups_and_match_the_engine(simulated):
    header, table = download(
        "sorted_pairs", "compare?study=simulated&group=OST&kind=apart&gene=FLI1"
    )
    assert "# case: OST\n# control: Normal" in header
    assert "cut short" not in header
    pairs = comparison.all_pairs(comparison.contrast(simulated, "OST"))
    rows, _ = pairs.page(0, 1000, gene="FLI1", adjacent=False)
    assert list(table["Δ"]) == pytest.approx(list(rows["difference"]))
    assert list(table["Raw Δ"]) == pytest.approx(list(table["In OST"] - table["In Normal"]))
    assert (
        "# cut short: rows 1 to 10 of 75466" in download("top_pairs", "compare?study=simulated")[0]
    )


def test_the_networks_export_holds_the_edges_that_are_drawn():
    address = "compare?study=simulated&section=network"
    ((_, edges),) = viewing.drawings_in(viewing.drawn(address)[0])
    table = download("edge_differences", address)[1]
    assert set(edges.index) == set(table["Gene A"] + "~" + table["Gene B"])


@pytest.mark.parametrize("query", ["", "&group=OST&against=ERMS"])
def test_swap_turns_every_cohort_round(query):
    def cohorts(address):
        (figure,) = (part.figure for part in drawn(address) if hasattr(part, "figure"))
        names = [tuple(name.split(" against ")) for name in figure["layout"]["yaxis"]["ticktext"]]
        return dict(zip(names, figure["data"][0]["x"], strict=True))

    address = "compare?study=simulated&section=cohorts"
    with without("permut"):
        (swap,) = (one for one in carried(address + query, "changes") if "common" in one)
        before, after = cohorts(address + query), cohorts(f"{address}&{urlencode(swap)}")
    assert len(before) == 4
    assert after == {(b, a): -delta for (a, b), delta in before.items()}


def test_cohorts_offers_no_study_without_expression_and_leaves_one_out(ewing):
    def offered(address):
        with without("permut", "one size"):
            (box,) = (one for one in drawn(address) if getattr(one, "id", 0) == {"control": "with"})
        return [option["value"] for option in box.data]

    address = "compare?study=simulated&section=cohorts"
    assert "ewing" not in offered(address)
    assert "ewing" in offered("compare?study=simulated&section=subtypes")
    assert "ewing" in offered(f"{address}&with=ewing")  # so that it can be removed
    words = text(f"{address}&with=ewing", "permut")
    assert f"{ewing.title} is left out." in words
    assert "of 4 cohorts" in words


def test_each_panel_exports_its_own_edges_and_marks_the_genes_that_it_lacks(ewing, simulated):
    address = "compare?study=ewing&section=subtypes&with=simulated&threshold=0.1&hops=2"
    with without("one size"):
        canvases = list(viewing.drawings_in(viewing.drawn(address)[0]))
        givens = [given for given in carried(address, "given") if given]
    for study, (genes, edges), given in zip((ewing, simulated), canvases, givens, strict=True):
        header, table = download("neighbourhood", f"{address}&{urlencode(given)}")
        assert f"# source: {study.source[:12]}" in header
        assert "# group: EWS" in header
        assert (table["Critical κ"] >= 0.1).all()
        assert set(edges.index) == set(table["Gene A"] + "~" + table["Gene B"])
        assert list(genes["absent"]) == [gene not in study.network() for gene in genes.index]
    assert canvases[0][0]["absent"].any()


def test_every_edges_support_waits_for_its_button():
    for page in ("network?", "certainty?section=edges&"):
        with changed(report=lambda job, *_: job.title == "Bootstrap" and pytest.fail(job.title)):
            memo.clear()
            assert "Check every edge" in text(f"{page}study=simulated")


def test_the_second_filter_takes_the_edges_of_little_support(simulated):
    query = "study=simulated&scope=whole&support=4&least=80&threshold=0.05"
    shares = uncertainty.support(simulated, resamples=4).table(0.05)["support"]
    passing = analyses.critical(simulated).critical >= 0.05
    left = (passing & (shares >= 0.8)).sum()
    assert 0 < left < passing.sum()
    assert download("edges", f"network?{query}")[1]["Passes"].sum() == left
    (counts,) = carried(f"network?{query}", "recount")
    steps = zip(counts["threshold"], counts["edges"], strict=True)
    assert max(edges for level, edges in steps if level >= 0.05) == left


def test_an_edges_panel_does_not_wait_for_its_interval(simulated):
    address = "network?study=simulated&edge=FLI1~EWSR1"
    early = text(address, "bootstrap")
    assert "If its |r| were different" in early
    assert "The two genes, by sample" in early
    found = uncertainty.edge(simulated, "EWS", ("EWSR1", "FLI1"))
    late = text(address)
    assert f"passes in {found.passes()} of 200" in late
    assert f"95% interval runs from {found.interval[0]:+.3f}".replace("-", "−") in late
    change = perturbing.shown(View.of(f"{address}&without=KEL")).perturbation
    assert suspended(change) in text(f"{address}&without=KEL", "bootstrap")


def test_the_papers_edge_is_shown_not_to_be_firm(ewing):
    words = text("certainty?study=ewing")
    assert "none passes in 95% of resamples. EWSR1–FLI1 passes in 57 of 200" in words
    assert "not a confidence interval" in words


def test_screen_candidates(simulated):
    pair, address = ("FLI1", "ETV6"), "certainty?study=simulated&section=screen&watch=FLI1~ETV6"
    table, words = uncertainty.screen(simulated, None, [pair]).table(pair), text(address)
    assert "KEL has no effect on this pair" in text(f"{address}&gene=KEL")
    assert f"of {len(table)} candidates" in words
    first = table.index[0]
    shuffled = screens.background(simulated, None, [pair], pair=pair).table.loc[first, "in_top_ten"]
    assert (
        f"The first, {first}, stays in the top ten in {percent(table['top_ten'].iloc[0])} of them; "
        f"with shuffled strengths it is there in {percent(shuffled)}."
    ) in words
    assert f"{200 * table['same_sign'].iloc[0]:.0f} of 200" in repr(drawn(address)[0])


def test_too_few_permutations_are_not_read_as_no_difference(simulated):
    result = comparison.compare(comparison.contrast(simulated), permutations=9)
    assert "too few patients or permutations" in sentences.shift(result, "EWS", "Normal")


@pytest.mark.parametrize(
    ("table", "rows"),
    [("summary", 18), ("genes", 389), ("pairs", 389 * 388 // 2), ("cohorts", 4)],
)
def test_the_command(tmp_path, table, rows):
    out = tmp_path / "table.csv"
    options = ["--table", table, "--permutations", "0", "--strength", "absolute", "-o", str(out)]
    result = CliRunner().invoke(cli.app, ["compare", "simulated", *options], catch_exceptions=False)
    assert "in EWS than in Normal" in result.output
    assert table != "genes" or "Δ scalar κ" in result.output
    assert "# strength: |r|" in out.read_text(encoding="utf-8-sig")
    assert len(pd.read_csv(out, comment="#")) == rows


def test_the_command_writes_each_samples_curvature_beside_the_sheet(tmp_path, simulated):
    out = tmp_path / "samples.csv"
    CliRunner().invoke(cli.app, ["compare", "simulated", "--table", "samples", "-o", str(out)])
    table = pd.read_csv(out, comment="#", index_col="Sample")
    assert list(table.columns) == [*simulated.sheet.columns, "Sample κ"]
    assert list(table.index) == list(simulated.sheet.index)


@pytest.mark.slow
@pytest.mark.parametrize(("scope", "some_are_faint"), [("2", True), ("largest", False)])
def test_edges_among_a_crowd_of_neighbours_go_to_the_background(scope, some_are_faint):
    page = viewing.shown(f"compare?study=simulated&section=network&focus=EWSR1&scope={scope}")
    ((_, edges),) = viewing.drawings_in(page)
    assert edges["minor"].any() == some_are_faint
    assert not edges["minor"].filter(like="EWSR1").any()
