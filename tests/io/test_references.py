import json

import pandas as pd
import pyarrow as pa
import pytest

from ricciscope.errors import AmbiguousError, DownloadError, InputError
from ricciscope.io.references.drugs import CATALOGUE_FILE, read_drugs
from ricciscope.study.references import Reference, add_reference, references


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("RICCISCOPE_HOME", str(tmp_path / "home"))


@pytest.mark.parametrize(
    ("kind", "first", "second"),
    [("gene_list", "JUN\n", "JUN\nERG\n"), ("gene_sets", "a\t\tJUN\n", "a\t\tJUN\nb\t\tERG\n")],
)
def test_a_namesake_is_replaced_only_when_asked(write, kind, first, second):
    add_reference(kind, write(first, "mine.txt"), name_table="skip")
    with pytest.raises(InputError, match=r"“mine” is taken by your file mine\.txt"):
        add_reference(kind, write(second, "other.txt"), name="mine")
    assert [len(kept.table()) for kept in references(kind)] == [1]
    add_reference(kind, write(second, "other.txt"), name="mine", replace=True, name_table="skip")
    assert [len(kept.table()) for kept in references(kind)] == [2]


@pytest.mark.parametrize(("kind", "text"), [("gene_list", "HER2\n"), ("gene_sets", "a\t\tHER2\n")])
def test_the_receipt_is_kept(id_table, write, items, kind, text):
    added = add_reference(kind, write(text))
    assert items(added.receipt, "Outdated symbols") == ["HER2 → ERBB2"]
    assert references(kind)[0].receipt == added.receipt


def test_a_file_kept_without_a_receipt_opens_and_is_corrected():
    about = {"kind": "drugs", "name": "", "file": "old.tsv", "summary": "1 drug-gene pairs"}
    notes = {"ricciscope": json.dumps({"version": 1, "reference": about})}
    table = pa.table({"gene": ["ERG"], "drug": ["DOFETILIDE"], "approved": [True]}, metadata=notes)
    path = Reference(**about).path
    path.parent.mkdir(parents=True)
    with pa.ipc.new_file(path, table.schema) as writer:
        writer.write_table(table)
    (kept,) = references()
    assert kept.receipt == []
    assert kept.table().to_numpy().tolist() == [["KCNH2", "DOFETILIDE", True]]


def test_only_the_misfiled_drugs_of_an_export_move(write):
    text = "gene_name,drug_name\nERG,Sotalol\nERG,idarubicin\nKCNH2,SOTALOL\nHTT,tominersen\n"
    assert read_drugs(write(text))[["gene", "drug"]].to_numpy().tolist() == [
        ["ERG", "IDARUBICIN"],
        ["HTT", "TOMINERSEN"],
        ["KCNH2", "SOTALOL"],
    ]


@pytest.mark.slow
def test_the_catalogues_drugs_are_under_their_targets(public_file):
    drugs = read_drugs(public_file(CATALOGUE_FILE)).groupby("gene")["drug"].agg(set)
    namesakes = "ERG CDS1 CTSO GYPA HEBP1 HTT MGA MLC1 NAT1 PDK1 PEMT PGP PIGF RFC1 SPR"
    assert not set(namesakes.split()) & set(drugs.index)
    assert {"DOFETILIDE", "AZD7009", "DALFAMPRIDINE"} <= drugs["KCNH2"]
    assert "PREXASERTIB" in drugs["CHEK2"]
    assert drugs["KLK3"] == {"TOPSALYSIN"}


def test_a_failed_download_of_the_gene_names_asks(offline, write):
    path = write("HER2\nJUN\n")
    with pytest.raises(AmbiguousError, match="name_table='skip'"):
        add_reference("gene_list", path)
    with pytest.raises(DownloadError):
        add_reference("gene_list", path, name_table="download")
    assert references() == []
    assert list(add_reference("gene_list", path, name_table="skip").table()["gene"]) == [
        "HER2",
        "JUN",
    ]


@pytest.mark.parametrize(
    ("kind", "table"),
    [
        ("gene_list", {"gene": ["JUN", "ERG"]}),
        ("gene_sets", {"#name": ["a", "b"], "about": "x", "gene": ["JUN", "ERG"]}),
        ("drugs", {"gene_name": ["JUN", "SYK"], "drug_name": ["A", "B"]}),
        ("cell_lines", {"ModelID": ["ACH-000001", "ACH-000002"], "OncotreePrimaryDisease": "X"}),
    ],
)
def test_a_worksheet_is_asked_for_and_chosen(offline, tmp_path, kind, table):
    with pd.ExcelWriter(path := tmp_path / "book.xlsx") as book:
        pd.DataFrame(table).to_excel(book, sheet_name="both", index=False)
        pd.DataFrame(table)[:1].to_excel(book, sheet_name="one", index=False)
    with pytest.raises(AmbiguousError, match="sheet='one'"):
        add_reference(kind, path, name_table="skip")
    assert len(add_reference(kind, path, sheet="one", name_table="skip").table()) == 1
