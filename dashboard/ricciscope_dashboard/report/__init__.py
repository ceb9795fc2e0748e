"""A study's story as one HTML file, which opens offline."""

import io
from datetime import date
from importlib.metadata import version
from platform import python_version

import flask
import jinja2

from ricciscope.study.model import SIMULATED
from ricciscope.study.running import cached
from ricciscope.study.story import Story
from ricciscope_dashboard.exports import file_stem
from ricciscope_dashboard.report import methods
from ricciscope_dashboard.report.sections import sections
from ricciscope_dashboard.tour import story_in
from ricciscope_dashboard.view import View

_PACKAGES = ("ricciscope", "numpy", "scipy", "pandas", "numba", "networkx", "pydeseq2", "plotly")


def render(story: Story) -> str:
    from plotly.offline import get_plotlyjs

    study = story.study
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__name__, "."),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
    )
    return environment.get_template("report.html").render(
        study=study,
        group=story.group,
        mark=SIMULATED if study.simulated else "",
        day=date.today(),
        sections=sections(story),
        methods=methods.paragraph(story),
        settings=methods.settings(story),
        credits=methods.data_credits(story),
        versions={name: version(name) for name in _PACKAGES} | {"Python": python_version()},
        plotly=get_plotlyjs(),
    )


def download() -> flask.Response:
    view = View.of(f"?{flask.request.query_string.decode(errors='replace')}", cached)
    content = io.BytesIO(render(story_in(view)).encode())
    name = f"{file_stem(view, 'report')}.html"
    return flask.send_file(content, as_attachment=True, download_name=name)
