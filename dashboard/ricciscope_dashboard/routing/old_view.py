# mypy: ignore-errors
"""Untyped access to the URL, for the pages that do not declare their parameters yet."""

import math
from collections.abc import Iterable, Sequence
from urllib.parse import urlencode

from ricciscope.errors import InputError, name_some
from ricciscope.network.arrays import Pair

pair_token = "~".join


class OldView:
    def texts(self, key: str, default: Iterable[str] = ()) -> list[str]:
        """A key's values. An empty one in the URL stands for an emptied list."""
        self.reads.add(key)
        return list(dict.fromkeys(filter(None, self.query.get(key, default))))

    def text(self, key: str) -> str | None:
        return next(reversed(self.texts(key)), None)

    def choice(self, key: str, options: Iterable[str], default: str | None = None) -> str:
        """One of `options`; by default the first."""
        allowed = list(options)
        value = self.text(key) or default or allowed[0]
        if value not in allowed:
            raise InputError(f"In this link, {key} must be one of {name_some(allowed, most=8)}.")
        return value

    def number(self, key: str, default: float, low: float, high: float) -> float:
        try:
            value = float(self.text(key) or default)
        except ValueError:
            value = math.nan
        if not low <= value <= high:
            raise InputError(f"In this link, {key} must be a number from {low:g} to {high:g}.")
        return value

    def integer(self, key: str, default: int, low: int, high: int) -> int:
        return round(self.number(key, default, low, high))

    def genes(self, key: str) -> list[str]:
        """Genes of the group's network, in whatever case they were typed."""
        return list(dict.fromkeys(self.network.symbol(typed) for typed in self.texts(key)))

    def gene(self, key: str) -> str | None:
        return next(reversed(self.genes(key)), None)

    def pairs(self, key: str, default: Iterable[Pair] = ()) -> list[Pair]:
        pairs = map(self._pair, self.texts(key, map(pair_token, default)))
        return list({frozenset(pair): pair for pair in pairs}.values())

    def pair(self, key: str) -> Pair | None:
        return next(reversed(self.pairs(key)), None)

    def link(self, page: str, **values: str | float | Sequence[str] | None) -> str:
        """The address of another page, on the same study, group and genes."""
        query = {
            key: self.texts(key) for key in ("study", "group", "focus", "watch", "present")
        } | values
        given = {key: value for key, value in query.items() if value is not None}
        return f"./{page}?{urlencode(given, doseq=True)}"

    def _pair(self, token: str) -> Pair:
        splits = [(token[:at], token[at + 1 :]) for at, mark in enumerate(token) if mark == "~"]
        if not splits:
            raise InputError(f"In this link, {token} is not a pair such as EWSR1~FLI1.")
        first, second = next((s for s in splits if s[0] in self.network.genes), splits[0])
        self.network.pair_numbers(
            [pair := (self.network.symbol(first), self.network.symbol(second))]
        )
        return pair
