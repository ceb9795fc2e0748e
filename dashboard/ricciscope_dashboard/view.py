"""What the user is looking at. All of it is in the URL."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeAlias
from urllib.parse import parse_qs, urlencode, urlsplit

from ricciscope.chunks import Runner
from ricciscope.errors import InputError, name_some
from ricciscope.network.arrays import NetworkArrays, Pair
from ricciscope.study.library import default_study_id, open_study
from ricciscope.study.model import Study

Changes: TypeAlias = Mapping[str, Any]
"""New values for the URL, by key: text, a number, a list, None to remove it, or `toggle(...)`."""

PAGE = "/"
"""The key that stands for the URL's path."""

VALUE: Any = {"given": "value"}
"""In the changes that a control or a drawing makes, stands for what was chosen or clicked."""

_KEPT_ACROSS_PAGES = ("study", "group", "focus", "watch", "present")


@dataclass(frozen=True)
class View:
    """Checked access to the URL, which notes each key that is read.

    A fragment is drawn again when a key in `reads` changes. A key in `shows` only fills a control,
    so the fragment stays as it is when that control makes the change.
    """

    query: Mapping[str, list[str]]
    run: Runner
    reads: dict[str, object] = field(default_factory=dict)
    shows: dict[str, object] = field(default_factory=dict)

    @classmethod
    def of(cls, address: str, run: Runner) -> "View":
        """The view at an address such as `network?study=ewing`."""
        parts = urlsplit(address)
        return cls({**parse_qs(parts.query, keep_blank_values=True), PAGE: [parts.path]}, run)

    @property
    def shown(self) -> "View":
        """The same view, for reading a control's value."""
        return replace(self, reads=self.shows)

    @property
    def study(self) -> Study:
        return open_study(self.text("study") or default_study_id())

    @property
    def group(self) -> str:
        self.reads["group"] = group = self.study.choose_group(self.text("group"))
        return group

    @property
    def network(self) -> NetworkArrays:
        return self.study.arrays(self.group)

    @property
    def focus(self) -> list[str]:
        return self.genes("focus") or self.study.focus_genes(self.group)

    @property
    def watched(self) -> list[Pair]:
        return self.pairs("watch", self.study.watched_pairs(self.group))

    def texts(self, key: str, default: Iterable[str] = ()) -> list[str]:
        """A key's values. An empty one in the URL stands for an emptied list."""
        self.reads[key] = values = list(dict.fromkeys(filter(None, self.query.get(key, default))))
        return values

    def text(self, key: str) -> str | None:
        self.reads[key] = value = next(reversed(self.texts(key)), None)
        return value

    def choice(self, key: str, options: Iterable[str], default: str | None = None) -> str:
        """One of `options`; by default the first."""
        allowed = list(options)
        self.reads[key] = value = self.text(key) or default or allowed[0]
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
        self.reads[key] = value
        return value

    def integer(self, key: str, default: int, low: int, high: int) -> int:
        self.reads[key] = value = round(self.number(key, default, low, high))
        return value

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
        query = {key: self.texts(key) for key in _KEPT_ACROSS_PAGES} | values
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


def pair_token(pair: Pair) -> str:
    """How a pair is written in a URL."""
    return f"{pair[0]}~{pair[1]}"


def toggle(value: str) -> dict[str, str]:
    """The change that adds a value to a key's list, or takes it out if it is there."""
    return {"toggle": value}
