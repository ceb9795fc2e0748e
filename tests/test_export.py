import csv
import io
from xml.etree import ElementTree

import networkx as nx
import openpyxl
import pandas as pd
import pytest

from ricciscope.errors import LimitError
from ricciscope.io.export import csv_bytes, excel_bytes
from ricciscope.io.graphml import graphml_bytes

NAMES = ["=1+1", "@SUM(A1)", " -2+3", "{=A1}", "https://example.org", "a;=1", "EWSR1–FLI1"]
TABLE = pd.DataFrame({"=head": NAMES, "critical": -0.25}, pd.Index(NAMES, name="gene"))
ABOUT = {"study": 'x,=1+1\n=2;"=3', "threshold": 0.1}


def test_csv_holds_its_settings_and_no_formula():
    text = csv_bytes(TABLE, ABOUT).decode("utf-8-sig")
    assert text.splitlines()[:2] == ["# study: x =1+1 =2 '=3", "# threshold: 0.1"]
    for separator in ",;\t":
        assert [len(row) for row in csv.reader(text.splitlines()[:2], delimiter=separator)] == [
            1,
            1,
        ]
    read = pd.read_csv(io.StringIO(text), comment="#")
    assert list(read) == ["gene", "'=head", "critical"]
    assert list(read["gene"]) == ["'" + name for name in NAMES[:3]] + NAMES[3:]
    assert list(read["critical"]) == [-0.25] * len(NAMES)


def test_excel_holds_text_as_it_is():
    book = openpyxl.load_workbook(io.BytesIO(excel_bytes(TABLE, ABOUT)))
    cells = [cell for sheet in book for row in sheet.iter_rows() for cell in row]
    assert not [cell for cell in cells if cell.data_type == "f" or cell.hyperlink]
    assert [cell.value for cell in book["Table"]["A"]] == ["gene", *NAMES]
    assert book["Table"]["C2"].value == -0.25
    assert dict(book["About"].values)["study"] == ABOUT["study"]


def test_a_caution_stays_readable():
    text = csv_bytes(TABLE, {"caution": "Of 1,481 edges, few hold."}).decode("utf-8-sig")
    assert text.startswith("# caution: Of 1 481 edges few hold.\n")


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (pd.DataFrame({"a": range(2**20)}), "1,048,576 rows, and Excel holds 1,048,575"),
        (pd.DataFrame([range(2**14)], pd.Index(["A"], name="gene")), "16,385 columns"),
        (pd.DataFrame({"a": ["x" * 2**15]}), "32,768 characters in a cell"),
    ],
)
def test_what_excel_cannot_hold_is_refused(table, message):
    with pytest.raises(LimitError, match=message):
        excel_bytes(table, ABOUT)


def test_graphml_gives_the_graph_its_data_before_any_gene():
    edges = pd.DataFrame(
        {"name": ["x"], "κ (weighted)": 0.5}, pd.MultiIndex.from_tuples([("A", "B")])
    )
    file = graphml_bytes(edges, {"study": "Toy", "simulated": True})
    graph = ElementTree.fromstring(file).find("{*}graph")
    assert graph.get("id") == "Toy"
    assert [part.tag.split("}")[1] for part in graph] == [*["data"] * 3, "node", "node", "edge"]
    assert {part.text for part in graph.findall("{*}data")} == {"Toy", "True"}
    assert nx.read_graphml(io.BytesIO(file)).edges["A", "B"]["κ (weighted)"] == 0.5


def test_graphml_has_what_cytoscape_shows():
    pairs = pd.MultiIndex.from_tuples([("A<b>", "B&C"), ("B&C", "D")])
    table = pd.DataFrame({"critical": [0.25, None], "rank": [1, 2]}, pairs)
    graph = nx.read_graphml(io.BytesIO(graphml_bytes(table, ABOUT)))
    assert dict(graph.nodes(data="name")) == {gene: gene for gene in ("A<b>", "B&C", "D")}
    assert graph.edges["A<b>", "B&C"] == {
        "name": "A<b> (interacts with) B&C",
        "interaction": "interacts with",
        "critical": 0.25,
        "rank": 1,
    }
    assert graph.graph["threshold"] == "0.1"
