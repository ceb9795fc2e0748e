"""The section, the screen and the pair that the page is about."""

import pandas as pd

from ricciscope.network.arrays import Pair
from ricciscope.perturb.doubles import DoubleKnockouts
from ricciscope.perturb.ranking import Screen
from ricciscope.results.screens import by_wiring
from ricciscope.results.table import ResultTable
from ricciscope.stats.screen_background import ScreenBackground
from ricciscope.study import screens
from ricciscope_dashboard.components import wiring
from ricciscope_dashboard.components.watch_list import chosen_pair, watched
from ricciscope_dashboard.routing.markup import Node
from ricciscope_dashboard.routing.parameters import Choice, pair_token
from ricciscope_dashboard.routing.shared import DAMPEN, OUT, STEP, WHY
from ricciscope_dashboard.routing.view import PAGE, Changes, View

MAP, GENES, EDGES, DOUBLES = "map", "genes", "edges", "doubles"
TITLES = {MAP: "Candidates", GENES: "Genes", EDGES: "Edges", DOUBLES: "Two at once"}
SECTION = Choice("section", TITLES)
RANK = Choice("rank", {"effect": "By size", "wiring": "By p", "beyond": "Only beyond wiring"})


def knockouts(view: View) -> Screen:
    return screens.knockouts(view.study, view.group, watched(view))


def two_at_once(view: View) -> DoubleKnockouts:
    return screens.doubles(view.study, view.group, watched(view))


def screen(view: View) -> Screen:
    if view[SECTION] == EDGES:
        return screens.dampenings(view.study, view.group, watched(view))
    return knockouts(view)


def judged_pair(view: View) -> Pair | None:
    """The pair whose effects are set against wiring. On the map, each gene's largest is."""
    return None if view[SECTION] == MAP else chosen_pair(view)


def background(view: View) -> ScreenBackground | None:
    return wiring.background(view, edges=view[SECTION] == EDGES, pair=judged_pair(view))


def background_so_far(view: View, *, bar: bool = False) -> tuple[ScreenBackground | None, Node]:
    return wiring.so_far(view, edges=view[SECTION] == EDGES, pair=judged_pair(view), bar=bar)


def ordered(view: View, table: ResultTable) -> ResultTable:
    return table if view[RANK] == "effect" else by_wiring(table, only=view[RANK] == "beyond")


def clicks(rows: pd.DataFrame) -> list[Changes]:
    """A gene is knocked out here; an edge is dampened on the Knockout page, on its own."""
    if "gene_a" not in rows:
        return [{WHY: gene} for gene in rows.index]
    edges = map(pair_token, zip(rows["gene_a"], rows["gene_b"], strict=True))
    return [{PAGE: "knockout", DAMPEN: edge, STEP: None, OUT: None} for edge in edges]
