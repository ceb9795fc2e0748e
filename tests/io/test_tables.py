import gzip
import io
import subprocess
import sys
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ricciscope.errors import InputError, LimitError
from ricciscope.io import limits
from ricciscope.io.expression import read_expression
from ricciscope.io.tables.reading import read_table

CLEAN = "gene,A,B\nTP53,1.5,2000\nJUN,-3,4.25\n"
FORMS = {
    "clean": CLEAN,
    "Windows": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "old Mac": CLEAN.replace("\n", "\r"),
    "gzip": gzip.compress(CLEAN.encode()),
    "decimal commas": "gene;A;B\nTP53;1,5;2.000\nJUN;−3;4,25\n",
    "thousands": 'gene,A,B\nTP53,1.5,"2,000"\nJUN,-3,4.25',
    "write.table": '"A" "B"\n"TP53" 1.5 2000\n"JUN" -3 4.25\n',
    "write.table through Excel": "A,B,\nTP53,1.5,2000\nJUN,-3,4.25\n",
    "aligned": "gene    A     B\n TP53  1.5  2000 \n JUN    -3  4.25\n",
    "titles": "My cohort,,\nExported:,Monday,\n,,\n" + CLEAN,
    "comments": '# a 5" array, x, y\n' + CLEAN.replace("JUN", "# a, b, c, d\n\n  \nJUN"),
    "commented header": "# " + CLEAN,
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "trailing separators below": "gene,A,B\nTP53,1.5,2000,\nJUN,-3,4.25,\n",
    "empty first column": ",gene,A,B\n,TP53,1.5,2000\n,JUN,-3,4.25\n",
    "spaces and quotes": '"gene", "A", "B"\n"TP53", "1.5", "2000"\n"JUN" , -3, 4.25\n',
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_table(write, form):
    table = read_table(write(FORMS[form]))
    assert table.columns[1:] == ["A", "B"]
    assert list(table.text(0)) == ["TP53", "JUN"]
    assert table.numbers([1, 2]).tolist() == [[1.5, 2000], [-3, 4.25]]


@given(
    st.lists(st.lists(st.floats(-1e9, 1e9), min_size=3, max_size=3), min_size=1, max_size=8),
    st.sampled_from([(",", "."), ("\t", "."), (" ", "."), (";", ","), ("\t", ",")]),
    st.sampled_from(["", "Title\n\n", "# comment\n"]),
)
def test_numbers_survive_any_dialect(tmp_path_factory, rows, dialect, above):
    frame = pd.DataFrame(rows, [f"G{n}" for n in range(len(rows))], ["A", "B", "C"]).round(5)
    text = frame.to_csv(sep=dialect[0], decimal=dialect[1], float_format="%.5f", index_label="gene")
    path = tmp_path_factory.getbasetemp() / "dialect.txt"
    path.write_text(above + text)
    np.testing.assert_allclose(read_table(path).numbers([1, 2, 3]), frame, atol=1e-5)


@given(st.text(alphabet='ab1.,;\t "#\n\r-', max_size=40))
def test_any_text_is_read_or_refused(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "noise.txt"
    path.write_text(text)
    try:
        outcome = read_table(path).source
    except InputError as error:
        outcome = str(error)
    assert "noise.txt" in outcome


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("gene,A\n\nTP53,1\nJUN,1 read\n", "row 4, column A: “1 read”"),
        ("gene,A\nTP53,inf\n", "row 2, column A"),
        ("gene,A\nTP53,1\nMYC,1\nJUN,2,5\n", "row 4 has 3 cells"),
        ("gene;A\nTP53;1.234\nJUN;12\n", "“1.234” could have decimals"),
        ("gene;A\nTP53;1,5\nMYC;2,5\nJUN;1.25\n", "row 4"),
        ('gene,A\nTP53,1\n"JUN,2\nMYC,3\n', "quote"),
        ('gene,A\nTP53,"1\nJUN,2\nMYC,3\n', "quote"),
        (b"\x89PNG\r\n\0\0\0", "not text"),
        (gzip.compress(CLEAN.encode())[:-9], "cut short"),
    ],
)
def test_faults_are_named(write, content, message):
    with pytest.raises(InputError, match=f"table.txt.*{message}"):
        read_table(write(content)).numbers([1])


