"""The editor of the watched pairs."""

from ricciscope.errors import name_some
from ricciscope.network.arrays import pair_name
from ricciscope_dashboard.components import old_controls as controls
from ricciscope_dashboard.components.base import row
from ricciscope_dashboard.components.panel import panel
from ricciscope_dashboard.routing.fragments import fragment
from ricciscope_dashboard.routing.markup import Node, action
from ricciscope_dashboard.routing.parameters import pair_token
from ricciscope_dashboard.routing.view import View


@fragment
def watch_list(view: View) -> Node:
    tokens = [pair_token(pair) for pair in view.watched]
    chips = [
        action(f"{pair_name(pair)} ✕", {"watch": [t for t in tokens if t != token]}, look="chip")
        for pair, token in zip(view.watched, tokens, strict=True)
    ]
    ends = [
        controls.gene_select(view, key, title, inline=True, size="xs", w="8rem")
        for key, title in (("first", "Add"), ("second", "and"))
    ]
    return panel(
        view,
        "Pairs to watch",
        row(*chips),
        row(*ends, add_pair(view)),
        help="Any two genes, adjacent or not. Click a pair to stop watching it.",
    )


@fragment
def add_pair(view: View) -> Node:
    first, second = view.gene("first"), view.gene("second")
    if first is None or second is None or first == second:
        return None
    tokens = [pair_token(pair) for pair in [*view.watched, (first, second)]]
    changes = {"watch": tokens, "first": None, "second": None}
    return action(f"Watch {pair_name((first, second))}", changes, look="button primary")


@fragment
def watch_focus(view: View) -> Node:
    """An offer to follow the genes that were explored on another page."""
    watched = {gene for pair in view.watched for gene in pair}
    if watched.intersection(view.focus):
        return None
    pairs = view.study.watched_pairs(view.group, view.focus)
    label = f"Watch {name_some(map(pair_name, pairs))} instead"
    return row(action(label, {"watch": [pair_token(pair) for pair in pairs], "pair": None}))
