"""A biologist and a clinician, on the Ewing study."""

import re
from xml.etree import ElementTree

import pandas as pd
import pytest

pytestmark = pytest.mark.usefixtures("ewing")


def test_from_the_front_page_to_a_knockout(tab):
    tab.visit("")
    assert tab.query() == {"study": ["ewing"]}
    assert "675 genes and 2,667 edges" in tab.text(".banner")
    tab.click("Explore EWSR1")
    assert "FLI1, KEL, SERP2, MTCP1 and YY1AP1" in tab.answer()
    assert "1,481 of 2,667 edges left" in tab.text(".readout")
    tab.tap("EWSR1", "FLI1")
    for expected in ("+0.280", "0.013", "296 of 2,667", "not the fusion", "not that they are co-"):
        assert expected in tab.text(".side")
    tab.tap("ERG").click("Knock out")
    assert (
        "ETV6–FLI1 moves most: its one-step curvature rises from −0.367 to +0.355" in tab.answer()
    )
    tab.page.go_back()
    assert "ERG: " in tab.settle().text(".side")


def test_the_slider_filters_without_moving_genes(tab):
    tab.visit("network?study=ewing&scope=whole")
    assert len(tab.drawn("edge:visible")) == 1481
    positions = tab.drawing("cy.nodes().map((node) => node.position())")
    for _ in range(20):
        tab.page.get_by_role("slider", name="Keep edges").press("ArrowRight")
    tab.settle()
    left = len(tab.drawn("edge:visible"))
    assert 587 <= left < 608  # ETV6–FLI1 still passes, and EWSR1–KEL no longer
    assert tab.text(".readout .left").startswith(f"{left} of")
    assert "1 of EWSR1's 16" in tab.answer()
    assert tab.drawing("cy.nodes().map((node) => node.position())") == positions
    assert tab.query()["threshold"] == ["0.2"]
    assert sorted(tab.click("Component").drawn("node:visible")) == ["ETV6", "EWSR1", "FLI1"]
    assert tab.panel("Edges").locator(".ag-row").count() == len(tab.drawn("edge:visible")) == 2
    tab.page.go_back()
    tab.page.go_back()
    assert "1,481 of" in tab.settle().text(".readout")


def test_the_slider_paints_without_waiting_for_the_table(tab):
    tab.visit("network?study=ewing&scope=whole&threshold=0.19")
    held = []
    tab.page.route("**/fragment/*", lambda request: held.append(request))
    tab.page.get_by_role("slider", name="Keep edges").press("ArrowRight")
    tab.page.get_by_text("598 of 2,667 edges left").wait_for()
    assert len(tab.drawn("edge:visible")) == 598
    tab.page.locator("[data-busy] [data-grid]").wait_for()
    tab.page.unroute("**/fragment/*")
    assert "threshold of 0.2" in tab.settle().answer()


def test_the_play_buttons_recolour_and_take_apart(tab):
    tab.visit("network?study=ewing&scale=20&threshold=0.1")
    colours = "cy.edges().map((edge) => edge.data('colour'))"
    before = tab.drawing(colours)
    tab.page.get_by_label("Play as the scale grows").click()
    tab.page.get_by_text(re.compile(r"Curvature at scale (0\.[3-9]|[1-9])")).wait_for()
    tab.page.get_by_label("Play as the threshold rises").click()
    tab.page.get_by_text("Keep κ ≥ 0.80").wait_for()
    assert tab.settle().drawing(colours) != before
    assert tab.drawn("edge.faded") == tab.drawn("edge")


def test_search_hops_and_paths(tab):
    tab.visit("network?study=ewing")
    assert len(tab.drawn("node")) == 3 + 18
    assert len(tab.click("2 hops").drawn("node")) == 3 + 18 + 155
    tab.choose("from", "KEL").choose("to", "ETV6")
    assert sorted(tab.drawn("node.path")) == ["ETV6", "EWSR1", "FLI1", "KEL"]
    assert "No path survives" in tab.choose("to", "TP53").text(".side")
    assert "TP53's" in tab.choose("search", "TP53").answer()
    assert tab.drawn("node[?focus]") == ["TP53"]
    tab.panel("Edges").locator(".ag-row").first.click()
    assert len(tab.settle().drawn("edge.chosen")) == 1


