"""Downloads of the tables behind panels."""

import io
from collections.abc import Callable, Mapping
from typing import TypeAlias

import flask
import pandas as pd
from werkzeug.utils import secure_filename

from ricciscope.io.export import WRITERS
from ricciscope.io.graphml import graphml_bytes
from ricciscope.study.running import cached
from ricciscope_dashboard.view import View

Table: TypeAlias = Callable[[View], pd.DataFrame]

_TABLES: dict[str, Table] = {}
_NETWORKS: set[Table] = set()


def exported(table: Table) -> Table:
    """Let a function from the view to a table be downloaded under its own name."""
    if _TABLES.setdefault(table.__name__, table) is not table:
        raise ValueError(f"Two tables are named {table.__name__}")
    return table


def exported_network(table: Table) -> Table:
    """As `exported`, for a table of edges, which can be had as GraphML too."""
    _NETWORKS.add(table)
    return exported(table)


def writers(table: Table) -> Mapping[str, Callable[[pd.DataFrame, Mapping[str, object]], bytes]]:
    return {**WRITERS, "graphml": graphml_bytes} if table in _NETWORKS else WRITERS


def file_stem(view: View, name: str) -> str:
    return secure_filename(f"{view.study.id}-{name}".lower().replace("_", "-").replace(" ", "-"))


def download(name: str, kind: str) -> flask.Response:
    """The table for the request's query, with the study and every setting that it depends on."""
    if name not in _TABLES or kind not in writers(_TABLES[name]):
        flask.abort(404)
    view = View.of(f"?{flask.request.query_string.decode(errors='replace')}", cached)
    table = _TABLES[name](view)
    settings = {
        key: " ".join(value) if isinstance(value, list) else value
        for key, value in view.reads.items()
        if key != "study" and value not in (None, [])
    }
    content = writers(_TABLES[name])[kind](table, view.study.about() | settings | table.attrs)
    file_name = f"{file_stem(view, name)}.{kind}"
    return flask.send_file(io.BytesIO(content), as_attachment=True, download_name=file_name)
