"""A biologist goes from a knockout to a list of targets, on the Ewing study."""

import pandas as pd
import pytest

pytestmark = pytest.mark.usefixtures("ewing")

EFFECTS = ",JUN (3725),ERG (2078)\n" + "".join(
    f"ACH-00000{n},{-1 - n / 50 if n < 4 else n / 50},{n / 50}\n" for n in range(1, 7)
)
MODELS = "ModelID,OncotreePrimaryDisease\n" + "".join(
    f"ACH-00000{n},{'Ewing Sarcoma' if n < 4 else 'Melanoma'}\n" for n in range(1, 7)
)


def test_from_a_knockout_to_why_it_matters(tab):
    tab.visit("knockout?study=ewing&out=ERG&threshold=-2").click("Why ERG: see the transport")
    assert tab.answer().startswith("34 of 672 knockouts")
    assert "FLI1 loses its neighbour ERG (86% of its mass)" in tab.text(".finding")
    assert (len(tab.drawn("node")), len(tab.drawn("node.faded"))) == (3 + 18 + 155, 155 - 16)
    assert "no neighbour is lost" in tab.tap("JUN").text(".finding")
    assert tab.drawn("node.out") == ["JUN"]
    assert "Knocking out BTK" in tab.click("BTK", tab.panel("Candidates")).text(".finding")
    assert "has no effect" in tab.choose("search", "BRAF").text(".finding")

    tab.click("Two at once").choose("pair", "ETV6–FLI1")
    assert "curvature of ETV6–FLI1" in tab.answer()
    assert "nothing about cell death" in tab.text()
    tab.page.locator("[data-figure='doubles'] .point").first.click(force=True)
    assert "Knocking out ERG and JUN" in tab.settle().text(".finding")

    tab.click("Genes")
    weakening = pd.read_csv(
        tab.export("Weaken", "Table as CSV").path(), comment="#", encoding="utf-8-sig"
    )
    assert set(weakening["Outcome"]) == {"lowered"}

    tab.click("Edges").click("ERG–FLI1", tab.panel("Strengthen"))
    assert "With ERG–FLI1 dampened" in tab.answer()


def test_from_the_papers_funnel_to_ones_own(tab, tmp_path):
    def add(kind, name, text):
        (tmp_path / name).write_text(text)
        tab.upload(kind, tmp_path / name).click("Add this file")

    tab.visit("targets?study=ewing")
    assert "the paper's 34 candidates; 9 go beyond wiring, where chance" in tab.answer()
    assert "The paper's filters leave 21, then 6, then 1: AKT1." in tab.answer()
    assert "1 of 34" in tab.panel("Targets").inner_text()
    tab.page.locator("[data-figure='funnel'] .point").nth(1).click(force=True)
    assert "21 of 34" in tab.settle().panel("Targets").inner_text()
    tab.click("Screens").click("Targets")
    assert "21 of 34" in tab.panel("Targets").inner_text()
    tab.click("Add your own files")
    add("cell_lines", "wrong.csv", "a,b\n1,2\n")
    assert "wrong.csv" in tab.text(".problem:not(:empty)")
    assert "400" in tab.faults.pop()
    tab.click("Remove")
    add("cell_lines", "Model.csv", MODELS)
    add("gene_effects", "effects.csv", EFFECTS)
    add("gene_list", "=mine.txt", "JUN\nERG\nTP53\n")

    tab.click("Funnel").click("3. Approved drug (Elkin et al.)").click(
        "2. Dependent (Elkin et al.)"
    )
    tab.click("=mine (your list)", tab.panel("Filters")).click(
        "Dependent (your DepMap)", tab.panel("Filters")
    )
    assert "leave 21, then 1, then 1: JUN." in tab.answer()
    columns = tab.panel("Targets").locator(".ag-body-horizontal-scroll-viewport")
    assert columns.evaluate("(box) => box.scrollWidth - box.clientWidth") <= 0
    assert "then none." in tab.choose("disease", "Melanoma (3 lines)").answer()
    sheets = pd.read_excel(
        tab.click("After 2").export("Targets", "Table as Excel").path(), None, engine="openpyxl"
    )
    assert sheets["Table"][["Gene", "=mine (your list)"]].to_numpy().tolist() == [["JUN", "yes"]]
    assert "DepMap, Melanoma against other cell lines" in sheets["About"].to_csv()

    tab.page.locator(".ag-cell").last.click()
    for _ in range(25):
        tab.page.keyboard.press("ArrowRight")
    assert tab.page.get_by_role("link", name="GeneCards").get_attribute("href").endswith("=JUN")
    assert "Knocking out JUN" in tab.click("Why").text(".finding")

    tab.visit("targets?study=ewing&section=files")
    for _ in range(3):
        tab.click("Remove")
    assert tab.answer().startswith("Add your own")


def test_what_goes_beyond_wiring_is_one_click_away(tab):
    tab.visit("screens?study=ewing")
    assert "9 go beyond wiring (p ≤ 0.05), where chance would give" in tab.answer()
    dots = tab.page.locator("[data-figure='wiring'] .scatterlayer .trace:last-child .point")
    assert tab.click("Only beyond wiring").text(".grid .ag-row[row-index='0']").startswith("SOS1")
    assert dots.count() == 9
    dots.nth(1).click(force=True)
    assert "STAT1 has an effect in" in tab.settle().panel("Without STAT1").inner_text()
    assert "The filter leaves 9" in tab.click("Targets").click("the wiring test alone").answer()


def test_a_table_does_not_keep_the_last_one_s_formats(tab, ewing):
    tab.visit("screens?study=ewing").click("Genes", tab.page.locator(".section-bar"))
    assert "ERG" in (strengthen := tab.panel("Strengthen").inner_text())
    assert "NaN" not in strengthen
    tab.click("Candidates", tab.page.locator(".section-bar"))
    assert "+0.72148" in tab.text(".grid")


def test_an_export_follows_the_grid_s_own_filter(tab, ewing):
    tab.visit("screens?study=ewing")
    panel = tab.page.locator(".panel:has(.grid)")
    panel.locator(".ag-header-cell").first.hover()
    panel.locator(".ag-header-cell-filter-button").first.click()
    tab.page.get_by_label("Filter Value").first.fill("NCOA")
    panel.locator(".ag-row", has_text="ERG").first.wait_for(state="detached")
    panel.locator("[data-filtered*='leaves 2.']").wait_for()
    tab.page.keyboard.press("Escape")
    panel.get_by_text("Export", exact=True).click()
    with tab.page.expect_download() as download:
        panel.get_by_text("Table as CSV").click()
    text = download.value.path().read_text("utf-8-sig")
    assert "# filtered in the table by: Gene" in text
    assert sorted(pd.read_csv(download.value.path(), comment="#")["Gene"]) == ["NCOA1", "NCOA3"]
