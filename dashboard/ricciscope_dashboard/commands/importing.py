"""`ricciscope import`."""

from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from ricciscope_dashboard.commands import study_options as shared


def _file(help: str) -> Any:
    return typer.Option(help=help, rich_help_panel="Files")


def _reading(help: str) -> Any:
    return typer.Option(help=help, rich_help_panel="How the files are read")


def import_study(
    expression: Annotated[
        list[Path] | None, typer.Argument(help="A table, or GDC files or their folder.")
    ] = None,
    name: Annotated[str | None, typer.Option(help="By default, the first file's.")] = None,
    sheet: Annotated[Path | None, _file("The sample sheet, or a CLS file.")] = None,
    platform: Annotated[Path | None, _file("For microarrays: probes and their genes.")] = None,
    network: Annotated[Path | None, _file("Your network. With weights it can stand alone.")] = None,
    string_info: Annotated[Path | None, _file("The protein.info file of STRING links.")] = None,
    gene_list: Annotated[Path | None, _file("Your cancer genes.")] = None,
    metabolic_model: Annotated[Path | None, _file("An SBML model, for curvature.")] = None,
    groups: shared.GroupColumn = None,
    patients: shared.PatientColumn = None,
    scale: shared.ScaleOption = None,
    topology: shared.Topology = None,
    genes: shared.Genes = None,
    focus: shared.Focus = None,
    genes_in: Annotated[Literal["rows", "columns"] | None, _reading("Where genes are.")] = None,
    decimal: Annotated[Literal[".", ","] | None, _reading("The decimal mark.")] = None,
    worksheet: Annotated[str | None, _reading("The expression's Excel sheet.")] = None,
    sheet_worksheet: Annotated[str | None, _reading("The samples' Excel sheet.")] = None,
    id_column: Annotated[str | None, _reading("The sheet's column of sample names.")] = None,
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
    """Make a study from your files, and show what was read."""
    from ricciscope.storage.editing import store_study
    from ricciscope.storage.from_files import draft_from_files
    from ricciscope.study.inputs import Settings
    from ricciscope_dashboard.commands.terminal import messages

    if not expression and not network:
        raise typer.BadParameter("Give an expression file, or a weighted --network.")
    with messages.status("Reading the files"):
        draft = draft_from_files(
            tuple(expression or ()),
            Settings(groups, patients, scale, topology, genes, shared.gene_names(focus)),
            sheet=sheet,
            platform=platform,
            network=network,
            string_info=string_info,
            gene_list=gene_list,
            metabolic_model=metabolic_model,
            genes_in=genes_in,
            decimal=decimal,
            worksheet=worksheet,
            sheet_worksheet=sheet_worksheet,
            id_column=id_column,
            types=tuple(kind.strip() for kind in types.split(",")) if types else (),
            weights=weights,
            network_samples=network_samples,
            title=name,
        )
    shared.print_receipt(draft)
    if not dry_run:
        stored = store_study(draft).id
        messages.print(f"\nStored as {stored}. Next: ricciscope curvature {stored}")
