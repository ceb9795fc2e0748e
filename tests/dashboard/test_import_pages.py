import io
import stat
import time
import weakref
from contextlib import suppress
from urllib.parse import urlencode

import pandas as pd
import pytest

import ricciscope as rs
import viewing
from cohort_files import GENES, QUESTIONS, write_cohort, write_question
from ricciscope.io import limits
from ricciscope.io.expression import reading
from ricciscope.jobs import caching, check_stop, memo, scheduler
from ricciscope.storage import archive, library, topologies
from ricciscope.study.distances import distances
from ricciscope.study.references import references
from ricciscope_dashboard.pages.overview.catalogue import shelves
from ricciscope_dashboard.routing import uploads
from viewing import client, posted, uploaded

pytestmark = pytest.mark.slow

FILES = {"expression": "tpm.csv", "sheet": "samples.csv", "network": "edges.tsv"}


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("RICCISCOPE_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(write_cohort(tmp_path))
    return tmp_path / "home"


@pytest.fixture
def wizard():
    """Uploads files, and gives the address of the wizard's second step."""

    def address(run="one", **files):
        tickets = {key: uploaded(name) for key, name in (FILES | files).items()}
        return f"import?study=simulated&stage=review&draft={run}&{urlencode(tickets)}"

    return address


def drawn(address, *fragment):
    return str(viewing.drawn(address, *fragment)[0])


def edit(name, address):
    return posted(f"/edit/{name}", address)


def holding(home, *contents):
    files = (path for path in home.rglob("*") if path.is_file())
    return [path for path in files if any(part in path.read_bytes() for part in contents)]


def test_a_file_is_read_once_and_removed_when_the_study_is_made(wizard, monkeypatch, home):
    review = wizard()
    assert "14 samples in 3 groups" in drawn(review)
    monkeypatch.setattr(reading, "read_matrix", lambda *_, **__: pytest.fail("Read again"))
    assert "14 samples in 7 groups" in drawn(f"{review}&groups=patient")
    assert edit("create_study", f"{review}&name=Mine").json["changes"]["study"] == "mine"
    assert not list((home / "uploads").iterdir())


def test_the_browser_cannot_name_a_path(tmp_path):
    address = f"import?study=simulated&stage=review&expression={tmp_path / 'tpm.csv'}"
    assert "no longer here" in drawn(address)
    assert client().get("/study-file?study=../../tpm").status_code == 400


def test_uploads_have_the_readers_limit(monkeypatch, home):
    assert uploads.MAX_BYTES == limits.MAX_BYTES
    monkeypatch.setattr(uploads, "MAX_BYTES", 3)
    assert "the limit is 3" in client().post("/upload?name=a", data=b"1234").json["message"]
    assert not holding(home, b"1234")


def test_the_types_of_a_networks_interactions_are_offered(wizard, tmp_path):
    (tmp_path / "a.sif").write_text("JUN\tpp\tMYC\nMYC\tpp\tERG\nERG\tgenetic\tSYK\n")
    assert "data=['pp', 'genetic']" in drawn(wizard(network="a.sif"))
    assert "Interaction types to keep" not in drawn(wizard())


def test_a_damaged_study_is_listed_and_deleted_only_after_a_confirmation(wizard, home):
    edit("create_study", wizard())
    (home / "studies" / "tpm.ricciscope").write_text("cut")
    assert "is damaged" in drawn("?study=simulated", shelves)
    for address in ("?study=tpm", "study?study=tpm"):
        assert "is damaged" in drawn(address)
    assert edit("delete_this_study", "study?study=tpm").status_code == 400
    assert edit("delete_this_study", "study?study=tpm&delete=tpm").status_code == 200
    assert not any(entry.stored for entry in library.list_studies())


def test_a_deleted_study_leaves_no_byte_no_task_and_no_value(wizard, home, tmp_path):
    for name in ("tpm.csv", "samples.csv"):
        (tmp_path / name).write_text((tmp_path / name).read_text().replace("S01", "Jane-Doe"))
    (tmp_path / "other.csv").write_text("gene,a,b,c\nJUN,1.5,2,4\nMYC,3,1.5,2\nERG,2,2.5,9\n")
    other = wizard("two", expression="other.csv").replace("&sheet=", "&unused=")
    assert "3 samples" in drawn(other)
    drawn(wizard())  # files that are then replaced
    edit("create_study", wizard())
    drawn(f"place?study=tpm&new={uploaded('tpm.csv')}")
    study = rs.open_study("tpm")
    apart = distances(study).to_numpy()
    traces = b"Jane-Doe", apart[0, 1].tobytes(), study.expression.to_numpy()[0, 0].tobytes()
    assert {path.relative_to(home).parts[0] for path in holding(home, *traces)} == {
        "cache",
        "studies",
        "uploads",
    }
    for path in holding(home, *traces):
        assert "cache" in path.parts or stat.S_IMODE(path.stat().st_mode) == 0o600
    assert {stat.S_IMODE(path.stat().st_mode) for path in home.iterdir() if path.is_dir()} == {
        0o700
    }

    def endless(held=study):
        while True:
            check_stop()
            time.sleep(0.01)

    with caching("tpm"), scheduler.without_blocking(0), suppress(scheduler.NotReadyError):
        scheduler.result("endless", "Endless", endless)
    assert [task.state for task in scheduler.tasks()] == ["running"]
    alive = weakref.ref(study)
    del study, endless
    assert edit("delete_this_study", "study?study=tpm&delete=tpm").status_code == 200
    assert holding(home, *traces) == []
    assert scheduler.tasks() == []
    deadline = time.monotonic() + 5
    while alive() is not None and time.monotonic() < deadline:  # until the task has heard
        time.sleep(0.02)
    assert alive() is None
    assert "3 samples" in drawn(other)


def test_a_draft_too_large_for_the_memo_is_still_shown(wizard, monkeypatch):
    review = wizard()
    monkeypatch.setattr(memo, "LIMIT_BYTES", 0)
    monkeypatch.setattr(memo, "IN_USE_SECONDS", 0)
    assert edit("create_study", review).json["changes"]["study"] == "tpm"


def test_a_stored_study_is_sent_as_it_is_stored(wizard, home):
    edit("create_study", wizard())
    sent = client().get("/study-file?study=tpm").data
    assert sent == (home / "studies" / "tpm.ricciscope").read_bytes()
    rs.open_study("simulated")
    assert archive.read_study(
        io.BytesIO(client().get("/study-file?study=simulated").data), "", ""
    ).simulated


def test_the_receipts_export_says_when_it_is_a_preview(wizard):
    edit("create_study", wizard())
    stored, other = (
        posted("/export/study_receipt.csv", f"study?study=tpm{more}").text
        for more in ("", "&groups=patient")
    )
    assert ("By “subtype”" in stored, "not stored yet" in stored) == (True, False)
    assert ("By “patient”" in other, "not stored yet" in other) == (True, True)


def test_offline_a_public_cohort_names_its_file_and_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("RICCISCOPE_DATA", str(tmp_path))
    page = drawn("?study=simulated&get=tcga-thca", shelves)
    assert "THCA.RData is not on this machine" in page
    assert f"put it in {tmp_path}" in page


def test_back_after_create_names_the_study(wizard):
    review = wizard()
    edit("create_study", f"{review}&name=Mine")
    assert "has been stored as “Mine”" in drawn(review)
    assert "14 samples" in drawn(wizard())
    rs.delete_study("mine")
    assert "no longer here" in drawn(review)
    assert "Nothing has been stored" not in drawn(review)


def test_a_taken_title_is_said_before_create(wizard):
    edit("create_study", wizard())
    review = wizard("two")
    assert "already a study called “tpm”" in drawn(f"{review}&name=tpm")
    assert edit("create_study", f"{review}&name=tpm").status_code == 400
    assert "already a study" not in drawn(f"{review}&name=Other")
    assert "value='tpm (2)'" in drawn(review)
    assert edit("create_study", review).json["changes"]["study"] == "tpm-2"


@pytest.mark.parametrize("option", QUESTIONS)
def test_a_question_has_a_button_that_settles_it(option):
    files, answer = write_question(option)
    tickets = urlencode({slot: uploaded(name) for slot, name in files.items()})
    review, key = (
        f"import?study=simulated&stage=review&{tickets}",
        option.replace("id_column", "ids"),
    )
    assert f'{{"{key}": "{answer}"}}' in drawn(review)
    assert "Create the study" in drawn(f"{review}&{key}={answer}")


def workbook(path, **sheets):
    with pd.ExcelWriter(path) as book:
        for name, table in sheets.items():
            table.to_excel(book, sheet_name=name, index=False)
    return path.name


@pytest.mark.parametrize("slot", ["expression", "sheet", "network", "list", "platform"])
def test_each_slot_asks_for_its_own_worksheet(wizard, tmp_path, slot):
    files, probes = dict(FILES), [f"{n}_at" for n in range(len(GENES))]
    if slot == "platform":
        files["expression"] = "probes.csv"
        pd.read_csv("tpm.csv").assign(gene=probes).to_csv("probes.csv", index=False)
        table = pd.DataFrame({"ID": probes, "Gene Symbol": GENES})
    elif slot == "list":
        table = pd.DataFrame({"Gene Symbol": GENES, "note": "cancer"})
    else:
        table = pd.read_csv(FILES[slot], sep=None, engine="python")
    review = wizard(**files | {slot: workbook(tmp_path / "book.xlsx", old=table, new=table)})
    key = {"expression": "worksheet", "list": "gene_list_worksheet"}.get(slot, f"{slot}_worksheet")
    assert f'{{"{key}": "new"}}' in drawn(review)
    assert "14 samples in 3 groups" in drawn(f"{review}&{key}=new")


def test_a_reference_file_asks_for_its_worksheet_and_the_gene_names(tmp_path, monkeypatch):
    monkeypatch.setenv("RICCISCOPE_DATA", str(tmp_path / "none"))
    table = pd.DataFrame({"gene": GENES})
    book = uploaded(workbook(tmp_path / "book.xlsx", old=table, new=table[:9]))
    page = f"targets?study=simulated&section=files&gene_list={book}&kind=gene_list"
    assert "Its worksheet" in drawn(page)
    asked = edit("keep_reference", page).json["changes"]["asked"]
    for answer, label in (("skip", "as they are written"), ("new", "worksheet “new”")):
        assert label in drawn(f"{page}&asked={asked}")
        reply = edit("answer_question", f"{page}&asked={asked}&answer={answer}")
        asked = reply.json["changes"]["asked"]
    assert [kept.summary for kept in references()] == ["9 genes"]


def test_one_workbook_holds_the_counts_and_the_sheet(tmp_path):
    tables = {"values": pd.read_csv("tpm.csv"), "labels": pd.read_csv("samples.csv")}
    book = uploaded(workbook(tmp_path / "book.xlsx", **tables))
    address = f"import?study=simulated&expression={book}&network={uploaded('edges.tsv')}"
    assert f'{{"sheet": "{book}"}}' in drawn(address)
    review = f"{address}&sheet={book}&stage=review&worksheet=values"
    assert "14 samples in 3 groups" in drawn(review)
    assert edit("create_study", review).json["changes"]["study"] == "book"


def send_folder(files, ticket=""):
    for name, content in files.items():
        reply = client().post(
            f"/upload?{urlencode({'name': name, 'folder': ticket})}", data=content
        )
        ticket = reply.json.get("ticket")
    return ticket or reply.json["message"]


def test_a_folder_keeps_its_shape_within_its_ticket_until_it_is_read(home):
    ticket = send_folder({"run/T1/quant.sf": "1", "run/T2/quant.sf": "2", "run/../../x": "3"})
    found = {path.relative_to(home / "uploads" / ticket).as_posix() for path in home.rglob("*.sf")}
    assert found == {"run/T1/quant.sf", "run/T2/quant.sf"}
    assert "no more files" in send_folder({"other/a": "1"}, ticket)
    assert "no more files" in send_folder({"run/a": "1"}, "..")
    assert "run (3 files)" in drawn(f"import?study=simulated&expression={ticket}")
    assert "no more files" in send_folder({"run/a": "1"}, ticket)


def test_a_folder_of_files_with_one_name_is_a_cohort():
    counts = pd.read_csv("counts.csv", index_col=0)
    files = {f"run/{name}/counts.txt": one.to_csv(header=False) for name, one in counts.items()}
    others = urlencode({"sheet": uploaded("samples.csv"), "network": uploaded("edges.tsv")})
    review = f"import?study=simulated&stage=review&expression={send_folder(files)}&{others}"
    assert edit("create_study", f"{review}&scale=linear").json["changes"]["study"] == "run"
    assert list(rs.open_study("run").labels.index) == list(counts)


def test_an_empty_sample_is_left_out_with_one_click(wizard):
    pd.read_csv("tpm.csv").assign(S02=0).to_csv("tpm.csv", index=False)
    assert '{"leave_out": "S02"}' in drawn(review := wizard())
    assert "13 samples" in drawn(f"{review}&leave_out=S02")


def test_barcodes_pair_the_samples_unless_the_user_says_otherwise(wizard):
    names = [f"TCGA-AA-000{n % 7}-{'01' if n < 7 else '11'}A" for n in range(14)]
    pd.read_csv("tpm.csv", index_col=0).set_axis(names, axis=1).to_csv("tpm.csv")
    pd.DataFrame({"sample": names, "kind": ["T"] * 7 + ["N"] * 7}).to_csv("s.csv", index=False)
    assert "By “patient”: 7 have samples" in drawn(review := wizard(sheet="s.csv"))
    assert "14 samples in 7 groups" in drawn(f"{review}&groups=patient")


def test_offline_a_large_network_asks_for_its_genes(wizard, monkeypatch, tmp_path):
    monkeypatch.setenv("RICCISCOPE_DATA", str(tmp_path / "none"))
    monkeypatch.setattr(topologies, "SMALL_NETWORK", 5)
    assert '{"genes": "all"}' in drawn(review := wizard())
    assert "14 samples" in drawn(f"{review}&genes=all")
