"""One curvature for each sample, by group."""

import pandas as pd

from ricciscope.columns import written
from ricciscope.study import comparison
from ricciscope_dashboard.components.old_tables import grid
from ricciscope_dashboard.components.panel import graph, panel
from ricciscope_dashboard.figures import comparison as figures
from ricciscope_dashboard.pages.compare import scope
from ricciscope_dashboard.routing.exports import exported
from ricciscope_dashboard.routing.markup import Node
from ricciscope_dashboard.routing.view import View


@exported
def sample_curvatures(view: View) -> pd.DataFrame:
    return comparison.per_sample(view.study).rename_axis("sample")


def _by_group(view: View) -> tuple[pd.Series, pd.Series]:
    values = sample_curvatures(view)["sample_curvature"]
    return values, view.study.labels.reindex(values.index).fillna("No group").rename("group")


def answer(view: View) -> Node:
    values, groups = _by_group(view)
    medians = values.groupby(groups).median().sort_values()
    compared = medians if len(medians) > 1 else values.sort_values()
    low, high = (
        f"{compared.index[end]} ({written('sample_curvature', compared.iloc[end])})"
        for end in (0, -1)
    )
    what = "The median curvature of a sample" if len(medians) > 1 else "Curvature"
    return (
        f"{what} is highest in {high} and lowest in {low}. The difference is not tested, and this "
        "measure follows levels of expression, not correlations."
    )


def body(view: View) -> Node:
    values, groups = _by_group(view)
    drawn = figures.by_group(values, groups, scope.colours(view.study))
    overview = panel(
        view,
        "Curvature of each sample",
        graph(view, "sample-curvature", drawn, height="calc(var(--stage) - 4rem)"),
        help="The mean one-step curvature of the edges, where each gene's mass goes to its "
        "neighbours in proportion to their expression in that sample. It follows levels of "
        "expression, not correlations. The export puts it beside the sample sheet.",
        table=sample_curvatures,
        figure=True,
    )
    table = pd.concat([groups, values], axis=1).reset_index()
    return [overview, panel(view, "Samples", grid(table), table=sample_curvatures)]
