"""Downloads of the tables behind panels."""

import io
from collections.abc import Callable
from typing import TypeAlias

import flask
from werkzeug.utils import secure_filename

from ricciscope.io.export import WRITERS
from ricciscope.jobs import scheduler
from ricciscope.results.table import ResultTable
from ricciscope_dashboard.routing.view import STUDY, View
from ricciscope_dashboard.routing.waiting import answering

Table: TypeAlias = Callable[[View], ResultTable]

TABLES: dict[str, Table] = {}
_NETWORKS: set[Table] = set()


def exported(table: Table) -> Table:
    """Let a function from the view to a table be downloaded under its own name."""
    if TABLES.setdefault(table.__name__, table) is not table:
        raise ValueError(f"Two tables are named {table.__name__}")
    return table


def exported_network(table: Table) -> Table:
    """As `exported`, for a table of edges, which can be had as GraphML too."""
    _NETWORKS.add(table)
    return exported(table)


def kinds(table: Table) -> list[str]:
    return [*WRITERS, "graphml"] if table in _NETWORKS else [*WRITERS]


def file_stem(view: View, name: str) -> str:
    return secure_filename(f"{view[STUDY]}-{name}".lower().replace("_", "-").replace(" ", "-"))


def download(name: str, kind: str) -> flask.Response:
    """The table at the request's `address`; only those `rows`, if a grid is filtered."""
    if name not in TABLES or kind not in kinds(TABLES[name]):
        flask.abort(404)
    asked = flask.request.get_json()
    with answering(asked["address"]) as view:
        table = TABLES[name](view)
        if "rows" in asked:
            kept = set(asked["rows"])
            filters = {"filtered in the table by": ", ".join(asked["filters"])}
            table = table.narrowed([row in kept for row in table.row_names()], filters)
        return attachment(f"{file_stem(view, name)}.{kind}", lambda: table.file(kind))


def attachment(name: str, write: Callable[[], bytes]) -> flask.Response:
    """A file that the scheduler writes, once for all requests like this one."""
    content = scheduler.result((name, flask.request.data), f"Writing {name}", write)
    return flask.send_file(io.BytesIO(content), as_attachment=True, download_name=name)
