"""`ricciscope report`."""

from pathlib import Path
from typing import Annotated

import typer

from ricciscope_dashboard.commands.options import StudyId, Workers


def report(
    study_id: StudyId,
    group: Annotated[
        str | None, typer.Option(help="By default, the first group that is no control.")
    ] = None,
    pair: Annotated[
        list[str] | None,
        typer.Option(help="A pair to ask about, as TP53,MDM2. Repeat it for more."),
    ] = None,
    out: Annotated[
        Path | None, typer.Option("--out", "-o", help="By default, STUDY-report.html.")
    ] = None,
    workers: Workers = None,
) -> None:
    """Write a study's findings, figures and methods as one HTML file that opens offline."""
    from ricciscope.errors import InputError
    from ricciscope.jobs import caching
    from ricciscope.narrative.focus import of_origin
    from ricciscope.narrative.story import story_of
    from ricciscope.storage.library import open_study
    from ricciscope_dashboard.commands import terminal
    from ricciscope_dashboard.report import render

    study = open_study(study_id)
    path = out or Path(f"{study.id}-report.html")
    if path.suffix.lower() not in (".html", ".htm") or not path.parent.is_dir():
        raise InputError(f"{path}: the name must end in .html, in a folder that exists.")
    with terminal.running(workers), caching(study.id):
        story = story_of(study, group)
        if pair:
            known = study.arrays(story.group or None).genes
            story = story.about([terminal.pair(typed, known) for typed in pair])
        if story.group:
            terminal.say(study, of_origin(story.origin))
        page = render(story)
    terminal.write(path, page.encode())
