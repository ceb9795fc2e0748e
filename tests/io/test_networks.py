import json

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ricciscope.errors import AmbiguousError, InputError
from ricciscope.io.networks.reading import read_network, string_network


def edges(graph):
    return sorted("-".join(sorted(edge)) for edge in graph.edges)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "TP53 JUN\nJUN MYC\n"),
        ("a.txt", "tp53\tjun\njun\tmyc\n"),
        ("a.csv", "from,to\nTP53,JUN\nJUN,MYC\n"),
        ("a.csv", "Bait,Prey\nTP53,JUN\nJUN,MYC\n"),
        ("a.csv", "bait,prey\ntp53,jun\njun,myc\n"),
        ("a.csv", "Author,Lab 4\nDate,Monday\n\ngene1,gene2\nTP53,JUN\nJUN,MYC\n"),
        ("a.csv", '"","source","gene1","gene2"\n1,HPRD,TP53,JUN\n2,HPRD,JUN,MYC\n'),
        ("a.csv", "TP53,JUN,binds\nJUN,MYC,binds\n"),
        ("a.tsv", "#node1\tnode2\tcombined_score\nTP53\tJUN\t0.9\nJUN\tMYC\t0.8\n"),
        ("a.sif", "JUN pp TP53 MYC\nERG\n"),
        ("a.sif", "JUN\tpp\tTP53\nJUN\tpd\tMYC\nJUN\treacts-with\tATP\nMYC\tpp\tCHEBI:15\n"),
        ("a.txt", "JUN\tin-complex-with\tTP53\nJUN\tinteracts-with\tMYC\n"),
        (
            "a.sif",
            "PARTICIPANT_A\tINTERACTION_TYPE\tPARTICIPANT_B\tSOURCE\nJUN\tpp\tTP53\tx\n"
            "JUN\tpp\tMYC\tx\n\nPARTICIPANT\tPARTICIPANT_TYPE\tNAME\nJUN\tProtein\tjun\n",
        ),
    ],
)
def test_forms_of_one_network(write, offline, name, text):
    graph = read_network(write(text, name))
    assert edges(graph) == ["JUN-MYC", "JUN-TP53"]
    assert not nx.get_edge_attributes(graph, "strength")


@given(st.lists(st.tuples(*[st.sampled_from(["TP53", "JUN", "MYC", "ERG"])] * 2)))
def test_every_row_is_kept_or_counted(tmp_path_factory, pairs):
    pairs = [("FLI1", "ETV6"), *pairs]
    path = tmp_path_factory.getbasetemp() / "pairs.csv"
    path.write_text("".join(f"{a},{b}\n" for a, b in pairs))
    graph = read_network(path)
    assert edges(graph) == edges(nx.Graph([(a, b) for a, b in pairs if a != b]))
    counts = {
        note["label"]: note["count"] for note in json.loads(json.dumps(graph.graph["receipt"]))
    }
    dropped = counts.get("Self-loops", 0) + counts.get("Repeated edges", 0)
    assert len(graph.edges) + dropped == len(pairs)


@pytest.mark.parametrize(
    ("column", "value", "weights", "strength"),
    [
        ("strength", 1e6, None, 1e6),
        ("weight", 1e-12, None, 1e-12),
        ("length", 2, None, 0.25),
        ("r", -0.5, None, 0.5),
        ("r", 0, None, 1e-4),
        ("weight", 2, "length", 0.25),
        ("weight", 2, "strength", 2),
        ("weight", "high", "ignore", None),
    ],
)
def test_weights(write, column, value, weights, strength):
    graph = read_network(write(f"source,target,{column}\nTP53,JUN,{value}\n"), weights=weights)
    assert graph["TP53"]["JUN"].get("strength") == strength


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("TP53,JUN,2\nJUN,MYC,3\n", "could be strengths"),
        ("TP53,JUN,0.5\nJUN,TP53,0.6\n", "two different weights"),
        ("TP53,JUN,0.5\nJUN,MYC,0\n", "JUN–MYC is 0"),
        ("TP53,JUN\nERG,FLI1\nMYC,\n", "row 3 lacks a gene"),
        ("source,target\n0,1\n1,2\n", "numbers its nodes"),
        ("source,target\n", "no edge"),
        (",TP53,JUN,MYC\nTP53,0,1,0\nJUN,1,0,1\nMYC,0,1,0\n", "adjacency matrix"),
    ],
)
def test_faults_are_named(write, text, message):
    with pytest.raises(InputError, match=message):
        read_network(write(text))


def test_a_choice_of_types(write):
    path = write("JUN pp TP53\nJUN pd MYC\n", "a.sif")
    assert edges(read_network(path, types=["pd"])) == ["JUN-MYC"]
    with pytest.raises(InputError, match="Choose from pd and pp"):
        read_network(path, types=["px"])


def test_string_links(write):
    links = "9606.ENSP1 9606.ENSP2 900\n9606.ENSP2 9606.ENSP1 900\n9606.ENSP1 9606.ENSP3 400\n"
    path = write("protein1 protein2 combined_score\n" + links)
    names = "9606.ENSP1\tTP53\ta; b\n9606.ENSP2\tJUN\tc\n9606.ENSP3\tMYC\td\n"
    info = write("#string_protein_id\tpreferred_name\tannotation\n" + names, "info.txt")
    assert edges(read_network(path, info=info)) == ["JUN-TP53"]
    assert len(read_network(path, info=info, min_score=150).edges) == 2


def test_the_ewing_network_holds_lengths(public_file, id_table):
    path = public_file("dyno_graph.graphml")
    original = nx.read_graphml(path)
    names = nx.get_node_attributes(original, "name")
    expected = [
        (names[a], names[b], {"strength": pytest.approx(1 / length**2)})
        for a, b, length in original.edges(data="weight")
    ]
    assert list(read_network(path, update_symbols=False).edges(data=True)) == expected
    assert set(read_network(path)) ^ set(names.values()) == {"STK19", "WHR1"}


