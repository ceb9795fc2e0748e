import shlex
from pathlib import Path
from urllib.parse import urlencode

import pandas as pd
import pytest
from typer.testing import CliRunner

import ricciscope as rs
import viewing
from cohort_files import write_cohort
from ricciscope_dashboard.cli import app
from viewing import uploaded

SAMPLES = "study?study=tpm&section=samples"


@pytest.fixture(autouse=True)
def study(tmp_path, monkeypatch):
    monkeypatch.setenv("RICCISCOPE_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(write_cohort(tmp_path))
    return rs.store_study(rs.draft_study("tpm.csv", sheet="samples.csv", network="edges.tsv"))


@pytest.fixture
def patients(simulated):
    """Three new samples in two files, and a sheet with a slip."""
    values = simulated.expression.iloc[:, :3].set_axis(["N1", "N2", "N3"], axis=1) + 0.01
    values[["N1", "N2"]].to_csv("first.csv")
    values[["N3"]].to_csv("second.csv")
    Path("labels.csv").write_text("sample,subtype\nN1,EWS\nN2,OST\nN3,E.W.S\n")


def run(line, **options):
    return CliRunner().invoke(app, shlex.split(line), catch_exceptions=False, **options).output


def drawn(address):
    page, failures = viewing.drawn(address)
    assert not failures
    return str(page)


def edit(name, address):
    reply = viewing.posted(f"/edit/{name}", address)
    assert reply.status_code == 200, reply.text
    return reply.json["changes"]


@pytest.mark.slow
def test_the_commands_correct_and_undo(study):
    with pytest.raises(rs.RicciScopeError, match="--similar-labels merge for"):
        run("studies label tpm S14 --as rarre")
    assert "S13 to “rare” and S14" in run(
        "studies label tpm S13 S14 --as rarre --similar-labels merge"
    )
    run("studies rename-label tpm rare C")
    assert "stays in the history" in run("studies remove tpm S01")
    assert rs.open_study("tpm").labels.value_counts().to_dict() == {"A": 5, "B": 5, "C": 3}
    assert run("studies history tpm").splitlines()[0].endswith("Remove S01")
    assert "Undone: Remove S01" in run("studies undo tpm")
    run("studies history tpm --clear", input="n\n")
    assert len(rs.study_history("tpm")) == 2
    run("studies history tpm --clear", input="y\n")
    assert rs.study_history("tpm") == []
    alone = rs.store_study(rs.draft_study(network=study.network())).id
    run(f"studies network-samples {alone} 40")
    assert rs.open_study(alone).network().graph["samples"] == 40
    edit("change_network_size", f"study?study={alone}&n=")
    assert "unknown number of samples" in drawn(f"study?study={alone}")


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_an_exported_sheet_comes_back_the_same(kind):
    before = rs.label_samples("tpm", {"S01": "-", "S02": "+", "S03": "=1"}, "ER").inputs.sheet
    run(f"studies sheet tpm --out sheet.{kind}")
    run(f"studies replace-sheet tpm sheet.{kind}")
    pd.testing.assert_frame_equal(rs.open_study("tpm").inputs.sheet, before)


@pytest.mark.slow
def test_the_page_asks_about_a_close_label_and_names_what_it_would_undo():
    asked = edit("label_this_sample", f"{SAMPLES}&sample=S14&as=rarre")["asked"]
    assert "“rarre” is close to “rare”" in drawn(f"{SAMPLES}&sample=S14&asked={asked}")
    assert rs.study_history("tpm") == []
    edit("answer_question", f"{SAMPLES}&sample=S01&asked={asked}&answer=merge")
    assert "Undo: Set the subtype of S14 to “rare”" in drawn(SAMPLES)
    made = urlencode({"made": rs.study_history("tpm")[0].when.isoformat()})
    edit("remove_this_sample", f"{SAMPLES}&sample=S01")
    assert viewing.posted("/edit/undo_last_change", f"{SAMPLES}&{made}").status_code == 400
    rs.undo_change("tpm")
    edit("undo_last_change", f"{SAMPLES}&{made}")
    assert "Undo:" not in drawn(SAMPLES)


@pytest.mark.slow
def test_the_command_adds_some_of_several_files_samples(patients):
    line = "place simulated first.csv second.csv --sheet labels.csv --add --only N1,N3"
    with pytest.raises(rs.RicciScopeError, match="--similar-labels"):
        run(line)
    stored = run(f"{line} --similar-labels merge").split()[-1].rstrip(".")
    assert rs.open_study(stored).labels.filter(regex="^N").to_dict() == {"N1": "EWS", "N3": "EWS"}


@pytest.mark.slow
def test_back_after_add_says_what_happened(patients):
    address = f"place?study=simulated&new={uploaded('first.csv')}&only=N2"
    stored = edit("add_to_study", address)["study"]
    assert list(rs.open_study(stored).sheet.filter(regex="^N", axis=0).index) == ["N2"]
    assert "Added 1 sample to" in drawn(address)
    assert "cannot be placed" not in drawn(address)


@pytest.mark.slow
def test_an_empty_new_sample_is_asked_about(patients):
    pd.read_csv("first.csv", index_col=0).assign(N2=0.0).to_csv("first.csv")
    with pytest.raises(rs.RicciScopeError, match="--leave-out N2"):
        run("place simulated first.csv")
    address = f"place?study=simulated&new={uploaded('first.csv')}"
    assert '{"new_leave_out": "N2"}' in drawn(address)
    assert "N1 looks most like" in drawn(f"{address}&new_leave_out=N2")
