"""Whether one disease's cell lines need a gene more than other cell lines do."""

import numpy as np
import pandas as pd

from ricciscope.errors import InputError, name_some
from ricciscope.jobs import library
from ricciscope.targets.evidence import answers

stats = library("scipy.stats")

MIN_LINES = 3
NEEDED_BELOW = -0.5
MAX_Q = 0.1
NEARLY_ALL = 0.9


def disease_sizes(effects: pd.DataFrame, diseases: pd.Series) -> pd.Series:
    """The number of screened cell lines of each disease that has enough for a test."""
    sizes = diseases[diseases.index.isin(effects.columns)].value_counts().sort_index()
    return sizes[sizes >= MIN_LINES].rename("lines")


def dependency(effects: pd.DataFrame, diseases: pd.Series, disease: str) -> pd.DataFrame:
    """Welch's t of each gene's effect, one disease's cell lines against all others; lowest first.

    `effects` is genes by cell lines, and `diseases` names each line's. p is two-sided, and q is
    Benjamini-Hochberg's over these genes. A gene is `dependent` if q < 0.1 and its mean effect
    is under both -0.5 and that of the other lines.

    >>> effects = pd.DataFrame([[-1.0, -1.1, -0.9, 0.0, 0.1, -0.1]], ["CDK4"])
    >>> dependency(effects, pd.Series(list("AAABBB")), "A")["dependent"].item()
    'yes'
    """
    sizes = disease_sizes(effects, diseases)
    if disease not in sizes:
        near = [name for name in sizes.index if str(disease).lower() in name.lower()]
        raise InputError(
            f"Fewer than {MIN_LINES} screened cell lines are of {disease}. Choose another "
            f"disease{', such as ' * bool(len(sizes))}{name_some(near or sizes.index, most=3)}."
        )
    # A line of unknown disease might be of this one, so it is in neither group.
    labels = diseases.reindex(effects.columns)
    own, rest = effects.loc[:, labels == disease], effects.loc[:, labels.dropna().index]
    rest = rest.drop(columns=own.columns)
    moments = [(g.mean(axis=1), g.std(axis=1), g.count(axis=1)) for g in (own, rest)]
    (mean, spread, count), (other_mean, other_spread, other_count) = moments
    tested = (np.minimum(count, other_count) >= MIN_LINES) & (spread + other_spread > 0)
    t, p, q = np.full((3, len(effects)), np.nan)
    if tested.any():
        inputs = (moment[tested].to_numpy() for group in moments for moment in group)
        t[tested], p[tested] = stats.ttest_ind_from_stats(*inputs, equal_var=False)
        q[tested] = stats.false_discovery_control(p[tested])
    measured = effects.count(axis=1)
    columns = {
        "dependent": answers((q < MAX_Q) & (t < 0) & (mean < NEEDED_BELOW), tested),
        "gene_effect": mean,
        "gene_effect_others": other_mean,
        "lines": count,
        "t": t,
        "dependency_p": p,
        "dependency_q": q,
        "essential": answers(
            (effects < NEEDED_BELOW).sum(axis=1) >= NEARLY_ALL * measured, measured >= MIN_LINES
        ),
    }
    return pd.DataFrame(columns, effects.index).sort_values("t", kind="stable")
