import gzip
import sys

import pytest
from typer.testing import CliRunner

from ricciscope.errors import InputError, MissingInputError
from ricciscope.io.sbml import read_metabolic_network
from ricciscope_dashboard import cli

REACTIONS = {
    "HK1 or HK2": ["glc_c", "atp_c", "g6p_c"],
    "GPI": ["g6p_c", "f6p_c"],
    "PFKM": ["f6p_c", "atp_c", "a_c", "b_c", "d_c", "e_c"],
    "G6PD": ["g6p_c"],
    "H6PD": ["g6p_r"],
}
AT_G6P = {"G6PD GPI", "G6PD HK1", "G6PD HK2", "GPI HK1", "GPI HK2", "HK1 HK2"}


def model(*, fbc):
    """The reactions above, with genes in the fbc package or in notes."""
    import libsbml

    document = libsbml.SBMLDocument(libsbml.SBMLNamespaces(*((3, 1, "fbc", 2) if fbc else (2, 4))))
    built = document.createModel()
    for name in sorted({name for names in REACTIONS.values() for name in names}):
        species = built.createSpecies()
        species.setId(f"M_{name}")
        species.setCompartment(name[-1])
    for number, (genes, names) in enumerate(REACTIONS.items()):
        reaction = built.createReaction()
        reaction.setId(f"R{number}")
        for name in names:
            reaction.createReactant().setSpecies(f"M_{name}")
        if fbc:
            reaction.getPlugin("fbc").createGeneProductAssociation().setAssociation(genes)
        else:
            reaction.setNotes(f"GENE_ASSOCIATION: ({genes})", True)
    return libsbml.writeSBMLToString(document)


def edges(path, **options):
    return {" ".join(sorted(edge)) for edge in read_metabolic_network(path, **options).edges}


@pytest.mark.parametrize("fbc", [True, False])
def test_genes_that_share_a_metabolite_are_joined(fbc, tmp_path):
    path = tmp_path / "model.xml.gz"
    path.write_bytes(gzip.compress(model(fbc=fbc).encode()))
    assert edges(path) == {*AT_G6P, "GPI PFKM"}
    assert edges(path, small_reactions_only=True) == AT_G6P
    assert edges(path, max_reactions=2) == {"HK1 HK2", "GPI PFKM"}


def test_a_published_model(public_file):
    graph = read_metabolic_network(public_file("reference/e_coli_core.xml"))
    assert graph.has_edge("B4025", "B3916")  # pgi makes the substrate of pfkA
    assert not graph.has_edge("B3916", "B2296")  # pfkA and ackA share only ATP and ADP


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda text: text[: len(text) // 2], "could not be read as SBML"),
        (lambda text: "gene,gene\nA,B\n", "could not be read as SBML"),
        (lambda text: text.replace("GENE_ASSOCIATION", "NOTE"), "link its reactions to genes"),
        (lambda text: text.replace("<sbml", '<!DOCTYPE s [<!ENTITY a "b">]><sbml'), "entities"),
        (
            lambda text: text.replace("<notes>", "<notes>" + "<p>" * 30_000 + "</p>" * 30_000),
            "deep",
        ),
    ],
)
def test_a_bad_model_is_refused(change, message, tmp_path):
    (tmp_path / "model.xml").write_text(change(model(fbc=False)))
    with pytest.raises(InputError, match=message):
        read_metabolic_network(tmp_path / "model.xml")


def test_the_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "libsbml", None)
    with pytest.raises(MissingInputError, match="pip install python-libsbml"):
        read_metabolic_network("model.xml")


def test_the_command_compares_on_a_models_network(tmp_path, monkeypatch):
    monkeypatch.setitem(REACTIONS, "EWSR1 or FLI1 or ETV6 or WT1", ["made_up_c"])
    path = tmp_path / "model.xml"
    path.write_text(model(fbc=True))
    arguments = ["compare", "simulated", "--sbml", str(path), "--permutations", "0"]
    result = CliRunner().invoke(cli.app, arguments, catch_exceptions=False)
    assert "4 genes and 6 edges" in " ".join(result.output.split())


def test_cobrapys_prefix_is_no_part_of_a_gene(tmp_path, monkeypatch):
    monkeypatch.setitem(REACTIONS, "G_EWSR1 or G_HLA__45__A", ["made_up_c"])
    (tmp_path / "model.xml").write_text(model(fbc=False))
    assert "EWSR1 HLA-A" in edges(tmp_path / "model.xml")
