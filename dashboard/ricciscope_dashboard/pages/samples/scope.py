"""The clusters that every section is about."""

import pandas as pd

from ricciscope.samples.clustering import Clustering
from ricciscope.study import subtypes
from ricciscope_dashboard.components.base import remark
from ricciscope_dashboard.routing.exports import exported
from ricciscope_dashboard.routing.fragments import fragment
from ricciscope_dashboard.routing.markup import Node
from ricciscope_dashboard.routing.view import View


def chosen_method(view: View) -> str:
    return view.choice("method", subtypes.methods(view.study))


def chosen_k(view: View) -> int:
    usual = subtypes.usual_k(view.study, chosen_method(view))
    return view.integer("k", usual, 1, subtypes.size(view.study))


def clustering(view: View) -> Clustering:
    return subtypes.clusters(view.study, chosen_method(view), chosen_k(view))


@exported
def sample_clusters(view: View) -> pd.DataFrame:
    found = clustering(view)
    table = subtypes.sample_table(view.study, found)
    table.attrs = {"seed": found.seed}
    return table


@fragment
def cautions(view: View) -> Node:
    return [remark(said, warning=True) for said in subtypes.cautions(view.study, clustering(view))]
