"""Samples with long names, on a laptop's screen."""

import numpy as np

import ricciscope as rs
from driving import Server

_CUT = """() => [...document.querySelectorAll("main .ag-cell, main .panel")]
    .filter((one) => one.scrollWidth > one.clientWidth + 1
      || one.scrollHeight > one.clientHeight + 1)
    .map((one) => one.innerText)"""


def test_long_names_are_whole_and_a_level_opens(open_tab, simulated):
    halves = np.where(
        np.arange(len(simulated.labels)) % 2, "malignant peripheral", "dedifferentiated"
    )
    names = halves + (" nerve sheath tumour " + simulated.labels).astype(object)
    study = rs.set_groups("simulated", names, "Long names")
    with Server() as server:
        tab = open_tab(server, f"samples?study={study.id}&sample=SIM-EWS01")
        tab.page.set_viewport_size({"width": 1280, "height": 800})
        tab.settle().page.wait_for_selector(".ag-cell")
        assert tab.page.evaluate(_CUT) == []
        assert "SIM-EWS01" in tab.text(".ag-row.chosen")
        assert tab.panel("Marker genes of the clusters").locator(".ytick").count() >= 30

        picture = tab.export("Map", "Figure as SVG").path().read_text()
        assert all(name in picture for name in set(names))
        assert 'class="scrollbar" rx="20" ry="3" width="0"' in picture  # nothing is out of sight

        tab.click("How many").panel("How the levels nest").locator(".point").first.click(force=True)
        coarse = tab.settle().query()["k"][0]
        assert tab.answer().startswith(f"Cut into {coarse} clusters")
        tab.page.goto("about:blank")


def test_a_click_in_the_last_table_shows_the_neighbours_beside_it(tab):
    tab.visit("samples?study=simulated").page.locator(".ag-row .ag-cell").first.click()
    neighbours = tab.settle().panel("Nearest neighbours").locator("tbody").bounding_box()
    assert tab.page.evaluate("scrollY") > 860
    assert 0 < neighbours["y"] < 860 - neighbours["height"]
