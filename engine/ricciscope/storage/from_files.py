"""A draft from files and their readers' options, as the wizard and the command are given them."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from ricciscope.io.expression import read_expression
from ricciscope.io.networks.reading import read_network
from ricciscope.io.sbml import read_metabolic_network
from ricciscope.io.sheets import read_sample_sheet
from ricciscope.jobs import check_stop, memoised
from ricciscope.storage.importing import draft_study, prepare_names
from ricciscope.study.inputs import Settings
from ricciscope.study.model import Study


def draft_from_files(
    expression: tuple[Path, ...],
    settings: Settings,
    *,
    sheet: Path | None,
    platform: Path | None,
    network: Path | None,
    string_info: Path | None,
    gene_list: Path | None,
    metabolic_model: Path | None,
    genes_in: str | None,
    decimal: str | None,
    worksheet: str | None,
    sheet_worksheet: str | None,
    id_column: str | None,
    types: tuple[str, ...],
    weights: str | None,
    network_samples: int | None,
    network_worksheet: str | None = None,
    title: str | None = None,
    unchanging: bool = False,
) -> Study:
    """Empty options are inferred. What is read from `unchanging` files is remembered."""

    def read(reader: Callable[..., Any], file: object, *more: object, **options: object) -> Any:
        check_stop()
        given = {name: value for name, value in options.items() if value}
        return (memoised(reader) if unchanging else reader)(file, *more, **given) if file else None

    measured, labels = None, sheet
    if expression:
        prepare_names(own_network=network is not None)
        form = {"genes_in": genes_in, "sheet": worksheet, "decimal": decimal}
        measured = read(
            read_expression, expression, scale=settings.scale, platform=platform, **form
        )
        samples = tuple(measured.values.columns)
        labels = read(read_sample_sheet, sheet, samples, id_column=id_column, sheet=sheet_worksheet)
    weights = "ignore" if expression else weights
    graph = read(
        read_network,
        network,
        weights=weights,
        types=types,
        info=string_info,
        sheet=network_worksheet,
    )
    return draft_study(
        measured,
        sheet=labels,
        network=graph,
        metabolic_model=read(read_metabolic_network, metabolic_model),
        gene_list=gene_list,
        network_samples=network_samples,
        title=title,
        settings=settings,
    )
