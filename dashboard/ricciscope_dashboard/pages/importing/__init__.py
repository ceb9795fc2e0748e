"""From files to a study in two steps: choose them, then check what was read."""

from dash import html

from ricciscope_dashboard.components.base import Node
from ricciscope_dashboard.pages.importing import choosing, review
from ricciscope_dashboard.view import View


def page(view: View) -> Node:
    step = view.choice("step", ("files", "review"))
    draw = choosing.page if step == "files" else review.page
    return html.Div(draw(view), className="stack importing")
