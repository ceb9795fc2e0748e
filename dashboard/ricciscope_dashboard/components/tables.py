"""Tables. Headers, tooltips and number formats come from the engine's column definitions."""

from collections.abc import Sequence

import dash_ag_grid as dag
import pandas as pd
from dash import html

from ricciscope.columns import describe, written
from ricciscope.network.arrays import pair_name
from ricciscope_dashboard.components.base import Node, action, data
from ricciscope_dashboard.view import Changes

_ROW_HEIGHT = 34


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


def grid(table: pd.DataFrame, clicks: Sequence[Changes] | None = None, *, rows: int = 10) -> Node:
    """Any number of rows, to sort, filter and scroll. `clicks` is as in `short_table`."""
    # Numbered fields, since a dot or a reserved word in a user's column name would break them.
    records = table.set_axis([f"c{n}" for n in range(table.shape[1])], axis=1)
    if clicks:
        records = records.assign(changes=list(clicks))
    return dag.AgGrid(
        rowData=records.to_dict("records"),
        columnDefs=[_column(f"c{n}", name) for n, name in enumerate(table.columns)],
        defaultColDef={"flex": 1, "minWidth": 110, "filter": True},
        dashGridOptions={"rowHeight": _ROW_HEIGHT, "headerHeight": 36, "tooltipShowDelay": 300},
        eventListeners={event: ["follow(params)"] for event in ("rowClicked", "cellKeyDown")},
        className="grid clickable" if clicks else "grid",
        style={"height": _ROW_HEIGHT * max(min(rows, len(table)), 2) + 40},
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


def _column(field: str, name: str) -> dict[str, object]:
    label, meaning, spec = describe(name)
    shared = {"field": field, "headerName": label, "headerTooltip": meaning}
    if not spec:
        return {**shared, "cellDataType": "text"}
    formatter = {"function": f"params.value == null ? '–' : d3.format('{spec}')(params.value)"}
    return {**shared, "type": "rightAligned", "cellDataType": "number", "valueFormatter": formatter}
