"""The editor of the watched pairs. A page that shows it adds `PARAMETERS` to its own."""

from collections.abc import Iterable
from typing import Any

from ricciscope.errors import InputError, name_some
from ricciscope.narrative.focus import of_origin
from ricciscope.network.arrays import Pair, pair_name
from ricciscope.study.focus import origin_of
from ricciscope_dashboard.components.base import remark, row
from ricciscope_dashboard.components.controls import SMALL, pick
from ricciscope_dashboard.components.gene_boxes import one_gene
from ricciscope_dashboard.components.panel import panel
from ricciscope_dashboard.routing.fragments import fragment
from ricciscope_dashboard.routing.markup import Node, action
from ricciscope_dashboard.routing.parameters import Gene, pair_token
from ricciscope_dashboard.routing.shared import FOCUS, PAIR, WATCH
from ricciscope_dashboard.routing.view import Changes, View, toggle

FIRST, SECOND = Gene("first"), Gene("second")
PARAMETERS = (WATCH, FOCUS, FIRST, SECOND)
NO_PAIR = "No pair is watched. Add one under “Pairs to watch”."


def named_pair(view: View) -> Pair | None:
    """The pair in the address, for as long as it is watched."""
    named = set(view[PAIR] or ())
    return next((pair for pair in view[WATCH] if set(pair) == named), None)


def watched(view: View) -> list[Pair]:
    if not (pairs := view[WATCH]):
        raise InputError(NO_PAIR)
    return pairs


def chosen_pair(view: View) -> Pair:
    return named_pair(view) or watched(view)[0]


def choose_pair(view: View, **props: Any) -> Node:
    pairs = {pair_token(pair): pair_name(pair) for pair in view[WATCH]}
    return pick(PAIR, "Pair", pairs, pair_token(chosen_pair(view.shown)), **props)


def _tokens(view: View) -> list[str]:
    """With the pairs that this group lacks, which an edit must keep for the next."""
    return view.given(WATCH) if view.has(WATCH) else list(map(pair_token, view[WATCH]))


def adding(view: View, pairs: Iterable[Pair]) -> Changes:
    """Watch these pairs, beside any that the user has named here or in the study's settings."""
    are_named = view.has(WATCH) or origin_of(view.study, view.group).kind == "named"
    tokens = [*(_tokens(view) if are_named else ()), *map(pair_token, pairs)]
    return {WATCH: list(dict.fromkeys(tokens))[: WATCH.most]}


def whose_pairs(view: View) -> Node:
    """A line that says who chose the watched pairs."""
    return remark(of_origin(origin_of(view.study, view.group, view[WATCH])))


@fragment
def whose_genes(view: View) -> Node:
    """A line that says who chose the focus genes, unless the user has just done so."""
    origin = origin_of(view.study, view.group, genes=view[FOCUS])
    return remark(of_origin(origin)) if origin.is_default else None


@fragment
def watch_list(view: View) -> Node:
    tokens, chips = _tokens(view), []
    for token in tokens:
        here = view.changed({WATCH: [token]})[WATCH]
        name = pair_name(here[0]) if here else f"{token.replace('~', '–')} (not in this network)"
        # Toggling cannot start from the default, nor leave an emptied list.
        toggles = view.has(WATCH) and len(tokens) > 1
        without = toggle(token) if toggles else [one for one in tokens if one != token]
        chips.append(action(f"{name} ✕", {WATCH: without}, look="chip"))
    if len(tokens) < WATCH.most:
        ends = {FIRST: "Add", SECOND: "and"}
        boxes = [one_gene(view, end, title, w="8rem", **SMALL) for end, title in ends.items()]
        more = row(*boxes, add_pair(view))
    else:
        more = remark(f"At most {WATCH.most} pairs can be watched here. Remove one to add more.")
    return panel(
        view,
        "Pairs to watch",
        row(*chips),
        more,
        whose_pairs(view),
        help="Any two genes, adjacent or not. Click a pair to stop watching it.",
        tools=[view.has(WATCH) and action("Back to the study's pairs", {WATCH: None, PAIR: None})],
    )


@fragment
def add_pair(view: View) -> Node:
    first, second = view[FIRST], view[SECOND]
    if first is None or second is None or first == second:
        return None
    pair = first, second
    if set(pair) in map(set, view[WATCH]):
        return remark(f"{pair_name(pair)} is watched already.")
    changes: Changes = {WATCH: [*_tokens(view), pair_token(pair)], FIRST: None, SECOND: None}
    return action(f"Watch {pair_name(pair)}", changes, look="button primary")


@fragment
def watch_focus(view: View) -> Node:
    """An offer to follow the genes that were explored on another page."""
    if {gene for pair in view[WATCH] for gene in pair}.intersection(view[FOCUS]):
        return None
    pairs = view.study.watched_pairs(view.group, view[FOCUS])
    label = f"Watch {name_some(map(pair_name, pairs))} instead"
    return row(action(label, {WATCH: list(map(pair_token, pairs)), PAIR: None}))
