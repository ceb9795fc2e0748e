"""A presenter, from the first step of the tour to the report."""

from urllib.parse import urlsplit

import pytest

from driving import PHONE, WINDOWS, Server

pytestmark = pytest.mark.usefixtures("ewing")

STEPS = {
    "subtypes": "68 of 69",
    "filter": "1,481 of 2,667",
    "core": "not the fusion",
    "knockout": "ERG raises",
    "screen": "34 of 672",
    "shortlist": "21, then 6",
    "certainty": "would probably give another picture",
}


def test_the_tour_on_a_projector_and_its_report(open_tab, server, tmp_path):
    tab = open_tab(server, "?study=ewing", width=1280, height=720)
    tab.click("Tour").click("Present")
    for step, said in STEPS.items():
        assert tab.query()["tour"] == [step]
        assert said in tab.text(".tour")
        words = tab.page.locator(".tour").bounding_box()
        figure = tab.page.locator(".figure, .drawing").first.bounding_box()
        assert words["y"] + words["height"] <= figure["y"] <= 720 - figure["height"]
        assert figure["height"] > 300
        assert tab.illegible(*WINDOWS) == []
        if step == "knockout":  # a detour uncovers the page's own sentence
            assert "ERG and KEL knocked out" in tab.tap("KEL").answer()
        tab.page.keyboard.press("ArrowRight")
        tab.settle()
    tab.page.keyboard.press("ArrowLeft")
    assert tab.settle().query()["tour"] == ["shortlist"]
    tab.page.keyboard.press("Escape")
    tab.settle().click("Report")
    with tab.page.expect_download() as download:
        tab.click("Save the report")
    download.value.save_as(saved := tmp_path / download.value.suggested_filename)

    tab.url = saved.as_uri()  # from here, a request to any host is a fault
    tab.page.goto(tab.url)
    assert tab.page.locator(".js-plotly-plot").count() == len(STEPS)
    assert "both together in" in tab.text()
    assert tab.illegible(PHONE, *WINDOWS) == []


def test_each_step_is_legible_beside_the_menu(open_tab, server):
    tab, steps = open_tab(server, "?study=simulated").click("Tour"), []
    while tab.query()["tour"] not in steps:
        steps.append(tab.query()["tour"])
        assert tab.illegible(*WINDOWS) == [], steps[-1]
        tab.page.keyboard.press("ArrowRight")
        tab.settle()
    assert ["comparison"] in steps
    assert steps[-1] == ["outcome"]


def test_no_key_press_is_lost_and_no_slide_scrolls(open_tab, server):
    tab = open_tab(server, "?study=ewing", width=1280, height=720).click("Tour").click("Present")

    def press(*keys):
        for key in keys:  # faster than any step is drawn
            tab.page.keyboard.press(key)
        return tab.settle().query()["tour"]

    assert press("PageDown", "ArrowRight", "PageDown", "PageUp", "PageDown") == ["knockout"]
    tab.page.get_by_text("← Back").dblclick()
    assert tab.settle().query()["tour"] == ["filter"]
    tab.page.mouse.wheel(0, 400)
    while not tab.page.evaluate("scrollY"):
        tab.settle()
    assert (press("ArrowRight"), tab.page.evaluate("scrollY")) == (["core"], 0)
    assert press(*["PageDown"] * 6) == ["certainty"]
    assert (press("PageDown"), tab.page.evaluate("scrollY")) == (["certainty"], 0)
    assert press("PageUp") == ["shortlist"]


def test_a_click_on_a_slide_changes_its_sentence(open_tab, server):
    tab = open_tab(server, "screens?study=ewing&tour=screen&show=candidates&present=1")
    assert tab.text(".told").startswith("34 of 672")
    tab.page.locator("[data-figure='wiring'] .scatterlayer .trace:last-child .point").nth(2).click(
        force=True
    )
    (gene,) = tab.settle().query()["why"]
    assert tab.text(".told").startswith(f"Knocking out {gene} ")
    assert "shuffled strengths" in tab.text(".tour")


def test_the_tour_is_about_the_watched_pairs_and_gives_the_focus_back(open_tab, server):
    tab = open_tab(server, "network?study=ewing&focus=TP53").click("Tour").click("Next →")
    assert "EWSR1 keeps" in tab.text(".told")
    assert "leaves EWSR1 in a component" in tab.click("Next →").text(".told")
    assert tab.click("End the tour").query()["focus"] == ["TP53"]


def test_a_page_catches_up_when_its_server_returns(open_tab):
    with Server() as first:
        tab = open_tab(first, "screens?study=ewing")
    tab.page.locator(".section-bar").get_by_text("Genes", exact=True).click()
    tab.page.locator("#no-server").wait_for()
    with Server(options=("--port", str(urlsplit(first.url).port))):
        tab.page.locator("#said", has_text="answering again").wait_for(timeout=20_000)
        assert tab.settle().answer().startswith("Of 672 knockouts")
        assert tab.page.locator("#no-server").is_hidden()
        tab.page.close()
    tab.faults.clear()  # its requests to the dead server failed, as they should
