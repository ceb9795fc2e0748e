"""The clusters that every section is about."""

import pandas as pd

from ricciscope.samples.clustering import Clustering
from ricciscope.study import subtypes
from ricciscope_dashboard.components.base import Node, note
from ricciscope_dashboard.exports import exported
from ricciscope_dashboard.fragments import fragment
from ricciscope_dashboard.view import View


def chosen_method(view: View) -> str:
    return view.choice("method", subtypes.methods(view.study))


def chosen_k(view: View) -> int:
    usual = subtypes.usual_k(view.study, chosen_method(view), run=view.run)
    return view.integer("k", usual, 1, subtypes.size(view.study))


def clustering(view: View) -> Clustering:
    return subtypes.clusters(view.study, chosen_method(view), chosen_k(view), run=view.run)


@exported
def sample_clusters(view: View) -> pd.DataFrame:
    found = clustering(view)
    table = subtypes.sample_table(view.study, found)
    table.attrs = {"seed": found.seed}
    return table


@fragment
def cautions(view: View) -> Node:
    return [note(said, warning=True) for said in subtypes.cautions(view.study, clustering(view))]
