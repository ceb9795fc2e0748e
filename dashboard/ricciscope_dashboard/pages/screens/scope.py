"""The screens, and the pair, that the page is about."""

from collections.abc import Mapping

import pandas as pd

from ricciscope.errors import InputError
from ricciscope.network.arrays import Pair
from ricciscope.perturb.ranking import Screen
from ricciscope.study import screens
from ricciscope_dashboard.routing.view import View

MAP = "map"


def on_map(view: View) -> bool:
    return view.text("section") in (None, MAP)


def watched(view: View) -> list[Pair]:
    if not view.watched:
        raise InputError("No pair is watched. Add one under “Pairs to watch”.")
    return view.watched


def knockouts(view: View) -> Screen:
    return screens.knockouts(view.study, view.group, watched(view))


def named_pair(view: View) -> Pair | None:
    """The pair in the address, for as long as it is watched."""
    named = set(view.pair("pair") or ())
    return next((pair for pair in view.watched if set(pair) == named), None)


def chosen_pair(view: View) -> Pair:
    return named_pair(view) or watched(view)[0]


def with_settings(view: View, table: pd.DataFrame, more: Mapping[str, object]) -> pd.DataFrame:
    """A table that says, when it is exported, how it was made."""
    marked = table.copy()
    marked.attrs = {**screens.about(view.study, view.group, view.watched), **table.attrs, **more}
    return marked
