import gc
import io
import json
import shutil
import subprocess
import sys
import threading
import time
import weakref
import zipfile
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import ricciscope as rs
from ricciscope.io import limits
from ricciscope.io.expression import expression_from_frame
from ricciscope.io.receipts import items_of
from ricciscope.jobs import caching, scheduler
from ricciscope.storage import archive, editing, store
from ricciscope.storage.library import list_studies
from ricciscope.storage.parquet import from_parquet, to_parquet
from ricciscope.study.model import ELKIN_2024

# Written by release 0.1.0 from tests/cohort_files.py. They must never be written again.
VERSION_1 = Path(__file__).parent / "fixtures" / "version-1.ricciscope"
CLUSTERED = VERSION_1.with_name("version-1-clustered.ricciscope")


@pytest.fixture(autouse=True)
def studies(tmp_path, monkeypatch):
    monkeypatch.setenv("RICCISCOPE_HOME", str(tmp_path / "home"))
    return tmp_path / "home" / "studies"


@pytest.fixture
def study():
    return editing.open_study_file(VERSION_1)


@pytest.fixture
def altered(tmp_path):
    """The version 1 file, with one member changed or added."""

    def alter(name, change):
        with zipfile.ZipFile(VERSION_1) as old:
            members = {member: old.read(member) for member in old.namelist()}
        with zipfile.ZipFile(path := tmp_path / "altered.ricciscope", "w", 8) as new:
            for member, data in (members | {name: change(members.get(name))}).items():
                new.writestr(member, data)
        return path

    return alter


def manifest(**changes):
    return "study.json", lambda data: json.dumps(json.loads(data) | changes)


def table(name, change):
    return f"{name}.parquet", lambda data: to_parquet(change(from_parquet(data, name)))


def own():
    return {entry.id: entry for entry in list_studies() if entry.stored}


def start(code):
    program = f"from ricciscope.storage import editing, store\n{code}"
    return subprocess.Popen([sys.executable, "-c", program])


def test_a_version_1_study_opens_with_all_that_it_kept(study):
    assert (study.title, study.groups, study.simulated) == ("Version 1", ["A", "B"], True)
    assert (study.patient_column, study.settings.scale) == ("patient", "counts")
    assert study.expression.shape == (16, 15)
    assert study.labels["later"] == "B"
    assert study.inputs.gene_list[0] == "TP53"
    assert study.receipt["Samples"][0]["text"] == "By “subtype”: A 6, B 6 and rare 2."
    # The fit still takes the values as read to the stored ones.
    again = expression_from_frame(study.measured.as_read, like=study.measured)
    assert np.allclose(again.values, study.measured.values, rtol=1e-12)
    expected = np.corrcoef(study.expression_of("A").loc[["EWSR1", "FLI1"]])[0, 1]
    assert study.network("A").edges["EWSR1", "FLI1"]["r"] == pytest.approx(expected)


@pytest.mark.slow
def test_version_1_gives_up_its_clusters_its_codes_and_its_mask():
    study = editing.open_study_file(CLUSTERED)
    assert study.cluster_columns == ("Clusters by Wasserstein, k = 2",)
    assert (study.groups_are_clusters, study.publication) == (True, None)
    assert not editing.rerun_study(study.id, rs.Settings("Clusters by eye")).groups_are_clusters
    assert study.measured.imputed.stack().loc[lambda cells: cells].index.tolist() == [
        ("MYC", "S02")
    ]
    assert items_of(study.receipt["Network file"], "types") == ["in-complex-with"]
    assert study.receipt["Network for curvature"][0]["code"] == "source"
    rescaled = editing.rerun_study(study.id, rs.Settings(scale="counts")).receipt["Expression"]
    labels = [entry["label"] for entry in rescaled]
    assert [labels.count(label) for label in ("File", "Expression", "Scale")] == [1, 1, 1]


def as_version_1(study, path):
    """A study's file without all that format 2 added."""

    def older(part):
        added = ("code", "publication", "cluster_columns")
        return {k: 1 if k == "version" else v for k, v in part.items() if k not in added}

    with (
        zipfile.ZipFile(io.BytesIO(archive.study_bytes(study))) as new,
        zipfile.ZipFile(path, "w") as old,
    ):
        for name in new.namelist():
            data = new.read(name)
            if name.endswith(".json"):
                data = json.dumps(json.loads(data, object_hook=older))
            old.writestr(name, data)
    return path


def test_a_version_1_copy_of_the_ewing_study_is_known_by_its_content(ewing, tmp_path):
    copy = replace(ewing, title="Renamed", source="Edited")
    assert editing.open_study_file(as_version_1(copy, tmp_path / "a")).publication == ELKIN_2024
    network = ewing.network()
    network.add_edge("INS", "GCG", strength=0.5)
    other = editing.open_study_file(
        as_version_1(replace(ewing, networks={"EWS": network}), tmp_path / "b")
    )
    assert other.publication is None
    assert items_of(other.inputs.notes["network"], "pieces")[1:] == ["INS+GCG"]


