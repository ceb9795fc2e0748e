"""Whether curvature as a whole moves between the groups."""

import pandas as pd

from ricciscope.columns import describe, written
from ricciscope.narrative import comparison as sentences
from ricciscope.stats.measures import DISTRIBUTION
from ricciscope_dashboard.components.base import remark
from ricciscope_dashboard.components.old_tables import facts, grid
from ricciscope_dashboard.components.panel import columns, graph, panel
from ricciscope_dashboard.figures import comparison as figures
from ricciscope_dashboard.pages.compare import details, scope
from ricciscope_dashboard.routing.exports import exported
from ricciscope_dashboard.routing.fragments import fragment
from ricciscope_dashboard.routing.markup import Node
from ricciscope_dashboard.routing.view import View


def answer(view: View) -> Node:
    chosen, (result, waiting) = scope.contrast(view), scope.so_far(view)
    return [sentences.shift(result, chosen.case, chosen.control), waiting]


def body(view: View) -> Node:
    chosen = scope.contrast(view)
    overview = panel(
        view,
        "Curvature of the edges",
        distributions(view, "edge-distributions", edge_distributions(view), "Edges"),
        remark(sentences.design(chosen.groups, chosen.case, chosen.control)),
        help="One-step curvature of every edge, weighted in each group by that group's "
        "correlations. Sandhu et al. read higher curvature as a more robust network.",
        table=edge_distributions,
        figure=True,
    )
    return columns(
        [overview, statistics(view)], [details.searched(view), chance(view), tails(view)]
    )


def distributions(view: View, name: str, counts: pd.DataFrame, noun: str) -> Node:
    chosen = scope.contrast(view)
    named = counts.set_axis([chosen.case, chosen.control], axis=1)
    kind = "one_step_hop" if scope.contrast(view).groups.recipe.metric == "hop" else "one_step"
    return graph(view, name, figures.distributions(named, scope.colours(view.study), noun, kind))


def labelled(summary: pd.DataFrame) -> pd.DataFrame:
    return summary.rename(index=lambda name: describe(name).label)


@exported
def edge_distributions(view: View) -> pd.DataFrame:
    return scope.stamped(view, scope.measured(view).histogram())


@exported
def shift_summary(view: View) -> pd.DataFrame:
    return scope.stamped(view, scope.tested(view).summary)


@fragment
def chance(view: View) -> Node:
    result, waiting = scope.so_far(view, bar=True)
    if not waiting and result.p_value is None:
        body = facts(difference=result.mean_delta), remark(sentences.CIRCULAR)
        return panel(view, "Is it chance?", *body, table=shift_summary)
    how = "swapping each patient's two samples" if result.groups.paired else "mixing the patients"
    p = {} if waiting else {"p_value": result.p_value}
    return panel(
        view,
        "Is it chance?",
        facts(difference=result.mean_delta, **p),
        waiting
        or remark(
            f"From {how} at random, {result.permutations} times; two-sided. The least p possible "
            f"here is about {result.smallest_p:.2g}. In small groups even a large change is often "
            "missed, so a large p does not show that the groups are alike."
        ),
        remark(
            f"Wilcoxon, as the paper computes it: {written('wilcoxon_p', result.wilcoxon_p())}. "
            "That is no valid p-value, since edges share patients."
        ),
        table=shift_summary,
    )


def tails(view: View) -> Node:
    moved = labelled(scope.measured(view).summary.loc[list(DISTRIBUTION)])["difference"]
    ordered = pd.concat([moved.iloc[1:6], moved.iloc[:1], moved.iloc[:5:-1]])
    drawn = figures.changes(ordered, details.delta_title(view))
    return panel(
        view,
        "The tails",
        graph(view, "tails", drawn, height="18rem"),
        help="The change in the mean of each group's lowest and highest curvatures. The lowest "
        "are the most fragile edges.",
        table=shift_summary,
        figure=True,
    )


@fragment
def statistics(view: View) -> Node:
    result, waiting = scope.so_far(view)
    table = labelled(result.summary).reset_index()
    return panel(
        view,
        "Every statistic",
        grid(table, rows=len(table), defined=scope.group_columns(view)),
        remark("These p-values are not corrected for there being several statistics."),
        waiting,
        help="The mean and the tails are over edges. The other rows are means over genes.",
        table=shift_summary,
    )
