"""Inputs in which a gene of the group's network is typed."""

from typing import Any

import dash_mantine_components as dmc
from dash import html

from ricciscope_dashboard.components.base import icon
from ricciscope_dashboard.components.controls import SEARCHABLE, control
from ricciscope_dashboard.routing.markup import Node
from ricciscope_dashboard.routing.parameters import Gene, Genes
from ricciscope_dashboard.routing.view import Changes, View


def one_gene(view: View, parameter: Gene, title: str, **props: Any) -> Node:
    """One gene, or none."""
    value = view.shown[parameter]
    return control(dmc.Select, parameter, title, value, clearable=True, **_genes(view), **props)


def several_genes(view: View, parameter: Genes, title: str, **props: Any) -> Node:
    return control(
        dmc.MultiSelect, parameter, title, view.shown[parameter], **_genes(view), **props
    )


def gene_search(view: View, name: str, title: str, changes: Changes, **props: Any) -> Node:
    """A search box that makes `changes` with the gene that is found, and empties itself."""
    look = {"placeholder": title, "leftSection": icon("search"), **_genes(view), **props}
    return html.Div(
        control(dmc.Select, name, title, None, changes=changes, **look), className="search"
    )


def other_names() -> dict[str, object]:
    """For assets/genes.js: the other names of the genes at the request's address."""
    return {}


def _genes(view: View) -> dict[str, Any]:
    # Shortest first, so that typing a whole symbol and Enter picks that gene.
    return {**SEARCHABLE, "data": sorted(view.network.genes, key=lambda gene: (len(gene), gene))}
