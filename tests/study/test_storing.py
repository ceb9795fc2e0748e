import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import ricciscope as rs
from ricciscope.io import limits
from ricciscope.io.expression import expression_from_frame
from ricciscope.storage import archive, editing, store
from ricciscope.storage.library import list_studies
from ricciscope.storage.parquet import from_parquet, to_parquet

# Written by release 0.1.0 from tests/cohort_files.py. It must never be written again.
VERSION_1 = Path(__file__).parent / "fixtures" / "version-1.ricciscope"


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
    program = f"from ricciscope.study import editing, store\n{code}"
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
        (manifest(version=2), "newer RicciScope"),
        (manifest(format="other"), "not a RicciScope study"),
        (("inputs.json", lambda _: "{"), "damaged"),
        (table("networks/curvature/edges", lambda edges: edges.assign(b=999)), "bad edges"),
        (table("sheet", lambda sheet: sheet.iloc[1:]), "samples do not match"),
        (table("expression/0/values", lambda values: values * np.nan), "gaps"),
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


def test_a_kill_during_a_write_loses_nothing(study, studies):
    killed = start(
        "import os\n"
        "store.write_study = lambda _, file: (file.write(b'PK'), file.flush(), os._exit(9))\n"
        f"editing.rename_study({study.id!r}, 'Lost')"
    )
    assert killed.wait() == 9
    assert [entry.open().title for entry in own().values()] == ["Version 1"]
    editing.rename_study(study.id, "Next")
    assert set(os.listdir(studies)) - {".lock"} == {"version-1.ricciscope"}  # noqa: PTH208


def test_two_processes_lose_none_of_each_others_changes(study):
    code = "for n in range(4): editing.set_groups({!r}, {{'S01': n}}, f'{}{{n}}')"
    for process in [start(code.format(study.id, name)) for name in "xy"]:
        assert process.wait() == 0
    added = set(rs.open_study(study.id).sheet) - set(study.sheet)
    assert added == {f"{name}{n}" for name in "xy" for n in range(4)}
