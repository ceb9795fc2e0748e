"""The clusters that every section is about."""

from ricciscope.results import samples as results
from ricciscope.results.table import ResultTable
from ricciscope.samples.clustering import Clustering
from ricciscope.study import subtypes
from ricciscope_dashboard.components import tables
from ricciscope_dashboard.routing.exports import exported
from ricciscope_dashboard.routing.fragments import fragment
from ricciscope_dashboard.routing.markup import Node
from ricciscope_dashboard.routing.shared import METHOD, K
from ricciscope_dashboard.routing.view import View


def clustering(view: View) -> Clustering:
    return subtypes.clusters(view.study, view[METHOD], view[K])


@exported
def sample_clusters(view: View) -> ResultTable:
    return results.clusters(view.study, clustering(view))


@fragment
def cautions(view: View) -> Node:
    return tables.cautions(sample_clusters(view))
