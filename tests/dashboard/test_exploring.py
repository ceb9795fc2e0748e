"""The Network, Evolution, Knockout and How sure pages, and the command, without a browser."""

import json

import pandas as pd
import pytest
from typer.testing import CliRunner

import ricciscope as rs
from ricciscope.jobs import scheduler
from ricciscope.jobs.scheduler import NotReadyError
from ricciscope.narrative.story import story_of
from ricciscope.study import analyses, uncertainty
from ricciscope.study.analyses import GroupNetwork
from ricciscope_dashboard import cli, shell
from ricciscope_dashboard.report.exhibits import edges as exhibits
from screening import export
from viewing import drawings_in, drawn, parts, shown, text

pytestmark = pytest.mark.slow

EDGE = ("EWSR1", "FLI1")


def changes(address, label):
    (found,) = (part for part in parts(shown(address)) if getattr(part, "children", None) == label)
    return json.loads(getattr(found, "data-changes"))


def unfinished(*_, **__):
    raise NotReadyError(scheduler.Task("Still at work", None, None))


def test_the_table_holds_what_each_scope_draws(ewing):
    address = "network?study=ewing&threshold=0.2&scope="
    content, table = export("edges", f"{address}component")
    assert {*table["Gene A"], *table["Gene B"]} == {"EWSR1", "FLI1", "ETV6"}
    assert len(table) == 2
    for said in ("threshold: 0.2", "shown: Component", "around: EWSR1", "not the fusion"):
        assert said in content
    whole = export("edges", f"{address}whole")[1]
    assert len(whole) == len(analyses.critical(ewing).filter(0.2))
    near = export("edges", f"{address}1")[1]
    assert len({*near["Gene A"], *near["Gene B"]}) == 3 + 18
    assert list(near["Passes"]) == list(near["Critical κ"] >= 0.2)
    assert 0 < near["Passes"].sum() < len(near)


def test_the_second_filter_narrows_the_table_and_the_counts(simulated):
    address = "network?study=simulated&scope=whole&support=4&least=80&threshold=0.05"
    shares = uncertainty.support(simulated, resamples=4).table(0.05)["support"]
    passing = analyses.critical(simulated).critical >= 0.05
    left = passing.index[passing & (shares >= 0.8)]
    assert 0 < len(left) < passing.sum()
    content, table = export("edges", address)
    assert sorted(table[["Gene A", "Gene B"]].to_numpy().tolist()) == sorted(map(sorted, left))
    assert "least support: 80%" in content
    (counts,) = filter(
        None, (getattr(part, "data-recount", None) for part in parts(shown(address)))
    )
    steps = pd.DataFrame(json.loads(counts))
    assert steps.query("threshold >= 0.05")["edges"].max() == len(left)
    assert "both filters at a threshold of 0.05, with a support of 80% or more" in text(address)


@pytest.mark.parametrize("out", [[], ["ERG"]])
def test_recompute_includes_the_dampened_edge(ewing, out):
    tried = "knockout?study=ewing&dampen=ETV6~CRKL&threshold=0.1" + "".join(
        f"&out={g}" for g in out
    )
    words = "without ERG and " * len(out) + "with CRKL–ETV6 dampened to 0.000001"
    asked = changes(tried, f"Recompute {words}")
    assert asked == {"without": out or None, "dampened": ["ETV6~CRKL"], "dampened_step": None}
    query = "&dampened=ETV6~CRKL" + "".join(f"&without={gene}" for gene in out)
    graph = ewing.network().copy()
    graph.edges["ETV6", "CRKL"]["strength"] = 1e-6
    graph.remove_nodes_from(out)
    expected, before = rs.critical_curvature(graph), analyses.critical(ewing)
    counts = f"{len(before.filter(0.1)):,} → {len(expected.filter(0.1)):,}"
    assert counts in (page := text(tried + query))
    assert "counted at a threshold of 0.1" in page
    assert "Recompute" in text(f"{tried}{query}&step=3")

    network = f"network?study=ewing&scope=whole&support=20&least=50&edge=FLI1~ETV6{query}"
    assert f"In EWS {words}, " in (page := text(network))
    assert page.count(f"there are none for the network {words}") == 2
    content, table = export("edges", network)
    assert list(table["Critical κ"]) == pytest.approx(sorted(expected.filter(), reverse=True))
    assert "dampened: CRKL–ETV6 to 1e-06" in content
    assert "its |r| here was set" in content


def test_a_knockout_from_a_changed_network_goes_on_from_it(simulated):
    address = "network?study=simulated&without=KEL&dampened=ETV6~FLI1&dampened_step=2&gene=SIM001"
    expected = {"out": ["KEL", "SIM001"], "dampen": ["ETV6~FLI1"], "step": ["2"], "/": "knockout"}
    assert changes(address, "Knock out") == expected


@pytest.mark.parametrize(
    ("address", "said"),
    [
        ("network?edge=EWSR1~FLI1", "This edge is not in EWS without EWSR1."),
        ("network?", "of FLI1's"),
        ("network?focus=EWSR1&scope=component", "EWSR1 has no interactions left"),
        ("network?focus=EWSR1&from=EWSR1&to=FLI1", "No path survives"),
        ("evolution?gene=EWSR1", "EWSR1 has no interactions left, and so no module"),
        ("evolution?edges=EWSR1~FLI1&edges=FLI1~ETV6", "ETV6–FLI1 has the highest curvature"),
        ("knockout?out=EWSR1&dampen=EWSR1~FLI1", "One of its genes is knocked out"),
        ("knockout?dampen=EWSR1~FLI1&watch=", "still show EWS without EWSR1"),
        ("certainty?section=edges", "This page is about all of EWS"),
    ],
)
def test_what_a_knockout_removed_breaks_no_panel(address, said, monkeypatch):
    monkeypatch.setattr(GroupNetwork, "sweep", unfinished)
    assert said in text(f"{address}&study=simulated&without=EWSR1")


