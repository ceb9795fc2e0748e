"""A study's outcome: its patients, its controls, and what the page and the command say of it."""

import io
from dataclasses import replace

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from typer.testing import CliRunner

import ricciscope as rs
import viewing
from ricciscope.errors import InputError, MissingInputError
from ricciscope.jobs import caching
from ricciscope.narrative import outcome as sentences
from ricciscope.narrative import outcome_risk as risk_sentences
from ricciscope.narrative.outcome_cautions import ONE_OF_MANY
from ricciscope.outcome.ranking import concordance
from ricciscope.results import outcome as tables
from ricciscope.storage.editing import delete_study, store_study
from ricciscope.storage.importing import draft_study
from ricciscope.study import outcome, outcome_ratios, outcome_risk, outcome_screen, patients
from ricciscope.study.inputs import Settings
from ricciscope.study.outcome import Split
from ricciscope.study.outcome_screen import Rivals
from ricciscope_dashboard import cli
from ricciscope_dashboard.figures import outcome as figures

pytestmark = pytest.mark.slow
GRAPH = nx.relabel_nodes(nx.powerlaw_cluster_graph(24, 2, 0.6, seed=0), "G{}".format)
EDGE = ("G2", "G17")


def made_up(title, seed, lacking=()):
    """50 simulated patients, the first 10 sampled twice. A curved `EDGE` means a long life."""
    rng, owners = np.random.default_rng(seed), np.r_[np.arange(50), np.arange(10)]
    samples = [f"{title}{n}" for n in range(60)]
    levels = rng.normal(8, 1.3, (24, 50))[:, owners] + rng.normal(0, 0.1, (24, 60))
    expression = pd.DataFrame(levels, list(GRAPH), samples)
    curvature = rs.sample_edge_curvature(expression, GRAPH).loc[EDGE].to_numpy()[:50]
    until = rng.exponential(20 * np.exp(2 * (curvature - curvature.mean()) / curvature.std()))
    each = {
        "patient": [f"{title}-P{n}" for n in range(50)],
        "OS_MONTHS": np.minimum(until, 60).round(1),
        "OS_STATUS": np.where(until < 60, "1:DECEASED", "0:LIVING"),
        "response": np.where(until > 20, "responder", "non-responder"),
        "age": np.r_[rng.integers(30, 80, 47), [np.nan] * 3],
        "grade": rng.integers(1, 4, 50),
        "G17 expression": rng.normal(size=50),
    }
    sheet = (
        pd.DataFrame(each)
        .iloc[owners]
        .set_axis(samples)
        .assign(biopsy=["A", "B"] * 25 + ["A"] * 10)
    )
    settings = Settings("", "patient", scale="log", genes="all")
    values = expression.drop(list(lacking)).rename_axis("gene")
    draft = draft_study(values, sheet=sheet, network=GRAPH, title=title, settings=settings)
    return store_study(replace(draft, simulated=True))


@pytest.fixture(scope="module")
def studies():
    both = made_up("First", 0), made_up("Second", 1, lacking=["G23"])
    yield both
    for study in both:
        delete_study(study.id)


@pytest.fixture
def asked(studies):
    with caching():
        yield outcome.question(studies[0], "Overall survival")


def said(address):
    page, failures = viewing.drawn(address)
    assert not failures
    return " ".join(part for part in viewing.parts(page) if isinstance(part, str))


def test_a_patient_counts_once(asked):
    found, edges = outcome.groups(asked), patients.edges(asked.study)
    assert list(found.summary["patients"]) == [25, 25]
    assert found.values["First-P0"] == pytest.approx(edges[["First0", "First50"]].mean().mean())
    by_biopsy = outcome.groups(asked, Split("column", "biopsy"))
    assert list(by_biopsy.summary["patients"]) == [25, 20]  # five have one of each
    assert "5 patients" in tables.groups(by_biopsy).cautions[0]


def test_the_outcome_cannot_explain_itself(asked):
    assert {"OS_MONTHS", "OS_STATUS", "patient"}.isdisjoint(outcome.columns(asked))
    with pytest.raises(InputError, match="part of the outcome itself"):
        outcome.question(asked.study, "Overall survival", adjust=["OS_MONTHS"])
    assert list(outcome.groups(asked, Split("column", "grade")).summary.index) == ["1", "2", "3"]


