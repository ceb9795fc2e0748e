"""AnnData's h5ad."""

import math
from typing import Any

import pandas as pd

from ricciscope.errors import AmbiguousError, InputError, Reading, name_some
from ricciscope.io import limits
from ricciscope.io.expression.formats.source import Source
from ricciscope.io.expression.matrices import Matrix, prefer_symbols
from ricciscope.io.expression.measures import measure_note
from ricciscope.io.expression.scales import infer_scale
from ricciscope.io.files import reading_as, suffix_of
from ricciscope.io.genes import SYMBOL_COLUMNS
from ricciscope.io.receipts import file_note, note
from ricciscope.io.tables.layout import key
from ricciscope.jobs import library

anndata_io, h5py = library("anndata.io"), library("h5py")


def recognises(file: Source) -> bool:
    return suffix_of(file.path) == ".h5ad"


def read(file: Source) -> Matrix:
    source, opened, read_elem = file.path.name, h5py.File, anndata_io.read_elem
    with reading_as("h5ad", source), opened(file.path) as store:
        sizes: list[int] = []
        store.visititems(lambda _, item: sizes.append(getattr(item, "nbytes", 0)))
        limits.check_limit(source, sum(sizes), limits.MAX_BYTES, "bytes after unpacking")
        layers = ({"X": store["X"]} if "X" in store else {}) | dict(store.get("layers", {}))
        name = _layer(layers, file.options.wanted.name, source)
        layer = layers[name]
        samples, genes = map(int, layer.attrs.get("shape", getattr(layer, "shape", ())))
        limits.check_matrix(source, max(samples, genes), min(samples, genes))
        values, obs, var = map(read_elem, (layer, store["obs"], store["var"]))
        values = values.toarray() if hasattr(values, "toarray") else values
        logged = read_elem(store["uns/log1p"]) if "uns/log1p" in store else None
    if file.options.genes_in != "rows":  # AnnData's rows are samples
        values, obs, var = values.T, var, obs
    gene_fields, annotations = (
        part.astype("string").fillna("").astype(object) for part in (obs, var)
    )
    names = gene_fields.index.to_series()
    if symbols := [name for name in gene_fields if key(name) in map(key, SYMBOL_COLUMNS)]:
        names = prefer_symbols(gene_fields[symbols[0]], names)
    frame = pd.DataFrame(values, list(names), list(annotations.index), dtype=float)
    receipt = file_note(source) + note("Format", f"h5ad; its {name}.")
    receipt += measure_note(name, list(layers))
    # The entry stays when X is replaced, and says nothing of which layer was meant.
    if logged is not None and infer_scale(frame)[0] == "log":
        base = logged.get("base") or math.e
        frame *= math.log2(base)
        receipt += note("Logarithm", f"scanpy's log1p, to base {base:.3g}, was turned into log2.")
    return Matrix(source, frame, receipt, annotations)


def _layer(layers: dict[str, Any], name: str | None, source: str) -> str:
    if not layers or (name and name not in layers):
        raise InputError(
            f"{source} has no {name or 'X'}. It has {name_some(layers) or 'no layer'}."
        )
    if name or "X" in layers or len(layers) == 1:
        return name or next(iter(layers))
    readings = [Reading(layer, f"the layer “{layer}”") for layer in layers]
    raise AmbiguousError(f"{source} has no X. Which layer is the expression?", "measure", readings)
