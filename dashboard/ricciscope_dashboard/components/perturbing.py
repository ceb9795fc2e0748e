"""The knockouts and dampening in the URL: those being tried, and those that were recomputed."""

from collections.abc import Sequence
from typing import Any

from ricciscope.jobs import Array
from ricciscope.network.arrays import Pair
from ricciscope.perturb.effects import Perturbation, dampening_strengths
from ricciscope.study.analyses import GroupNetwork
from ricciscope_dashboard.components.drawing import edge_id, paint
from ricciscope_dashboard.routing.markup import Node, action
from ricciscope_dashboard.routing.parameters import Genes, Integer, OnePair
from ricciscope_dashboard.routing.shared import DAMPEN, FOCUS, LAST_STEP, OUT, STEP
from ricciscope_dashboard.routing.view import Changes, Parameter, View

TRIED: Sequence[Parameter[Any]] = (OUT, DAMPEN, STEP)
RECOMPUTED: Sequence[Parameter[Any]] = (
    Genes("without", follows=True),
    OnePair("dampened", adjacent=True, follows=True),
    Integer("dampened_step", LAST_STEP, 0, LAST_STEP, follows=True),
)
"""What `TRIED` was when Recompute was pressed. That takes seconds, so it does not follow clicks."""


def perturbation(view: View, parameters: Sequence[Parameter[Any]]) -> Perturbation:
    genes, pair, step = parameters
    out, edge = sorted(view[genes]), view[pair]
    if edge is None or set(edge) & set(out):
        return Perturbation(out)
    return Perturbation(out, {edge: strengths_of(view, edge)[view[step]]})


def strengths_of(view: View, edge: Pair) -> Array:
    """At each step of its dampening."""
    return dampening_strengths(view.network.strengths[view.network.edge_number(edge)])


def tried(view: View) -> GroupNetwork:
    return GroupNetwork(view.study, view.group, perturbation(view, TRIED))


def shown(view: View) -> GroupNetwork:
    """The network whose critical curvature a page shows: as recomputed, if it declares that."""
    applies = RECOMPUTED[0] in view.page.parameters
    change = perturbation(view, RECOMPUTED) if applies else Perturbation()
    return GroupNetwork(view.study, view.group, change)


def leading_gene(view: View) -> str:
    """The first focus gene, passing over those that are knocked out."""
    out = shown(view).perturbation.knock_out
    return min(view[FOCUS], key=lambda gene: gene in out)


def recompute(view: View) -> Changes:
    return {to: view.given(of) or None for of, to in zip(TRIED, RECOMPUTED, strict=True)}


def going_on(view: View, *genes: str) -> Changes:
    """What Knockout needs to go on from the network that is shown, with these genes out too."""
    without, dampened, step = map(view.given, RECOMPUTED)
    out = list(dict.fromkeys([*without, *view.given(OUT), *genes]))
    return {OUT: out or None} | ({DAMPEN: dampened, STEP: step or None} if dampened else {})


def marks(drawing: str, network: GroupNetwork) -> Node:
    """Show the knocked-out genes and the dampened edge as such in a drawing."""
    change = network.perturbation
    dampened = [edge_id(network.untouched, edge) for edge in change.dampen]
    return paint(drawing, out=change.knock_out, dampened=dampened)


def restore() -> Node:
    return action("Restore all", dict.fromkeys([*TRIED, *RECOMPUTED]))