def test_samples(tab):
    tab.visit("samples?study=ewing")
    assert "68 of 69" in tab.answer()
    assert "ERMS0 is an outlier. EWS1 clusters with OST." in tab.answer()
    box = tab.page.locator(".figure .nsewdrag").first.bounding_box()
    tab.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] * 0.95)
    assert tab.settle().query()["sample"][0].startswith("DSRCT")
    assert tab.panel("Nearest neighbours").locator("tbody tr").count() == 8
    tab.page.get_by_label("Clusters", exact=True).fill("2")
    assert "Cut into 2 clusters" in tab.settle().answer()


def test_evolution(tab):
    tab.visit("evolution?study=ewing")
    assert "0.794" in tab.answer()
    assert "FLI1, ETV6 and KEL" in tab.answer()
    lines = tab.panel("Curvature against scale").locator(".scatterlayer .trace")
    assert lines.count() == 2 + 2
    tab.choose("edges", "EWSR1–KEL")
    assert lines.count() == 2 + 3
    tab.choose("module", "EWSR1")
    assert lines.count() == 2 + 3
    assert "branch of EWSR1 and FLI1" in tab.click("Whole tree").panel("Gene modules").inner_text()
    tab.choose("gene", "EWSR1")
    assert lines.count() == 2 + 16


def test_knockout_and_dampening(tab):
    tab.visit("knockout?study=ewing")
    watched = tab.panel("Watched pairs")
    assert "+0.721" in tab.tap("ERG").text(".side")
    assert tab.drawn("node.out") == ["ERG"]
    assert "#1a5fb4" in tab.drawing("cy.edges().map((edge) => edge.data('colour'))")
    assert "1,481 →" in tab.click("Recompute without ERG").panel("Critical curvature").inner_text()
    assert tab.tap("ERG").drawn("node.out") == []
    tab.tap("ETV6", "CRKL")
    assert "+0.120" in watched.inner_text()
    tab.page.get_by_role("slider", name="Strength").press("Home")
    assert "no watched pair's curvature changes" in tab.settle().answer()
    tab.choose("first", "KEL").choose("second", "JUN").click("Watch JUN–KEL").tap("EWSR1")
    assert watched.inner_text().count("pair removed") == 2
    assert "disconnected" in watched.locator("tr", has_text="JUN–KEL").inner_text()


def test_a_recomputed_network_follows_the_user(tab):
    tab.visit("knockout?study=ewing&threshold=0.1").tap("ETV6", "CRKL").tap("ERG")
    changed = "without ERG and with CRKL–ETV6 dampened to 0.000001"
    passing = tab.click(f"Recompute {changed}").text(".facts").split("→ ")[-1]
    tab.click("See that network")
    assert tab.answer().startswith(f"In EWS {changed}, ")
    assert "at a threshold of 0.1" in tab.answer()
    assert tab.text(".readout .left").startswith(f"{passing} of")
    assert len(tab.drawn("edge.dampened")) == 1
    tab.tap("KEL").click("Knock out")
    assert "With ERG and KEL knocked out and CRKL–ETV6 dampened" in tab.answer()
    assert tab.click("Restore all").click("Network").answer().startswith("In EWS, ")


def test_play_goes_on_after_a_cancel(tab):
    tab.visit("network?study=ewing&without=BTK&scale=26")
    scale, frame = (
        tab.page.get_by_label("Play as the scale grows"),
        tab.page.locator("[data-frame]"),
    )
    scale.click()
    frame.get_by_text("Cancel").click()
    tab.page.locator("[data-playing]").wait_for(state="detached")
    assert "Curvature at scale" in tab.text(".legend")
    tab.page.get_by_label("Play as the threshold rises").click()
    tab.page.get_by_text(re.compile(r"Keep κ ≥ 0\.[1-8]")).wait_for()
    scale.click()
    frame.get_by_text("Cancel").wait_for()
    tab.page.get_by_text("Curvature at scale 100").wait_for(timeout=240_000)


