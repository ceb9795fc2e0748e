"""The study file: a ZIP of JSON and Parquet, laid out in docs/studies.md.

Every later release must read every version. Members are read by name and never unpacked to disk,
and each value is given its type here, since a file may come from anyone.
"""

import io
import json
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from functools import cached_property
from importlib.metadata import version
from pathlib import Path
from typing import IO, Any, get_args

import numpy as np
import pandas as pd

from ricciscope.errors import InputError, RicciScopeError
from ricciscope.io import limits
from ricciscope.io.expression import Expression
from ricciscope.io.expression.normalisation import Normalisation
from ricciscope.io.expression.scales import Scale
from ricciscope.io.receipts import Note, Receipt
from ricciscope.jobs import caching
from ricciscope.network.arrays import Network, NetworkArrays, as_arrays
from ricciscope.outcome.observed import Endpoint
from ricciscope.storage.migration import CODES_BY_LABEL, from_format_1
from ricciscope.storage.parquet import from_parquet, numbers_from_parquet, to_parquet
from ricciscope.storage.topologies import as_graph
from ricciscope.study.inputs import Inputs
from ricciscope.study.model import Study

FORMAT = "ricciscope-study"
VERSION = 3
SUFFIX = ".ricciscope"
MAX_BYTES = 2 * limits.MAX_BYTES
MAX_JSON_BYTES = 2**28

_MANIFEST = "study.json"


@dataclass(frozen=True)
class Summary:
    """What a list of studies shows, read without the tables."""

    title: str
    source: str
    contents: Mapping[str, str]
    has_grouped_expression: bool


def study_bytes(study: Study) -> bytes:
    write_study(study, file := io.BytesIO())
    return file.getvalue()


def write_study(study: Study, file: IO[bytes]) -> None:
    inputs, ready = study.inputs, study.networks
    manifest = {
        "format": FORMAT,
        "version": VERSION,
        "written_by": version("ricciscope"),
        "written_at": datetime.now(UTC).isoformat(timespec="seconds"),
        "title": study.title,
        "source": study.source,
        "simulated": study.simulated,
        "publication": study.publication,
        "cluster_columns": study.cluster_columns,
        "contents": study.contents(),
        "settings": vars(study.settings),
        "expressions": len(inputs.added) + 1 if inputs.measured else 0,
        "weighted": [{"group": g, "samples": n.graph.get("samples")} for g, n in ready.items()],
    }
    with zipfile.ZipFile(file, "w") as archive:
        out = _Writer(archive)
        out.json(_MANIFEST, manifest)
        out.json("receipt.json", list(study.receipt.items()))
        about = {"gene_list": inputs.gene_list, "notes": inputs.notes, "removed": inputs.removed}
        kept = {"endpoints": list(map(asdict, inputs.endpoints)), "dismissed": inputs.dismissed}
        out.json("inputs.json", about | kept)
        out.table("sheet", inputs.sheet)
        out.table("distances", study.distances)
        for number, batch in enumerate(filter(None, (inputs.measured, *inputs.added))):
            out.expression(f"expression/{number}", batch)
        out.network("networks/own", inputs.network)
        out.network("networks/metabolic", inputs.metabolic)
        out.network("networks/clustering", study.clustering_graph)
        out.network("networks/curvature", study.curvature_graph)
        for number, group in enumerate(ready):
            out.network(f"weighted/{number}", study.arrays(group), weighted=True)


def read_summary(path: Path) -> Summary:
    with _opened(path, path.name) as reader:
        return _summary(reader.manifest)


