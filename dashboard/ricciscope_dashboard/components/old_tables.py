"""Tables. Headers, tooltips and number formats come from the engine's column definitions."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from operator import itemgetter

import dash_ag_grid as dag
import pandas as pd
from dash import html

from ricciscope.columns import describe, written
from ricciscope.columns.column import Column
from ricciscope.network.arrays import pair_name
from ricciscope.targets.evidence import NO_DATA, YES
from ricciscope_dashboard.routing.markup import Node, action, data
from ricciscope_dashboard.routing.view import Changes

_ROW_HEIGHT = 34
_WIDE = {
    "minWidth": 92,
    "wrapHeaderText": True,
    "cellClassRules": {
        "yes": f"params.value == '{YES}'",
        "unknown": f"params.value == '{NO_DATA}'",
    },
}
_SPECIAL: dict[str, dict[str, object]] = {
    "links": {"cellRenderer": "Links", "minWidth": 320, "cellDataType": False, "tooltipField": None}
    | {"filter": False, "sortable": False},
    **{
        name: {"minWidth": 200, "flex": 3} for name in ("set", "members", "drugs", "approved_drugs")
    },
    **{name: {"minWidth": 70, "flex": 0.6} for name in ("hops", "place", "direct", "fold")},
}


def by_pair(table: pd.DataFrame) -> pd.DataFrame:
    """A table indexed by pairs of genes, with their names as its first column."""
    return table.set_axis(pd.Index(map(pair_name, table.index), name="pair")).reset_index()


def short_table(table: pd.DataFrame, clicks: Sequence[Changes] | None = None) -> Node:
    """A few rows, drawn at once. With `clicks`, each row makes those changes to the URL."""
    kinds = ["number" if describe(name).format else "" for name in table.columns]
    header = [
        html.Th(describe(name).label, title=describe(name).meaning, className=kind)
        for name, kind in zip(table.columns, kinds, strict=True)
    ]
    rows = []
    for position, values in enumerate(table.itertuples(index=False)):
        texts: list[Node] = [written(*named) for named in zip(table.columns, values, strict=True)]
        if clicks:
            texts[0] = action(texts[0], clicks[position], look="link")
        cells = [html.Td(text, className=kind) for text, kind in zip(texts, kinds, strict=True)]
        rows.append(html.Tr(cells, **(data(changes=clicks[position]) if clicks else {})))
    return html.Table([html.Thead(html.Tr(header)), html.Tbody(rows)], className="table")


def grid(
    table: pd.DataFrame,
    clicks: Sequence[Changes] | None = None,
    *,
    rows: int = 10,
    defined: Mapping[str, Column] | None = None,
    sources: Mapping[str, str] | None = None,
) -> Node:
    """Any number of rows, to sort, filter and scroll. `clicks` is as in `short_table`.

    `defined` describes columns whose names are not fixed. With `sources`, each column stands under
    its source's name, and the first stays in sight. A cell of the column `links` is a dictionary
    from text to address.
    """
    # Numbered fields, since a dot or a reserved word in a user's column name would break them.
    records = table.set_axis([f"c{n}" for n in range(table.shape[1])], axis=1)
    if clicks:
        records = records.assign(changes=list(clicks))
    columns = [
        _column(f"c{n}", (defined or {}).get(name) or describe(name)) | _SPECIAL.get(name, {})
        for n, name in enumerate(table.columns)
    ]
    options: dict[str, object] = {
        "rowHeight": _ROW_HEIGHT,
        "headerHeight": 36,
        "tooltipShowDelay": 300,
    }
    # Tab leaves the table, or it would have to pass every cell; the arrow keys move within it.
    options |= {f"tabToNext{part}": {"function": "false"} for part in ("Cell", "Header")}
    height = _ROW_HEIGHT * max(min(rows, len(table)), 2) + 40
    if sources:
        columns = _under_sources(columns, [sources.get(name, "") for name in table.columns])
        options |= {"headerHeight": 56, "groupHeaderHeight": 30}
        height += 60  # the taller headers, and a scroll bar
    return dag.AgGrid(
        rowData=records.to_dict("records"),
        columnDefs=columns,
        defaultColDef={"flex": 1, "minWidth": 110, "filter": True} | (_WIDE if sources else {}),
        dashGridOptions=options,
        eventListeners={event: ["follow(params)"] for event in ("rowClicked", "cellKeyDown")},
        className="grid clickable" if clicks else "grid",
        style={"height": height},
    )


def facts(**values: object) -> Node:
    """A few numbers in large type, each under its column's label."""
    return html.Dl(
        [
            html.Div(
                [html.Dt(describe(name).label), html.Dd(written(name, value))],
                title=describe(name).meaning,
            )
            for name, value in values.items()
        ],
        className="facts",
    )


def _column(field: str, column: Column) -> dict[str, object]:
    label, meaning, spec, *_ = column
    shared = {"field": field, "headerName": label, "headerTooltip": meaning}
    if not spec:
        return {**shared, "cellDataType": "text", "tooltipField": field}
    number = f"d3.format('{spec.replace('g', '~g')}')(params.value)"  # ~ trims, as Python does
    if spec.startswith("+") and spec.endswith("f"):  # no change has no sign
        number = f"(-5e-6 < params.value && params.value < 5e-6 ? '0' : {number})"
    formatter = {"function": f"params.value == null ? '–' : {number}"}
    return {**shared, "type": "rightAligned", "cellDataType": "number", "valueFormatter": formatter}


def _under_sources(columns: list[dict[str, object]], sources: list[str]) -> list[dict[str, object]]:
    runs = groupby(zip(sources[1:], columns[1:], strict=True), itemgetter(0))
    groups: list[dict[str, object]] = [
        {"headerName": source, "headerTooltip": source, "children": [column for _, column in run]}
        for source, run in runs
    ]
    first = columns[0] | {"pinned": "left", "width": 110}
    return [{"headerName": "Source", "children": [first]}, *groups]
