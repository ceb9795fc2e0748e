"""The candidate map (Fig. 6 of Elkin et al.), and its table."""

import pandas as pd

from ricciscope.narrative import screens as sentences
from ricciscope_dashboard.components import old_controls as controls
from ricciscope_dashboard.components.drawing import paint
from ricciscope_dashboard.components.old_tables import grid
from ricciscope_dashboard.components.panel import panel
from ricciscope_dashboard.components.sections import beside
from ricciscope_dashboard.pages.screens import why
from ricciscope_dashboard.pages.screens.candidate_map import SHOWN, canvas
from ricciscope_dashboard.pages.screens.scope import knockouts, with_settings
from ricciscope_dashboard.routing.exports import exported
from ricciscope_dashboard.routing.fragments import fragment
from ricciscope_dashboard.routing.markup import Node
from ricciscope_dashboard.routing.view import View


def answer(view: View) -> Node:
    return sentences.of_candidates(knockouts(view))


def body(view: View) -> Node:
    screen = knockouts(view)
    stage = panel(
        view,
        "Candidate map",
        canvas(view),
        repaint(view),
        help="A candidate is a gene whose knockout changes the one-step curvature of a watched "
        "pair by more than 0.00001. Click any gene to knock it out and see why.",
        table=screen_candidates,
        figure=True,
        tools=[controls.segments(view, "show", "Show", SHOWN, inline=True, size="xs")],
    )
    table = screen.candidates.drop(columns="largest")
    cut = table.pop("disconnects")
    if cut.any():
        table.insert(0, "disconnects", cut)
    clicks = [{"out": gene, "pair": None} for gene in table.index]
    rows = grid(table.rename_axis("gene").reset_index(), clicks, rows=8, defined=screen.columns)
    return beside(
        [stage, panel(view, "Candidates", rows, table=screen_candidates)], why.explanation(view)
    )


@exported
def screen_candidates(view: View) -> pd.DataFrame:
    return with_settings(view, knockouts(view).candidates, {})


@fragment
def repaint(view: View) -> Node:
    return paint("candidates", chosen=why.knocked_out(view), out=view.genes("out"))
