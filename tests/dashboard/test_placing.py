"""What is said of a new patient: on the page, in exports, in a terminal and on paper."""

import io
from dataclasses import replace
from importlib.metadata import version

import numpy as np
import openpyxl
import pandas as pd
import pytest
from plotly.io.json import to_json_plotly
from typer.testing import CliRunner

import viewing
from harmful_names import MARKUP, awkward, store_awkward_study
from ricciscope.errors import InputError
from ricciscope.io.expression import expression_from_frame
from ricciscope.jobs.context import changed
from ricciscope.narrative import placement as sentences
from ricciscope.results import placement as results
from ricciscope.storage.editing import delete_study
from ricciscope.storage.library import open_study
from ricciscope.study import placement
from ricciscope_dashboard.cli import app
from ricciscope_dashboard.figures.placement import gene_lanes
from ricciscope_dashboard.report.patient import render
from viewing import uploaded


@pytest.fixture(scope="module")
def patients(simulated):
    """Ann has EWS and Bob has OST. Cat's values were never logged."""
    values = simulated.expression
    ann, bob = ((values[f"SIM-{g}02"] + values[f"SIM-{g}03"]) / 2 for g in ("EWS", "OST"))
    return pd.DataFrame({"Ann": ann, "Bob": bob, "Cat": 2**ann + 0.5 * bob})


@pytest.fixture(scope="module")
def files(patients, tmp_path_factory):
    folder = tmp_path_factory.mktemp("patients")
    patients.to_csv(folder / "new.csv")
    (2 ** patients[["Ann"]][::2]).to_csv(folder / "other.csv")
    rows = {"Diagnosis": ["ost", "OST", "EWS", "EWS"], "Tumour %": ["<60%", "850", "", "90"]}
    pd.DataFrame(rows, pd.Index([*patients, "Dan"], name="id")).to_csv(folder / "sheet.csv")
    return folder


@pytest.fixture(scope="module")
def found(simulated, files):
    new = placement.read_new(simulated, files / "new.csv", files / "sheet.csv")
    return placement.place(simulated, new)


def drawn(address):
    page, failures = viewing.drawn(address)
    assert not failures
    return to_json_plotly(page)


@pytest.mark.parametrize(
    ("chances", "answer", "rival"),
    [
        ((0.999, 0.001, 0), "Ann looks most like EWS (probability over 99%).", ""),
        ((0.72, 0.2, 0.08), "Ann leans towards EWS (probability 72%), ahead of OST (20%).", "20%"),
        ((0.57, 0.42, 0.01), "Ann is a close call between EWS (57%) and OST (42%).", "42%"),
    ],
)
def test_the_words_are_as_firm_as_the_call(found, chances, answer, rival):
    ranked = pd.Series(chances, ["EWS", "OST", "Normal"])
    call = replace(found.call("Ann"), probabilities=ranked, possible=pd.Index([]))
    said = sentences.verdict(replace(found, calls={**found.calls, "Ann": call}), "Ann")
    assert said[0] == answer
    assert (f"OST ({rival}) cannot be ruled out" in said[1]) == bool(rival)


@pytest.mark.slow
def test_one_patient_s_answer_is_said_once(patients, tmp_path):
    patients[["Ann"]].to_csv(file := tmp_path / "ann.csv")
    assert drawn(f"place?study=simulated&new={uploaded(file)}").count("Ann looks most like") == 1


def test_the_sheet_s_label_and_purity_are_weighed_aloud(found):
    ann, bob = (" ".join(sentences.warnings(found, name)) for name in ("Ann", "Bob"))
    assert "The sheet disagrees: its column “Diagnosis” says OST" in ann
    assert "purity is low (<60%)" in ann
    assert bob.startswith("Its tumour purity, “850”, cannot be read")
    unnamed = replace(found.new, sheet=pd.DataFrame({"TC": ["40"], "subtype": ["NB"]}, ["Ann"]))
    said = " ".join(sentences.cautions(replace(found, new=unnamed), "Ann"))
    assert "No purity was found in the sheet" in said
    assert "says NB. The cohort has no subtype of that name" in said


def test_a_sample_on_another_scale_has_its_own_row(found):
    assert found.samples["subtype"].fillna("").to_dict() == {"Ann": "EWS", "Bob": "OST", "Cat": ""}
    assert "It is on the scale “linear”" in sentences.answer(found, "Cat")
    assert found.nearest("Cat").empty
    with pytest.raises(InputError, match="Cat cannot join"):
        found.check_joining(["Ann", "Cat"])


def test_exports_name_the_patient_and_show_the_sentence(found):
    for table in (results.nearest_patients, results.genes):
        rows = pd.read_csv(io.BytesIO(table(found, "Bob").file("csv")), comment="#")
        assert set(rows["New sample"]) == {"Bob"}
    sheet = openpyxl.load_workbook(io.BytesIO(results.placements(found).file("xlsx")))["Table"]
    assert sheet["B2"].value.startswith("Ann looks most like EWS")
    assert sheet.column_dimensions["B"].width > 60
    assert sheet["B2"].alignment.wrap_text


