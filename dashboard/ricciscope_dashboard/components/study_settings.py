"""The choices that make a study, for the import wizard and for a re-run."""

from typing import Any, cast

import dash_mantine_components as dmc
from dash import html

from ricciscope.io.expression.scales import Scale
from ricciscope.storage.drafts import MAX_TITLE
from ricciscope.storage.topologies import available
from ricciscope.study.inputs import GENE_CHOICES, TOPOLOGIES, Settings
from ricciscope.study.model import Study
from ricciscope_dashboard.components import old_controls as controls
from ricciscope_dashboard.routing.markup import Node
from ricciscope_dashboard.routing.view import View

KEYS = ("groups", "patients", "scale", "topology", "genes", "opens")
SCALES = {
    "counts": "Read counts",
    "linear": "Linear (TPM, FPKM, MAS5)",
    "log": "log2",
    "centred": "Centred (z-scores, log ratios)",
}
_NO_COLUMN = "(none)"


def chosen_settings(view: View) -> Settings:
    """Those that the user has touched."""
    group, patient = (view.text(key) for key in ("groups", "patients"))
    focus = view.texts("opens")
    return Settings(
        group_column="" if group == _NO_COLUMN else group,
        patient_column="" if patient == _NO_COLUMN else patient,
        scale=cast(Scale | None, view.text("scale")),
        topology=view.text("topology"),
        genes=view.text("genes"),
        focus=tuple(focus) if "opens" in view.query else None,
    )


def settings_form(view: View, study: Study) -> list[Node]:
    """The controls that bear on this study, filled with its values."""
    fields = []
    if len(study.sheet.columns):
        names = [_NO_COLUMN, *study.sheet.columns]
        fields += [
            controls.select(view, key, title, names, column or _NO_COLUMN)
            for key, title, column in (
                ("groups", "Column of groups", study.group_column),
                ("patients", "Column of patients, if samples are paired", study.patient_column),
            )
        ]
    if study.expression is not None:
        topologies, genes = available(study.inputs)
        offered = {name: TOPOLOGIES[name] for name in topologies}
        fields += [
            controls.select(view, "scale", "Scale of the values", SCALES, study.measured.scale),
            controls.select(view, "topology", "Network for curvature", offered, study.topology),
        ]
        if study.topology in ("own", "string"):
            offered = {name: GENE_CHOICES[name] for name in genes}
            fields.append(controls.select(view, "genes", "Its genes", offered, study.genes))
    return [*fields, tags(view, "opens", "Focus genes", list(study.focus))]


def tags(view: View, key: str, title: str, default: list[str], **props: Any) -> Node:
    """Words to type, or to pick from `data`."""
    value = view.shown.texts(key, default)
    return controls.control(dmc.TagsInput, key, title, value, splitChars=[",", ";", " "], **props)


def text_field(view: View, key: str, title: str, default: str = "") -> Node:
    value = view.shown.text(key) or default
    limit = {"maxLength": MAX_TITLE}
    return controls.control(dmc.TextInput, key, title, value, debounce=True, inputProps=limit)


def box(title: str, *body: Node) -> Node:
    """A panel that holds no result, and so needs no open study."""
    return html.Section([html.Div(html.H2(title), className="box-title"), *body], className="panel")
