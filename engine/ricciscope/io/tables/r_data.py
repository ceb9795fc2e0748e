"""R data files."""

import warnings
from pathlib import Path
from typing import Any

from ricciscope.errors import InputError, name_some
from ricciscope.io.files import FilePath, read_bytes, reading_as
from ricciscope.jobs import library

R_SUFFIXES = (".rda", ".rdata")


def read_r_data(path: FilePath) -> Any:
    """The one object in an .rda or .RData file. No R code is run.

    A data frame comes as a DataFrame, a matrix as an xarray DataArray and a list as a dict.
    """
    rdata = library("rdata")
    source = Path(path).name
    with reading_as("R data", source), warnings.catch_warnings():
        warnings.simplefilter("ignore", UserWarning)  # about R classes that it reads as their base
        parsed = rdata.parser.parse_data(read_bytes(path), extension=".rda")
        objects = rdata.conversion.convert(parsed, default_encoding="utf8")
    if len(objects) != 1:
        raise InputError(f"{source} holds {name_some(objects)}. Save just one object in it.")
    return next(iter(objects.values()))
