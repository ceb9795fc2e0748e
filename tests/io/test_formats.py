"""Encodings, worksheets, R files, and files in the wrong place."""

import gzip

import pandas as pd
import pytest

from ricciscope.errors import AmbiguousError, InputError
from ricciscope.io.expression import read_expression
from ricciscope.io.files import read_text
from ricciscope.io.formats import check_slot
from ricciscope.io.networks.reading import read_network
from ricciscope.io.references.gene_lists import read_gene_list
from ricciscope.io.references.gene_sets import read_gene_sets
from ricciscope.io.sheets import read_sample_sheet
from ricciscope.io.tables.r_data import read_r_data
from ricciscope.io.tables.workbooks import worksheets
from ricciscope.jobs import libraries


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("rows", [0, 20_000])
@pytest.mark.parametrize("last", ["10 µM", "±", "°C", "Müller"])
def test_one_late_letter_in_each_of_excels_encodings(write, encoding, rows, last):
    text = "s;g\n" + "S1;1,5\n" * rows + last
    assert read_text(write(text.encode(encoding))) == text


@pytest.mark.parametrize(
    ("text", "name", "home", "wrong"),
    [
        ("gene,S1,S2\nTP53,1,2\n", "an expression table", "expression", "sheet"),
        ("sample,group,age\nS1,a,3\nS2,b,4\n", "a sample sheet", "sheet", "expression"),
        ("#1.2\n1\t1\nName\tDescription\tS1\nTP53\tna\t1\n", "a GCT file", "expression", "sheet"),
        ("2 2 1\r\n# A B\r\n0 1\r\n", "a CLS file", "sheet", "expression"),
        ('!Series_title\t"x"\n', "a GEO series matrix", "expression", "platform"),
        ("^Annotation\n!Annotation_date = x\n", "a GEO platform", "platform", "expression"),
        ("ID\tGene Symbol\n117_at\tHSPA6\n", "a platform", "platform", "expression"),
        ("from,to,x,y,z\nA,B,1,2,3\n", "an edge list", "network", "expression"),
        ('<?xml version="1.0"?>\n<sbml>', "an SBML model", None, "network"),
    ],
)
def test_a_misplaced_file_is_named(write, text, name, home, wrong):
    path = write(gzip.compress(text.encode()))
    with pytest.raises(InputError, match=f"looks like {name}.*Give it as"):
        check_slot(path, wrong)
    if home:
        check_slot(path, home)


def test_samples_in_rows_are_no_sheet(write, linear):
    check_slot(write(linear.T.assign(group="a").to_csv(index_label="sample")), "expression")


def test_one_workbook_holds_everything(tmp_path, counts):
    path, samples = tmp_path / "book.xlsx", list(counts)
    sheet = pd.DataFrame({"sample": samples, "group": list("aaabbb")})
    with pd.ExcelWriter(path) as book:
        counts.to_excel(book, sheet_name="counts")
        sheet.to_excel(book, sheet_name="samples", index=False)
        pd.DataFrame({"from": ["JUN"], "to": ["MYC"]}).to_excel(book, sheet_name="net", index=False)
        pd.DataFrame({"gene": ["ERG"]}).to_excel(book, sheet_name="list", index=False)
        pd.DataFrame(columns=["set", "na", "ERG"]).to_excel(book, sheet_name="sets", index=False)
    assert worksheets(path) == ["counts", "samples", "net", "list", "sets"]
    assert list(read_sample_sheet(path, samples).values["group"]) == list("aaabbb")
    assert list(read_network(path).edges) == [("JUN", "MYC")]
    assert read_gene_sets(path, sheet="sets") == {"set": {"ERG"}}
    with pytest.raises(AmbiguousError, match="“list”"):
        read_gene_list(path)
    assert read_gene_list(path, sheet="list").genes == ["ERG"]

    with pd.ExcelWriter(path, mode="a", engine="openpyxl") as book:
        sheet[:1].to_excel(book, sheet_name="revised", index=False)
    with pytest.raises(AmbiguousError) as asked:
        read_sample_sheet(path, samples)
    assert [one.value for one in asked.value.readings] == ["samples", "revised"]
    assert asked.value.readings[1].rows == [["sample", "group"], ["S1", "a"]]


@pytest.mark.slow
def test_r_files(tmp_path):
    import rdata

    rdata.write_rds(tmp_path / "one.rds", pd.DataFrame({"a": [1.5]}))
    rdata.write_rda(tmp_path / "two.RData", {"x": 1.0, "y": 2.0})
    assert list(read_r_data(tmp_path / "one.rds")["a"]) == [1.5]
    with pytest.raises(InputError, match="holds x and y"):
        read_r_data(tmp_path / "two.RData")


@pytest.mark.parametrize("name", ["a.rds", "a.h5ad"])
def test_a_broken_install_is_not_blamed_on_the_file(write, monkeypatch, name):
    def broken(module):
        raise ValueError(f"{module} was built for another NumPy")

    monkeypatch.setattr(libraries, "imported", broken)
    with pytest.raises(ValueError, match="another NumPy") as raised:
        read_expression(write("", name))
    assert not isinstance(raised.value, InputError)


def test_a_column_of_words_is_no_gene_list(write, id_table):
    with pytest.raises(InputError, match="lists no genes"):
        read_gene_list(write("role\nsuppressor\noncogene\n"))
    assert read_gene_list(write("```\ntp53\n```\n")).genes == ["TP53"]
