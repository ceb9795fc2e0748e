import errno
import shutil
import zipfile
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import ricciscope as rs
from cohort_files import write_cohort
from ricciscope.errors import AmbiguousError, DownloadError, InputError
from ricciscope.io.expression import expression_from_frame
from ricciscope.io.receipts import describe, items_of
from ricciscope.storage import history, store, topologies
from ricciscope.storage.library import study_file
from ricciscope.study.distances import distances
from ricciscope.study.labels import are_close

pytestmark = pytest.mark.slow

VERSION_1 = Path(__file__).parent / "fixtures" / "version-1.ricciscope"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("RICCISCOPE_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("RICCISCOPE_DATA", str(tmp_path / "no downloads"))
    monkeypatch.chdir(write_cohort(tmp_path))
    sheet = Path("samples.csv")
    sheet.write_text(sheet.read_text().replace(",A,", ",CMS1,").replace(",B,", ",CMS2,"))
    return tmp_path / "home"


def draft(expression="tpm.csv", **given):
    return rs.draft_study(expression, sheet="samples.csv", network="edges.tsv", **given)


@pytest.fixture
def study():
    return rs.store_study(draft())


def newcomers(study):
    values = study.measured.as_read.iloc[:, :3].set_axis(["N1", "N2", "N3"], axis=1)
    return expression_from_frame(values * 1.01, like=study.measured)


def said(study):
    return "\n".join(map(describe, study.receipt.values()))


def holding(home, trace):
    """The files that have these bytes, packed or not."""

    def contents(path):
        yield path.read_bytes()
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                yield from map(archive.read, archive.namelist())

    files = filter(Path.is_file, home.rglob("*"))
    return [path for path in files if any(trace in part for part in contents(path))]


@pytest.mark.parametrize(
    "pair", ["CMS 2/CMS2", "cms-2/CMS2", "CSM2/CMS2", "Tumor/Tumour", "Basl/Basal", "Lum A/LumA"]
)
def test_a_slip_is_close(pair):
    assert are_close(*pair.split("/"))


@pytest.mark.parametrize(
    "pair",
    [
        *("CMS1/CMS2", "LumA/LumB", "Luminal A/Luminal B", "ER+/ER-", "Stage II/Stage III"),
        *("Male/Female", "Responder/Non-responder", "1.5/15", "ALL/AML", "<60/>60", "A/B"),
    ],
)
def test_real_subtypes_are_not(pair):
    assert not are_close(*pair.split("/"))


def slips(study):
    sheet = study.inputs.sheet
    sheet.loc["S14", "subtype"] = "CMS-2"
    row = pd.DataFrame({"subtype": ["CMS 2"]}, ["N1"])
    return {
        "label": lambda **how: rs.label_samples(study.id, {"S14": "CMS 2"}, **how),
        "rename": lambda **how: rs.rename_label(study.id, "rare", "CMS 2", **how),
        "sheet": lambda **how: rs.replace_sheet(study.id, sheet, **how),
        "groups": lambda **how: rs.set_groups(study.id, sheet["subtype"], "other", **how),
        "add": lambda **how: rs.add_samples(study.id, newcomers(study), row, **how),
    }


@pytest.mark.parametrize("way", ["label", "rename", "sheet", "groups", "add"])
def test_a_close_label_asks_however_it_comes(study, way):
    with pytest.raises(AmbiguousError, match=r"“CMS.2” is close to “CMS2”"):
        slips(study)[way]()
    assert rs.study_history(study.id) == []
    merged = slips(study)[way](similar_labels="merge")
    assert set(merged.labels.dropna()) <= {"CMS1", "CMS2", "rare"}
    assert (merged.labels == "CMS2").sum() > 5
    rs.undo_change(study.id)
    kept = slips(study)[way](similar_labels="keep")
    assert (kept.labels == "CMS2").sum() == 5
    assert len(items_of(kept.receipt["Samples"], "similar-labels")) == 1


def test_a_mistyped_subtype_is_joined_to_the_right_one(study):
    rs.label_samples(study.id, {"S14": "CMS 2", "S01": ""}, similar_labels="keep")
    mended = rs.rename_label(study.id, "CMS 2", "CMS2")
    assert mended.labels.value_counts().to_dict() == {"CMS2": 6, "CMS1": 5, "rare": 2}
    assert mended.network("CMS2").graph["samples"] == 6


def test_a_study_without_a_sheet_can_be_labelled():
    bare = rs.store_study(rs.draft_study("tpm.csv", network="edges.tsv"))
    assert rs.label_samples(bare.id, dict.fromkeys(["S01", "S02", "S03"], "x")).groups == ["x"]


def test_a_replaced_sheet_equals_an_import_with_it_and_keeps_clusters(study):
    rs.set_groups(study.id, {"S01": 1, "S02": 2}, "cluster", from_clusters=True)
    rs.rerun_study(study.id, rs.Settings("subtype", "patient"))
    rows = (f"S{n:02},{'XY'[n % 2]}\n" for n in range(1, 15))
    Path("samples.csv").write_text("sample,Diagnosis\n" + "".join(rows))
    changed = rs.replace_sheet(study.id, "samples.csv")
    assert list(changed.sheet) == ["Diagnosis", "cluster"]
    assert (changed.patient_column, changed.cluster_columns) == (None, ("cluster",))
    assert changed.arrays("X").key == draft().arrays("X").key


def test_removal_changes_no_other_value(study):
    grown = rs.add_samples(study.id, newcomers(study), only=["N3", "N1"])
    assert list(grown.sheet.index[-3:]) == ["S14", "N1", "N3"]
    apart, gone = distances(grown), ["S02", "N1", "N3"]
    cut = rs.remove_samples(study.id, gone)
    assert cut.expression.equals(study.expression.drop(columns="S02"))
    assert cut.measured.normalisation.means.equals(study.measured.normalisation.means)
    assert np.allclose(distances(cut), apart.drop(index=gone, columns=gone))
    assert (cut.inputs.added, "Removed: 3 samples" in said(cut)) == ((), True)
    with pytest.raises(InputError, match="would leave 2 samples"):
        rs.remove_samples(study.id, cut.sheet.index[2:])
    with pytest.raises(InputError, match="no sample called S02"):
        rs.remove_samples(study.id, "S02")


def test_a_removed_sample_is_only_in_the_history_until_that_is_cleared(home):
    table = Path("tpm.csv")
    table.write_text(table.read_text().replace("S01", "Jane-Doe"))
    study = rs.store_study(draft())
    assert "Jane-Doe" in said(study)
    rs.remove_samples(study.id, "Jane-Doe")
    assert {path.relative_to(home).parts[0] for path in holding(home, b"Jane-Doe")} == {"history"}
    rs.clear_history(study.id)
    assert (holding(home, b"Jane-Doe"), rs.study_history(study.id)) == ([], [])
    rs.rename_study(study.id, "Other")
    rs.delete_study(study.id)
    assert [
        path for path in home.rglob("[!.]*") if path.is_file() and "cache" not in path.parts
    ] == []


def test_every_edit_is_undone_to_the_byte(study):
    edits = {
        "Rename “tpm” to “New”": lambda: rs.rename_study("tpm", "New"),
        "Set the age of S01 to “7”": lambda: rs.label_samples("tpm", {"S01": 7}, "Age"),
        "Rename the label “rare” to “odd”": lambda: rs.rename_label("tpm", "rare", "odd"),
        "Add N2": lambda: rs.add_samples("tpm", newcomers(study), only="N2"),
        "Remove S03": lambda: rs.remove_samples("tpm", "S03"),
        "Replace the sample sheet": lambda: rs.replace_sheet("tpm", "samples.csv"),
        "Group by “x”": lambda: rs.set_groups("tpm", {"S01": 1}, "x"),
        "Re-run with groups “none”": lambda: rs.rerun_study("tpm", rs.Settings("")),
    }
    versions = []
    for what, edit in edits.items():
        versions.append((what, study_file("tpm")))
        edit()
    with pytest.raises(InputError, match="latest change is now another"):
        rs.undo_change("tpm", made=rs.study_history("tpm")[1].when.isoformat())
    for what, content in reversed(versions):
        assert rs.study_history("tpm")[0].what == what
        rs.undo_change("tpm")
        assert study_file("tpm") == content
    assert rs.open_study("tpm").sheet.equals(study.sheet)
    with pytest.raises(InputError, match="no change to undo"):
        rs.undo_change("tpm")


def test_the_history_is_bounded(study, monkeypatch, home):
    monkeypatch.setattr(history, "MOST_STEPS", 2)
    for title in "abc":
        rs.rename_study(study.id, title)
    assert len(list((home / "history" / study.id).iterdir())) == 4
    monkeypatch.setattr(history, "MOST_BYTES", 1)
    rs.rename_study(study.id, "d")
    assert [step.what for step in rs.study_history(study.id)] == ["Rename “c” to “d”"]


def test_a_failed_change_is_no_step(study, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(store, "write_study", full)
    with pytest.raises(OSError, match="No space"):
        rs.rename_study(study.id, "New")
    assert rs.study_history(study.id) == []


def test_a_format_1_study_is_corrected_and_comes_back(home):
    (home / "studies").mkdir(parents=True)
    shutil.copy(VERSION_1, home / "studies" / "old.ricciscope")
    assert rs.remove_samples("old", "later").expression.shape == (16, 14)
    assert rs.undo_change("old").labels["later"] == "B"


def test_the_first_change_to_a_built_in_study_is_undone_too(simulated):
    copy = rs.rename_label("simulated", "EWS", "Ewing")
    assert "Ewing" in copy.groups
    assert rs.undo_change(copy.id).groups == simulated.groups
    assert rs.remove_samples("simulated", "SIM-EWS02").title == f"{copy.title} (2)"


def test_a_chosen_title_is_refused_if_taken_and_a_default_one_is_numbered(study, home, simulated):
    assert rs.store_study(draft()).title == "tpm (2)"
    for taking in (
        lambda: rs.store_study(draft(), title="TPM"),
        lambda: rs.rename_study("tpm-2", "tpm"),
        lambda: rs.rename_study("simulated", "tpm"),
        lambda: rs.rename_study("tpm", simulated.title),
        lambda: rs.open_study_file(VERSION_1, title="tpm"),
    ):
        with pytest.raises(InputError, match="already a study called"):
            taking()
    rs.rename_study("tpm", "Other")
    rs.rename_study("tpm-2", "tpm")
    with pytest.raises(InputError, match="Rename that one first"):
        rs.undo_change("tpm")
    shutil.copy(home / "studies" / "tpm.ricciscope", home / "studies" / "twin.ricciscope")
    assert rs.remove_samples("twin", "S01").title == rs.undo_change("twin").title == "Other"


def test_a_weighted_networks_n_is_changed(study):
    with pytest.raises(InputError, match="its own samples"):
        rs.set_network_samples(study.id, 12)
    alone = rs.store_study(rs.draft_study(network=study.network()))
    assert "from 30 samples" in said(rs.set_network_samples(alone.id, 30))
    assert "samples" not in rs.set_network_samples(alone.id, None).network().graph
    assert rs.undo_change(alone.id).network().graph["samples"] == 30
    with pytest.raises(InputError, match="from 4 to"):
        rs.set_network_samples(alone.id, 3)


def test_the_receipt_gives_each_groups_own_network():
    values = pd.read_csv("tpm.csv", index_col=0)
    values.loc["MYC", :"S06"] = 5.5
    study = draft(values)
    assert [study.network(group).number_of_edges() for group in study.groups] == [28, 32]
    assert "CMS1: 15 genes and 28 edges. CMS2: 16 genes and 32 edges." in said(study)
    assert study.contents()["Network"].startswith("15 to 16 genes and 28 to 32 edges")


def test_a_large_loss_of_genes_needs_a_look():
    def found(study):
        return next(one for one in study.receipt[topologies.CURVATURE] if one["code"] == "found")

    assert (found(draft())["text"][:18], found(draft())["warning"]) == ("16 of its 17 genes", False)
    assert found(draft(pd.read_csv("tpm.csv", index_col=0)[:6]))["warning"]


def test_too_few_reads_are_told_from_no_measurement():
    counts = pd.read_csv("counts.csv", index_col=0)
    counts.loc["MYC"] = 1
    left_out = {one["label"]: one["items"] for one in draft(counts).receipt[topologies.CURVATURE]}
    assert (left_out["Too few reads"], left_out["Not measured"]) == (["MYC"], ["MDM2"])


def test_names_are_not_left_to_chance(tmp_path):
    with pytest.raises(InputError, match="no gene called TEL"):
        draft(settings=rs.Settings(focus=("TEL",)))
    graph = nx.Graph([("ETV6", "MYC")])
    nx.set_edge_attributes(graph, 0.5, "strength")
    with pytest.raises(DownloadError, match="gene-info"):
        rs.draft_study(network=graph, settings=rs.Settings(focus=("TEL",)))
    (tmp_path / "no downloads").mkdir(exist_ok=True)
    (tmp_path / "no downloads" / topologies.STRING_FILE).touch()
    with pytest.raises(DownloadError, match="gene-info"):
        topologies._string()