def test_the_ratios_are_the_public_function_s(asked):
    asked, split = replace(asked, adjust=("age", "G17 expression")), Split("edge", EDGE[::-1])
    values, found = outcome.values(asked, split), outcome_ratios.ratios(asked, split)
    covariates, observed = asked.covariates().dropna(), asked.outcome
    expected = rs.survival_test(
        values[covariates.index], observed.time, observed.event, covariates=covariates
    )
    table = tables.ratios(found)
    adjusted = table.rows.loc["G17–G2 curvature, per SD", "Adjusted"]
    assert (adjusted["ratio"], adjusted["patients"]) == (pytest.approx(expected.hazard_ratio), 47)
    assert "Adjusting leaves out 3 patients with a gap in the sheet." in table.cautions
    assert table.rows.index.is_unique
    assert ("G2 expression, per SD", "Plain") in table.rows.index


def test_the_events_of_an_adjusted_model_are_those_of_its_own_patients(asked):
    asked = replace(asked, adjust=("age", "grade", "G17 expression"))
    events = asked.design().patients.events
    assert events < asked.patients.events
    assert (
        f"estimates from {events} events"
        in tables.ratios(outcome_ratios.ratios(asked)).cautions[-1]
    )


def test_an_edge_never_has_a_bare_p(asked):
    split = Split("edge", EDGE)
    found = outcome.groups(asked, split)
    finding = outcome_screen.finding(asked, split)
    assert finding["rank"] == 1
    sentence = sentences.one_of_many(found, split, finding)
    assert sentence.startswith("Higher G17–G2 curvature goes with longer overall survival (false")
    for table in (tables.curves(found, split), tables.ratios(outcome_ratios.ratios(asked, split))):
        assert {"p", "log-rank p"}.isdisjoint([*table.rows, *table.settings])
        assert ONE_OF_MANY in table.cautions
    for section in ("curves", "screen"):
        page = said(f"outcome?study={asked.study.id}&edge=G17~G2&section={section}")
        assert sentence in page
        assert "p = " not in page


def test_a_shuffle_is_the_whole_analysis_of_relabelled_genes(asked, studies):
    levels, second = patients.levels(asked.study), outcome_risk.counterpart(asked, studies[1])
    dealt = levels.shuffled(2, outcome.SEED).weights[0]
    genes = levels.topology.genes
    moved = {
        genes[list(levels.weights[0]).index(w)]: at for at, w in zip(genes, dealt, strict=True)
    }
    edges, elsewhere = (
        one.outcome.by_patient(rs.sample_edge_curvature(one.study.expression.rename(moved), GRAPH))
        for one in (asked, second)
    )
    given = asked.outcome.time, asked.outcome.event
    score = rs.risk_score(edges, *given)
    assert [
        rivals.others[2]
        for rivals in (
            outcome_screen.against_shuffles(asked, shuffles=3),
            outcome_screen.against_shuffles(asked, Split("edge", EDGE), shuffles=3),
            outcome_risk.against_shuffles(asked, shuffles=3),
            outcome_risk.trial_against_shuffles(asked, second, shuffles=3),
        )
    ] == pytest.approx(
        [
            rs.survival_screen(edges.mean().to_frame().T, *given, permutations=1)["z"].abs().item(),
            score.weights.abs().max(),
            score.concordance,
            concordance(score.predict(elsewhere).to_numpy(), second.patients),
        ]
    )


def test_the_score_is_tried_unchanged(asked, studies):
    second = outcome_risk.counterpart(asked, studies[1])
    found, score = outcome_risk.trial(asked, second), outcome_risk.score(asked)
    expected = score.predict(outcome.features(second, "edges"))
    assert found.groups.values.to_numpy() == pytest.approx(expected.to_numpy())
    lacking = sum("G23" in edge for edge in score.weights.index)
    assert f"lacks {lacking} of the {len(score.weights)} edges and 1 of the 24 genes" in (
        risk_sentences.carried(found)
    )
    assert "), better than chance" in risk_sentences.trial(found)
    assert np.isnan(outcome_risk.held_out_groups(asked).p)
    with pytest.raises(InputError, match="other patients"):
        outcome_risk.counterpart(asked, asked.study)
    with pytest.raises(MissingInputError, match="for a time to an event"):
        outcome_risk.counterpart(asked, studies[1], "Response")


