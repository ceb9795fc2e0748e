"""A study's story as one HTML file, which opens offline."""

from datetime import date
from importlib.metadata import version
from platform import python_version

from ricciscope.narrative import methods
from ricciscope.narrative.story import Story
from ricciscope.study.model import SIMULATED
from ricciscope_dashboard import ASSETS
from ricciscope_dashboard.report.sections import sections
from ricciscope_dashboard.report.templates import template

_PACKAGES = ("ricciscope", "numpy", "scipy", "pandas", "numba", "networkx", "pydeseq2", "plotly")


def render(story: Story) -> str:
    from plotly.offline import get_plotlyjs

    study = story.study
    return template("report.html").render(
        study=study,
        group=story.group,
        mark=SIMULATED if study.simulated else "",
        day=date.today(),
        sections=sections(story),
        methods=methods.paragraph(story),
        settings=methods.settings(story),
        credits=methods.data_credits(story),
        versions={name: version(name) for name in _PACKAGES} | {"Python": python_version()},
        scripts=[get_plotlyjs(), (ASSETS / "figures.js").read_text("utf-8")],
    )
