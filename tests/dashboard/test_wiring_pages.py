"""What wiring gives anyway, and the intervals, on the pages and in the command."""

import json

import pandas as pd
import pytest
from dash_ag_grid import AgGrid
from typer.testing import CliRunner

import screening
import viewing
from ricciscope.jobs import scheduler
from ricciscope.narrative.wiring import of_count
from ricciscope.stats import intervals
from ricciscope.study.analyses import GroupNetwork
from ricciscope_dashboard import cli
from ricciscope_dashboard.figures.style import CURVATURE_LIMIT, diverging_colours
from ricciscope_dashboard.pages.network import wiring

pytestmark = pytest.mark.slow

NETWORK = "network?study=simulated"


@pytest.fixture(scope="module")
def network(simulated):
    return GroupNetwork(simulated, "EWS")


def shown(address):
    page = viewing.shown(address)
    return list(viewing.parts(page)), viewing.words(page)


def carried(nodes, name):
    return [json.loads(text) for node in nodes if (text := getattr(node, f"data-{name}", None))]


def export(name, address):
    return screening.export(name, address)[1]


def headers(nodes):
    (grid,) = (node for node in nodes if isinstance(node, AgGrid))
    return [column["headerName"] for column in grid.columnDefs]


def test_an_edges_panel_and_the_table_give_the_same_wiring():
    address = f"{NETWORK}&edge=FLI1~EWSR1"
    row = export("edges", address).set_index(["Gene A", "Gene B"]).loc["EWSR1", "FLI1"]
    amounts = export("edge_parts", address).set_index("Part")["Part of κ"]
    assert amounts["Wiring"] == pytest.approx(row["Wiring κ"])
    assert amounts["Own correlation"] + amounts["Surroundings"] == pytest.approx(row["Excess κ"])
    assert amounts["Observed"] == pytest.approx(row["Critical κ"])
    assert f"wiring gives {row['Wiring κ']:+.2f}".replace("-", "−") in shown(address)[1]


def test_the_count_stands_beside_that_of_the_shuffles(network):
    counts = (network.shuffled().curvature >= -0.07).sum()
    nodes, words = shown(f"{NETWORK}&threshold=-0.07")
    (by_step,) = carried(nodes, "shuffled")
    assert by_step["-7"] == f"{counts.mean():.0f} ± {counts.std():.0f}"
    assert f"{by_step['-7']} pass at a threshold of −0.07" in words


@pytest.mark.parametrize(
    ("shift", "verdict"), [(-9, "more than in any"), (9, "fewer than in any"), (0, "within the")]
)
def test_the_count_is_called_unusual_only_outside_the_shuffles(network, shift, verdict):
    shuffled = network.shuffled()
    shuffled.curvature.iloc[:] = network.critical.critical.to_numpy()[:, None] + shift
    assert verdict in of_count(network, shuffled)


def test_the_drawing_is_coloured_by_the_excess(network):
    nodes, _ = shown(f"{NETWORK}&colour=excess&scale=3")
    (colours,) = filter(None, (paint["colour"] for paint in carried(nodes, "paint")))
    excess = network.critical.critical - network.shuffled().wiring
    assert colours["FLI1~EWSR1"] == diverging_colours([excess["FLI1", "EWSR1"]], CURVATURE_LIMIT)
    assert [key["title"] for key in carried(nodes, "legend")] == ["Excess over wiring"]


def test_what_was_observed_does_not_wait_for_the_shuffles(monkeypatch):
    def unfinished(*_):
        raise scheduler.NotReadyError(scheduler.Task("Still at work", None, None))

    monkeypatch.setattr(GroupNetwork, "shuffled", unfinished)
    nodes, _ = shown(f"{NETWORK}&colour=excess")
    assert "Wiring κ" not in headers(nodes)
    assert [key["title"] for key in carried(nodes, "legend")] == ["Critical curvature"]


def test_a_large_network_shows_the_cost_and_waits_for_a_button(monkeypatch):
    monkeypatch.setattr(wiring, "MOST_EDGES_UNASKED", 1000)
    assert "Excess κ" in headers(shown(f"{NETWORK}&shuffle=yes")[0])
    monkeypatch.setattr(GroupNetwork, "shuffled", lambda *_: pytest.fail("Nobody asked."))
    assert "20 shuffles of all 1,011 edges" in shown(f"{NETWORK}&colour=excess")[1]
    assert "Excess κ" not in export("edges", NETWORK)


def test_the_command_writes_the_wiring_of_all_edges_or_of_a_genes(network, tmp_path):
    def run(*options):
        command = ["curvature", "simulated", "-o", str(tmp_path / "edges.csv"), *options]
        said = CliRunner().invoke(cli.app, command, catch_exceptions=False).output
        return " ".join(said.split()), pd.read_csv(tmp_path / "edges.csv", comment="#")

    expected, (said, table) = network.shuffled().wiring, run()
    assert of_count(network, network.shuffled()) in said
    written = table.set_index(["Gene A", "Gene B"])["Wiring κ"]
    assert [written[min(pair), max(pair)] for pair in expected.index] == pytest.approx(
        list(expected)
    )
    by_partner = run("--gene", "FLI1")[1].set_index("Partner")["Wiring κ"]
    assert by_partner["EWSR1"] == pytest.approx(expected["FLI1", "EWSR1"])
    assert "Wiring κ" not in run("--no-wiring")[1]


def test_where_there_is_no_interval_the_pages_say_why(monkeypatch):
    quick = "certainty?study=simulated&section=edges&support=4"
    nodes, words = shown(quick)
    assert "no interval: that takes 39 resamples" in words
    assert "95% from" not in headers(nodes)
    focus = "certainty?study=simulated&edge=EWSR1~FLI1"
    nodes, words = shown(focus)
    assert "95% from" in headers(nodes)
    assert export("focus_support", focus)["95% from"].max() < 0
    assert "pass in 95% of resamples, but none over the whole 95% range" in words
    monkeypatch.setattr(intervals, "MIN_PATIENTS", 19)
    monkeypatch.setattr("ricciscope.narrative.uncertainty.MIN_PATIENTS", 19)
    words = shown(focus)[1]
    assert "no interval: under 19 patients" in words
    assert "95% interval" not in words
    assert "Passes in" in (table := export("edge_interval", focus))
    assert "95% from" not in table


def test_of_a_hubs_edges_the_watched_and_the_most_curved_are_resampled(network):
    arrays, critical = network.untouched, network.critical.critical
    hub = arrays.genes[arrays.degrees.argmax()]
    own = critical[arrays.edges_at([hub])].sort_values(ascending=False).index
    address = f"certainty?study=simulated&focus={hub}&watch={'~'.join(own[-1])}"
    table, words = export("focus_support", address), shown(address)[1]
    assert table[["Gene A", "Gene B"]].to_numpy().tolist() == list(
        map(sorted, [*own[:29], own[-1]])
    )
    assert f"leaves out {len(own) - 30}." in words
    assert " drawn here " in words