def test_classes_in_the_other_order_do_not_invert_the_trial(asked, studies):
    first = outcome.question(asked.study, "Response")
    second = outcome_risk.counterpart(first, studies[1])
    turned = replace(
        second.outcome, event=~second.outcome.event, classes=second.outcome.classes[::-1]
    )
    both = [outcome_risk.trial(first, one) for one in (second, replace(second, outcome=turned))]
    assert both[0].scores.to_numpy() == pytest.approx(both[1].scores.to_numpy())
    assert both[0].scores.loc["edges", "concordance"] > 0.55


def test_the_figure_holds_the_curves_marks_and_numbers_at_risk(asked):
    found, observed = outcome.groups(asked), asked.outcome
    drawn = figures.by_group(found)["data"]
    assert sum(trace.get("fill") == "toself" for trace in drawn) == 2
    marks, counts = ([t for t in drawn if t["mode"] == mode] for mode in ("markers", "text"))
    for name, marked, counted in zip(found.summary.index, marks, counts, strict=True):
        time = observed.time[found.labels == name]
        assert set(marked["x"]) == set(time[~observed.event])
        assert counted["text"] == [str((time >= at).sum()) for at in counted["x"]]


@pytest.mark.parametrize(
    ("others", "words"),
    [
        ([0] * 100, "None of 100 gene shuffles does as well. That suggests"),
        ([0] * 5, "None of 5 gene shuffles does as well. These are too few"),
        ([1] + [0] * 9, "1 of 10 gene shuffles does as well. So this does not show"),
        ([2] * 10, "All 10 gene shuffles do as well. So this does not show"),
    ],
)
def test_the_shuffles_in_words(others, words):
    assert sentences.shuffles_explained(Rivals(1.0, np.array(others))).startswith(words)


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("by=column:age&adjust=age&adjust=grade", "Unsplit, and allowing for grade"),
        ("by=clusters&k=2", "by cluster ("),
        ("gene=G3&curvature=weighted", "uses weighted distances"),
        ("section=screen&of=genes&adjust=age", "This allows for age."),
        ("endpoint=Response", "Odds ratios"),
        ("endpoint=Response&section=screen", "The strongest is G17–G2"),
        ("endpoint=Response&section=risk", "better than chance"),
        ("section=risk&other=simulated", "measures none of this score's edges"),
        ("section=risk&other=second", "In Second, the unchanged score"),
    ],
)
def test_the_page_answers(studies, query, words):
    assert words in said(f"outcome?study={studies[0].id}&{query}")


def test_a_study_without_an_outcome_is_offered_one(ewing):
    assert "Try it on Gliomas (Freije" in said("outcome?study=ewing")


@pytest.mark.parametrize(
    ("options", "export", "query"),
    [
        ("--table curves --by grade", "outcome_curves", "by=column:grade"),
        ("--table ratios --gene g3 --adjust age", "outcome_ratio_table", "gene=G3&adjust=age"),
        ("--table edges", "outcome_screen_table", "section=screen"),
        ("--table risk", "risk_scores", "section=risk"),
        ("--try-on second", "trial_scores", "section=risk&other=second"),
    ],
)
def test_the_command_writes_what_the_page_exports(studies, tmp_path, options, export, query):
    out, study = tmp_path / "out.csv", studies[0].id
    arguments = ["survival", study, *options.split(), "--shuffles", "3", "--out", str(out)]
    result = CliRunner().invoke(cli.app, arguments, catch_exceptions=False)
    assert "no prognosis for a person" in " ".join(result.output.split())
    exported = viewing.posted(f"/export/{export}.csv", f"outcome?study={study}&{query}").data
    assert out.read_bytes() == exported
    assert len(pd.read_csv(io.BytesIO(exported), comment="#")) > 1


@pytest.mark.parametrize("options", ["--by age --gene G1", "--table risk --adjust age"])
def test_options_that_would_be_ignored_are_refused(options):
    assert CliRunner().invoke(cli.app, ["survival", "simulated", *options.split()]).exit_code == 2
