"""Inputs. Each writes its value to the URL, and does nothing else."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import dash_mantine_components as dmc
from dash import MATCH, ClientsideFunction, Dash, Input, Output, html

from ricciscope_dashboard.routing.markup import Node, data
from ricciscope_dashboard.routing.parameters import Bounded, Choice, Options
from ricciscope_dashboard.routing.view import VALUE, Changes, View

SMALL: dict[str, Any] = {"inline": True, "size": "xs"}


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
    if make in (dmc.MultiSelect, dmc.TagsInput):
        props["searchValue"] = ""  # or, drawn again, it takes back what was once typed in it
    field = make(id={"control": key}, value=value, **{"aria-label": title}, **props)
    return html.Div(
        [html.Span(title, className="control-title"), field],
        className="control inline" if inline else "control",
        **data(control=key, writes=changes or {key: VALUE}),
    )


def pick(key: str, title: str, choices: Options, value: str | None, **props: Any) -> Node:
    """A drop-down list. Without a value it may be left empty."""
    props = {"allowDeselect": False, **props}
    return control(dmc.Select, key, title, value or None, data=_options(choices), **props)


def pick_several(
    key: str, title: str, choices: Options, value: Sequence[str], **props: Any
) -> Node:
    return control(dmc.MultiSelect, key, title, value, data=_options(choices), **props)


def select(view: View, parameter: Choice, title: str, **props: Any) -> Node:
    """A choice as a drop-down list."""
    props = {"clearable": parameter.default == "", **props}
    return pick(parameter, title, parameter.labels(view), view.shown[parameter], **props)


def segments(view: View, parameter: Choice, title: str, **props: Any) -> Node:
    """A choice among a few, side by side."""
    choices, value = _options(parameter.labels(view)), view.shown[parameter]
    return control(dmc.SegmentedControl, parameter, title, value, data=choices, **props)


def slider(view: View, parameter: Bounded[Any], title: str, **props: Any) -> Node:
    """A slider that acts while it is dragged."""
    props = {"min": view.find(parameter.low), "max": view.find(parameter.high), **props}
    value = view.shown[parameter]
    return control(
        dmc.Slider, parameter, title, value, updatemode="drag", thumbLabel=title, **props
    )


def _options(choices: Options) -> list[dict[str, str]]:
    labels = choices if isinstance(choices, Mapping) else {choice: choice for choice in choices}
    return [{"value": value, "label": label} for value, label in labels.items()]


def register(app: Dash) -> None:
    # Dash wants an output wherever MATCH is used. These listeners never set theirs.
    for kind, event in (("control", "value"), ("figure", "clickData")):
        app.clientside_callback(
            ClientsideFunction("state", kind),
            Output({kind: MATCH}, "className"),
            Input({kind: MATCH}, event),
            prevent_initial_call=True,
        )
