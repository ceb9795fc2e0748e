import networkx as nx
import pytest

from ricciscope.errors import DownloadError, InputError
from ricciscope.io import catalogue
from ricciscope.io.expression import read_expression
from ricciscope.io.genes import human_genes, map_genes, to_symbols
from ricciscope.io.networks.reading import match_network, read_network
from ricciscope.io.references.drugs import read_drugs
from ricciscope.io.references.gene_lists import intogen_genes, read_gene_list
from ricciscope.io.references.gene_sets import read_gene_sets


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
        ("CBP", "CBP", "ambiguous"),
        ("NRF2", "NRF2", "ambiguous"),
        ("GARS", "GARS1", "outdated"),
        ("HLA.A", "HLA-A", "dotted"),
        ("MT.CO1", "MT-CO1", "dotted"),
        ("COX1", "MT-CO1", "outdated"),
        ("ND1", "MT-ND1", "outdated"),
        ("4535", "MT-ND1", "id"),
        ("ENSG00000198727.2", "MT-CYB", "id"),
        ("ENSG00000002586.20_PAR_Y", "", "unmapped"),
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
        "tp53 jun myc",
        "TP53\nTP53\nJUN, MYC\nMYC\n",
        "TP53\nTP53\nTP53\nJUN; MYC\n",
        "TP53\nTP53, JUN, MYC\nJUN, MYC\n",
        "TP53 (7157)\nJUN (3725)\nMYC (4609)\n",
        "Genes\nTP53\nJUN, MYC\n",
        "Kinases and others\nTP53 JUN\nMYC JUN\n",
        "# Exported today\n#symbol\tscore\nTP53\t1\nJUN\t2\nMYC\t3\n",
        "My favourite genes\nTP53\nJUN\nMYC\n",
        "Genes\nTP53\nJUN\nMYC\n",
        "Hugo Symbol\tEntrez Gene ID\tOncogene\nTP53\t7157\tNo\nJUN\t3725\tYes\nMYC\t4609\tYes\n",
        'Gene Symbol,Name,Tier\nTP53,"tumor protein, p53",1\nJUN,jun,1\nMYC,myc,1\n',
    ],
)
def test_gene_lists(write, text):
    assert read_gene_list(write(text)).genes == ["TP53", "JUN", "MYC"]


def test_a_list_says_what_became_of_each_name(id_table, write, items):
    text = "My favourite genes\nHER2\nTEL\nCBP\nTAZ\np53\nakt1, BTK, SYK\nc-myc\nFLI-1\nMADH4\n"
    listed = read_gene_list(write(text))
    assert " ".join(listed.genes) == "ERBB2 ETV6 TP53 AKT1 BTK SYK MYC FLI1 SMAD4"
    assert items(listed.receipt, "Passed over") == ["My favourite genes"]
    assert items(listed.receipt, "Outdated symbols")[:2] == ["HER2 → ERBB2", "TEL → ETV6"]
    assert items(listed.receipt, "Ambiguous names") == [
        "CBP, a name of CREBBP, EIF4E, OPN1LW, PAG1 and PCBP4",
        "TAZ, a name of TAFAZZIN and WWTR1",
    ]


def test_no_file_guesses_an_ambiguous_name(id_table, write, linear):
    expression = read_expression(write(linear.rename({"JUN": "CBP"}).to_csv()))
    assert "CBP" in expression.values.index
    assert set(read_network(write("CBP\tHER2\n"))) == {"CBP", "ERBB2"}
    assert read_gene_sets(write("set\t\tCBP\tHER2\n")) == {"set": {"CBP", "ERBB2"}}
    assert list(read_drugs(write("gene,drug\nCBP,a\nHER2,b\n"))["gene"]) == ["CBP", "ERBB2"]


def test_the_genome_is_the_protein_coding_genes(id_table):
    assert len(human_genes()) == 19_653
    assert "TP53" in human_genes()
    assert "MIR21" not in human_genes()


def test_a_list_with_unnamed_columns_asks_which(write):
    path = write("hit,why\nTP53,lost\nJUN,gained\n")
    with pytest.raises(InputError, match="several columns"):
        read_gene_list(path)
    assert read_gene_list(write(path.read_text().replace("hit", "gene"))).genes == ["TP53", "JUN"]


def test_intogen(public_file):
    public_file("Compendium_Cancer_Genes.tsv")
    assert len(intogen_genes().genes) == 568
