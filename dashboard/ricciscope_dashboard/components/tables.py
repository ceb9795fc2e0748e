"""Tables. Headers, tooltips and number formats are the result's own."""

import heapq
import re
import textwrap
from collections.abc import Mapping, Sequence
from itertools import groupby, pairwise
from typing import Any

import dash_ag_grid as dag
from dash import html

from ricciscope.columns.column import Column, Columns
from ricciscope.jobs import content_key
from ricciscope.results.table import ResultTable
from ricciscope.targets.evidence import NO_DATA, YES
from ricciscope_dashboard.components.base import remark
from ricciscope_dashboard.routing.markup import Node, action, data
from ricciscope_dashboard.routing.view import Changes

_ROW_HEIGHT, _HEADER_HEIGHT = 34, 36
_BELOW = _HEADER_HEIGHT + 22  # and most of a further row, which shows that there are more
_UNDER_SOURCES = {
    "cellClassRules": {
        "yes": f"params.value == '{YES}'",
        "unknown": f"params.value == '{NO_DATA}'",
    },
}
_LETTERS_IN_A_LINE = 32
_LINE_HEIGHT = 17  # pixels
_INDENT = 8  # pixels, which keep a text from the number before it
_MOST_MEASURED = 200  # rows whose numbers say how wide a column is
_LINKS = {
    "field": "links",
    "headerName": "Links",
    "cellRenderer": "Links",
    "cellClass": "links",
    "cellDataType": False,
    "filter": False,
    "sortable": False,
}


def cautions(table: ResultTable) -> Node:
    """What must stand beside a table's numbers. Its export says the same."""
    warnings = [remark(caution, warning=True) for caution in table.cautions]
    return html.Div(warnings, className="cautions") if warnings else None


def the_rest(shown: ResultTable, whole: ResultTable) -> Node:
    """Where the other rows are, if only the first are shown."""
    said = f"These are the first {len(shown):,}. The export has all {len(whole):,}."
    return len(shown) < len(whole) and remark(said)


def short_table(table: ResultTable, clicks: Sequence[Changes] | None = None) -> Node:
    """A few rows, drawn at once. With `clicks`, each row makes those changes to the URL."""
    columns, written = table.written()
    kinds = ["number" if column.format else "" for column in columns]
    header = [
        html.Th(column.label, title=column.meaning, className=kind)
        for column, kind in zip(columns, kinds, strict=True)
    ]
    rows = []
    for position, (first, *others) in enumerate(written):
        texts = [action(first, clicks[position], look="link") if clicks else first, *others]
        cells = [html.Td(text, className=kind) for text, kind in zip(texts, kinds, strict=True)]
        rows.append(html.Tr(cells, **(data(changes=clicks[position]) if clicks else {})))
    drawn = html.Table([html.Thead(html.Tr(header)), html.Tbody(rows)], className="table")
    return html.Div(drawn, className="table-box", tabIndex=0)


def grid(
    table: ResultTable,
    clicks: Sequence[Changes] | None = None,
    *,
    rows: int = 10,
    chosen: str = "",
    wrap: bool = False,
    links: Sequence[Mapping[str, str | Changes]] | None = None,
) -> Node:
    """Any number of rows, to sort, filter and scroll. `clicks` is as in `short_table`.

    The panel's export follows the filters, so it must have the same index. The row whose click
    gives the parameter `chosen` its present value is marked. Each row's `links` go by their text,
    to another site or by changes. Columns that have sources stand under them. With `wrap`, long
    text takes several lines.
    """
    shown = table.shown()
    # Numbered fields, since a dot or a reserved word in a user's column name would break them.
    fields: dict[str, Sequence[Any]] = {
        f"c{n}": values if column.format else list(map(column.write, values))
        for n, (column, values) in enumerate(shown)
    }
    columns = [_column(name, *one) for name, one in zip(fields, shown, strict=True)]
    fields |= {"height": _wrap(columns, fields) if wrap else ()}
    for before, column in pairwise(columns):
        if (before["cellDataType"], column["cellDataType"]) == ("number", "text"):
            column |= {part: {"paddingLeft": 6 + _INDENT} for part in ("cellStyle", "headerStyle")}
            column["context"]["indent"] = _INDENT
    fields |= {"name": table.row_names(), "changes": clicks or (), "links": links or ()}
    filled = {name: values for name, values in fields.items() if len(values)}
    options: dict[str, object] = {
        "rowHeight": _ROW_HEIGHT,
        "headerHeight": _HEADER_HEIGHT,
        "groupHeaderHeight": _HEADER_HEIGHT,
        "suppressColumnVirtualisation": True,  # or the headings' height would change on scrolling
        "suppressColumnMoveAnimation": True,
        "tooltipShowDelay": 300,
        # Or a grid below the fold has no layout yet: no widths, and no way to its chosen row.
        "suppressContentVisibilityAuto": True,
    }
    if wrap:
        options["getRowHeight"] = {"function": "params.data.height"}
    # Tab leaves the table, or it would have to pass every cell; the arrow keys move within it.
    options |= {f"tabToNext{part}": {"function": "false"} for part in ("Cell", "Header")}
    fits = len(table) <= rows
    options |= {"domLayout": "autoHeight"} if fits else {}
    sources = [column.source for column, _ in shown]
    if any(sources):
        columns = _under_sources(columns, sources)
    if links:
        most = max(links, key=len)
        lines = _two_lines(list(most), gap="   ")
        columns.append(_LINKS | {"context": {"texts": lines, "whole": True}})
    # Another table gets another grid: one that is used again keeps formats, sorting and filters.
    name = f"grid-{content_key('grid', columns, fields['name'])[:12]}"
    drawn = dag.AgGrid(
        id=name,
        rowData=[dict(zip(filled, row, strict=True)) for row in zip(*filled.values(), strict=True)],
        columnDefs=columns,
        defaultColDef={"filter": True, "minWidth": 40}
        | {"wrapHeaderText": True, "autoHeaderHeight": True}
        | (_UNDER_SOURCES if any(sources) else {}),
        dashGridOptions=options,
        rowClassRules={"chosen": f"isChosen(params.data, '{chosen}')"},
        eventListeners={event: ["follow(params)"] for event in ("rowClicked", "cellKeyDown")}
        | {"filterChanged": [f"sayFiltered(params, '{name}')"]},
        className="grid" + " clickable" * bool(clicks) + " wrapping" * wrap,
        style={"height": None if fits else _ROW_HEIGHT * (rows + any(sources)) + _BELOW},
    )
    return html.Div(drawn, id=f"{name}-box", **data(grid=name, chosen=chosen))