@pytest.mark.slow
def test_the_publication_survives_every_edit(ewing, tmp_path):
    copy = editing.rename_study("ewing", "Renamed")
    editing.rerun_study(copy.id, rs.Settings(focus=("ERG",)))
    editing.set_groups(copy.id, rs.ward_clusters(ewing.distances, k=3), "cluster")
    editing.save_study(copy.id, tmp_path / "saved")
    opened = editing.open_study_file(tmp_path / "saved")
    assert (opened.publication, opened.groups_are_clusters) == (ELKIN_2024, True)


@pytest.mark.parametrize("name", ["simulated", "ewing"])
def test_a_saved_study_is_the_same_study(request, tmp_path, name):
    first = request.getfixturevalue(name)
    editing.save_study(name, tmp_path / "saved")
    second = editing.open_study_file(tmp_path / "saved")
    assert second.arrays().key == first.arrays().key
    assert second.network().graph["samples"] == first.network().graph["samples"]
    pd.testing.assert_frame_equal(second.sheet, first.sheet)
    for part in ("expression", "distances"):
        assert np.array_equal(getattr(second, part), getattr(first, part))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (manifest(version=archive.VERSION + 1), "newer RicciScope"),
        (manifest(format="other"), "not a RicciScope study"),
        (("inputs.json", lambda _: "{"), "damaged"),
        (table("networks/curvature/edges", lambda edges: edges.assign(b=999)), "bad edges"),
        (table("sheet", lambda sheet: sheet.iloc[1:]), "samples do not match"),
        (table("expression/0/values", lambda values: values * np.nan), "gaps"),
        (table("expression/0/as_read", lambda values: values.map(str)), "holds text"),
        (("receipt.json", lambda _: " " * (limits.SMALL_BYTES + 1)), "unpacks to over"),
    ],
)
def test_a_file_that_cannot_be_trusted_is_refused(altered, change, message):
    with pytest.raises(rs.RicciScopeError, match=message):
        editing.open_study_file(altered(*change))
    assert not own()


def test_sizes_are_limited(monkeypatch):
    for module, name in ((archive, "MAX_BYTES"), (limits, "MAX_CELLS")):
        with monkeypatch.context() as patch:
            patch.setattr(module, name, 100)
            with pytest.raises(rs.RicciScopeError, match="the limit is 100"):
                editing.open_study_file(VERSION_1)


def test_no_name_in_a_file_becomes_a_path(altered, studies, tmp_path):
    editing.open_study_file(altered("../../stray.txt", lambda _: "text"))
    editing.open_study_file(altered(*manifest(title="../../Ewing")))
    written = {path for path in tmp_path.rglob("[!.]*") if path.is_file()}
    names = ("version-1.ricciscope", "ewing-2.ricciscope")
    assert written == {tmp_path / "altered.ricciscope", *(studies / name for name in names)}
    with pytest.raises(rs.RicciScopeError, match="There is no study"):
        editing.delete_study("../../altered")


def test_rename_keeps_the_id_and_delete_takes_only_its_own(study):
    twin = editing.open_study_file(VERSION_1)
    assert editing.rename_study(study.id, " New\nname ").id == study.id
    assert [entry.title for entry in own().values()] == ["New name", "Version 1 (2)"]
    editing.delete_study(study.id)
    assert list(own()) == [twin.id]
    with pytest.raises(rs.RicciScopeError, match="built in"):
        editing.delete_study("simulated")


def test_a_damaged_study_spoils_no_other_and_can_be_deleted(study, studies):
    (studies / "cut.ricciscope").write_bytes(VERSION_1.read_bytes()[:2000])
    assert "damaged" in own()["cut"].problem
    assert rs.open_study(study.id) is study
    editing.delete_study("cut")
    assert list(own()) == [study.id]


def test_listing_opens_no_study(study, studies, monkeypatch):
    shutil.copy(studies / "version-1.ricciscope", studies / "copied.ricciscope")
    monkeypatch.setattr(store, "read_study", lambda *_: pytest.fail("Opened"))
    assert own()["copied"].contents == study.contents()


@pytest.mark.slow
def test_a_kill_during_a_write_loses_nothing(study, studies):
    killed = start(
        "import os\n"
        "store.write_study = lambda _, file: (file.write(b'PK'), file.flush(), os._exit(9))\n"
        f"editing.rename_study({study.id!r}, 'Lost')"
    )
    assert killed.wait() == 9
    assert [entry.open().title for entry in own().values()] == ["Version 1"]
    for scrap in (".writing", ".gone.ricciscope.part", "gone.ricciscope.ricciscope-0123abcd.part"):
        (studies / scrap).write_text("S01")
    editing.rename_study(study.id, "Next")
    assert {path.name for path in studies.iterdir()} == {".lock", ".turn", "version-1.ricciscope"}