def read_study(file: Path | IO[bytes], study_id: str, source: str) -> Study:
    """Read and check a whole study. Messages call the file `source`."""
    with caching(study_id), _opened(file, source) as reader:
        manifest = reader.manifest
        summary, settings = _summary(manifest), manifest["settings"]
        group, patient, topology, genes = (
            str(settings[name] or "") or None
            for name in ("group_column", "patient_column", "topology", "genes")
        )
        inputs = reader.inputs(manifest["expressions"])
        networks = {}
        for number, about in enumerate(manifest["weighted"]):
            graph = as_graph(reader.network(f"weighted/{number}"), weighted=True)
            graph.graph.update({"samples": int(about["samples"])} if about["samples"] else {})
            networks[str(about["group"])] = graph
        curvature = reader.optional_network("curvature")
        study = Study(
            study_id,
            summary.title,
            summary.source,
            sheet=inputs.typed_sheet(group, patient),
            group_column=group,
            patient_column=patient,
            expression=inputs.values(),
            curvature_graph=curvature and as_graph(curvature),
            clustering_graph=reader.optional_network("clustering"),
            networks=networks,
            distances=reader.numbers("distances") if reader.has("distances") else None,
            focus=tuple(map(str, settings["focus"])),
            simulated=bool(manifest["simulated"]),
            publication=str(manifest.get("publication") or "") or None,
            cluster_columns=tuple(map(str, manifest.get("cluster_columns", ()))),
            inputs=inputs,
            topology=topology,
            genes=genes,
            receipt={str(name): reader.notes(part) for name, part in reader.json("receipt.json")},
        )
        _check_samples(study)
        return from_format_1(study) if manifest["version"] == 1 else study


@dataclass(frozen=True)
class _Writer:
    archive: zipfile.ZipFile

    def json(self, name: str, value: object) -> None:
        self.archive.writestr(name, json.dumps(value, allow_nan=False), zipfile.ZIP_DEFLATED)

    def table(self, name: str, table: pd.DataFrame | None) -> None:
        if table is not None:
            self.archive.writestr(f"{name}.parquet", to_parquet(table))

    def expression(self, folder: str, read: Expression) -> None:
        fitted = read.normalisation
        about = {"scale": read.scale, "scale_reason": read.scale_reason, "trend": fitted.trend}
        self.json(f"{folder}/about.json", about | {"receipt": read.receipt})
        for name in ("values", "as_read", "genes", "annotations"):
            self.table(f"{folder}/{name}", getattr(read, name))
        self.table(f"{folder}/means", fitted.means.to_frame("mean"))
        if fitted.reference is not None:
            self.table(f"{folder}/reference", fitted.reference.to_frame("log_count"))

    def network(self, folder: str, network: Network | None, *, weighted: bool = False) -> None:
        if network is not None:
            arrays = as_arrays(network, weighted=weighted)
            edges = pd.DataFrame(arrays.edges, columns=["a", "b"])
            self.table(f"{folder}/genes", pd.DataFrame(index=arrays.genes))
            self.table(f"{folder}/edges", edges.assign(strength=arrays.strengths))


