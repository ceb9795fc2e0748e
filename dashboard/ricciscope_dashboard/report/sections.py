"""Each step of the story, with a figure and a table."""

from collections.abc import Callable
from typing import NamedTuple

import pandas as pd
from plotly.io.json import to_json_plotly

from ricciscope.columns import describe, written
from ricciscope.jobs import run
from ricciscope.narrative.cautions import FUSION
from ricciscope.narrative.story import STEPS, Story
from ricciscope.network.arrays import pair_name
from ricciscope.network.filtering import hops_from
from ricciscope.network.layout import plan_layout
from ricciscope.network.summaries import edges_of
from ricciscope.samples.clustering import agreement
from ricciscope.study import analyses
from ricciscope.study.model import SIMULATED
from ricciscope_dashboard.components.caveats import fusion_caveat
from ricciscope_dashboard.components.old_tables import by_pair
from ricciscope_dashboard.figures import certainty, curves, screens, targets, transport
from ricciscope_dashboard.figures.heatmap import distance_heatmap
from ricciscope_dashboard.figures.networks import network_figure
from ricciscope_dashboard.figures.style import CURVATURE_LIMIT, Figure, group_colours, marked

_MOST_ROWS = 40
_MOST_NAMED = 80
_ROUTES = 6


class Exhibit(NamedTuple):
    """A figure, its caption and its height in pixels; and a table."""

    figure: Figure | None = None
    caption: str = ""
    height: int = 0
    table: pd.DataFrame | None = None


def sections(story: Story) -> list[dict[str, object]]:
    """What the template shows of each step. All of it is plain text, which the template escapes."""
    return [_section(story, step) for step in story.steps]


def _section(story: Story, step: str) -> dict[str, object]:
    (sentence, caveat, pairs), shown = story.tell(step), _EXHIBITS[step](story)
    drawn = shown.figure
    if drawn and story.study.simulated:
        drawn = marked(drawn, SIMULATED)
    table = pd.DataFrame() if shown.table is None else shown.table
    rows = table.head(_MOST_ROWS).itertuples(index=False)
    return {
        "title": STEPS[step].title,
        "sentence": sentence,
        "caveats": [caveat, FUSION] if fusion_caveat(pairs) else [caveat],
        "figure": drawn and to_json_plotly(drawn),
        "caption": shown.caption,
        "height": shown.height,
        "columns": list(map(describe, table.columns)),
        "rows": [list(map(written, table.columns, row)) for row in rows],
        "total": len(table),
    }


def _subtypes(story: Story) -> Exhibit:
    clustering, labels = story.clustering, story.study.labels
    found = agreement(clustering, labels)
    odd = [*clustering.outliers, *found.disagreeing]
    drawn = distance_heatmap(clustering, labels, group_colours(labels.dropna()), odd[:8])
    table = pd.concat([labels, found.matched], axis=1).loc[found.disagreeing]
    caption = "The Wasserstein distance W1 between every two samples, under Ward's tree."
    return Exhibit(drawn, caption, 620, table.rename_axis("sample").reset_index())


def _filter(story: Story) -> Exhibit:
    result = story.critical
    near = hops_from(result.network, story.focus).to_numpy() <= 1
    network = result.network.subgraph(near)
    drawn = network_figure(
        network,
        run(plan_layout(network)),
        result.critical[near[result.network.edges].all(axis=1)].where(lambda k: k >= 0),
        named=network.genes if near.sum() <= _MOST_NAMED else story.focus,
    )
    caption = "The focus genes and their neighbours. Grey edges are below 0, and so removed."
    table = edges_of(result, story.focus[0])[["critical", "strength", "rank"]]
    return Exhibit(drawn, caption, 560, table.reset_index())


def _core(story: Story) -> Exhibit:
    result = story.critical
    across = analyses.evolution(result, story.edges.index)
    drawn = curves.evolution(across, result.critical_scale)
    return Exhibit(drawn, "Curvature as mass spreads further.", 360, by_pair(story.edges))


def _knockout(story: Story) -> Exhibit:
    if story.knockout is None:
        return Exhibit()
    drawn = transport.routes(story.knockout, story.critical.network, _ROUTES)
    return Exhibit(drawn, "The routes of the mass that change most, before and after.", 520)


def _screen(story: Story) -> Exhibit:
    if story.knockout is None:
        return Exhibit()
    screen, pair = story.screen, story.knockout.pair
    ranked = screen.ranked(pair)
    table = screen.candidates.drop(columns="largest").rename_axis("gene").reset_index()
    if not table["disconnects"].any():
        del table["disconnects"]
    caption = f"Every knockout with an effect on {pair_name(pair)}."
    return Exhibit(screens.effects(ranked, [{}] * len(ranked)), caption, 360, table)


def _shortlist(story: Story) -> Exhibit:
    funnel = story.targets.funnel()
    table = funnel[["remaining", "members"]].reset_index()
    return Exhibit(targets.funnel(funnel), "Candidates left after each filter.", 240, table)


def _certainty(story: Story) -> Exhibit:
    found = story.certainty.table()
    table = story.edges[["critical", "strength"]].join(found[["low", "high", "times_passed"]])
    drawn = certainty.intervals(
        table.set_axis(list(map(pair_name, table.index))),
        "critical",
        [{}] * len(table),
        title=describe("critical").label,
        limit=CURVATURE_LIMIT,
        remarks=[f"passes in {n} of {found.attrs['resamples']}" for n in table["times_passed"]],
    )
    caption = "The filter keeps what lies right of the dotted line."
    return Exhibit(drawn, caption, 220, by_pair(table))


_EXHIBITS: dict[str, Callable[[Story], Exhibit]] = {
    "subtypes": _subtypes,
    "filter": _filter,
    "core": _core,
    "knockout": _knockout,
    "screen": _screen,
    "shortlist": _shortlist,
    "certainty": _certainty,
}
