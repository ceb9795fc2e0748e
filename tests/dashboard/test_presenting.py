import json
from dataclasses import replace
from html.parser import HTMLParser

import networkx as nx
import pytest

from ricciscope.errors import InputError
from ricciscope.io.receipts import note
from ricciscope.narrative.story import story_of
from ricciscope.study import subtypes
from ricciscope.study.inputs import as_text
from ricciscope.study.model import SIMULATED
from ricciscope_dashboard import report
from ricciscope_dashboard.pages import learn
from ricciscope_dashboard.precompute import draw_ahead
from ricciscope_dashboard.routing import view
from viewing import drawn, from_the_cache, posted

MARKUP = '</script><img src="x">'


@pytest.fixture(scope="module")
def small(simulated):
    """Two groups on a few genes, with markup in every name that a user gives."""
    graph = nx.ego_graph(simulated.curvature_graph, "EWSR1")
    graph = nx.relabel_nodes(graph, {"FLI1": f"FLI1{MARKUP}"})
    sheet = simulated.sheet.query("subtype in ['EWS', 'OST']").groupby("subtype").head(8)
    expression = simulated.expression[sheet.index].rename(index={"FLI1": f"FLI1{MARKUP}"})
    sheet = sheet.replace("EWS", f"EWS{MARKUP}").rename(index=lambda name: name + MARKUP)
    return replace(
        simulated,
        title=f"Study{MARKUP}",
        sheet=sheet,
        inputs=replace(simulated.inputs, sheet=as_text(sheet)),
        expression=expression.add_suffix(MARKUP),
        curvature_graph=graph,
        clustering_graph=graph,
        focus=("EWSR1", f"FLI1{MARKUP}"),
        receipt={"Expression": note("File", f"Read{MARKUP}")},
    )


class Parsed(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.figures, self.text = [], [], ""
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.figures += [json.loads(value) for name, value in attributes if name == "data-figure"]

    def handle_data(self, data):
        self.text += data if self.lasttag != "script" else ""


@pytest.mark.slow
def test_names_stay_text_in_a_report_and_simulated_data_is_marked(small):
    found = Parsed(report.render(story_of(small)))
    assert "img" not in found.tags
    assert found.tags.count("script") == 3
    for name in ("Study", "EWS", "FLI1", "Read"):
        assert name + MARKUP in found.text
    assert "The 8 patients were resampled with replacement 200 times (seed 0)" in found.text
    assert len(found.figures) == 8
    for figure in found.figures:
        assert figure["layout"]["title"]["text"] == SIMULATED
        for trace in figure["data"]:
            trace.pop("meta", None)  # what a click does in the dashboard; never drawn
        assert "<img" not in json.dumps(figure)


def test_a_report_on_clusters_says_that_their_agreement_proves_nothing(small):
    story = story_of(replace(small, cluster_columns=("subtype",), curvature_graph=None))
    assert "agreement proves nothing" in Parsed(report.render(story)).text


@pytest.mark.slow
def test_a_report_holds_the_user_s_shortlist_and_threshold(ewing):
    chosen = "keep=reported_dependent&threshold=0.1&without=ERG&dampen=ETV6~CRKL"
    reply = posted("/report.html", f"report?study=ewing&{chosen}")
    text = Parsed(reply.text).text
    assert "The filter leaves 6" in text
    assert "21, then 6" not in text
    assert "not about your network without ERG" in text
    assert "not about your network with CRKL–ETV6 dampened" in text
    assert "curvature of 0.1 or more" in text


@pytest.mark.slow
def test_nothing_is_computed_after_preparing(small, monkeypatch):
    study = replace(small, sheet=small.sheet.iloc[:8], expression=small.expression.iloc[:, :8])
    study = replace(study, inputs=replace(study.inputs, sheet=as_text(study.sheet)))
    monkeypatch.setattr(view, "open_study", lambda _: study)
    views = dict(draw_ahead(study))
    assert {address: said for address, said in views.items() if said} == {}
    assert any("tour=certainty" in address for address in views)
    with from_the_cache():
        assert [drawn(address)[1] for address in views] == [[]] * len(views)


def test_preparing_names_the_views_that_fail(small, monkeypatch):
    def broken(*_):
        raise InputError("No luck.")

    monkeypatch.setattr(view, "open_study", lambda _: small)
    monkeypatch.setattr(subtypes, "clusters", broken)
    assert ("samples?study=simulated", ["No luck."]) in draw_ahead(small)


@pytest.mark.parametrize("section", [key for key in learn.SECTIONS if key != "glossary"])
def test_examples_are_marked_and_need_no_study(section):
    page, failures = drawn(f"learn?study=absent&section={section}")
    assert not failures
    assert repr(page).count(SIMULATED) == repr(page).count("Graph(") > 0