def facts(columns: Columns, **values: object) -> Node:
    """A few numbers in large type, each under its column's label."""
    named = [(columns[name], value) for name, value in values.items()]
    items = [
        html.Div([html.Dt(column.label), html.Dd(column.write(value))], title=column.meaning)
        for column, value in named
    ]
    return html.Dl(items, className="facts")


def _column(field: str, column: Column, values: Sequence[Any]) -> dict[str, Any]:
    """Its `context` has its longest texts, by which assets/tables.js gives it a width."""
    spec = column.format
    some = [*values[:_MOST_MEASURED], *values[-_MOST_MEASURED:]] if spec else values
    texts = heapq.nlargest(5, dict.fromkeys(map(column.write, some)), key=len)
    shared: dict[str, Any] = {
        "field": field,
        "headerName": column.label,
        "headerTooltip": column.meaning,
    }
    shared |= {"context": {"texts": texts, "wide": column.wide}}
    if not spec:
        return {**shared, "cellDataType": "text", "tooltipField": field, "cellClass": "long"}
    number = f"d3.format('{spec.replace('g', '~g')}')(params.value)"  # ~ trims, as Python does
    if digits := re.search(r"\.(\d)g", spec):  # Python turns to an exponent sooner, too
        small = "params.value && -1e-4 < params.value && params.value < 1e-4"
        with_exponent = f"{spec[: digits.start()]}.{int(digits[1]) - 1}~e"
        number = f"({small} ? d3.format('{with_exponent}')(params.value) : {number})"
    formatter = {"function": f"params.value == null ? '–' : unsignedZero({number})"}
    return {**shared, "type": "rightAligned", "cellDataType": "number", "valueFormatter": formatter}


def _two_lines(words: Sequence[str], gap: str = " ") -> list[str]:
    """The most even way to break the words."""
    ways = ([gap.join(words[:at]), gap.join(words[at:])] for at in range(len(words) + 1))
    return min(ways, key=lambda lines: max(map(len, lines)))


def _wrap(columns: list[dict[str, Any]], fields: Mapping[str, Sequence[Any]]) -> list[int]:
    """Break the text columns into lines, and return the height that each row needs.

    A grid that measures its rows itself cannot scroll to one that it has not drawn yet.
    """
    counts = []
    for column, values in zip(columns, fields.values(), strict=True):
        if column["cellDataType"] == "text":
            wrapped = [textwrap.wrap(text, _LETTERS_IN_A_LINE) or [""] for text in values]
            lines = dict.fromkeys(line for text in wrapped for line in text)
            context = {"texts": heapq.nlargest(20, lines, key=len), "whole": True}
            column |= {"wrapText": True, "cellClass": "wrapped", "context": context}
            counts.append(map(len, wrapped))
    return [_ROW_HEIGHT + _LINE_HEIGHT * (max(row) - 1) for row in zip(*counts, strict=True)]


def _under_sources(columns: list[dict[str, Any]], sources: list[str]) -> list[dict[str, Any]]:
    """A long source goes by its first words, and pointing at them shows the rest."""
    groups = []
    named = zip(["Source", *sources[1:]], columns, strict=True)
    for source, run in groupby(named, lambda one: one[0]):
        is_short = len(source) <= 2 * _LETTERS_IN_A_LINE
        name = source if is_short else re.split(r"(?<=\.) |[,:;] | \(", source)[0]
        heading = {"headerName": name, "headerTooltip": source, "suppressStickyLabel": True}
        context = {"texts": _two_lines(name.split())}
        groups.append(heading | {"context": context, "children": [one for _, one in run]})
    return groups
