"""`ricciscope place`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ricciscope_dashboard.commands import study_options as shared
from ricciscope_dashboard.commands.options import Out, StudyId, Workers

if TYPE_CHECKING:
    from ricciscope.study.placement import Placement


def place(
    study_id: StudyId,
    files: Annotated[list[Path], typer.Argument(help="Files of new samples, read as one batch.")],
    sheet: Annotated[Path | None, typer.Option(help="Their sample sheet, with purity.")] = None,
    page: Annotated[
        Path | None,
        typer.Option(help="Write a page to print for each: in one .html file, or in a folder."),
    ] = None,
    across_platforms: Annotated[
        bool, typer.Option("--across-platforms", help="Place by ranks, which rules nothing out.")
    ] = False,
    platform: Annotated[Path | None, typer.Option(help="Their array's probes and genes.")] = None,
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
    from ricciscope.errors import InputError, OtherPlatformError, name_some
    from ricciscope.narrative import placement as sentences
    from ricciscope.results import placement as results
    from ricciscope.storage.editing import add_samples
    from ricciscope.storage.library import open_study
    from ricciscope.study import placement, selection
    from ricciscope_dashboard.commands import terminal
    from ricciscope_dashboard.commands.questions import asking

    if only and not add:
        raise typer.BadParameter("--only goes with --add.")
    if add and across_platforms:
        raise typer.BadParameter("Samples that are placed by ranks cannot be added.")
    terminal.check_output(out)
    if page and not page.is_dir() and not (page.suffix.lower() == ".html" and page.parent.is_dir()):
        raise InputError(f"{page}: give a folder that exists, or a name in one that ends in .html.")
    try_ranks = f"{sentences.TRY_RANKS} Give --across-platforms."
    study = open_study(study_id)
    try:
        with asking():
            new = placement.read_new(
                study,
                files,
                sheet,
                across_platforms=across_platforms,
                platform=platform,
                worksheet=worksheet,
                sheet_worksheet=sheet_worksheet,
                measure=measure,
                leave_out=leave_out,
                id_column=id_column,
                class_order=class_order,
            )
        every = new.names
        named = [
            one for text in only or () for one in ([text] if text in every else text.split(","))
        ]
        joining = list(selection.checked(map(str.strip, named), every) if named else every)
        with terminal.running(workers):
            found = placement.place(study, new)
    except OtherPlatformError as error:
        raise InputError(f"{error} {'' if across_platforms else try_ranks}".strip()) from error
    terminal.say(study, sentences.accuracy(found.reference, by_ranks=across_platforms))
    for sample in found.samples.index:
        terminal.results.print("\n" + " ".join(sentences.verdict(found, sample)))
        if call := found.call(sample):
            terminal.results.print(sentences.evidence(call))
        if len(nearest := found.nearest(sample)):
            terminal.results.print(f"Nearest: {name_some(nearest.index)}.")
    if found.may_be_another_platform:
        terminal.results.print(try_ranks)
    terminal.finish(results.placements(found), out)
    if page:
        _write_pages(found, page)
    if add:
        found.check_joining(joining)
        with asking():
            stored = add_samples(
                study_id,
                new.expression,
                found.joining_sheet,
                only=joining,
                similar_labels=similar_labels,
            )
        terminal.messages.print(sentences.joined(stored, joining))
        terminal.messages.print(f"Added to {stored.title}, stored as {stored.id}.")


def _write_pages(found: "Placement", path: Path) -> None:
    from werkzeug.utils import secure_filename

    from ricciscope_dashboard.commands import terminal
    from ricciscope_dashboard.report.patient import render

    samples = found.samples.index
    if not path.is_dir():
        terminal.write(path, render(found, samples).encode())
        return
    names = samples.map(lambda sample: secure_filename(sample)[:100] or "patient")
    numbered = names.str.lower().has_duplicates
    for number, (sample, name) in enumerate(zip(samples, names, strict=True), 1):
        file = f"{number}-{name}.html" if numbered else f"{name}.html"
        terminal.write(path / file, render(found, [sample]).encode())
