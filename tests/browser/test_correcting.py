import ricciscope as rs
from cohort_files import write_cohort
from driving import Server


def test_a_sample_is_relabelled_removed_and_brought_back(open_tab, tmp_path, monkeypatch):
    monkeypatch.setenv("RICCISCOPE_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(write_cohort(tmp_path))
    rs.store_study(rs.draft_study("tpm.csv", sheet="samples.csv", network="edges.tsv"))
    with Server() as server:
        tab = open_tab(server, "study?study=tpm").click("Samples and labels").click("S03")
        assert "B" in tab.click("B", tab.panel("S03")).text(".ag-row.chosen")
        tab.page.locator("[data-control=as] input").fill("rarre")
        assert "rare" in tab.click("Set").click("The same label, “rare”").text(".ag-row.chosen")
        assert "stays in the history" in tab.click("Remove this sample…").text()
        assert tab.click("Remove it").answer().startswith("13 samples")
        assert tab.click("Undo: Remove S03").answer().startswith("14 samples")
        tab.upload("replacement", tmp_path / "samples.csv").click("Replace the sheet")
        assert rs.open_study("tpm").labels["S03"] == "A"
        assert "Undo:" not in tab.click("Clear the history…").click("Clear for good").text()
        tab.page.goto("about:blank")
