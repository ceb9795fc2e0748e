"""`ricciscope place`."""

from pathlib import Path
from typing import Annotated

import typer

from ricciscope_dashboard.commands.options import Out, StudyId, Workers


def place(
    study_id: StudyId,
    files: Annotated[list[Path], typer.Argument(help="A table of new samples, or GDC files.")],
    sheet: Annotated[Path | None, typer.Option(help="Their sample sheet, with purity.")] = None,
    add: Annotated[bool, typer.Option("--add", help="Add them to the study too.")] = False,
    out: Out = None,
    workers: Workers = None,
) -> None:
    """Say which subtype new samples look like. For research, not diagnosis."""
    from ricciscope.errors import name_some
    from ricciscope.narrative import placement as sentences
    from ricciscope.results import placement as results
    from ricciscope.storage.editing import add_samples
    from ricciscope.storage.library import open_study
    from ricciscope.study import placement
    from ricciscope_dashboard.commands import terminal

    terminal.check_output(out)
    study = open_study(study_id)
    new = placement.read_new(study, files, sheet)
    with terminal.running(workers):
        found = placement.place(study, new)
    terminal.say(study, sentences.accuracy(found.reference))
    for sample in found.samples.index:
        terminal.results.print("\n" + " ".join(sentences.verdict(found, sample)))
        if len(nearest := found.nearest(sample)):
            terminal.results.print(f"Nearest by W1: {name_some(nearest.index)}.")
    terminal.finish(results.placements(found), out)
    if add:
        found.check_comparable()
        terminal.messages.print(sentences.joining(found))
        stored = add_samples(study_id, new.expression, new.sheet)
        terminal.messages.print(f"Added to {stored.title}, stored as {stored.id}.")
