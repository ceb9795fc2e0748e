"""The first page, and the shell around it in windows of every size."""

import pytest

_THREE_JOBS = """() => document.getElementById("jobs").innerHTML = `<div class="waiting">
    <strong>Curvature across scales</strong><progress></progress>
    <span role="status">30%, about 12 s left</span>
    <button class="button">Cancel</button></div>`.repeat(3)"""
_OVERFLOWS = "(all) => all.filter((one) => one.scrollHeight > one.clientHeight).length"


def test_a_finding_s_figure_leads_to_its_page(open_tab, server):
    tab = open_tab(server, "?study=simulated")
    assert tab.page.locator(".findings .js-plotly-plot").count() == 5
    dot = tab.panel("Do the groups separate?").locator(".scatterlayer .point").first
    dot.click(force=True)
    tab.page.wait_for_url("**/samples?*sample=SIM*")
    tab.settle().page.go_back()
    assert "edges pass the curvature filter" in tab.settle().text(".findings")


@pytest.mark.parametrize("width", [390, 720, 1024, 1280])
def test_the_shell_fits(open_tab, server, width):
    tab = open_tab(server, "evolution?study=simulated", width=width, height=720)
    for control in ("study", "group", "search"):
        box = tab.page.locator(f".topbar [data-control={control}] input").first.bounding_box()
        assert box["width"] > 75
        assert box["x"] + box["width"] <= width
    menu = tab.page.get_by_role("navigation")
    assert menu.is_visible() == (width >= 1000)
    if width < 1000:
        tab.click("Menu")
    tab.page.evaluate(_THREE_JOBS)
    assert tab.page.locator("nav, #jobs").evaluate_all(_OVERFLOWS) == 0
    assert tab.click("Learn", menu).page.title().startswith("Learn")
    assert menu.is_visible() == (width >= 1000)


def test_a_heading_does_not_keep_the_last_page_s_height(tab, ewing):
    def height():
        return tab.page.locator(".heading").bounding_box()["height"]

    tab.visit("learn?study=ewing")
    own = height()
    tab.visit("gene?study=ewing&gene=EWSR1")
    assert height() > own
    tab.click("Learn")
    assert height() == own