def test_a_knocked_out_gene_that_the_group_lacks_is_passed_over():
    address = "knockout?study=simulated&group=OST&out=NOSUCH1&out=KEL"
    assert "With KEL knocked out" in text(address)
    assert "NOSUCH1 is not in this network" in text(address, shell.notices)
    assert changes(address, "Recompute without KEL")["without"] == ["NOSUCH1", "KEL"]


def test_what_is_ready_is_shown_while_the_rest_is_computed(simulated, monkeypatch):
    found = uncertainty.edge(simulated, "EWS", EDGE)
    for slow in ("sweep", "modules", "evolution", "strength_response", "shuffled"):
        monkeypatch.setattr(GroupNetwork, slow, unfinished)
    figures = {
        address: {getattr(part, "data-figure", None) for part in parts(shown(address))} - {None}
        for address in ("evolution?study=simulated", "network?study=simulated&edge=FLI1~EWSR1")
    }
    assert list(figures.values()) == [
        {"evolution"},
        {"edge-parts", "edge-evolution", "edge-draws", "edge-samples"},
    ]
    assert "The critical scale of EWS is" in text("evolution?study=simulated")
    words = text("network?study=simulated&edge=FLI1~EWSR1&scale=54&threshold=0.1")
    assert f"passes at a threshold of 0.1 in {found.passes(0.1)} of 200" in words
    assert f"{found.observed:+.3f}".replace("-", "−") in words
    assert f"Curvature at scale {analyses.critical(simulated).scales[-1]:.3g}" in words
    monkeypatch.setattr(GroupNetwork, "parts", unfinished)
    words = text("network?study=simulated&edge=FLI1~EWSR1")
    assert f"{found.observed:+.3f}".replace("-", "−") in words
    assert "wiring gives" not in words


def test_how_sure_counts_at_the_users_threshold(ewing):
    address = "certainty?study=ewing&threshold=0.1"
    times = uncertainty.support(ewing, None, [EDGE]).table(0.1)["times_passed"].item()
    assert times < 57
    assert "keeps at a threshold of 0.1, none passes" in (words := text(address))
    assert f"EWSR1–FLI1 passes in {times} of 200" in words
    content, table = export("focus_support", address)
    assert times in table["Passes in"].to_numpy()
    assert "not a confidence interval" in content


def test_a_searched_gene_narrows_the_exports_of_how_sure(simulated):
    address = "certainty?study=simulated&section=edges&support=4&gene=FLI1"
    assert len(export("every_edge_support", address)[1]) == simulated.network().degree["FLI1"]
    address = "certainty?study=simulated&section=screen&watch=FLI1~ETV6&gene=SIM020"
    assert list(export("candidate_stability", address)[1]["Gene"]) == ["SIM020"]


def test_the_command_takes_a_gene_as_the_pages_do(simulated, tmp_path):
    command = ["curvature", "simulated", "--gene", "ewsr1", "-o", str(tmp_path / "edges.csv")]
    said = CliRunner().invoke(cli.app, command, catch_exceptions=False).output
    assert f"{len(analyses.critical(simulated).filter()):,} of" in said
    assert "not the fusion" in " ".join(said.split())
    table = pd.read_csv(tmp_path / "edges.csv", comment="#")
    assert set(table["Partner"]) == set(simulated.network()["EWSR1"])


def test_an_edge_is_named_in_one_order_whichever_way_it_is_asked_for(simulated):
    address = "network?study=simulated&scope=whole&threshold=-9"
    table = export("edges", address)[1]
    assert (table["Gene A"].str.upper() < table["Gene B"].str.upper()).all()
    assert any(first > second for first, second in analyses.critical(simulated).critical.index)
    for token in ("FLI1~ETV6", "ETV6~FLI1"):
        page = repr(drawn(f"knockout?study=simulated&watch={token}&dampen={token}")[0])
        assert "ETV6–FLI1" in page
        assert "FLI1–ETV6" not in page


def test_the_communities_share_out_the_genes_and_each_opens_with_its_own_edges(simulated):
    address = "network?study=simulated&scope=whole"
    content, table = export("communities", address)
    assert "not Evolution's gene modules" in content
    assert sorted(" ".join(table["Members"]).split()) == sorted(simulated.network())
    members = table["Members"][3].split()
    ((genes, edges),) = drawings_in(drawn(address := f"{address}&community={members[-1]}")[0])
    assert set(genes.index) == set(members)
    assert len(edges) == table["Edges"][3] == len(simulated.network().subgraph(members).edges)
    kept = export("edges", address)[1]
    assert set(kept["Gene A"] + "~" + kept["Gene B"]) == set(edges.index[edges["level"] >= 0])
    assert f"of which the filter keeps {len(kept)}." in text(address)


def test_the_reports_network_tells_kept_edges_from_removed_ones_by_their_lines(simulated):
    story = story_of(simulated, "EWS")
    lines = [trace for trace in exhibits.filtering(story)[0]["data"] if trace["mode"] == "lines"]
    broken = sum(len(trace["x"]) // 3 for trace in lines if "dash" in trace["line"])
    passes = export("edges", "network?study=simulated")[1]["Critical κ"] >= 0
    assert sum(len(trace["x"]) // 3 for trace in lines) == len(passes)
    assert 0 < broken == (~passes).sum() < len(passes)
