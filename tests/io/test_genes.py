import networkx as nx
import pytest

from ricciscope.errors import DownloadError, InputError
from ricciscope.io import catalogue
from ricciscope.io.genes import map_genes, to_symbols
from ricciscope.io.networks.reading import match_network
from ricciscope.io.references.gene_lists import intogen_genes, read_gene_list


@pytest.mark.parametrize(
    ("name", "symbol", "status"),
    [
        (" tp53", "TP53", "symbol"),
        ("TP53|7157", "TP53", "symbol"),
        ("TP53 (7157)", "TP53", "symbol"),
        ("7157", "TP53", "id"),
        ("ENSG00000141510.18", "TP53", "id"),
        ("SEPT9", "SEPTIN9", "outdated"),
        ("DEC1", "DEC1", "ambiguous"),
        ("NOSUCHGENE", "NOSUCHGENE", "unknown"),
        ("ENSG99999999999", "", "unmapped"),
        ("9-Sep", "", "date"),
        ("2024-03-01", "", "date"),
    ],
)
def test_names(id_table, name, symbol, status):
    assert list(map_genes([name]).loc[name]) == [symbol, status]


def test_a_current_symbol_is_never_taken_for_a_synonym(id_table):
    symbols = [line.split("\t")[1] for line in id_table.read_text().splitlines()[1:]]
    assert list(to_symbols(symbols).values()) == symbols


def test_symbols_never_ask_for_a_download(offline, monkeypatch):
    monkeypatch.setattr(catalogue, "fetch", pytest.fail)
    assert to_symbols(["ewsr1", "SEPT9"]) == {"ewsr1": "EWSR1", "SEPT9": "SEPT9"}


def test_ids_offline_say_which_file_is_needed(offline):
    with pytest.raises(DownloadError, match="gene-info"):
        map_genes(["ENSG00000141510"])


def test_names_take_the_spelling_of_an_expression_read_offline(id_table):
    assert to_symbols(["WHR1", "tp53"], among=["STK19"]) == {"WHR1": "STK19", "tp53": "TP53"}
    assert set(match_network(nx.Graph([("WHR1", "JUN")]), ["STK19"])) == {"STK19", "JUN"}


@pytest.mark.parametrize(
    "text",
    [
        "TP53\njun\n\nTP53\nMYC\n",
        "TP53, jun, MYC",
        "TP53 JUN\nMYC\n",
        "My favourite genes\nTP53\nJUN\nMYC\n",
        "Genes\nTP53\nJUN\nMYC\n",
        "Hugo Symbol\tEntrez Gene ID\tOncogene\nTP53\t7157\tNo\nJUN\t3725\tYes\nMYC\t4609\tYes\n",
        'Gene Symbol,Name,Tier\nTP53,"tumor protein, p53",1\nJUN,jun,1\nMYC,myc,1\n',
    ],
)
def test_gene_lists(write, text):
    assert read_gene_list(write(text)).genes == ["TP53", "JUN", "MYC"]


def test_a_list_with_unnamed_columns_asks_which(write):
    path = write("hit,why\nTP53,lost\nJUN,gained\n")
    with pytest.raises(InputError, match="several columns"):
        read_gene_list(path)
    assert read_gene_list(path, column="hit").genes == ["TP53", "JUN"]


def test_intogen(public_file):
    public_file("Compendium_Cancer_Genes.tsv")
    assert len(intogen_genes().genes) == 568
