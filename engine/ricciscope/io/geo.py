"""A GEO series by its accession: its matrix and its platform's table, downloaded once.

The addresses are those that GEOquery uses.
"""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ricciscope.errors import AmbiguousError, DownloadError, InputError, LimitError, Reading
from ricciscope.io import downloads
from ricciscope.io.catalogue import data_folder
from ricciscope.io.expression.formats.geo import no_table
from ricciscope.io.files import read_bytes
from ricciscope.io.species import check_organisms
from ricciscope.jobs import memoised

ACCESSION = re.compile(r"GSE[1-9][0-9]{0,8}", re.IGNORECASE)
MIRROR_VARIABLE = "RICCISCOPE_GEO"

_FILES, _PAGES = "https://ftp.ncbi.nlm.nih.gov/geo", "https://www.ncbi.nlm.nih.gov/geo"
_MOST_BYTES = 2**30
_MOST_LISTING_BYTES = 2**20


class NotKeptError(DownloadError):
    """A file of the series has yet to be downloaded."""


@dataclass(frozen=True)
class SeriesFiles:
    """What `read_expression` takes as its `path` and `platform`."""

    matrix: Path
    platform: Path | None


def fetch_series(
    accession: str, *, gpl: str | None = None, platform: Path | None = None, download: bool = True
) -> SeriesFiles:
    """The files of a series such as "GSE63157". Those that are on this machine are used again.

    gpl: which platform's samples, in a series that has several.
    platform: a table of probes and genes, to use in place of GEO's.
    download: if false, a file that is not here yet raises `NotKeptError`.
    """
    accession = checked_accession(accession)
    get = partial(_get, download=download)
    name = _chosen(accession, _matrices(accession, get), gpl)
    address = f"{_folder('series', accession)}/matrix/{name}"
    matrix = get(address, name, partial(_has_table, "series_matrix"))
    found = _platform_of(accession, matrix, matrix.stat().st_mtime_ns)
    if gpl and gpl.strip().upper() != found:
        raise InputError(f"{accession} has no samples on {gpl}. They are on {found}.")
    return SeriesFiles(matrix, platform or _platform_table(found, get))


def checked_accession(typed: str) -> str:
    """A series' accession in capitals. Nothing else is ever sent.

    >>> checked_accession(" gse 63157 ")
    'GSE63157'
    """
    accession = "".join(typed.split()).upper()
    if not ACCESSION.fullmatch(accession):
        raise InputError("Give the accession of a GEO series: GSE and a number, as in GSE63157.")
    return accession


def page_of(accession: str) -> str:
    """Where a person can read about it."""
    return f"{_PAGES}/query/acc.cgi?acc={accession}"


def _site(usual: str) -> str:
    return os.environ.get(MIRROR_VARIABLE, "").rstrip("/") or usual


def _folder(kind: str, accession: str) -> str:
    thousand = re.sub(r"\d{1,3}$", "nnn", accession)
    return f"{_site(_FILES)}/{kind}/{thousand}/{accession}"


def _kept(name: str) -> Path:
    return data_folder() / "geo" / name


def _get(
    address: str,
    name: str,
    is_whole: Callable[[Path], bool],
    most_bytes: int | None = None,
    *,
    download: bool,
) -> Path:
    if (path := _kept(name)).is_file():
        return path
    if not download:
        raise NotKeptError(f"{name} has not been downloaded yet.")
    try:
        downloads.download(address, path, is_whole=is_whole, most_bytes=most_bytes or _MOST_BYTES)
    except DownloadError as error:
        raise type(error)(
            f"{name} could not be downloaded: {error}. Try again, or get it from {address} "
            f"and put it in {path.parent} under that name."
        ) from error
    return path


def _matrices(accession: str, get: Callable[..., Path]) -> dict[str, str]:
    """The names of its files by platform, which is "" where there is only one."""

    def listed(listing: Path) -> dict[str, str]:
        names = rf"\b({accession}(?:-(GPL[0-9]+))?_series_matrix\.txt\.gz)"
        return {gpl: name for name, gpl in re.findall(names, listing.read_text("latin-1"))}

    if _kept(only := f"{accession}_series_matrix.txt.gz").is_file():
        return {"": only}
    address = f"{_folder('series', accession)}/matrix/"
    try:
        return listed(get(address, f"{accession}_files.html", listed, _MOST_LISTING_BYTES))
    except downloads.AbsentError as error:
        raise InputError(
            f"GEO has no public series {accession}: there is nothing at {address}. "
            "Check the number. A series that is still private cannot be fetched."
        ) from error


def _chosen(accession: str, matrices: dict[str, str], gpl: str | None) -> str:
    if len(matrices) == 1:
        return next(iter(matrices.values()))
    if name := matrices.get((gpl or "").strip().upper()):
        return name
    question = (
        f"{accession} has samples on {len(matrices)} platforms, and a study takes those of one. "
        f"{page_of(accession)} describes them. Which is meant?"
    )
    readings = [Reading(one, f"the samples on {one}") for one in matrices if one]
    raise AmbiguousError(question, "gpl", readings)


@memoised
def _platform_of(accession: str, matrix: Path, _version: int) -> str:
    """A series that can make no study is refused here, before its platform is downloaded."""
    header, _, table = read_bytes(matrix).partition(b"!series_matrix_table_begin")

    def values(field: str) -> list[str]:
        lines = re.findall(rf"^!{field}\t(.*)".encode(), header, re.MULTILINE)
        cells = re.findall(r'"([^"]+)"', b"\t".join(lines).decode(errors="replace"))
        return [cell for cell in dict.fromkeys(cells) if cell != "NONE"]

    check_organisms(values("Sample_organism_ch1"), accession)
    if len(table[: 2**20].strip().splitlines()) == 2:  # the samples' names, and the table's end
        files = values("Series_supplementary_file") or values(r"Sample_supplementary_file\w*")
        raise no_table(accession, files or [page_of(accession)])
    platforms = values("Sample_platform_id")
    if len(platforms) != 1 or not re.fullmatch("GPL[0-9]{1,9}", platforms[0]):
        raise InputError(f"{matrix} does not name one platform. Delete it, and fetch it again.")
    return platforms[0]


def _platform_table(gpl: str, get: Callable[..., Path]) -> Path | None:
    """Only GEO's word that it has no annotation leads to the submitter's table, never a fault."""
    annotation, submitted = f"{gpl}.annot.gz", f"{gpl}.txt"
    if _kept(annotation).is_file() or not _kept(submitted).is_file():
        with suppress(downloads.AbsentError):
            address = f"{_folder('platforms', gpl)}/annot/{annotation}"
            return get(address, annotation, partial(_has_table, "platform"))
    address = f"{_site(_PAGES)}/query/acc.cgi?targ=self&acc={gpl}&form=text&view=data"
    path = get(address, submitted, lambda file: _is_bare(file) or _has_table("platform", file))
    return None if _is_bare(path) else path


def _has_table(kind: str, path: Path) -> bool:
    """An error page can come with status 200, and a cut file without any error."""
    try:
        return f"!{kind}_table_end".encode() in read_bytes(path)[-1000:]
    except LimitError:
        return True  # its reader says so
    except InputError:
        return False


def _is_bare(path: Path) -> bool:
    """A sequencer's record has no table of probes."""
    start = path.read_bytes() if path.stat().st_size < 2**12 else b""
    return start.startswith(b"^PLATFORM") and not re.search(rb"^#|_table_begin", start, re.M)