@dataclass(frozen=True)
class _Reader:
    archive: zipfile.ZipFile
    source: str

    @cached_property
    def manifest(self) -> Any:
        manifest = self.json(_MANIFEST)
        _require(manifest["format"] == FORMAT and manifest["version"] >= 1, "another format")
        if manifest["version"] > VERSION:
            raise InputError(
                f"{self.source} was saved by a newer RicciScope, in format {manifest['version']}; "
                f"this one reads up to format {VERSION}. Update RicciScope to open it."
            )
        return manifest

    def json(self, name: str) -> Any:
        size = self.archive.getinfo(name).file_size
        limits.check_limit(self.source, size, MAX_JSON_BYTES, "bytes of notes")
        return json.loads(self._bytes(name))

    def has(self, table: str) -> bool:
        return f"{table}.parquet" in self.archive.namelist()

    def table(self, name: str) -> pd.DataFrame:
        return from_parquet(self._bytes(f"{name}.parquet"), self.source)

    def text(self, name: str) -> pd.DataFrame:
        return self.table(name).map(str).astype(object)

    def numbers(self, name: str, rows: str | None = None, *, gaps: bool = False) -> pd.DataFrame:
        table = numbers_from_parquet(self._bytes(f"{name}.parquet"), self.source)
        if not gaps:
            whole = table.index.is_unique and np.isfinite(table.to_numpy()).all()
            _require(whole, f"gaps in {name}")
        table.index.name = rows
        return table

    def inputs(self, expressions: int) -> Inputs:
        batches = [self.expression(f"expression/{number}") for number in range(expressions)]
        about = self.json("inputs.json")
        return Inputs(
            measured=batches[0] if batches else None,
            added=tuple(batches[1:]),
            sheet=self.text("sheet"),
            network=self.optional_network("own"),
            metabolic=self.optional_network("metabolic"),
            gene_list=tuple(map(str, about["gene_list"])),
            notes={name: self.notes(notes) for name, notes in about["notes"].items()},
            removed=int(about.get("removed", 0)),
            endpoints=tuple(map(_endpoint, about.get("endpoints", ()))),
            dismissed=tuple(map(str, about.get("dismissed", ()))),
        )

    def expression(self, folder: str) -> Expression:
        about, reference = self.json(f"{folder}/about.json"), f"{folder}/reference"
        _require(about["scale"] in get_args(Scale), "an unknown scale")
        trend = about["trend"]
        fitted = Normalisation(
            self.numbers(f"{folder}/means", "gene")["mean"],
            self.numbers(reference)["log_count"] if self.has(reference) else None,
            {name: float(trend[name]) for name in ("asymptote", "extra_poisson")}
            if trend
            else None,
        )
        return Expression(
            values=self.numbers(f"{folder}/values", "gene"),
            as_read=self.numbers(f"{folder}/as_read", gaps=True),
            scale=about["scale"],
            scale_reason=str(about["scale_reason"]),
            genes=self.text(f"{folder}/genes")[["symbol", "status"]].rename_axis("name"),
            normalisation=fitted,
            annotations=self.text(f"{folder}/annotations"),
            receipt=self.notes(about["receipt"]),
        )

    def notes(self, stored: Any) -> Receipt:
        coded = self.manifest["version"] > 1
        return [
            Note(
                code=str(entry["code"]) if coded else CODES_BY_LABEL.get(entry["label"], ""),
                label=str(entry["label"]),
                text=str(entry["text"]),
                count=int(entry["count"]),
                items=[str(item) for item in entry["items"]],
                warning=bool(entry["warning"]),
            )
            for entry in stored
        ]

    def optional_network(self, name: str) -> NetworkArrays | None:
        return self.network(f"networks/{name}") if self.has(f"networks/{name}/edges") else None

    def network(self, folder: str) -> NetworkArrays:
        genes, table = self.table(f"{folder}/genes").index.map(str), self.table(f"{folder}/edges")
        edges = np.ascontiguousarray(table[["a", "b"]].to_numpy(np.int64))
        strengths = table["strength"].to_numpy(float)
        # The kernels trust these numbers.
        low, high = np.sort(edges, axis=1).T
        simple = (low < high).all() and pd.Index(low * len(genes) + high).is_unique
        _require(simple and low.min() >= 0 and high.max() < len(genes), f"bad edges in {folder}")
        _require(genes.is_unique and (strengths > 0).all(), f"bad values in {folder}")
        return NetworkArrays(genes, edges, strengths)

    def _bytes(self, name: str) -> bytes:
        about = self.archive.getinfo(name)
        usual = about.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
        _require(usual, "an unknown compression")
        limits.check_unpacked(self.source, about.file_size, about.compress_size)
        with self.archive.open(about) as member:
            return member.read(about.file_size)  # no more than it declares


@contextmanager
def _opened(file: Path | IO[bytes], source: str) -> Iterator[_Reader]:
    try:
        with zipfile.ZipFile(file) as archive:
            unpacked = sum(member.file_size for member in archive.infolist())
            limits.check_limit(source, unpacked, MAX_BYTES, "bytes after unpacking")
            yield _Reader(archive, source)
    except (RicciScopeError, MemoryError, FileNotFoundError, PermissionError):
        raise
    except Exception as error:
        raise InputError(
            f"{source} is damaged, or is not a RicciScope study ({error}). Use a saved copy of it."
        ) from error


def _summary(manifest: Any) -> Summary:
    contents = {name: str(text) for name, text in manifest["contents"].items()}
    grouped = bool(manifest["expressions"] and manifest["settings"]["group_column"])
    return Summary(str(manifest["title"]), str(manifest["source"]), contents, grouped)


def _endpoint(stored: Any) -> Endpoint:
    typed: dict[str, Any] = {
        name: tuple(map(str, stored[name])) if isinstance(empty, tuple) else str(stored[name])
        for name, empty in vars(Endpoint()).items()
    }
    return Endpoint(**typed)


def _check_samples(study: Study) -> None:
    sheet, samples = study.sheet, study.sheet.index
    _require(samples.is_unique and sheet.columns.is_unique, "repeated names in the sheet")
    columns = filter(None, (study.group_column, study.patient_column))
    _require(all(column in sheet for column in columns), "a column is lost")
    for table in (study.expression, study.distances):
        _require(table is None or table.columns.equals(samples), "the samples do not match")


def _require(holds: object, fault: str) -> None:
    if not holds:
        raise ValueError(fault)
