"""Clustering and placement on four public cohorts. Rewrites the tables in docs/subtypes.md.

RICCISCOPE_DATA must hold cohorts/ and reference/hprd.txt. W1 is kept in the result cache.
"""

import os
import re
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import adjusted_rand_score

import ricciscope as rs
from ricciscope.io.expression import expression_from_frame
from ricciscope.samples.geometry import most_variable
from ricciscope.samples.methods import TITLES
from ricciscope.samples.placement import place_samples
from ricciscope.study import subtypes
from ricciscope.study.model import Study

DATA = Path(os.environ["RICCISCOPE_DATA"])
PAGE = Path(__file__).parents[1] / "docs" / "subtypes.md"
COHORTS = {  # the expression's file, its scale, and how many of the largest subtypes are used
    "Armstrong": ("armstrong_expression", "linear", None),
    "Su": ("su_expression", "linear", None),
    "Colorectal": ("crc_counts", "counts", None),
    "Nakayama": ("nakayama_expression", "linear", 5),
}
FOLDS = 5


def load(file, scale, largest):
    labels = pd.read_csv(DATA / "cohorts" / f"{file.split('_')[0]}_labels.csv", index_col=0)
    labels = labels["subtype"].dropna()
    labels = labels[labels.isin(labels.value_counts().index[:largest])]
    return (
        pd.read_csv(DATA / "cohorts" / f"{file}.csv.gz", index_col=0)[labels.index],
        scale,
        labels,
    )


def clustering(raw, scale, labels, graph):
    values = expression_from_frame(raw, scale=scale).values
    study = Study("cohort", "Cohort", "", expression=values, clustering_graph=graph)
    k = labels.nunique()
    scores = {
        title: adjusted_rand_score(labels, subtypes.clusters(study, name, k).labels)
        for name, title in TITLES.items()
    }
    found = subtypes.suggestion(study, "consensus")
    stable = "yes" if found.evidence["stable"].any() else "no"
    return scores, {"Subtypes": k, "Suggested k": found.suggested_k, "Stable at that k": stable}


def folds(raw, scale, labels):
    """Each fold's training and held-out values. The normalisation sees only the first."""
    order = labels.sample(frac=1, random_state=0).sort_values(kind="stable").index
    for held in (order[fold::FOLDS] for fold in range(FOLDS)):
        cohort = expression_from_frame(raw.drop(columns=held), scale=scale)
        yield cohort.values, expression_from_frame(raw[held], like=cohort).values


def placement(splits, labels):
    parts = []
    for known, new in splits:
        genes = known.index[most_variable(known.to_numpy())]
        peer = LogisticRegression(max_iter=2000).fit(known.loc[genes].T, labels[known.columns])
        parts.append(place_samples(new, known, labels).assign(peer=peer.predict(new.loc[genes].T)))
    found = pd.concat(parts).loc[labels.index]
    held = pd.Series(
        [a in b for a, b in zip(labels, found["candidates"], strict=True)], found.index
    )
    familiar = ~found["unfamiliar"]
    summary = {
        "Accuracy": (found["subtype"] == labels).mean(),
        "Accuracy of plain logistic regression": (found["peer"] == labels).mean(),
        "Set holds the true subtype": held.mean(),
        "The same, familiar samples only": held[familiar].mean(),
        "Mean size of the set, familiar samples": found["candidates"][familiar].map(len).mean(),
        "Called unfamiliar": 1 - familiar.mean(),
    }
    by_subtype = held.groupby(labels).agg(["size", "mean"])
    return summary, by_subtype.set_axis(["Samples", "Set holds it"], axis=1)


def withheld(splits, labels):
    """Each subtype in turn is left out of every fold's training samples."""
    flags = {True: [], False: []}
    for subtype in labels.unique():
        for known, new in splits:
            kept = known.loc[:, labels[known.columns] != subtype]
            for sample, flag in place_samples(new, kept, labels)["unfamiliar"].items():
                flags[labels[sample] == subtype].append(flag)
    return {
        "One subtype withheld: its samples flagged": np.mean(flags[True]),
        "One subtype withheld: known samples flagged": np.mean(flags[False]),
    }


def markdown(table, corner):
    cells = table.astype(object).map(lambda x: f"{x:.3f}" if isinstance(x, float) else str(x))
    rows = [[corner, *cells], ["---"] * (1 + cells.shape[1]), *cells.itertuples()]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def main():
    graph = rs.read_network(DATA / "reference" / "hprd.txt")
    rand, ks, placed, covered = {}, {}, {}, []
    for name, source in COHORTS.items():
        raw, scale, labels = load(*source)
        rand[name], ks[name] = clustering(raw, scale, labels, graph)
        splits = list(folds(raw, scale, labels))
        summary, by_subtype = placement(splits, labels)
        placed[name] = summary | withheld(splits, labels)
        covered.append(by_subtype.rename(index=f"{name}: {{}}".format))
        print(name, rand[name], ks[name], placed[name], flush=True)
    scores = pd.DataFrame(rand)
    tables = {
        "clustering": markdown(scores.assign(Mean=scores.mean(axis=1)), "Method"),
        "k": markdown(pd.DataFrame(ks), "Consensus"),
        "placement": markdown(pd.DataFrame(placed), "Held-out samples"),
        "coverage": markdown(pd.concat(covered), "Subtype"),
    }
    text = PAGE.read_text(encoding="utf-8")
    for name, table in tables.items():
        pattern = rf"(?s)(<!-- {name} -->\n).*?(<!-- end -->)"
        text = re.sub(pattern, rf"\g<1>{table}\n\g<2>", text)
    PAGE.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
