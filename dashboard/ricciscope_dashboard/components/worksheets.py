"""Choosing among the worksheets of an uploaded workbook."""

from contextlib import suppress

from ricciscope.errors import InputError
from ricciscope.io.tables.workbooks import worksheets
from ricciscope.jobs import slow
from ricciscope_dashboard.components.controls import pick
from ricciscope_dashboard.routing.markup import Node
from ricciscope_dashboard.routing.uploads import Files
from ricciscope_dashboard.routing.view import Text, View

_worksheets = slow("Opening the workbook")(worksheets)


def worksheet_choice(view: View, files: Files, key: Text, title: str = "Its worksheet") -> Node:
    """Nothing, unless the first of the files has several."""
    with suppress(InputError):  # whatever reads the file says what is wrong
        for file in view[files][:1]:
            if file.is_file() and len(names := _worksheets(file)) > 1:
                return pick(
                    key, title, names, view.shown[key], clearable=True, placeholder="Inferred"
                )
    return None
