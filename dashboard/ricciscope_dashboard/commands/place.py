"""`ricciscope place`."""

from pathlib import Path
from typing import Annotated

import typer

from ricciscope_dashboard.commands import study_options as shared
from ricciscope_dashboard.commands.options import Out, StudyId, Workers


def place(
    study_id: StudyId,
    files: Annotated[list[Path], typer.Argument(help="Files of new samples, read as one batch.")],
    sheet: Annotated[Path | None, typer.Option(help="Their sample sheet, with purity.")] = None,
    add: Annotated[bool, typer.Option("--add", help="Add them to the study too.")] = False,
    only: Annotated[
        list[str] | None,
        typer.Option(help="With --add, the samples to add, with commas. By default, all."),
    ] = None,
    similar_labels: shared.SimilarLabels = None,
    measure: Annotated[str | None, typer.Option(help="Which measure, R object or layer.")] = None,
    leave_out: Annotated[str | None, typer.Option(help="Samples not to read, with commas.")] = None,
    worksheet: Annotated[str | None, typer.Option(help="The expression's Excel sheet.")] = None,
    sheet_worksheet: Annotated[str | None, typer.Option(help="The samples' Excel sheet.")] = None,
    id_column: shared.IdColumn = None,
    class_order: shared.ClassOrder = None,
    out: Out = None,
    workers: Workers = None,
) -> None:
    """Say which subtype new samples look like. For research, not diagnosis."""
    from ricciscope.errors import name_some
    from ricciscope.narrative import placement as sentences
    from ricciscope.results import placement as results
    from ricciscope.storage.editing import add_samples
    from ricciscope.storage.library import open_study
    from ricciscope.study import placement, selection
    from ricciscope_dashboard.commands import terminal
    from ricciscope_dashboard.commands.questions import asking

    if only and not add:
        raise typer.BadParameter("--only goes with --add.")
    terminal.check_output(out)
    study = open_study(study_id)
    with asking():
        new = placement.read_new(
            study,
            files,
            sheet,
            worksheet=worksheet,
            sheet_worksheet=sheet_worksheet,
            measure=measure,
            leave_out=leave_out,
            id_column=id_column,
            class_order=class_order,
        )
    every = new.expression.values.columns
    named = [one for text in only or () for one in ([text] if text in every else text.split(","))]
    joining = list(selection.checked(map(str.strip, named), every) if named else every)
    with terminal.running(workers):
        found = placement.place(study, new)
    terminal.say(study, sentences.accuracy(found.reference))
    for sample in found.samples.index:
        terminal.results.print("\n" + " ".join(sentences.verdict(found, sample)))
        if len(nearest := found.nearest(sample)):
            terminal.results.print(f"Nearest by W1: {name_some(nearest.index)}.")
    terminal.finish(results.placements(found), out)
    if add:
        found.check_joining(joining)
        with asking():
            stored = add_samples(
                study_id, new.expression, new.sheet, only=joining, similar_labels=similar_labels
            )
        terminal.messages.print(sentences.joined(stored, joining))
        terminal.messages.print(f"Added to {stored.title}, stored as {stored.id}.")
