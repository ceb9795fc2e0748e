"""The formats of expression files. Each module `recognises` its own, and can `read` it."""

from pathlib import Path

from ricciscope.errors import AmbiguousError, InputError
from ricciscope.io.expression.formats import gct, geo, h5ad, one_sample, plain, r_data
from ricciscope.io.expression.formats.source import Options, Source
from ricciscope.io.expression.matrices import Matrix
from ricciscope.io.expression.measures import one_measure
from ricciscope.io.formats import check_slot
from ricciscope.io.genes import share_of_known

# In this order: the later ones must read the file as a table to know.
FORMATS = (h5ad, r_data, geo, gct, one_sample, plain)


def read_file(path: Path, options: Options) -> Matrix:
    """One measure of each sample in a file of any format."""
    file = Source(path, options)
    try:
        matrix: Matrix = next(form for form in FORMATS if form.recognises(file)).read(file)
    except AmbiguousError:
        raise
    except InputError:
        check_slot(path, "expression", sheet=options.sheet)
        raise
    if share_of_known(matrix.values.index[:200]) < 0.5:  # a sheet's ages pass for values
        check_slot(path, "expression", sheet=options.sheet)
    return one_measure(matrix, options.wanted)
