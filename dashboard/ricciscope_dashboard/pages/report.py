"""What the report will say, and the button that saves it."""

from dash import html

from ricciscope.io.receipts import counted
from ricciscope.study.comparison import usual_case
from ricciscope_dashboard.components.base import icon, remark, row
from ricciscope_dashboard.components.panel import heading, panel
from ricciscope_dashboard.report.asked import PARAMETERS, reported_in
from ricciscope_dashboard.report.sections import sections
from ricciscope_dashboard.routing.markup import Node, data
from ricciscope_dashboard.routing.view import Page, View


def _draw(view: View) -> Node:
    found = sections(reported_in(view))  # so that the download is offered only once nothing waits
    answer = (
        f"The report on {view.study.title} is ready: {counted(len(found), 'finding')}, in one file "
        "that opens offline."
    )
    save = html.Button(
        [icon("download"), "Save the report"],
        className="button primary",
        **data(download="report.html"),
    )
    findings = [part for one in found for part in (html.Dt(one["title"]), html.Dd(one["sentence"]))]
    return [
        heading("Report", answer),
        panel(
            view,
            "What it says",
            html.Dl(findings, className="contents"),
            remark(
                "It adds interactive figures, tables, a methods paragraph, the receipt, settings, "
                "data credits and versions. It names samples, so share it as you would the study."
            ),
            row(save),
        ),
    ]


page = Page("report", "Report", "download", _draw, PARAMETERS, usual_group=usual_case)
