"""The one way from files to a draft, for the browser, the command line and a notebook."""

import os
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from typing import TypeGuard

import networkx as nx
import pandas as pd

from ricciscope.errors import InputError, name_some
from ricciscope.io import catalogue
from ricciscope.io.barcodes import with_patients, with_tissues
from ricciscope.io.expression import Expression, expression_from_frame, read_expression
from ricciscope.io.files import FilePath, stem_of
from ricciscope.io.genes import ID_TABLE
from ricciscope.io.networks.reading import about_pieces, read_network
from ricciscope.io.receipts import Receipt, items_of, listing
from ricciscope.io.references.gene_lists import GeneList, read_gene_list
from ricciscope.io.sbml import read_metabolic_network
from ricciscope.io.sheets import SampleSheet, read_sample_sheet
from ricciscope.network.arrays import as_arrays
from ricciscope.network.weighting import MIN_SAMPLES
from ricciscope.storage.drafts import (
    MAX_TITLE,
    checked_title,
    redraft,
    sheet_column,
    usual_group_column,
)
from ricciscope.storage.topologies import as_graph
from ricciscope.study.inputs import Inputs, Settings
from ricciscope.study.labels import settled
from ricciscope.study.model import Study
from ricciscope.study.sheets import sheet_from_frame

READY_MADE = "Ready-made"
"""The one group of a study that is just a weighted network."""

_MOST_GROUPS = 12


def draft_study(
    expression: FilePath | Sequence[FilePath] | Expression | pd.DataFrame | None = None,
    *,
    sheet: FilePath | SampleSheet | pd.DataFrame | None = None,
    network: FilePath | nx.Graph | None = None,
    metabolic_model: FilePath | nx.Graph | None = None,
    gene_list: FilePath | GeneList | None = None,
    network_samples: int | None = None,
    title: str | None = None,
    settings: Settings | None = None,
    similar_labels: str | None = None,
) -> Study:
    """A study that is not stored yet: read its `.receipt`, then give it to `store_study`.

    Each input is a file, or what its reader returned, which is the way to use a reader's options.
    A `network` without `expression` must have weights, and is a study by itself;
    `network_samples` is then the number of samples behind its correlations, if that is known.
    `similar_labels` is "merge" or "keep", for groups so close in name that one may be a slip.
    """
    settings = settings or Settings()
    if expression is None:
        if network is None or any(x is not None for x in (sheet, metabolic_model, gene_list)):
            raise InputError("Give an expression table, or else a weighted network alone.")
        graph = read_network(network) if _is_path(network) else network
        study = _ready_made(graph, network_samples)
    else:
        prepare_names(own_network=network is not None)
        if isinstance(expression, pd.DataFrame):
            expression = expression_from_frame(expression, scale=settings.scale)
        elif not isinstance(expression, Expression):
            expression = read_expression(expression, scale=settings.scale)
        inputs = _inputs(expression, sheet, network, metabolic_model, gene_list)
        study = _with_settled_groups(
            _with_usual_columns(inputs, settings), settings, similar_labels
        )
    inputs = study.inputs
    read = inputs.measured.receipt if inputs.measured else []
    files = items_of(list(chain(read, *inputs.notes.values())), "file")
    stem = stem_of(files[0]) if files else ""
    usual = stem.removesuffix("_series_matrix")[:MAX_TITLE] or "My study"
    source = f"Imported from {name_some(files)}." if files else "Imported from tables in memory."
    named = replace(study, title=checked_title(title or usual), title_is_chosen=bool(title))
    return redraft(replace(named, source=source), settings)


def prepare_names(*, own_network: bool) -> bool:
    """Call before reading. Whether the table of gene names is there to mend outdated symbols.

    A study on the default networks is never made without it. One on its own tries no download.
    """
    if not own_network:
        catalogue.fetch(ID_TABLE)
    return catalogue.is_present(ID_TABLE)


def possible_groups(draft: Study) -> dict[str, str]:
    """The sheet's columns that could hold groups, each with its labels and their sizes."""
    found = {}
    for name, labels in draft.inputs.sheet.items():
        sizes = labels[labels != ""].value_counts()
        fits = 2 <= len(sizes) <= _MOST_GROUPS and sizes.median() >= MIN_SAMPLES
        if fits and name != draft.patient_column:
            found[str(name)] = name_some(f"{label} ({n})" for label, n in sizes.items())
    return found


