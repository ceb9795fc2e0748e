"""One measure of each sample, where a file has several: such as counts beside TPM."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import pandas as pd

from ricciscope.errors import AmbiguousError, InputError, Reading, name_some
from ricciscope.io.expression.matrices import Matrix
from ricciscope.io.expression.scales import are_whole, infer_scale
from ricciscope.io.receipts import Receipt, listing
from ricciscope.io.tables.layout import key

_WORD = (
    r"(?:raw|reads?|counts?|cnt|norm|normali[sz]ed|scaled|[tc]pm|[fr]pkm|vst|rlog|log2?|tmm|uq"
    r"|expected|avg|signal|detection|bead|stderr|nbeads|narrays)"
)
_MEASURE = rf"\(?(?P<measure>{_WORD}(?:[-._ ]?{_WORD})*)\)?"
_NAMINGS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"(?P<sample>.+)\t(?P<measure>.+)",  # as two header rows are joined
        rf"(?P<sample>.+?)[-._: ]+{_MEASURE}",
        rf"{_MEASURE}[-._: ]+(?P<sample>.+)",
    )
]
_UNLABELLED = "unlabelled"


class Wanted(NamedTuple):
    """The measure that was asked for, and whether counts will do if none was."""

    name: str | None
    counts: bool


def first_rows(values: pd.DataFrame) -> list[list[str]]:
    """A matrix's corner as text, to show with a question."""
    corner = values.iloc[:4, :5]
    rows = [[str(gene), *(f"{cell:g}" for cell in cells)] for gene, *cells in corner.itertuples()]
    return [["gene", *map(str, corner.columns)], *rows]


def choose(
    offered: Mapping[str, pd.DataFrame], usual: Sequence[str], name: str | None, source: str
) -> str:
    """The measure of this name, or else the only usual one. Otherwise the user is asked."""
    named = [one for one in offered if name and key(one) == key(name)]
    if named or len(offered) == 1:
        return (named or list(offered))[0]
    if name:
        raise InputError(f"{source} has no measure “{name}”. It has {name_some(offered)}.")
    if len(usual) == 1:
        return usual[0]
    readings = [Reading(one, f"“{one}”", first_rows(offered[one])) for one in usual or offered]
    question = f"{source} holds several sets of values. Which is the expression to use?"
    raise AmbiguousError(question, "measure", readings)


def measure_note(chosen: str, offered: Sequence[str]) -> Receipt:
    """Names the measures that were not used."""
    others = [one for one in offered if one != chosen]
    return listing("Measure", f"“{chosen}” is used. Set aside", others, code="measure")


def one_measure(matrix: Matrix, wanted: Wanted) -> Matrix:
    """Where columns pair up as S1_counts and S1_TPM do, keep one set, under the samples' names."""
    values = matrix.values
    sets: dict[str, dict[str, str]] = defaultdict(dict)
    for column in values.columns:
        found = next(filter(None, (naming.fullmatch(column) for naming in _NAMINGS)), None)
        sample, measure = (found["sample"], found["measure"]) if found else (column, _UNLABELLED)
        sets[measure][sample] = column
    samples = max(sets.values(), key=lambda one: sum(bool(one.keys() & s) for s in sets.values()))
    shared = {name: one for name, one in sets.items() if one.keys() & samples}
    both = [sample for sample in samples if all(sample in one for one in shared.values())]
    if len(shared) < 2 or 2 * len(both) < len(samples) or values.columns.has_duplicates:
        return matrix
    offered = {
        name: values[[one[s] for s in both]].set_axis(both, axis=1) for name, one in shared.items()
    }
    if _are_normal_tissue(offered):
        return matrix
    counts = [name for name, one in offered.items() if infer_scale(one)[0] == "counts"]
    usual = counts if wanted.counts else [name for name in offered if name not in counts]
    chosen = choose(offered, usual, wanted.name, matrix.source)
    names = {column: sample for sample, column in shared[chosen].items()}
    others = [column for name, one in shared.items() if name != chosen for column in one.values()]
    receipt = matrix.receipt + measure_note(chosen, list(offered))
    lacking = [c for one in shared.values() for s, c in one.items() if s not in shared[chosen]]
    receipt += listing("Other columns", f"Not “{chosen}”, so set aside", lacking, warning=True)
    return replace(
        matrix, values=values.drop(columns=others).rename(columns=names), receipt=receipt
    )


def _are_normal_tissue(offered: Mapping[str, pd.DataFrame]) -> bool:
    """P1_norm may be normal tissue. If it is P1 normalised, it ranks the genes as P1 does."""
    if sorted(map(key, offered)) != ["norm", _UNLABELLED]:
        return False
    one, other = (values.iloc[:, :1] for values in offered.values())
    alike = one.iloc[:, 0].reset_index(drop=True).rank() - other.iloc[:, 0].rank().to_numpy()
    same_kind = are_whole(one).all() == are_whole(other).all()
    return bool(same_kind and alike.abs().mean() > len(one) / 200)
