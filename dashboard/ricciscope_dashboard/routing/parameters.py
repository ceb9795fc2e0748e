"""The types of parameters. A default, a bound or the options may be a function of the view.

What cannot be right in any study is an error. What this study or group merely lacks is passed over
with a notice, and stays in the URL for the next.
"""

import math
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

import pandas as pd

from ricciscope.errors import InputError, name_some
from ricciscope.io.gene_names import find_gene
from ricciscope.network.arrays import Pair, pair_name
from ricciscope_dashboard.routing.view import Given, Parameter, Value, View

Options: TypeAlias = Iterable[str] | Mapping[str, str]
"""Values, or their labels by value."""


class Texts(Parameter[list[str]]):
    """Any texts. An empty one in the URL stands for an emptied list, which has no default."""

    def read(self, view: View) -> list[str]:
        return view.given(self) if view.has(self) else list(view.find(self.default) or ())


class Choice(Parameter[str]):
    """One of `options`; by default the first. With a default of "", it may be left open."""

    def __init__(
        self,
        key: str,
        options: Given[Options],
        default: Given[str] | None = None,
        *,
        follows: bool = False,
    ) -> None:
        super().__init__(key, default, follows=follows)
        self.options = options

    def labels(self, view: View) -> Mapping[str, str]:
        options = view.find(self.options)
        return options if isinstance(options, Mapping) else {one: one for one in options}

    def read(self, view: View) -> str:
        allowed, given = self.labels(view), view.given(self)
        if given and given[-1] in allowed:
            return given[-1]
        if given and not callable(self.options):
            raise InputError(f"In this link, {self} must be one of {name_some(allowed, most=8)}.")
        return next(iter(allowed), "") if self.default is None else view.find(self.default)

    def notices(self, view: View) -> list[str]:
        if not (given := view.given(self)) or given[-1] == (used := self.read(view)):
            return []
        instead = f", so {self.labels(view)[used]} is shown" if used else ""
        return [f"“{given[-1]}” is no choice here{instead}."]


class Bounded(Parameter[Value]):
    def __init__(
        self,
        key: str,
        default: Given[float],
        low: Given[float],
        high: Given[float],
        *,
        follows: bool = False,
    ) -> None:
        super().__init__(key, default, follows=follows)
        self.low, self.high = low, high

    def _number(self, view: View) -> float:
        if not (given := view.given(self)):
            return float(view.find(self.default))
        low, high = view.find(self.low), view.find(self.high)
        try:
            value = float(given[-1])
        except ValueError:
            value = math.nan
        if not low <= value <= high:
            raise InputError(f"In this link, {self} must be a number from {low:g} to {high:g}.")
        return value


class Number(Bounded[float]):
    def read(self, view: View) -> float:
        return self._number(view)


class Integer(Bounded[int]):
    def read(self, view: View) -> int:
        return round(self._number(view))


class _OfGenes(Parameter[Value]):
    """Genes of the group's network, under any name that they have had."""

    def names(self, view: View) -> list[str]:
        """The genes as they were typed."""
        return view.given(self)

    def symbols(self, view: View) -> dict[str, str]:
        """Those that the network has, by what was typed."""
        found = {name: find_gene(name, view.network.genes).symbol for name in self.names(view)}
        return {name: symbol for name, symbol in found.items() if symbol}

    def notices(self, view: View) -> list[str]:
        matches = (find_gene(name, view.network.genes) for name in self.names(view))
        return [remark + " It is passed over." * (not gene) for gene, remark in matches if remark]


class Genes(_OfGenes[list[str]]):
    def read(self, view: View) -> list[str]:
        return list(dict.fromkeys(self.symbols(view).values())) or view.find(self.default) or []


class Gene(_OfGenes[str | None]):
    def read(self, view: View) -> str | None:
        return next(reversed(self.symbols(view).values()), None)


class _OfPairs(_OfGenes[Value]):
    most = 100

    def __init__(
        self, key: str, default: Any = None, *, adjacent: bool = False, follows: bool = False
    ) -> None:
        super().__init__(key, default, follows=follows)
        self.adjacent = adjacent

    def names(self, view: View) -> list[str]:
        return [name for token in view.given(self) for name in _ends(token, view.network.genes)]

    def notices(self, view: View) -> list[str]:
        apart = [pair for pair, fits in self._pairs(view).items() if not fits]
        return super().notices(view) + [
            f"{pair_name(p)} is no edge of this network." for p in apart
        ]

    def _pairs(self, view: View) -> dict[Pair, bool]:
        """The pairs whose genes are there, and whether each is an edge where it has to be."""
        symbols, found = self.symbols(view), {}
        for first, second in (_ends(token, view.network.genes) for token in view.given(self)):
            if first in symbols and second in symbols:
                pair = symbols[first], symbols[second]
                view.network.pair_numbers([pair])  # which refuses a gene paired with itself
                found[frozenset(pair)] = pair
        return {pair: not self.adjacent or view.network.has_edge(pair) for pair in found.values()}


class Pairs(_OfPairs[list[Pair]]):
    def read(self, view: View) -> list[Pair]:
        if not view.has(self):
            return list(view.find(self.default) or ())
        return [pair for pair, fits in self._pairs(view).items() if fits]


class OnePair(_OfPairs[Pair | None]):
    def read(self, view: View) -> Pair | None:
        return next((pair for pair, fits in reversed(self._pairs(view).items()) if fits), None)


def typed_symbols(view: View) -> dict[str, str]:
    """The symbol behind each name in the page's URL."""
    of_genes = (one for one in view.page.parameters if isinstance(one, _OfGenes))
    return {name: symbol for one in of_genes for name, symbol in one.symbols(view).items()}


def pair_token(pair: Pair) -> str:
    """How a pair is written in a URL."""
    return f"{pair[0]}~{pair[1]}"


def _ends(token: str, genes: pd.Index) -> Pair:
    splits = [(token[:at], token[at + 1 :]) for at, mark in enumerate(token[:200]) if mark == "~"]
    if not splits:
        raise InputError(f"In this link, {token} is not a pair such as EWSR1~FLI1.")
    return next((split for split in splits if split[0] in genes), splits[0])
