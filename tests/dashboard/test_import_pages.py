from urllib.parse import urlencode

import pytest

from cohort_files import write_cohort
from ricciscope.io import expression
from ricciscope.storage.library import list_studies
from ricciscope_dashboard.pages import PAGES
from ricciscope_dashboard.routing.view import View
from ricciscope_dashboard.server.access import Access
from ricciscope_dashboard.server.app import create_app


@pytest.fixture(scope="module")
def client():
    return create_app(Access()).server.test_client()


@pytest.fixture
def review(client, tmp_path, monkeypatch):
    """The address of the wizard's second step, with three files uploaded."""
    monkeypatch.setenv("RICCISCOPE_HOME", str(tmp_path / "home"))
    write_cohort(tmp_path)
    files = {"expression": "tpm.csv", "sheet": "samples.csv", "network": "edges.tsv"}
    tickets = {
        key: client.post(f"/upload?name={name}", data=(tmp_path / name).read_bytes()).json["ticket"]
        for key, name in files.items()
    }
    return f"import?study=simulated&step=review&{urlencode(tickets)}"


def drawn(address):
    return str(PAGES[address.partition("?")[0]].draw(View.of(address, cached)))


def edit(client, name, address):
    return client.post(f"/edit/{name}", json={"address": address})


def test_a_file_is_read_once_and_removed_when_the_study_is_made(
    client, review, monkeypatch, tmp_path
):
    assert "14 samples in 3 groups" in drawn(review)
    monkeypatch.setattr(expression, "read_matrix", lambda *_, **__: pytest.fail("Read again"))
    assert "14 samples in 7 groups" in drawn(f"{review}&groups=patient")
    assert edit(client, "create_study", f"{review}&name=Mine").json["changes"]["study"] == "mine"
    assert not list((tmp_path / "home" / "uploads").iterdir())


def test_the_browser_cannot_name_a_path(client, review, tmp_path):
    address = f"import?study=simulated&step=review&expression={tmp_path / 'tpm.csv'}"
    assert "no longer here" in drawn(address)
    assert client.get("/study-file?study=../../tpm").status_code == 400


def test_a_damaged_study_is_listed_and_deleted_only_after_a_confirmation(client, review, tmp_path):
    edit(client, "create_study", review)
    (tmp_path / "home" / "studies" / "tpm.ricciscope").write_text("cut")
    for address in ("?study=simulated", "?study=tpm", "study?study=tpm"):
        assert "is damaged" in drawn(address)
    assert edit(client, "delete_this_study", "study?study=tpm").status_code == 400
    assert edit(client, "delete_this_study", "study?study=tpm&delete=tpm").status_code == 200
    assert not any(entry.stored for entry in list_studies())


def test_offline_a_public_cohort_names_its_file_and_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("RICCISCOPE_DATA", str(tmp_path))
    page = drawn("?study=simulated&get=tcga-thca")
    assert "THCA.RData is not on this machine" in page
    assert f"put it in {tmp_path}" in page
