"""One gene's page says what the pages that it links to say."""

import json

import pandas as pd
import pytest

from ricciscope.narrative.genes import of_measures
from screening import export
from viewing import drawn, parts, shown, words

pytestmark = pytest.mark.slow


def table(name, address):
    rows = export(name, address)[1]
    return rows.set_index(rows.columns[0])


def onward(page):
    links = (part for part in parts(page) if getattr(part, "className", "") == "link onward")
    return [json.loads(getattr(link, "data-changes"))["/"] for link in links]


def test_a_study_with_everything(simulated):
    address = "gene?study=simulated&gene=BTK"
    page = shown(address)
    assert onward(page) == ["network", "samples", "screens", "evolution", "compare", "outcome"]
    assert "IBRUTINIB" not in words(page)  # no real source speaks of simulated data

    medians = simulated.expression.loc["BTK"].groupby(simulated.labels).median()
    assert f"highest in {medians.idxmax()} ({medians.max():.2f})" in words(page)
    assert set(table("edges_of_the_gene", address).index) == set(simulated.network()["BTK"])
    compared = "compare?study=simulated&gene=BTK"
    assert table("comparison_of_the_gene", address).equals(table("gene_in_both", compared))
    assert "With shuffled strengths, BTK has an effect" in words(page)
    assert "gene shuffles" in words(page)


def test_a_study_without_expression(ewing):
    page = shown("gene?study=ewing&gene=btk")
    assert onward(page) == ["network", "targets", "screens", "evolution"]
    assert "cannot be told from wiring" in words(page)
    said = table("evidence_on_the_gene", "gene?study=ewing&gene=BTK")["Answer"]
    assert (said["Approved drug (Elkin et al.)"], said["Dependent (your DepMap)"]) == (
        "yes",
        "no data",
    )


@pytest.mark.parametrize(
    ("gene", "said"),
    [("FLI1", "removes the watched pairs"), ("BRAF", "changes the curvature of no watched pair")],
)
def test_a_gene_that_is_no_candidate(ewing, gene, said):
    address = f"gene?study=ewing&gene={gene}"
    assert said in words(shown(address))
    assert table("evidence_on_the_gene", address)["Answer"]["Druggable (Elkin et al.)"] == "no data"


def test_no_other_gene_stands_in_for_an_absent_one():
    assert drawn("gene?study=simulated&gene=NOSUCH1")[1] == ["NOSUCH1 is not in this network."]


def test_only_the_measures_that_pass_are_named():
    measures = pd.DataFrame({"q_value": [0.01, 0.2]}, ["Entropy", "Scalar κ"])
    assert of_measures("JUN", measures, "A", "B").endswith("of 5%, by: Entropy.")
    assert of_measures("JUN", measures[1:], "A", "B").startswith("No measure of JUN's")
    assert of_measures("JUN", measures[[]], "A", "B").endswith("is not tested.")