def _with_usual_columns(inputs: Inputs, settings: Settings) -> Study:
    """A column that the user has chosen for one purpose is no default for the other."""
    chosen = {(name or "").casefold() for name in (settings.group_column, settings.patient_column)}
    free = [name for name in inputs.sheet if name.casefold() not in chosen]
    receipt = inputs.notes.get("sheet", [])
    patient = next((name for name in items_of(receipt, "patients") if name in free), None)
    group = usual_group_column(inputs.sheet, receipt)
    group = group if group in free else None
    return Study("", "", "", group_column=group, patient_column=patient, inputs=inputs)


def _with_settled_groups(study: Study, settings: Settings, choice: str | None) -> Study:
    inputs, chosen = study.inputs, settings.group_column
    if not (column := study.group_column if chosen is None else sheet_column(inputs, chosen)):
        return study
    before = inputs.sheet[column]
    after = settled(before, (), choice)
    changes = {f"{old} → {new}" for old, new in zip(before, after, strict=True) if old != new}
    if not changes:
        return study
    receipt = inputs.notes.get("sheet", []) + listing("Labels", "Merged", sorted(changes))
    sheet = inputs.sheet.copy()
    sheet[column] = after
    return study.with_inputs(sheet=sheet).with_notes("sheet", receipt)


def _from_barcodes(table: pd.DataFrame) -> tuple[pd.DataFrame, Receipt]:
    """In place of a sheet. Groups that the expression file gives come before the tissues."""
    table, tissues = (table, []) if usual_group_column(table, []) else with_tissues(table)
    table, patients = with_patients(table)
    return table, tissues + patients


def _is_path(value: object) -> TypeGuard[FilePath]:
    return isinstance(value, str | os.PathLike)


def _inputs(
    measured: Expression,
    sheet: FilePath | SampleSheet | pd.DataFrame | None,
    network: FilePath | nx.Graph | None,
    metabolic: FilePath | nx.Graph | None,
    gene_list: FilePath | GeneList | None,
) -> Inputs:
    samples, table = measured.values.columns, measured.annotations
    notes: dict[str, Receipt] = {}
    if sheet is not None:
        if isinstance(sheet, pd.DataFrame):
            sheet = sheet_from_frame(sheet, samples)
        elif not isinstance(sheet, SampleSheet):
            sheet = read_sample_sheet(sheet, samples)
        table = table.rename(columns={name: f"{name} (expression)" for name in sheet.values})
        table = sheet.values.reindex(samples, fill_value="").join(table)
        notes["sheet"] = sheet.receipt
    else:
        table, told = _from_barcodes(table)
        notes |= {"sheet": told} if told else {}
    graphs: dict[str, nx.Graph] = {
        "network": read_network(network, weights="ignore") if _is_path(network) else network,
        "metabolic": read_metabolic_network(metabolic) if _is_path(metabolic) else metabolic,
    }
    given = {name: graph for name, graph in graphs.items() if graph is not None}
    notes |= {name: graph.graph.get("receipt", []) for name, graph in given.items()}
    arrays = {name: as_arrays(graph, weighted=False) for name, graph in given.items()}
    listed = gene_list if isinstance(gene_list, GeneList | None) else read_gene_list(gene_list)
    return Inputs(
        measured,
        sheet=table.rename(columns={"": "unnamed"}),
        network=arrays.get("network"),
        metabolic=arrays.get("metabolic"),
        gene_list=tuple(listed.genes) if listed else (),
        notes=notes | ({"gene_list": listed.receipt} if listed else {}),
    )


def _ready_made(graph: nx.Graph, samples: int | None) -> Study:
    if not nx.get_edge_attributes(graph, "strength"):
        raise InputError(
            "This network has no weights, so it needs an expression table. For a study by itself, "
            "give it a column called “strength”, “correlation” or “length”."
        )
    arrays = as_arrays(graph)
    network = as_graph(arrays.subgraph(arrays.degrees > 0), weighted=True)
    if samples := samples or graph.graph.get("samples"):
        network.graph["samples"] = int(samples)
    lone = listing("Genes without an edge", "Left out", arrays.genes[arrays.degrees == 0])
    # The graph may have been edited since it was read.
    read = [entry for entry in graph.graph.get("receipt", []) if entry["code"] != "pieces"]
    inputs = Inputs(notes={"network": read + lone + about_pieces(arrays)})
    return Study("", "", "", networks={READY_MADE: network}, inputs=inputs)
