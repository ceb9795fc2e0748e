"""Choosing an outcome with commands, and on a page."""

import pandas as pd
import pytest
from typer.testing import CliRunner

import ricciscope as rs
from cohort_files import write_cohort
from outcome_sheets import DAYS, DIED, coded, sheet
from ricciscope.errors import InputError, MissingInputError
from ricciscope.study import endpoints
from ricciscope_dashboard.cli import app
from ricciscope_dashboard.components.endpoints import outcome_in
from ricciscope_dashboard.routing.view import View
from viewing import drawn, parts

pytestmark = pytest.mark.slow
HERE = "study?study=tpm&section=outcome"


@pytest.fixture(autouse=True)
def study(tmp_path, monkeypatch):
    monkeypatch.setenv("RICCISCOPE_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("RICCISCOPE_DATA", str(tmp_path / "none"))
    monkeypatch.chdir(write_cohort(tmp_path))
    rows = sheet({"survival days": DAYS, "censored": coded(0, 1), "grade": ["I", "II"] * 7})
    return rs.store_study(rs.draft_study("tpm.csv", sheet=rows, network="edges.tsv"))


def studies(*words):
    result = CliRunner().invoke(app, ["studies", *words], catch_exceptions=False)
    return " ".join(result.output.split())


def words_at(address):
    page, failures = drawn(address)
    assert not failures
    return " ".join(part for part in parts(page) if isinstance(part, str))


def test_a_command_asks_keeps_writes_and_removes():
    assert "Not used yet" in studies("endpoints", "tpm")
    with pytest.raises(InputError, match="--event-is 0 for “0” as the event"):
        studies("keep-endpoint", "tpm")
    said = studies("keep-endpoint", "tpm", "--event-is", "0")
    assert "Survival: 14 patients, 8 events; median follow-up 1,102 days." in said
    studies("endpoints", "tpm", "--out", "who.csv")
    written = pd.read_csv("who.csv", comment="#", encoding="utf-8-sig")
    assert (list(written["Time (days)"]), list(written["Status"] == "event")) == (DAYS, DIED)
    assert "7 “II” and 7 “I”" in studies("keep-endpoint", "tpm", "--event", "grade")
    assert "Done: Remove the endpoint “Survival”" in studies("remove-endpoint", "tpm", "survival")
    assert endpoints.names(rs.open_study("tpm")) == ["Grade"]


def test_without_an_outcome_the_page_leads_to_the_sheet():
    assert "Add columns to the sample sheet" in words_at("outcome?study=tpm")


def test_the_address_alone_answers_and_chooses():
    assert "Which labels of “censored”" in words_at(HERE)
    with pytest.raises(MissingInputError, match="One choice is needed"):
        outcome_in(View.of(HERE))
    assert list(outcome_in(View.of(f"{HERE}&event_is=0")).event) == DIED
    assert "14 patients, 6 events" in words_at(f"{HERE}&event_is=1")
    assert "7 “II” and 7 “I”" in words_at(f"{HERE}&outcome_event=grade")
    assert "which are no times" in words_at(f"{HERE}&outcome_event=censored&outcome_time=grade")
    assert rs.study_history("tpm") == []
