import re
from dataclasses import replace
from itertools import pairwise

import networkx as nx
import numpy as np
import pandas as pd
import pytest

from driving import PHONE
from ricciscope.storage.editing import delete_study, store_study
from ricciscope.storage.importing import draft_study
from ricciscope.study import placement
from ricciscope.study.inputs import Settings
from ricciscope_dashboard.report.patient import render

NAMES = [f"malignant peripheral nerve sheath tumor {letter}" for letter in "ABCDEFGHIJKL"]


@pytest.fixture(scope="module")
def long_names(tmp_path_factory):
    """A cohort of twelve long names that are hard to tell apart, and a folder with a patient."""
    rng, graph = np.random.default_rng(0), nx.path_graph([f"GENE{n}" for n in range(300)])
    values = pd.DataFrame(rng.normal(8, 1, (300, 49)), list(graph)).add_prefix("Sample ")
    sheet = pd.DataFrame({"subtype": NAMES * 4}, values.columns[1:])
    settings = Settings("subtype", genes="all")
    draft = draft_study(values[sheet.index], sheet=sheet, network=graph, settings=settings)
    study, folder = store_study(replace(draft, simulated=True)), tmp_path_factory.mktemp("new")
    values.iloc[5:, :1].set_axis(["Sample 1"], axis=1).to_csv(folder / "new.csv")
    (folder / "sheet.csv").write_text("id,subtype,purity\nSample 1,another,<70%\n")
    yield study, folder
    delete_study(study.id)


def test_the_last_patient_s_sheet_does_not_hold_for_the_next(tab, simulated, tmp_path):
    for name, group in (("a", "EWS"), ("b", "OST")):
        pair = simulated.expression[[f"SIM-{group}02", f"SIM-{group}03"]]
        pair.mean(axis=1).rename("Tumour").to_csv(tmp_path / f"{name}.csv")
    (tmp_path / "sheet.csv").write_text("id,subtype,purity\nTumour,EWS,30%\n")
    tab.visit("place?study=simulated").upload("new_sheet", tmp_path / "sheet.csv")
    assert "purity is low (30%)" in tab.upload("new", tmp_path / "a.csv").text()
    with tab.page.expect_download() as download:
        tab.click("Save a page to print")
    assert "purity is low (30%)" in download.value.path().read_text("utf-8")

    tab.upload("new", tmp_path / "b.csv").page.get_by_text("most like OST").first.wait_for()
    assert "new_sheet" not in tab.settle().query()
    assert not re.search("purity is low|disagrees", tab.text())


def test_long_names_do_not_overlap_in_the_confusion_matrix(open_tab, server, long_names):
    tab = open_tab(server, f"place?study={long_names[0].id}", width=1280)
    for axis, start, end in (("x", "left", "right"), ("y", "top", "bottom")):
        ticks = tab.page.locator(f"[data-figure=confusion] .{axis}tick text")
        boxes = ticks.evaluate_all("(all) => all.map((one) => one.getBoundingClientRect())")
        boxes.sort(key=lambda box: box[start])
        assert len(boxes) == len(NAMES)
        assert all(a[end] <= b[start] for a, b in pairwise(boxes))


@pytest.mark.parametrize("by_ranks", [False, True])
def test_a_crowded_page_takes_one_sheet_of_either_paper(chromium, long_names, by_ranks):
    study, folder = long_names
    files = folder / "new.csv", folder / "sheet.csv"
    found = placement.place(study, placement.read_new(study, *files, across_platforms=by_ranks))
    with chromium.new_page() as page:
        page.set_content(render(found, ["Sample 1"] * 2))
        assert "close call" in page.inner_text("article")
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 2


def test_on_a_phone_the_file_and_the_nearest_patients_follow_the_result(open_tab, server):
    tab = open_tab(server, "place?study=simulated&example=yes").resize(*PHONE)
    titles = ["Result", re.compile("^New samples"), "Nearest patients", "Genes for and against"]
    tops = [tab.panel(title).bounding_box()["y"] for title in titles]
    assert tops == sorted(tops)
