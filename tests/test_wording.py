"""Counts agree with their nouns and verbs, and no zero has a sign."""

import re
from pathlib import Path
from types import SimpleNamespace

import pandas as pd
import pytest
from dash import html

import ricciscope_dashboard
from ricciscope.columns.column import Column
from ricciscope.io.receipts import note
from ricciscope.narrative import background, comparison, outcome, replication, samples, targets
from ricciscope_dashboard.components.receipt import receipt
from viewing import parts

SIZES = [(count, total) for total in (1, 2, 3) for count in range(min(total, 2) + 1)]


def table(count, total, column):
    """Rows of which the first `count` are findings."""
    values = [0.0] * count + [1.0] * (total - count)
    return pd.DataFrame({column: values}, [f"G{n}" for n in range(total)])


def gene_sets(count, total):
    about = {"collection": "KEGG", "background": "genome", "background_size": 900, "genes": ["A"]}
    found = SimpleNamespace(table=table(count, total, "q"), are_candidates=False, **about)
    return targets.of_enrichment(found, "the candidates")


def agreement(count, total):
    shuffled = 1 - table(count, total, "r")["r"]
    return replication.of_agreement(SimpleNamespace(agreement=0.5, shuffled_agreement=shuffled))


def stability(count, total):
    return background.of_stability(1 - table(count, total, "same_sign"), ("A", "B"), 20, None)


def differences(count, total):
    return comparison.discoveries(table(count, total, "q_value"), "edge")


def ties(count, total):
    asked = SimpleNamespace(outcome=SimpleNamespace(name="relapse", time=None))
    return outcome.discoveries(asked, table(count, total, "q"), "gene")


def agreeing_samples(count, total):
    labels = pd.Series(["A"] * total)
    match = SimpleNamespace(agreeing=count, compared=total, matched=labels)
    return samples.against_labels(SimpleNamespace(labels=labels), match)


@pytest.mark.parametrize(("count", "total"), SIZES)
@pytest.mark.parametrize(
    ("sentence", "noun", "singular", "plural"),
    [
        (gene_sets, "gene set", "of KEGG is", "of KEGG are"),
        (agreement, "shuffle", "agrees", "agree"),
        (stability, "candidate", "keeps its", "keep their"),
        (differences, "edge", "differs", "differ"),
        (ties, "gene", "is", "are"),
        (agreeing_samples, "sample", "has its", "have their"),
    ],
)
def test_a_sentence_agrees_with_its_counts(sentence, noun, singular, plural, count, total):
    some = {0: "0" if total == 1 else "none", 1: "1", 2: "2"}[count]
    nouns, verb = noun if total == 1 else f"{noun}s", plural if count == 2 else singular
    assert f"{some} of {total} {nouns} {verb} ".lower() in sentence(count, total).lower()


@pytest.mark.parametrize(
    ("spec", "value", "expected"),
    [
        ("+.3f", -0.0004, "0.000"),
        ("+.3f", 0.0004, "0.000"),
        ("+.3f", -0.0006, "−0.001"),
        (".2f", -1e-17, "0.00"),
        ("+.0%", -0.001, "0%"),
        (",d", -0.2, "0"),
        (",d", -1000, "−1,000"),
        (".2g", -0.0, "0"),
        (".2g", -1e-10, "−1e−10"),
    ],
)
def test_a_number_that_is_written_as_zero_has_no_sign(spec, value, expected):
    assert Column("κ", format=spec).write(value) == expected


def test_the_same_warning_about_two_files_names_each():
    foreign, weak = (note(label, "Look.", warning=True) for label in ("Gene names", "Weak"))
    shown = receipt({"Expression": foreign + weak, "Network": foreign})
    labels = [part.children for part in parts(shown) if isinstance(part, html.Dt)]
    assert labels == ["Expression: Gene names", "Weak", "Network: Gene names"]


def test_no_hover_text_asks_for_a_sign():
    """Under a `+`, and only then, Plotly writes a small negative number as -0.000."""
    sources = Path(ricciscope_dashboard.__file__).parent.rglob("*.py")
    asks = re.compile(r"%\{+[\w.\[\]]+:\+")
    assert [path.name for path in sources if asks.search(path.read_text("utf-8"))] == []
