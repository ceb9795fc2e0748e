"""`ricciscope import`."""

import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from ricciscope_dashboard.commands import study_options as shared

if TYPE_CHECKING:
    from ricciscope.study.model import Study


def _file(help: str) -> Any:
    return typer.Option(help=help, rich_help_panel="Files")


def _reading(help: str) -> Any:
    return typer.Option(help=help, rich_help_panel="How the files are read")


def import_study(
    expression: Annotated[
        list[Path] | None,
        typer.Argument(
            help="Tables, a file for each sample, their folder, or a GEO series: GSE63157."
        ),
    ] = None,
    name: Annotated[
        str | None, typer.Option(help="By default the first file's, numbered if that is taken.")
    ] = None,
    sheet: Annotated[Path | None, _file("The sample sheet, or a CLS file.")] = None,
    platform: Annotated[Path | None, _file("For microarrays: probes and their genes.")] = None,
    network: Annotated[Path | None, _file("Your network. With weights it can stand alone.")] = None,
    string_info: Annotated[Path | None, _file("The protein.info file of STRING links.")] = None,
    gene_list: Annotated[Path | None, _file("Your cancer genes.")] = None,
    metabolic_model: Annotated[Path | None, _file("An SBML model, for curvature.")] = None,
    gpl: Annotated[str | None, _file("Which of a GEO series' platforms, such as GPL570.")] = None,
    groups: shared.GroupColumn = None,
    patients: shared.PatientColumn = None,
    similar_labels: shared.SimilarLabels = None,
    scale: shared.ScaleOption = None,
    topology: shared.Topology = None,
    genes: shared.Genes = None,
    focus: shared.Focus = None,
    genes_in: Annotated[Literal["rows", "columns"] | None, _reading("Where genes are.")] = None,
    decimal: Annotated[Literal[".", ","] | None, _reading("The decimal mark.")] = None,
    measure: Annotated[str | None, _reading("Which measure, R object or h5ad layer.")] = None,
    leave_out: Annotated[str | None, _reading("Samples to leave out, with commas.")] = None,
    worksheet: Annotated[str | None, _reading("The expression's Excel sheet.")] = None,
    sheet_worksheet: Annotated[str | None, _reading("The samples' Excel sheet.")] = None,
    platform_worksheet: Annotated[str | None, _reading("The platform's Excel sheet.")] = None,
    network_worksheet: Annotated[str | None, _reading("The network's Excel sheet.")] = None,
    gene_list_worksheet: Annotated[str | None, _reading("The gene list's Excel sheet.")] = None,
    id_column: Annotated[str | None, _reading("The sheet's column of sample names.")] = None,
    class_order: Annotated[
        Literal["appearance", "number"] | None, _reading("How a CLS file's labels get their names.")
    ] = None,
    ends: Annotated[str | None, _reading("The network's two columns, with a comma.")] = None,
    types: Annotated[str | None, _reading("Interaction types to keep, with commas.")] = None,
    weights: Annotated[
        Literal["strength", "length", "correlation"] | None,
        _reading("What the weights of a network by itself are."),
    ] = None,
    network_samples: Annotated[
        int | None, typer.Option(min=4, help="How many samples are behind a weighted network.")
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only show the receipt.")] = False,
) -> None:
    """Make a study from your files or a GEO series, and show what was read."""
    from ricciscope.storage.from_files import Options, Sources, draft_from_files
    from ricciscope.study.inputs import Settings
    from ricciscope_dashboard.commands.questions import asking
    from ricciscope_dashboard.commands.terminal import messages, running

    files = tuple(expression or ())
    if not files and not network:
        raise typer.BadParameter("Give an expression file, a GEO series, or a weighted --network.")
    accession = _accession(files)
    if gpl and not accession:
        raise typer.BadParameter("--gpl goes with a GEO series, such as GSE14520.")
    sources = Sources(files, sheet, platform, network, string_info, gene_list, metabolic_model)
    options = Options(
        worksheet=worksheet,
        genes_in=genes_in,
        decimal=decimal,
        measure=measure,
        leave_out=leave_out,
        platform_worksheet=platform_worksheet,
        sheet_worksheet=sheet_worksheet,
        id_column=id_column,
        class_order=class_order,
        similar_labels=similar_labels,
        network_worksheet=network_worksheet,
        ends=ends,
        types=tuple(kind.strip() for kind in types.split(",")) if types else (),
        weights=weights,
        network_samples=network_samples,
        gene_list_worksheet=gene_list_worksheet,
    )
    settings = Settings(groups, patients, scale, topology, genes, shared.gene_names(focus))
    with asking():
        if accession:
            with running(None):
                sources = sources.with_series(accession, gpl)
        with messages.status("Reading the files"):
            draft = draft_from_files(sources, options, settings, title=name)
    _conclude(draft, dry_run=dry_run, offer_groups=groups is None)


def _accession(files: tuple[Path, ...]) -> str | None:
    """A file or folder of that name comes first."""
    from ricciscope.io.geo import ACCESSION

    named = [str(file) for file in files if ACCESSION.fullmatch(str(file)) and not file.exists()]
    if named and len(files) > 1:
        raise typer.BadParameter("Give one GEO series, without other expression files.")
    return next(iter(named), None)


def _conclude(draft: "Study", *, dry_run: bool, offer_groups: bool) -> None:
    """The study is stored first, since whoever reads the receipt may stop, as `head` does."""
    from ricciscope.errors import InputError
    from ricciscope.storage.editing import check_free, store_study
    from ricciscope.storage.importing import possible_groups
    from ricciscope_dashboard.commands.terminal import messages, results

    problem = ""
    if draft.title_is_chosen:
        try:
            check_free(draft.title, advice="Give another --name.")
        except InputError as error:
            if not dry_run:
                raise
            problem = str(error)
    stored = None if dry_run else store_study(draft).id
    try:
        shared.print_receipt(draft)
        if offer_groups and not draft.group_column and (offered := possible_groups(draft)):
            results.print("\nColumns that could be the groups", style="bold")
            for column, labels in offered.items():
                results.print(f"  --groups {shlex.quote(column)}  {labels}")
    finally:
        if stored:
            messages.print(f"\nStored as {stored}. Next: ricciscope curvature {stored}")
        elif problem:
            messages.print(f"\n{problem}")
