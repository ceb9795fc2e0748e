"""The clusters that every section is about."""

from ricciscope.errors import InputError
from ricciscope.results import samples as results
from ricciscope.results.table import ResultTable
from ricciscope.samples.clustering import Clustering
from ricciscope.study import subtypes
from ricciscope_dashboard.components import tables
from ricciscope_dashboard.routing.exports import exported
from ricciscope_dashboard.routing.fragments import fragment
from ricciscope_dashboard.routing.markup import Node
from ricciscope_dashboard.routing.method import METHOD
from ricciscope_dashboard.routing.shared import SAMPLE, K
from ricciscope_dashboard.routing.view import View


def clustering(view: View) -> Clustering:
    return subtypes.clusters(view.study, view[METHOD], view[K])


def compared_k(view: View) -> int | None:
    """The k at which methods are compared. None gives each one cluster for each label."""
    return view[K] if view.has(K) or subtypes.known_labels(view.study).nunique() < 2 else None


def chosen_sample(view: View) -> str | None:
    sample = view[SAMPLE] or None
    if sample and sample not in clustering(view).labels.index:
        raise InputError(f"There is no sample {sample} in this study.")
    return sample


@exported
def sample_clusters(view: View) -> ResultTable:
    return results.clusters(view.study, clustering(view))


@fragment
def cautions(view: View) -> Node:
    return tables.cautions(sample_clusters(view))