@pytest.mark.slow
def test_two_processes_lose_none_of_each_others_changes(study):
    code = "for n in range(4): editing.set_groups({!r}, {{'S01': n}}, f'{}{{n}}')"
    for process in [start(code.format(study.id, name)) for name in "xy"]:
        assert process.wait() == 0
    added = set(rs.open_study(study.id).sheet) - set(study.sheet)
    assert added == {f"{name}{n}" for name in "xy" for n in range(4)}


@pytest.mark.slow
@pytest.mark.parametrize("edit", ["rename_study({!r}, 'New')", "delete_study({!r})"])
@pytest.mark.parametrize("elsewhere", [False, True])
def test_an_outdated_version_leaves_the_memory(edit, elsewhere):
    study = editing.open_study_file(VERSION_1)
    with caching(study.id):
        held = [weakref.ref(part) for part in (study, study.expression, study.network("A"))]
    code = f"editing.{edit.format(study.id)}"
    del study
    gc.collect()
    assert all(part() is not None for part in held)
    if elsewhere:
        assert start(code).wait() == 0
        rs.open_study("simulated")
    else:
        exec(code)
    assert [part() for part in held] == [None] * 3


@pytest.mark.slow
def test_a_finished_task_does_not_keep_an_outdated_version():
    study = editing.open_study_file(VERSION_1)
    with caching(study.id), scheduler.without_blocking(0), suppress(scheduler.NotReadyError):
        scheduler.result(("about", study), "Nobody comes back for it", lambda: time.sleep(0.05))
    while scheduler.tasks():
        time.sleep(0.01)
    held, study_id = weakref.ref(study), study.id
    del study
    editing.rename_study(study_id, "New")
    assert held() is None


def test_a_new_study_leaves_the_others_in_memory(study):
    editing.open_study_file(VERSION_1)
    assert rs.open_study(study.id) is study


@pytest.mark.slow
@pytest.mark.parametrize("edit", [lambda name: rs.rename_study(name, "New"), rs.delete_study])
def test_as_on_windows_no_file_is_replaced_or_deleted_while_it_is_open(study, monkeypatch, edit):
    is_open, refused = threading.Event(), []

    def slowly(path):
        is_open.set()
        time.sleep(0.5)
        is_open.clear()
        return archive.read_summary(path)

    def unless_open(act):
        def checked(*paths, **options):
            if is_open.is_set() and Path(paths[-1]).suffix == archive.SUFFIX:
                refused.append(paths)
                raise PermissionError(13, "The file is being used by another process")
            return act(*paths, **options)

        return checked

    path = store._path(study.id)
    reader = threading.Thread(target=store._summary, args=[path, "another process"])
    store.summary(study.id)
    monkeypatch.setattr(store, "read_summary", slowly)
    for name in ("replace", "unlink"):
        monkeypatch.setattr(Path, name, unless_open(getattr(Path, name)))
    reader.start()
    is_open.wait()
    monkeypatch.setattr(store, "read_summary", archive.read_summary)
    edit(study.id)
    reader.join()
    assert not refused
    assert "Version 1" not in [entry.title for entry in own().values()]


def test_a_program_cannot_edit_what_later_calls_return(study):
    def parts(study):
        return [
            *(study.expression, study.expression_of(), study.expression_of("A"), study.labels),
            *(study.sheet, study.inputs.sheet, study.measured.values, study.measured.as_read),
            *(study.network("A"), study.curvature_graph, study.groups, study.receipt["Samples"]),
            *(study.arrays("A").strengths, study.clustering_graph.edges),
        ]

    def written(parts):
        return [
            str(part.edges(data=True) if isinstance(part, nx.Graph) else part) for part in parts
        ]

    before = written(parts(study))
    for part in parts(study):
        if isinstance(part, nx.Graph):
            part.edges["EWSR1", "FLI1"]["strength"] = 9
        elif isinstance(part, list):
            part.pop()
        else:
            cells = getattr(part, "iloc", part)
            cells[(0,) * part.ndim] = cells[(-1,) * part.ndim]
    assert written(parts(study)) == written(parts(rs.open_study(study.id))) == before


@pytest.mark.slow
def test_nor_a_ready_made_part(ewing):
    distances, network = ewing.distances, ewing.networks["EWS"]
    distances.iloc[0, 0] = 9
    network.remove_node("EWSR1")
    assert rs.open_study("ewing").distances.iloc[0, 0] == 0
    assert "EWSR1" in ewing.networks["EWS"]


def test_within_an_analysis_nothing_is_copied(study):
    with caching(study.id):
        assert study.expression_of() is study.expression
        assert study.network() is rs.open_study(study.id).network()
