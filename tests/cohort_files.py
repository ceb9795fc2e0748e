"""A small made-up cohort, as the files that a lab would have."""

from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd

GENES = "TP53 EWSR1 FLI1 ETV6 JUN ERG MYC KRAS EGFR BRCA1 AKT1 RB1 SYK BTK CDK4 SOS1".split()  # noqa: SIM905


def write_cohort(folder):
    """Writes counts.csv, tpm.csv, samples.csv and edges.tsv."""
    rng = np.random.default_rng(1)
    samples = [f"S{n:02}" for n in range(1, 15)]
    means = np.geomspace(60, 9000, len(GENES))[:, None] * rng.gamma(8, 1 / 8, (len(GENES), 14))
    counts = pd.DataFrame(rng.poisson(means), pd.Index(GENES, name="gene"), samples)
    counts.to_csv(folder / "counts.csv")
    (counts / 7.3).round(2).to_csv(folder / "tpm.csv")
    sheet = {
        "subtype": ["A"] * 6 + ["B"] * 5 + ["rare"] * 2 + [""],
        "patient": [f"{n % 7:03}" for n in range(14)],
        "age": range(30, 44),
    }
    pd.DataFrame(sheet, pd.Index(samples, name="sample")).to_csv(folder / "samples.csv")
    ring = nx.circulant_graph(len(GENES), [1, 2])
    edges = [(GENES[a], GENES[b]) for a, b in ring.edges] + [("TP53", "MDM2")]
    pd.DataFrame(edges, columns=["source", "target"]).to_csv(
        folder / "edges.tsv", sep="\t", index=False
    )
    return folder


QUESTIONS = ("similar_labels", "id_column", "weights")


def write_question(option):
    """Beside a cohort in the working folder: the files, by slot, that ask this, and an answer."""
    if option == "weights":
        Path("w.csv").write_text("source,target,weight\nJUN,MYC,2\nMYC,ERG,3\nERG,JUN,5\n")
        return {"network": "w.csv"}, "length"
    sheet = pd.read_csv("samples.csv")
    if option == "id_column":
        sheet, answer = sheet.assign(second=list(sheet["sample"][::-1])), "second"
        sheet = sheet.rename(columns={"sample": "first"})
    else:
        sheet, answer = sheet.replace({"A": "Tumour", "rare": "Tumor"}), "merge"
    sheet.to_csv("asks.csv", index=False)
    return {"expression": "tpm.csv", "sheet": "asks.csv", "network": "edges.tsv"}, answer
