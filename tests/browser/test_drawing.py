"""The drawing fills its panel and can be read, from a gene's neighbours to the whole network."""

from pathlib import Path

import pandas as pd
import pytest

pytestmark = pytest.mark.usefixtures("ewing")

MEASURE = Path(__file__).with_name("drawn.js").read_text()
SHAPES = [(1440, 860), (720, 1100), (1920, 720)]
POSITIONS = "cy.nodes().map((node) => node.renderedPosition())"


def measured(tab):
    return tab.drawing(f"(\n{MEASURE})(cy)")


def in_every_shape(tab):
    for width, height in SHAPES:
        tab.page.set_viewport_size({"width": width, "height": height})
        yield measured(tab.settle())


@pytest.mark.parametrize("address", ["network?study=ewing", "knockout?study=ewing&out=ERG"])
def test_a_neighbourhood_fills_any_panel_and_every_name_stands_clear(tab, address):
    for found in in_every_shape(tab.visit(address)):
        assert found["fill"] > 0.8
        assert len(found["named"]) == found["genes"]
        assert found["onAnyEdge"] == found["onName"] == found["cutOff"] == []


@pytest.mark.parametrize("part", ["scope=2", "scope=whole", "focus=TP53&focus=EP300&focus=SRC"])
def test_a_crowded_drawing_names_what_it_has_room_for(tab, part):
    for found in in_every_shape(tab.visit(f"network?study=ewing&{part}")):
        assert found["fill"] > 0.8
        assert set(tab.drawn("node[?focus]")) <= set(found["named"])
        assert found["onFrontEdge"] == found["onName"] == found["cutOff"] == []


@pytest.mark.parametrize(
    ("address", "leading"),
    [
        ("network?study=ewing&scope=2", "#CREBBP, #SMAD4, #GAB2, #CRKL, #BTK"),
        ("screens?study=ewing", "node[level > 0]"),
    ],
)
def test_hubs_and_candidates_are_named_before_the_rest(tab, address, leading):
    genes = set(tab.visit(address).drawn(leading))
    assert len(genes) >= 5
    assert genes <= set(measured(tab)["named"])


def test_a_knockout_leaves_the_genes_near_where_they_were(tab):
    def places():
        every = "Object.fromEntries(cy.nodes().map((one) => [one.id(), one.renderedPosition()]))"
        return pd.DataFrame(tab.drawing(every))

    tab.visit("knockout?study=ewing")
    before = places()
    tab.tap("ERG")
    moves = ((places()[before.columns] - before) ** 2).sum() ** 0.5
    room = (tab.drawing("cy.width() * cy.height()") / len(moves)) ** 0.5  # that one gene has
    assert moves[["ERG", "EWSR1", "FLI1", "ETV6"]].max() < room
    assert moves.median() < room / 2
    assert len(places().columns) > len(before.columns)


def test_a_community_opens_by_mouse_by_keyboard_and_by_its_link(tab):
    tab.visit("network?study=ewing&scope=whole")
    names = tab.page.locator(".tiles button")
    assert names.count() == tab.panel("Communities").locator("tbody tr").count() > 8
    frame = names.filter(has_text="EWSR1").locator("..").bounding_box()
    tab.page.mouse.click(frame["x"] + frame["width"] - 4, frame["y"] + frame["height"] - 4)
    assert "the community of EWSR1, FLI1 and ETV6 has" in tab.settle().answer()
    genes = tab.drawn("node")
    assert {"EWSR1", "FLI1", "ETV6", "KEL"} <= set(genes) == set(measured(tab)["named"])
    assert tab.panel("Edges").locator(".ag-row").count() == len(tab.drawn("edge:visible"))
    assert len(tab.click("← All communities").drawn("node")) == 675
    names.filter(has_text="TP53").press("Enter")
    assert "TP53: " in tab.settle().text(".side")
    assert tab.visit("network?study=ewing&scope=whole&community=KEL").drawn("node") == genes


def test_the_view_follows_a_component_and_otherwise_stays(tab):
    tab.visit("network?study=ewing&threshold=0.19")
    before, slider = tab.drawing(POSITIONS), tab.page.get_by_role("slider", name="Keep edges")
    slider.press("ArrowRight")
    assert tab.settle().drawing(POSITIONS) == before
    assert measured(tab.click("Component"))["genes"] == 3
    for key, least in [("Home", 675), ("End", 3)]:
        slider.press(key)
        found = measured(tab.settle())
        assert (found["genes"], found["cutOff"]) == (least, [])
        assert found["fill"] > 0.5


def test_kept_edges_are_solid_and_removed_ones_broken_whatever_their_colour(tab):
    tab.visit("network?study=ewing")
    look = "(edge) => [edge.data('level') >= 0, edge.style('line-style'), edge.width() > 2]"
    looks = set(map(tuple, tab.drawing(f"cy.edges().map({look})")))
    assert looks == {(True, "solid", True), (False, "dashed", False)}
    ink = """() => {
        const canvas = document.querySelector(".sheet > canvas");
        const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
        return data.reduce((sum, value, at) => sum + (at % 4 === 3) * value, 0);
    }"""
    before = tab.page.evaluate(ink)
    tab.page.get_by_role("slider", name="Keep edges").press("End")
    assert 0 < tab.settle().page.evaluate(ink) < 0.7 * before


def test_the_drawing_and_its_side_follow_the_focus_box(tab):
    tab.visit("network?study=ewing&focus=KEL&gene=KEL").choose("focus", "BTK")
    box = tab.page.locator("[data-control=focus]")
    box.locator(".mantine-Pill-remove").first.click()
    assert tab.settle().text(".side").startswith("BTK: ")
    box.locator(".mantine-Pill-remove").first.click()
    assert "There is no focus gene" in tab.settle().text(".drawing")
    assert "EWSR1" not in tab.answer() + tab.text(".side")
    tab.page.keyboard.press("Escape")
    assert len(tab.click("Back to EWSR1, FLI1 and ETV6").drawn("node")) == 21


def test_a_path_needs_two_genes_and_can_be_exported(tab):
    tab.visit("network?study=ewing&from=KEL").choose("to", "KEL")
    assert "Choose two different genes." in tab.text(".side")
    assert "KEL → EWSR1 → FLI1 → ETV6" in tab.choose("to", "ETV6").text(".side")
    table = pd.read_csv(tab.export("Shortest surviving path", "CSV").path(), comment="#")
    assert list(table["Gene A"] + "–" + table["Gene B"]) == ["EWSR1–KEL", "EWSR1–FLI1", "ETV6–FLI1"]


def test_knockouts_boxes_add_a_gene_and_take_an_edge_on_enter(tab):
    tab.visit("knockout?study=ewing&out=ERG").choose("search", "ERG").choose("search", "BTK")
    assert tab.query()["out"] == ["ERG", "BTK"]
    box = tab.page.locator("[data-control=dampen] input:not([type=hidden])")
    box.fill("crkl etv6")
    box.press("Enter")
    assert tab.settle().panel("Dampen CRKL–ETV6").is_visible()
