"""A draft from files and their readers' options, as the wizard and the command are given them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ricciscope.errors import AmbiguousError, InputError
from ricciscope.io.expression import read_expression
from ricciscope.io.geo import fetch_series
from ricciscope.io.networks.reading import read_network
from ricciscope.io.references.gene_lists import read_gene_list
from ricciscope.io.sbml import read_metabolic_network
from ricciscope.io.sheets import read_sample_sheet
from ricciscope.jobs import check_stop, memoised
from ricciscope.storage.importing import draft_study, prepare_names
from ricciscope.study.inputs import Settings
from ricciscope.study.model import Study


@dataclass(frozen=True)
class Sources:
    """The file in each slot. The expression may be several files, or a folder."""

    expression: tuple[Path, ...] = ()
    sheet: Path | None = None
    platform: Path | None = None
    network: Path | None = None
    string_info: Path | None = None
    gene_list: Path | None = None
    metabolic_model: Path | None = None

    def with_series(self, accession: str, gpl: str | None, *, download: bool = True) -> "Sources":
        """With a GEO series as the expression, and its platform unless one is given."""
        files = fetch_series(accession, gpl=gpl, platform=self.platform, download=download)
        return replace(self, expression=(files.matrix,), platform=files.platform)


@dataclass(frozen=True)
class Options:
    """How the files are read; what is empty is inferred. A draft's questions name these."""

    worksheet: str | None = None
    genes_in: str | None = None
    decimal: str | None = None
    measure: str | None = None
    leave_out: str | None = None
    platform_worksheet: str | None = None
    sheet_worksheet: str | None = None
    id_column: str | None = None
    class_order: str | None = None
    similar_labels: str | None = None
    network_worksheet: str | None = None
    ends: str | None = None
    types: tuple[str, ...] = ()
    weights: str | None = None
    network_samples: int | None = None
    gene_list_worksheet: str | None = None


def draft_from_geo(
    accession: str,
    *,
    gpl: str | None = None,
    title: str | None = None,
    settings: Settings | None = None,
    similar_labels: str | None = None,
) -> Study:
    """As `draft_study`, for a GEO series such as "GSE63157". Its characteristics are the sheet.

    gpl: which platform's samples, in a series that has several.
    """
    sources = Sources().with_series(accession, gpl)
    options = Options(similar_labels=similar_labels)
    return draft_from_files(sources, options, settings or Settings(), title=title)


def draft_from_files(
    sources: Sources,
    options: Options,
    settings: Settings,
    *,
    title: str | None = None,
    unchanging: bool = False,
) -> Study:
    """What is read from `unchanging` files is remembered."""
    if sources.expression:
        options = replace(options, weights="ignore")
    has_names = prepare_names(own_network=sources.network is not None or not sources.expression)

    def read(reader: Callable[..., Any], file: object, keywords: dict[str, str], **own: Any) -> Any:
        """`keywords` has the name among the options of each of the reader's."""
        check_stop()
        given = own | {keyword: getattr(options, name) for keyword, name in keywords.items()}
        given = {keyword: value for keyword, value in given.items() if value}
        with _asking_for(keywords):
            call = _remembered if unchanging else _call
            return call(reader, file, has_names, **given) if file else None

    measured = labels = None
    if sources.expression:
        keywords = _keywords(
            "worksheet", "genes_in", "decimal", "measure", "leave_out", "platform_worksheet"
        )
        own = {"scale": settings.scale, "platform": sources.platform}
        measured = read(read_expression, sources.expression, keywords, **own)
        keywords = _keywords("sheet_worksheet", "id_column", "class_order")
        samples = tuple(measured.values.columns)
        labels = read(read_sample_sheet, sources.sheet, keywords, samples=samples)
    keywords = _keywords("network_worksheet", "ends", "types", "weights")
    return draft_study(
        measured,
        sheet=labels or sources.sheet,
        network=read(read_network, sources.network, keywords, info=sources.string_info),
        metabolic_model=read(read_metabolic_network, sources.metabolic_model, {}),
        gene_list=read(read_gene_list, sources.gene_list, _keywords("gene_list_worksheet")),
        network_samples=options.network_samples,
        title=title,
        settings=settings,
        similar_labels=options.similar_labels or None,
    )


def _keywords(worksheet: str, *same: str) -> dict[str, str]:
    return {"sheet": worksheet} | {name: name for name in same}


def _call(reader: Callable[..., Any], file: object, _has_names: bool, **given: object) -> Any:
    """A file reads otherwise once the table of gene names is there."""
    return reader(file, **given)


_remembered = memoised(_call)


@contextmanager
def _asking_for(keywords: dict[str, str]) -> Iterator[None]:
    """Put a reader's question under its option's name here."""
    try:
        yield
    except AmbiguousError as error:
        if error.option not in keywords:
            raise InputError(
                f"{error.question} Save the file so that it leaves no doubt."
            ) from error
        raise AmbiguousError(error.question, keywords[error.option], error.readings) from error
