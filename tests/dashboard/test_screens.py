"""The Screens and Targets pages and `ricciscope screen`, without a browser."""

import io
import json
import shlex

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from plotly.io.json import to_json_plotly
from typer.testing import CliRunner

import ricciscope as rs
from ricciscope.errors import DownloadError
from ricciscope.io import catalogue
from ricciscope.network.arrays import as_arrays
from ricciscope.study import screens, targets
from ricciscope.study.model import Study
from ricciscope.study.references import add_reference
from ricciscope_dashboard.cli import app
from ricciscope_dashboard.figures.transport import routes
from ricciscope_dashboard.pages import PAGES
from ricciscope_dashboard.routing import view as views
from ricciscope_dashboard.server.access import Access
from ricciscope_dashboard.server.app import create_app

ADDRESSES = [
    *(f"screens?section={name}" for name in ("map", "genes", "edges", "doubles")),
    *(f"targets?section={name}" for name in ("funnel", "enrichment", "files")),
]


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("RICCISCOPE_HOME", str(tmp_path / "home"))


@pytest.fixture
def toy(monkeypatch):
    """Opens a study of one small graph, on a machine that has no catalogue files."""

    def refuse(name):
        raise DownloadError(f"Get {name} from its publisher.")

    def use(graph):
        study = Study("toy", "Toy", "A test", networks={"T": graph}, focus=("A", "B"))
        monkeypatch.setattr(views, "open_study", lambda _: study)

    targets.retry_downloads()
    monkeypatch.setattr(catalogue, "fetch", refuse)
    yield use
    targets.retry_downloads()


def drawn(address):
    view = views.View.of(address, cached)
    text = json.dumps(
        json.loads(to_json_plotly(PAGES[view.text("/")].draw(view))), ensure_ascii=False
    )
    assert "state failure" not in text
    return text


def read(content):
    return pd.read_csv(io.BytesIO(content), comment="#", encoding="utf-8-sig")


def command(folder, *words):
    result = CliRunner().invoke(app, ["screen", *words, "-o", str(folder / "out.csv")])
    assert result.exit_code == 0, result.exception
    return result.output, read((folder / "out.csv").read_bytes())


@pytest.mark.parametrize(
    ("edges", "expected"),
    [
        (["AB"], "None of the 0 knockouts"),
        (["AB", "CD"], "None of the 2 knockouts"),
        (["AC", "CB"], "it disconnects A–B"),
        (["AC", "CB", "AD", "DB", "AE"], "both C and D disconnects A–B, which neither does alone"),
    ],
)
def test_every_section_copes_with_few_candidates(toy, edges, expected):
    toy(nx.Graph(map(tuple, edges)))
    assert expected in "".join(drawn(f"{address}&study=toy") for address in ADDRESSES)


def test_a_disconnection_is_listed_first(toy):
    toy(nx.Graph(map(tuple, ["AC", "CB", "AD", "DC", "BE"])))
    page = drawn("screens?study=toy&section=genes")
    assert "1 disconnects A–B (C)" in page
    assert page.index("Disconnect A–B") < page.index("Strengthen A–B")


def test_offline_the_missing_parts_say_how_to_get_them(toy):
    toy(nx.complete_graph("ABCD"))
    page = drawn("targets?study=toy")
    assert "Get DGIdb_interactions_df.rda from its publisher. Or add interactions.tsv" in page
    assert "CRISPRGeneEffect.csv" in page
    assert '"no data"' in page
    assert '"no"' not in page
    assert "Get h.all.v7.0.symbols.gmt" in drawn("targets?study=toy&section=enrichment")


def test_the_simulated_study_has_no_drug_columns():
    page = drawn("targets?study=simulated")
    assert "Median expression" in page
    assert "Has a drug" not in page
    assert "dgidb.org" not in page


def test_routes_are_drawn_to_scale():
    graph = nx.cycle_graph("ABCDEF")
    graph.add_edges_from([("C", "F")], strength=0.25)
    nx.set_edge_attributes(
        graph, {e: graph.edges[e].get("strength", 1.0) for e in graph.edges}, "strength"
    )
    why = rs.explain_knockout(graph, ("A", "D"), ["B"])
    lines = {
        tuple(trace["hovertext"].split("<br>")[0].split(" → ")): trace["x"][-1]
        for trace in routes(why, as_arrays(graph), 10)["data"]
    }
    for state in (why.before, why.after):
        assert lines[state.path] == pytest.approx(state.distance)
        assert [lines[path] for path in state.moves["path"]] == pytest.approx(
            state.moves["path_length"].tolist()
        )


def test_the_command_the_page_and_python_agree(ewing, tmp_path):
    pair, client = ("FLI1", "ETV6"), create_app(Access()).server.test_client()
    found = screens.knockouts(ewing, None, [pair])
    (tmp_path / "mine.gmt").write_text("Set\t\tERG\tJUN\tSYK\tTP53\tAKT1\n")
    add_reference("gene_sets", tmp_path / "mine.gmt")
    cases = [
        ("candidates", "screen_candidates.csv?", found.candidates),
        ("genes", "ranked_effects.csv?section=genes", found.ranked(pair)),
        (
            "edges",
            "ranked_effects.csv?section=edges",
            screens.dampenings(ewing, None, [pair]).ranked(pair),
        ),
        ("doubles", "double_knockouts.csv?", screens.doubles(ewing, None, [pair]).table(pair)),
        (
            "why --gene erg",
            "transport_moves.csv?out=ERG",
            screens.explanation(ewing, None, pair, ["ERG"]).table(),
        ),
        (
            "targets --keep reported_druggable",
            "target_table.csv?upto=1",
            targets.targets(ewing, None, found).passing(["reported_druggable"]),
        ),
        (
            "enrichment --sets 'mine (yours)'",
            "enriched_sets.csv?sets=mine (yours)",
            targets.enrichment(found, "mine (yours)"),
        ),
    ]
    for words, export, expected in cases:
        said, table = command(tmp_path, "ewing", *shlex.split(words), "--pair", "fli1,ETV6")
        assert "Predictions from a model, for research." in said
        reply = client.get(f"/export/{export}&study=ewing&watch=FLI1~ETV6")
        assert "# watched pairs: FLI1–ETV6" in reply.text
        pd.testing.assert_frame_equal(table.drop(columns="pair", errors="ignore"), read(reply.data))
        numbers = expected.select_dtypes("number")
        assert len(numbers)
        np.testing.assert_allclose(table[numbers.columns], numbers, atol=1e-12)


def test_the_command_names_what_is_wrong():
    runner = CliRunner()
    assert runner.invoke(app, ["screen", "simulated", "--keep", "has_drug"]).exit_code == 2
    for words, message in (
        (["--pair", "FLI1"], "FLI1 is not a pair"),
        (["why"], "Choose a gene to knock out"),
        (["targets", "--keep", "has_drug"], "There is no filter has_drug"),
    ):
        with pytest.raises(rs.RicciScopeError, match=message):
            runner.invoke(app, ["screen", "simulated", *words], catch_exceptions=False)
