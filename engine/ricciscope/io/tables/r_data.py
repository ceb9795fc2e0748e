"""R data files."""

import warnings
from pathlib import Path
from typing import Any

from ricciscope.errors import InputError, name_some
from ricciscope.io.files import FilePath, read_bytes, reading_as, suffix_of
from ricciscope.jobs import library

rdata = library("rdata")

R_SUFFIXES = (".rda", ".rdata", ".rds")


def read_r_objects(path: FilePath) -> dict[str, Any]:
    """The objects in an R file, by name; an .rds file's is named after it. No R code is run.

    A data frame comes as a DataFrame, a matrix as an xarray DataArray and a list as a dict.
    """
    parse, convert = rdata.parser.parse_data, rdata.conversion.convert
    single = suffix_of(path) == ".rds"
    with reading_as("R data", Path(path).name), warnings.catch_warnings():
        warnings.simplefilter("ignore", UserWarning)  # about R classes that it reads as their base
        parsed = parse(read_bytes(path), extension=".rds" if single else ".rda")
        content = convert(parsed, default_encoding="utf8")
        if single:
            return {Path(path).stem: content}
        return {str(name): value for name, value in content.items()}


def read_r_data(path: FilePath) -> Any:
    """The only object in an R file."""
    if len(objects := read_r_objects(path)) != 1:
        held = name_some(objects) or "nothing"
        raise InputError(f"{Path(path).name} holds {held}. Save just one object in it.")
    return next(iter(objects.values()))
