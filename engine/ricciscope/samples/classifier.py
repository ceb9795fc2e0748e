"""Logistic regression on the most variable genes, and three measures of how strange a sample is."""

import numpy as np
from scipy import special

from ricciscope.jobs import Array, library
from ricciscope.samples.geometry import most_variable, standardised


def fit(values: Array, classes: Array, count: int) -> Array:
    """A model of `classes` (numbers under `count`) from genes by samples, as one storable array.

    Rows: the genes' numbers, their means, each class's centre, each class's weights. The last
    column holds the scale in the second row, and the intercepts.
    """
    genes = most_variable(values)
    # Back in log2 units, so that the penalty means the same for every cohort.
    scale = values[genes].std(axis=0).mean()
    profiles = scale * standardised(values[genes].T)
    means = profiles.mean(axis=0)
    profiles -= means
    seen = np.unique(classes)
    centres, weights = np.zeros((2, count, len(genes) + 1))
    centres[seen, :-1] = [profiles[classes == number].mean(axis=0) for number in seen]
    weights[:, -1] = np.where(np.isin(np.arange(count), seen), 0, -np.inf)
    if len(seen) > 1:
        found = (
            library("sklearn.linear_model")
            .LogisticRegression(solver="newton-cg")
            .fit(profiles, classes)
        )
        # Of two classes, scikit-learn gives the second's weights alone.
        weights[seen[-len(found.coef_) :]] = np.column_stack([found.coef_, found.intercept_])
    return np.vstack([np.append(genes, 0), np.append(means, scale), centres, weights])


def score(model: Array, values: Array) -> Array:
    """By sample: each class's log probability, then three strangenesses for the likeliest.

    They are the odds against it, the angle to its centre and the distance from that centre.
    """
    genes, means, scale = model[0, :-1].astype(int), model[1, :-1], model[1, -1]
    centres, weights = np.split(model[2:], 2)
    profiles = scale * standardised(values[genes].T) - means
    logits = profiles @ weights[:, :-1].T + weights[:, -1]
    centre = centres[logits.argmax(axis=1), :-1]
    ranked = np.sort(logits, axis=1)
    against = special.logsumexp(ranked[:, :-1], axis=1) - ranked[:, -1]
    lengths = np.linalg.norm(profiles, axis=1) * np.linalg.norm(centre, axis=1)
    angle = 1 - (profiles * centre).sum(axis=1) / (lengths + 1e-12)
    distance = np.linalg.norm(profiles - centre, axis=1)
    return np.column_stack([special.log_softmax(logits, axis=1), against, angle, distance])