def test_damaged_graphml(write):
    with pytest.raises(InputError, match="could not be read as GraphML"):
        read_network(write("<graphml><graph>", "a.graphml"))


@pytest.mark.parametrize(
    ("name", "size"),
    [
        ("reference/hprd.txt", (9453, 36867)),
        ("formats/hprd_BINARY_PROTEIN_PROTEIN_INTERACTIONS.txt", (8, 4)),
        ("formats/biogrid_tab3.txt", (34, 17)),
        ("formats/pathwaycommons_tca_cycle.sif", (17, 24)),
    ],
)
def test_real_files(public_file, name, size):
    graph = read_network(public_file(name), update_symbols=False)
    assert (len(graph), len(graph.edges)) == size


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("string_links_detailed_mouse.txt", "not human"),
        ("pathwaycommons_extended_sif.txt", "no direct interaction between two genes"),
    ],
)
def test_real_files_without_human_edges(public_file, name, message):
    with pytest.raises(InputError, match=message):
        read_network(public_file(f"formats/{name}"))


@pytest.mark.slow
def test_the_catalogues_string(public_file):
    public_file("STRING_adj_df.rda")
    graph = string_network()
    assert graph.has_edge("EWSR1", "FLI1")
    assert len(graph.edges) == pytest.approx(249_816, rel=0.005)  # some old symbols merge


STRINGAPP = (
    '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">'
    '<key id="n" attr.name="name" attr.type="string" for="node"/>'
    '<key id="d" attr.name="display name" attr.type="string" for="node"/><graph>'
    + "".join(
        f'<node id="{n}"><data key="n">9606.ENSP{n}</data><data key="d">{gene}</data></node>'
        for n, gene in enumerate(["JUN", "TP53", "MYC"])
    )
    + '<edge source="0" target="1"/><edge source="0" target="2"/></graph></graphml>'
)
STRING_API = (
    "stringId_A,stringId_B,preferredName_A,preferredName_B,ncbiTaxonId,score\n"
    "9606.ENSP1,9606.ENSP2,JUN,TP53,9606,0.9\n9606.ENSP1,9606.ENSP3,JUN,MYC,9606,0.8\n"
)


@pytest.mark.parametrize("ids", ["offline", "id_table"])
@pytest.mark.parametrize(
    "text",
    [
        "source,target,source_genesymbol,target_genesymbol,is_directed\n"
        "P05412,P04637,JUN,TP53,1\nP05412,P01106,JUN,MYC,1\n",
        "GeneA,GeneB,SymbolA,SymbolB\n3725,7157,JUN,TP53\n3725,4609,JUN,MYC\n",
        "SUID,name,selected\n7,JUN (interacts with) TP53,false\n8,JUN (pp) MYC,false\n",
        "JUN TP53 {}\nJUN MYC {}\n",
        STRING_API,
        STRINGAPP,
    ],
)
def test_the_symbols_are_found_among_other_names(write, request, ids, text):
    request.getfixturevalue(ids)
    assert edges(read_network(write(text))) == ["JUN-MYC", "JUN-TP53"]


@pytest.mark.parametrize(
    "text",
    [
        "JUN TP53 {'weight': 0.5}\n",
        "JUN\tTP53\t{'colour': 'red, or pink', 'weight': np.float64(0.5)}\n",
        "name,weight\nJUN (pp) TP53,0.5\n",
    ],
)
def test_weights_are_read_or_said_to_be_ignored(write, text):
    assert read_network(write(text))["JUN"]["TP53"] == {"strength": 0.5}
    plain = read_network(write(text), weights="ignore")
    assert plain["JUN"]["TP53"] == {}
    assert "ignored weights" in [entry["code"] for entry in plain.graph["receipt"]]


@pytest.mark.parametrize("header", ["", "first,second,via\n"])
def test_three_columns_of_genes_ask(write, id_table, header):
    path = write(header + "JUN,TP53,ERG\nJUN,MYC,FLI1\n")
    with pytest.raises(AmbiguousError) as asked:
        read_network(path)
    assert asked.value.option == "ends"
    assert edges(read_network(path, ends=asked.value.readings[1].value)) == ["ERG-JUN", "FLI1-JUN"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("S1,tumour\nS2,tumour\nS3,normal\nS4,normal\n", "a sample sheet"),
        ("S1,ALL\nS2,ALL\nS3,MET\n", "a sample sheet"),
        ("source,target\nP05412,TP53\nP04637,MYC\n", "joins UniProt ids .* to gene symbols"),
        ("P05412,P04637\nP05412,P01106\n", "UniProt ids"),
        ("from,to\n" + "".join(f"drug{n},CDK{n}\n" for n in range(1, 7)), "must be genes"),
        (STRING_API.replace("9606", "10090"), "mouse"),
        ("Trp53,Mdm2\nMdm2,Atm\nAtm,Chek2\nJun,Fos\n", "mouse"),
        ("".join(f"YKR02{n}C,YGL12{n}W\n" for n in range(4)), "yeast"),
        ("from,to\n10,20\n20,30\n", "numbers its nodes"),
        (STRINGAPP.replace("9606", "10116"), "rat"),
    ],
)
def test_ends_that_are_not_human_genes(write, id_table, text, message):
    with pytest.raises(InputError, match=message):
        read_network(write(text))


def test_made_up_names_are_no_other_species(write, id_table):
    text = "".join(f"Node{n},Node{n + 1}\n" for n in range(10, 20))
    assert len(read_network(write(text)).edges) == 10
