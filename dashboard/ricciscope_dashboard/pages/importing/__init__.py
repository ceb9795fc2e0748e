"""From files to a study in two steps: choose them, then check what was read."""

from dash import html

from ricciscope_dashboard.pages.importing import choosing, review
from ricciscope_dashboard.routing.markup import Node
from ricciscope_dashboard.routing.view import Page, View


def _draw(view: View) -> Node:
    step = view.choice("step", ("files", "review"))
    draw = choosing.page if step == "files" else review.page
    return html.Div(draw(view), className="stack importing")


page = Page("import", "Import", "upload", _draw, [], in_menu=False)
