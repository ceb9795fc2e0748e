"""Inputs. Each writes its value to the URL, and does nothing else."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import dash_mantine_components as dmc
from dash import html

from ricciscope_dashboard.components.base import icon
from ricciscope_dashboard.routing.markup import Node, data
from ricciscope_dashboard.routing.view import VALUE, Changes, View

Options = Iterable[str] | Mapping[str, str]
_GENE_LIST: dict[str, Any] = {
    "searchable": True,
    "limit": 30,
    "selectFirstOptionOnChange": True,
    "nothingFoundMessage": "Not in this network",
}


def control(
    make: Callable[..., Node],
    key: str,
    title: str,
    value: object,
    *,
    changes: Changes | None = None,
    inline: bool = False,
    **props: Any,
) -> Node:
    """Any Mantine input with a `value`, under its title. `props` are the input's own.

    Read `value` through `view.shown`, so that using the control does not redraw it.
    """
    field = make(id={"control": key}, value=value, **{"aria-label": title}, **props)
    return html.Div(
        [html.Span(title, className="control-title"), field],
        className="control inline" if inline else "control",
        **data(control=key, writes=changes or {key: VALUE}),
    )


def options(choices: Options) -> list[dict[str, str]]:
    labels = choices if isinstance(choices, Mapping) else {choice: choice for choice in choices}
    return [{"value": value, "label": label} for value, label in labels.items()]


def searchable(genes: Iterable[str]) -> list[str]:
    """Shortest first, so that typing a whole symbol and Enter picks that gene."""
    return sorted(genes, key=lambda gene: (len(gene), gene))


def select(
    view: View, key: str, title: str, choices: Options, default: str | None = None, **props: Any
) -> Node:
    """A drop-down list. Without a default it may be left empty."""
    value = view.shown.text(key) or default
    props = {"allowDeselect": False, "clearable": default is None, **props}
    return control(dmc.Select, key, title, value, data=options(choices), **props)


def segments(view: View, key: str, title: str, choices: Options, **props: Any) -> Node:
    """A few choices side by side; the first is the default."""
    value = view.shown.choice(key, choices)
    return control(dmc.SegmentedControl, key, title, value, data=options(choices), **props)


def slider(key: str, title: str, value: float, **props: Any) -> Node:
    """A slider that acts while it is dragged."""
    return control(dmc.Slider, key, title, value, updatemode="drag", thumbLabel=title, **props)


def gene_select(view: View, key: str, title: str, **props: Any) -> Node:
    """One gene of the network, or none."""
    genes, value = searchable(view.network.genes), view.shown.gene(key)
    return control(dmc.Select, key, title, value, data=genes, clearable=True, **_GENE_LIST, **props)


def multi_select(key: str, title: str, value: Sequence[str], choices: Any, **props: Any) -> Node:
    """Several of a long list of genes or edges."""
    return control(dmc.MultiSelect, key, title, value, data=choices, **_GENE_LIST, **props)


def gene_search(key: str, title: str, genes: Iterable[str], changes: Changes, **props: Any) -> Node:
    """A search box that makes `changes` with the gene that is found, and empties itself."""
    box = control(
        dmc.Select,
        key,
        title,
        None,
        changes=changes,
        data=searchable(genes),
        placeholder=title,
        leftSection=icon("search"),
        **_GENE_LIST,
        **props,
    )
    return html.Div(box, className="search")