def test_exports_hold_what_the_page_shows(tab, ewing):
    tab.visit("network?study=ewing&scope=whole&threshold=0.1")
    path = tab.export("Critical curvature filter", "Table as CSV").path()
    assert "# threshold: 0.1" in path.read_text(encoding="utf-8-sig")
    table = pd.read_csv(path, comment="#")
    pairs = table["Gene A"] + "~" + table["Gene B"]
    assert set(pairs) == {"~".join(sorted(one.split("~"))) for one in tab.drawn("edge:visible")}
    assert 587 < len(table) < 1481
    picture = ElementTree.parse(tab.export("Critical curvature filter", "Figure as SVG").path())
    assert len(picture.findall(".//{*}line")) == len(table)
    assert f"{ewing.title} · EWS" in picture.getroot().itertext()
    assert tab.export("Critical curvature filter", "PNG").path().read_bytes()[1:4] == b"PNG"


@pytest.mark.parametrize(
    ("address", "message"),
    [
        ("network?focus=EWSR", "EWSR is not in this network. Did you mean EWSR1?"),
        ("network?edge=KEL~JUN", "JUN–KEL is no edge of this network"),
        ("network?threshold=high", "threshold must be a number"),
        ("knockout?study=other", "There is no study other"),
        ("evolution?group=OST", "no network for a group named OST"),
        ("samples?sample=<b>x</b>", "There is no sample <b>x</b>"),
    ],
)
def test_a_bad_link_gets_a_plain_message(tab, address, message):
    assert message in tab.visit(address).text("body")


def test_typed_text_does_not_come_back_in_a_gene_box(tab):
    tab.visit("knockout?study=ewing")
    box = tab.page.locator("[data-control=out] input:not([type=hidden])")
    box.click()
    box.press_sequentially("BTK", delay=150)
    tab.page.get_by_role("option", name="BTK", exact=True).click()
    tab.page.locator(".answer").click()
    tab.settle().tap("ERG").page.wait_for_timeout(500)
    assert (tab.query()["out"], box.input_value()) == (["BTK", "ERG"], "")


def test_looking_at_a_candidate_or_taking_the_tour_leaves_the_knockouts(tab):
    tab.visit("screens?study=ewing&out=BTK&threshold=0.1")
    tab.page.locator(".ag-row", has_text="JUN").first.click()
    assert tab.settle().panel("Without JUN").is_visible()
    tab.click("Tour").click("Next →")
    assert "1,481 of 2,667" in tab.text(".tour")
    tab.click("End the tour")
    assert (tab.query()["out"], tab.query()["threshold"]) == (["BTK"], ["0.1"])


def test_wiring_stands_beside_what_was_observed(tab):
    tab.visit("network?study=ewing").tap("EWSR1", "FLI1")
    assert "owes most to its own weak correlation: wiring gives −0.31" in tab.text(".side")
    assert "−0.31" in tab.panel("Edges").locator(".ag-row", has_text="EWSR1–FLI1").inner_text()
    at_zero = re.search(r"([\d,]+) ± \d+", tab.text(".readout .shuffled"))
    assert abs(int(at_zero[1].replace(",", "")) - 1493) <= 10
    assert f"{at_zero[0]} pass: the observed count, 1,481," in tab.panel("Edges").inner_text()
    tab.page.get_by_role("slider", name="Keep edges").press("ArrowLeft")
    moved = re.search(r"[\d,]+ ± \d+", tab.settle().text(".readout .shuffled"))[0]
    assert f"{moved} pass at a threshold of −0.01" in tab.panel("Edges").inner_text()
    colour = "cy.$('edge.chosen').data('colour')"
    before = tab.drawing(colour)
    assert "Excess over wiring" in tab.click("Excess over wiring").text(".legend")
    assert tab.drawing(colour) != before
    assert tab.click("Curvature").drawing(colour) == before
    assert tab.visit("network?study=ewing&threshold=0.005").text(".readout .shuffled") == ""