def test_an_ambiguous_decimal_mark_can_be_stated(write):
    path = write("gene;A\nTP53;1.234\nJUN;12\n")
    assert read_table(path, decimal=",").numbers([1])[0, 0] == 1234
    assert read_table(path, decimal=".").numbers([1])[0, 0] == 1.234


def test_ragged_rows_keep_their_order(write):
    table = read_table(write("a\tx\nb\tx\ty\tz\nc\tx\n"), header=False)
    assert table.frame().agg("".join, axis=1).tolist() == ["ax", "bxyz", "cx"]


def test_workbook_sheets(tmp_path, linear):
    path = tmp_path / "book.xlsx"
    with pd.ExcelWriter(path) as book:
        linear.iloc[:2, :1].to_excel(book, sheet_name="About")
        linear.to_excel(book, sheet_name="TPM", startrow=2, startcol=1)
    assert read_table(path).numbers(range(1, 7)).tolist() == linear.to_numpy().tolist()
    with pd.ExcelWriter(path, mode="a", engine="openpyxl") as book:
        linear.to_excel(book, sheet_name="FPKM")
    with pytest.raises(InputError, match="About, TPM and FPKM"):
        read_table(path)
    assert len(read_table(path, sheet="About").rows) == 2


@pytest.mark.parametrize(
    "limit", ["MAX_BYTES", "MAX_ROWS", "MAX_CELLS", "MAX_GENES", "MAX_SAMPLES"]
)
def test_each_limit_is_held(write, linear, monkeypatch, offline, limit):
    monkeypatch.setattr(limits, limit, 5)
    with pytest.raises(LimitError, match="the limit is 5"):
        read_expression(write(linear.to_csv()))


def workbook(rows, dimension="A1:B2"):
    """A workbook whose one sheet has these rows, in XML, and declares that dimension."""
    saved, changed = io.BytesIO(), io.BytesIO()
    openpyxl.Workbook().save(saved)
    sheet = f'<worksheet><dimension ref="{dimension}"/><sheetData>{rows}</sheetData></worksheet>'
    with zipfile.ZipFile(saved) as old, zipfile.ZipFile(changed, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, sheet if "worksheets" in name else old.read(name))
    return changed.getvalue()


CORNER = '<row r="1"><c r="A1"><v>1</v></c></row>'


@pytest.mark.parametrize(
    "stray",
    [
        '<row r="9000"><c r="MMM9000"><v>1</v></c></row>',
        "<row><c s='0' r = 'zz60000'><v>1</v></c></row>",
        '<row r="1000000">' + "<c/>" * 40 + "<c><v>1</v></c></row>",
    ],
    ids=["past the limit", "sparse", "without a place"],
)
def test_a_sheet_is_judged_by_its_cells_and_not_by_its_dimension(write, stray):
    with pytest.raises(LimitError, match="cells"):
        read_table(write(workbook(CORNER + stray)))


def test_a_far_cell_that_is_only_formatted_does_no_harm(write):
    rows = CORNER + '<row r="900000"><c r="XFD900000" s="0"/></row>'
    assert read_table(write(workbook(rows, "A1:XFD900000")), header=False).glance(0) == ["1"]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's cap on a process's data")
def test_bombs_are_refused_under_a_memory_cap(write, tmp_path):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as members:
        members.writestr("xl/sharedStrings.xml", bytes(40 * 2**20))
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = 1
    book.save(tmp_path / "stray.xlsx")
    bombs = [
        write(gzip.compress(b"1," * 2**23) * 512, "8 GiB.csv.gz"),
        write(archive.getvalue(), "zip.xlsx"),
        tmp_path / "stray.xlsx",
        write("a," * 300_000, "wide.csv"),
        write(("1," * 50_000 + "\n") * 70 + "\n" * 10**6, "hollow.csv"),
    ]
    script = """
import resource, sys
from ricciscope.errors import LimitError
from ricciscope.io.tables.reading import read_table
resource.setrlimit(resource.RLIMIT_DATA, (2**31, 2**31))
for path in sys.argv[1:]:
    try:
        read_table(path)
    except LimitError:
        print("refused")
"""
    run = subprocess.run([sys.executable, "-c", script, *bombs], capture_output=True, text=True)
    assert run.stdout.split() == ["refused"] * len(bombs), run.stderr
