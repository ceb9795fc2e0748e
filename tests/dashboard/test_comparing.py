"""The Compare and How sure pages, and the command, without a browser."""

import io
import json
from dataclasses import replace

import pandas as pd
import pytest
from dash.development.base_component import Component
from typer.testing import CliRunner

from ricciscope.jobs.running import NotReadyError
from ricciscope.narrative import comparison as sentences
from ricciscope.study import analyses, comparison, uncertainty
from ricciscope_dashboard import cli, shell
from ricciscope_dashboard.routing.view import View
from ricciscope_dashboard.server.access import Access
from ricciscope_dashboard.server.app import create_app


def parts(node):
    if isinstance(node, list | tuple):
        for child in node:
            yield from parts(child)
    else:
        yield node
        if isinstance(node, Component):
            yield from parts(getattr(node, "children", None))


def drawn(address):
    return list(parts(shell.page(View.of(address))))


def text(address):
    words = " ".join(part for part in drawn(address) if isinstance(part, str))
    assert "did not expect" not in words
    assert not {"nan", "+nan", "None", "inf"} & set(words.replace("None of", "").split())
    return words


def without(*titles):
    """A runner for which these jobs are never ready."""

    def run(job):
        if any(title in job.title.lower() for title in titles):
            raise NotReadyError(job, 0)
        return cached(job)

    return run


def download(address):
    with create_app(Access()).server.test_client().get(f"/export/{address}") as reply:
        assert reply.status_code == 200
        return reply.text, pd.read_csv(io.BytesIO(reply.data), comment="#")


def test_the_shift_shows_before_its_p_value(simulated):
    result = comparison.compare(comparison.contrast(simulated))
    early = text("compare?study=simulated", without("permut"))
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
        ("section=pairs&kind=adjacent&gene=KEL", "1 to 1 of 1 pairs"),
        ("section=cohorts", "of 4 cohorts"),
        ("section=samples", "is highest in"),
        ("section=flow&gene=FLI1", "FLI1's edges that change most"),
        ("section=subtypes&side=simulated~EWS", "Choose two groups or more"),
        ("section=subtypes&side=simulated~EWS&side=simulated~ERMS", "n = 12; critical scale"),
        ("section=subtypes&side=x", "x is not a group"),
        ("group=OST&against=OST", "24 OST and 14 Normal patients, unpaired"),
        ("group=OST&pairing=paired", "Compare them unpaired"),
        ("against=x", "no network for a group named x"),
    ],
)
def test_each_section_of_compare(query, expected):
    assert expected in text(f"compare?study=simulated&{query}", without("permut", "subsample"))


def test_a_study_without_expression_is_offered_another_but_can_be_a_second_cohort(ewing):
    assert "Try it on the simulated cohort" in text("compare?study=ewing")
    words = text("compare?study=ewing&section=subtypes&with=simulated", without("sensitivity"))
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
    monkeypatch.setattr("ricciscope_dashboard.pages.compare.pairs._UNASKED", 1000)
    address = "compare?study=simulated&section=pairs"
    assert "Compare all pairs" in text(address)
    assert "Over all 75,466 pairs" in text(f"{address}&pairs=all")


def test_exports_name_the_groups_and_match_the_engine(simulated):
    header, table = download("sorted_pairs.csv?study=simulated&group=OST&kind=apart&gene=FLI1")
    assert "# case: OST\n# control: Normal" in header
    pairs = comparison.all_pairs(comparison.contrast(simulated, "OST"))
    rows, _ = pairs.page(0, 1000, gene="FLI1", adjacent=False)
    assert list(table["difference"]) == pytest.approx(list(rows["difference"]))


def test_every_edges_support_waits_for_its_button():
    def no_bootstrap(job):
        assert job.title != "Bootstrap"
        return cached(job)

    for page in ("network?", "certainty?section=edges&"):
        assert "Check every edge" in text(f"{page}study=simulated", no_bootstrap)


def test_the_second_filter_takes_the_edges_of_little_support(simulated):
    query = "study=simulated&scope=whole&support=4&least=80&threshold=0.05"
    shares = uncertainty.support(simulated, resamples=4).table(0.05)["support"]
    passing = analyses.critical(simulated).critical >= 0.05
    left = (passing & (shares >= 0.8)).sum()
    assert 0 < left < passing.sum()
    assert (download(f"edges.csv?{query}")[1]["passes"] == "yes").sum() == left
    (counts,) = (
        json.loads(found)
        for part in drawn(f"network?{query}")
        if (found := getattr(part, "data-recount", None))
    )
    steps = zip(counts["threshold"], counts["edges"], strict=True)
    assert max(edges for level, edges in steps if level >= 0.05) == left


def test_an_edges_panel_does_not_wait_for_its_interval(simulated):
    address = "network?study=simulated&edge=FLI1~EWSR1"
    early = text(address, without("bootstrap"))
    assert "If its |r| were different" in early
    assert "The two genes, by sample" in early
    found = uncertainty.edge(simulated, "EWS", ("EWSR1", "FLI1"))
    late = text(address)
    assert f"passes in {found.passes()} of 200" in late
    assert "held the true value 85% of the time" in late
    assert "Restore the knocked-out genes" in text(f"{address}&without=KEL", without("bootstrap"))


def test_the_papers_edge_is_shown_not_to_be_firm(ewing):
    words = text("certainty?study=ewing")
    assert "none passes in 95% of resamples. EWSR1–FLI1 passes in 57 of 200" in words
    assert "not a confidence interval" in words


def test_screen_candidates(simulated):
    pair, address = ("FLI1", "ETV6"), "certainty?study=simulated&section=screen&watch=FLI1~ETV6"
    table, words = uncertainty.screen(simulated, None, [pair]).table(pair), text(address)
    assert "KEL has no effect on this pair" in text(f"{address}&gene=KEL")
    assert f"of {len(table)} candidates" in words
    assert (
        f"The first, {table.index[0]}, keeps it in {200 * table['same_sign'].iloc[0]:.0f} of"
        in words
    )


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
    assert "absolute" in out.read_text(encoding="utf-8-sig")
    assert len(pd.read_csv(out, comment="#")) == rows


def test_the_command_writes_each_samples_curvature_beside_the_sheet(tmp_path, simulated):
    out = tmp_path / "samples.csv"
    CliRunner().invoke(cli.app, ["compare", "simulated", "--table", "samples", "-o", str(out)])
    table = pd.read_csv(out, comment="#", index_col="sample")
    assert list(table.columns) == [*simulated.sheet.columns, "sample_curvature"]
    assert list(table.index) == list(simulated.sheet.index)