def test_a_patient_s_page_has_every_caution_and_no_other_patient(found):
    page = render(found, ["Ann"])
    for said in (*sentences.cautions(found, "Ann"), *found.nearest("Ann").index, "SIMULATED"):
        assert said.replace("<", "&lt;").casefold() in page.casefold()
    assert f"RicciScope {version('ricciscope')}" in page
    assert "Dan" in " ".join(sentences.cautions(found))
    assert [text for text in ("Bob", "Cat", "Dan", "<script", "//") if text in page] == []


@pytest.mark.slow
def test_harmful_names_stay_text_on_paper_and_no_transport_is_needed():
    study, jobs = store_awkward_study(), set()
    values = study.expression.iloc[:, :3].mean(axis=1).to_frame(awkward("New"))
    sheet = pd.DataFrame({"purity": MARKUP, awkward("kind"): awkward("K1")}, values.columns)
    new = placement.NewSamples(expression_from_frame(values, like=study.measured), sheet)
    with changed(report=lambda job, *_: jobs.add(job.title)):
        page = render(placement.place(study, new), values.columns)
    delete_study(study.id)
    assert "Genes for and against" in page
    assert MARKUP not in page
    assert "&lt;I ID=BAD&gt;" in page
    assert "Learning the subtypes" in jobs
    assert jobs <= {"Learning the subtypes", "Distances in expression", "Map of the samples"}


@pytest.mark.slow
def test_the_page_offers_ranks_and_marks_them(files):
    address = f"place?study=simulated&new={uploaded(files / 'other.csv')}"
    assert sentences.TRY_RANKS in drawn(address)
    page = drawn(address := f"{address}&by_ranks=yes")
    assert "By ranks, Ann looks most like EWS" in page
    assert "ruled out at" not in page
    for route in ("/patient.html", "/export/placements.csv", "/export/deciding_genes.csv"):
        assert "Placed by ranks" in viewing.posted(route, address).text
    assert viewing.posted("/edit/add_to_study", address).status_code == 400


@pytest.mark.slow
def test_the_page_adds_those_that_can_join(files, tmp_path):
    (tmp_path / "sheet.csv").write_text("id,subtype\nAnn,EWS\nBob,OST\nCat,EWS\n")
    address = f"place?study=simulated&new={uploaded(files / 'new.csv')}&sample=Cat"
    address += f"&new_sheet={uploaded(tmp_path / 'sheet.csv')}"
    assert "Cat is unfamiliar" in drawn(address)
    assert viewing.posted("/patients.html", address).text.count("<article") == 3
    study = open_study(viewing.posted("/edit/add_to_study", address).json["changes"]["study"])
    delete_study(study.id)
    assert study.labels.filter(["Ann", "Bob", "Cat"]).to_dict() == {"Ann": "EWS", "Bob": "OST"}


@pytest.mark.slow
def test_the_command_writes_pages_and_offers_ranks(files, patients, tmp_path):
    def run(file, *options):
        return CliRunner().invoke(app, ["place", "simulated", *map(str, (file, *options))])

    assert "--across-platforms" in str(run(files / "other.csv").exception)
    said = run(files / "other.csv", "--across-platforms", "--page", tmp_path / "one.html").output
    assert "By ranks, Ann looks most like EWS" in said
    assert "By ranks, Ann looks most like EWS" in (tmp_path / "one.html").read_text("utf-8")
    assert "ends in .html" in str(run(files / "new.csv", "--page", tmp_path / "x.pdf").exception)

    (folder := tmp_path / "pages").mkdir()
    alike = patients.iloc[:, :2].set_axis(["a/b", "A b"], axis=1) + np.array([0, 0.01])
    alike.to_csv(tmp_path / "alike.csv")
    run(tmp_path / "alike.csv", "--page", folder)
    assert sorted(file.name for file in folder.iterdir()) == ["1-a_b.html", "2-A_b.html"]


def test_a_gene_of_sex_among_the_evidence_gets_a_caution(found, monkeypatch):
    assert not [said for said in sentences.warnings(found, "Ann") if "sex" in said]
    monkeypatch.setattr(sentences, "_OF_SEX", {gene := found.call("Ann").genes.index[0]})
    assert f"the patient's sex ({gene})" in " ".join(sentences.cautions(found, "Ann"))


def test_a_crowded_lane_keeps_each_genes_extremes(simulated, patients, monkeypatch):
    monkeypatch.setattr("ricciscope_dashboard.figures.placement.MOST_DOTS", 5)
    new = expression_from_frame(patients[["Ann"]], like=simulated.measured)
    call = placement.place(simulated, placement.NewSamples(new)).call("Ann")
    name, _, dots = gene_lanes(call, dict.fromkeys(call.model.subtypes, "red"))[-1]
    own = results.gene_values(call)[0].loc[:, call.model.labels == name]
    shown = dots["x"].to_numpy().reshape(len(own), 5)
    assert own.shape[1] > 5
    assert shown[:, 0].tolist() == own.min(axis=1).tolist()
    assert shown[:, -1].tolist() == own.max(axis=1).tolist()
    assert [own.iloc[round(y)][sample] for sample, _, y in dots.to_numpy()] == dots["x"].tolist()
