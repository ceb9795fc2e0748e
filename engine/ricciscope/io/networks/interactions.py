"""The pairs that each kind of interaction file holds, under the file's own names."""

import io
import re
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path

import networkx as nx
import pandas as pd

from ricciscope.errors import InputError, name_some
from ricciscope.io.files import FilePath, read_bytes, reading_as, suffix_of
from ricciscope.io.genes import share_of_known
from ricciscope.io.orientation import SAMPLE_COLUMN
from ricciscope.io.receipts import Receipt, file_note, listing, note
from ricciscope.io.tables.layout import HEADER_WORD, key
from ricciscope.io.tables.numerals import MISSING, is_number
from ricciscope.io.tables.reading import Table, read_table

WEIGHT_NAMES = ("strength", "correlation", "cor", "corr", "r", "length", "weight", "distance")
"""In order of preference. A score or a confidence is no weight."""

_HUMAN = "9606"
_END = re.compile(
    r"(source|target|from|to)(gene|node|protein|symbol|genesymbol|name|id)?"
    r"|(gene|protein|node|symbol|genesymbol|interactor|participant|preferredname)[ab12]|tf|regulator"
    r"|bait|prey"
)
_GROUP = re.compile(r"group|subtype|condition|class|diagnosis|label|tumou?r|tissue|treatment")
# Pathway Commons' types that have a small molecule at one end, and BioGRID's indirect ones.
_LEFT_OUT_TYPES = frozenset(
    [
        "chemical-affects",
        "consumption-controlled-by",
        "controls-production-of",
        "controls-transport-of-chemical",
        "reacts-with",
        "used-to-produce",
        "genetic",
    ]
)


@dataclass(frozen=True, eq=False)
class Interactions:
    """`pairs` has the columns `a` and `b`, and may have `type` and `weight`."""

    source: str
    pairs: pd.DataFrame
    receipt: Receipt = field(default_factory=list)
    weight_name: str | None = None  # one of WEIGHT_NAMES
    nodes: list[str] = field(default_factory=list)


def read_interactions(
    path: FilePath, *, info: FilePath | None, min_score: float, sheet: str | None, weighted: bool
) -> Interactions:
    """Tell the format from the file's name and columns, and read it."""
    if suffix_of(path) in (".graphml", ".xml"):
        return _graphml(path)
    table = read_table(path, header=suffix_of(path) != ".sif", sheet=sheet)
    if len(table.columns) < 2:
        raise InputError(f"{table.source} has one column. An edge list needs two genes a row.")
    if table.find("Official Symbol Interactor A") is not None:
        return _biogrid(table)
    if any(re.fullmatch(r"\d+\.ENS\w+", cell) for cell in table.glance(0)):
        return _string_links(table, info, min_score)
    if suffix_of(path) == ".sif":
        if not all(
            _END.fullmatch(key(table.glance(n)[0])) for n in (0, 2)[: len(table.columns) - 1]
        ):
            return _sif(table)
        table = read_table(path)
    if len(table.rows) > 2 and table.columns[1:] == table.glance(0, len(table.columns)):
        raise InputError(f"{table.source} is an adjacency matrix. Give one edge a row instead.")
    _refuse_other_tables(table)
    if _has_header(table):
        return _edge_list(table, weighted=weighted)
    table = table.without_header()
    if len(table.columns) == 8 and any(cell.startswith("NP_") for cell in table.glance(2)):
        return Interactions(table.source, _pairs(table, 0, 3), table.receipt + _format("HPRD"))
    return _sif(table) if _has_types_between(table) else _edge_list(table, weighted=weighted)


def keep_types(found: Interactions, types: Collection[str] | None) -> tuple[pd.DataFrame, Receipt]:
    """The pairs of the chosen types; by default, all direct ones between two genes."""
    if "type" not in found.pairs:
        if types is not None:
            raise InputError(f"{found.source} has no interaction types. Choose none.")
        return found.pairs, []
    kinds = found.pairs["type"].str.lower()
    present = set(kinds)
    chosen = present - _LEFT_OUT_TYPES if types is None else {kind.lower() for kind in types}
    if chosen - present:
        raise InputError(
            f"{found.source} has no interaction of type {name_some(sorted(chosen - present))}. "
            f"Choose from {name_some(sorted(present), most=20)}."
        )
    receipt = listing("Interaction types", "Kept", sorted(chosen), code="types")
    receipt += listing(
        "Other interaction types", "Left out", sorted(present - chosen), code="types"
    )
    if present and not chosen:
        raise InputError(
            f"{found.source} has no direct interaction between two genes, only "
            f"{name_some(sorted(present))}. To use those, name them as the types to keep."
        )
    return found.pairs[kinds.isin(chosen)], receipt


def _format(name: str) -> Receipt:
    return note("Format", f"{name}.")


def _pairs(table: Table, first: int, second: int) -> pd.DataFrame:
    return pd.DataFrame({"a": table.text(first), "b": table.text(second)})


def _refuse_other_tables(table: Table) -> None:
    """Any two columns would make edges, so tell the files that are given by mistake."""
    keys = [key(name) for name in table.columns]
    if sum(bool(_END.fullmatch(name)) for name in keys) >= 2:
        return
    named = [n for n, name in enumerate(keys) if name]
    numeric = [n for n in named[:20] if keys[n] not in WEIGHT_NAMES and table.holds_numbers(n)]
    sheet = any(SAMPLE_COLUMN.fullmatch(keys[n]) or _GROUP.fullmatch(keys[n]) for n in named[:2])
    one_name_a_row = not table.holds_numbers(0) and numeric == list(range(1, len(keys)))
    if len(numeric) > 4 or (one_name_a_row and not sheet):
        kind = "an expression table"
    elif sheet:
        kind = "a sample sheet"
    else:
        return
    raise InputError(
        f"{table.source} looks like {kind}, not a network. Give a file with two genes a row; "
        "if this is one, call their columns “source” and “target”."
    )


def _has_header(table: Table) -> bool:
    names = table.columns
    if all(_END.fullmatch(key(name)) or HEADER_WORD.fullmatch(key(name)) for name in names[:2]):
        return True
    if sum(bool(_END.fullmatch(key(name))) for name in names) >= 2:
        return True
    if share_of_known(names[:2]) or any(map(is_number, names)) or not len(table.rows):
        return False
    below = [table.glance(column) for column in range(len(names))]
    over_numbers = any(
        name.lower() not in MISSING and all(map(is_number, cells))
        for name, cells in zip(names, below, strict=True)
    )
    # Words above a column of symbols are no genes.
    symbols = max(sum(map(str.isupper, below[0])) / len(below[0]), share_of_known(below[0])) > 0.8
    return over_numbers or (symbols and not any(map(str.isupper, names[:2])))


def _has_types_between(table: Table) -> bool:
    if len(table.columns) < 3 or any(map(is_number, table.glance(2))):
        return False
    first, middle, last = (table.glance(column) for column in range(3))
    return all(map(str.islower, middle)) and not any(map(str.islower, first + last))


def _edge_list(table: Table, *, weighted: bool) -> Interactions:
    if (kind := table.find("interaction type", "interaction", "type")) is not None:
        # Pathway Commons follows its edges with a second table, of their participants.
        table = table.where(~(table.text(0) == "PARTICIPANT").cummax())
    weight = table.find(*WEIGHT_NAMES)
    if table.columns == [""] * 3 and any(map(is_number, table.glance(2))):
        weight = 2
    ends = [n for n, name in enumerate(table.columns) if _END.fullmatch(key(name))]
    if len(ends) > 2:  # beside gene1 and gene2, "source" is a database
        ends = [n for n in ends if key(table.columns[n]) != "source"]
    if len(ends) < 2:
        named = [n for n, name in enumerate(table.columns) if name or not any(table.columns)]
        ends = [n for n in named if n not in (kind, weight)]
        worded = [n for n in ends if not all(map(is_number, table.glance(n)))]
        ends = worded if len(worded) > 1 else ends
    if len(ends) < 2:
        raise InputError(f"{table.source} lacks two columns of genes. Name them source and target.")
    pairs = _pairs(table, *ends[:2])
    for row in pairs.index[(pairs == "").any(axis=1)][:1]:
        raise InputError(f"{table.source}, row {row} lacks a gene. Complete or remove the row.")
    used = " and ".join(table.columns[n] or f"column {n + 1}" for n in ends[:2])
    receipt = table.receipt + _format(f"An edge list between {used}")
    if kind is not None:
        pairs["type"] = table.text(kind)
    if weight is None or not weighted:
        return Interactions(table.source, pairs, receipt)
    pairs["weight"] = table.numbers([weight])[:, 0]
    return Interactions(table.source, pairs, receipt, key(table.columns[weight]) or "weight")


def _sif(table: Table) -> Interactions:
    if len(table.columns) < 3:
        raise InputError(f"{table.source} is not SIF, whose rows read: gene, type, gene.")
    columns = range(2, len(table.columns))
    pairs = pd.concat(_pairs(table, 0, column).assign(type=table.text(1)) for column in columns)
    pairs = pairs[pairs["b"] != ""].sort_index(kind="stable")
    return Interactions(table.source, pairs, table.receipt + _format("SIF"))


def _biogrid(table: Table) -> Interactions:
    genes = [table.require(f"Official Symbol Interactor {end}") for end in "AB"]
    species = [
        table.text(table.require(f"Organism ID Interactor {end}", f"Organism Interactor {end}"))
        for end in "AB"
    ]
    pairs = _pairs(table, *genes).assign(type=table.text(table.require("Experimental System Type")))
    human = (species[0] == _HUMAN) & (species[1] == _HUMAN)
    text = f"Kept the {human.sum():,} of {len(human):,} rows that join two human genes."
    receipt = table.receipt + _format("BioGRID") + note("Species", text)
    return Interactions(table.source, pairs[human], receipt)


def _string_links(table: Table, info: FilePath | None, min_score: float) -> Interactions:
    species = table.glance(0)[0].partition(".")[0]
    foreign = "" if species == _HUMAN else f" They are of species {species}, not human ({_HUMAN})."
    if info is None:
        raise InputError(
            f"{table.source} names proteins by STRING id.{foreign} "
            f"Give STRING's {species}.protein.info file as well."
        )
    proteins = read_table(info)
    ids = proteins.text(proteins.require("string_protein_id", "protein_external_id"))
    names = dict(zip(ids, proteins.text(proteins.require("preferred_name")), strict=True))
    confident = table.where(table.numbers([table.require("combined_score")])[:, 0] > min_score)
    pairs = _pairs(confident, 0, 1)
    if absent := sorted(set(pairs.to_numpy().flat) - names.keys()):
        raise InputError(
            f"{proteins.source} lacks {name_some(absent, most=2)}, which {table.source} uses. "
            "Give the info file of the same species and release."
        )
    text = f"Kept the {len(pairs):,} of {len(table.rows):,} rows that score over {min_score:g}."
    receipt = table.receipt + _format("STRING links")
    receipt += note("Score", text + foreign, warning=bool(foreign))
    return Interactions(table.source, pairs.map(names.get), receipt)


def _graphml(path: FilePath) -> Interactions:
    source = Path(path).name
    with reading_as("GraphML", source):
        graph = nx.read_graphml(io.BytesIO(read_bytes(path)))
        names = {
            node: str(data.get("name") or data.get("symbol") or data.get("label") or node)
            for node, data in graph.nodes(data=True)
        }
        edges = list(graph.edges(data=True))
        pairs = pd.DataFrame([(names[a], names[b]) for a, b, _ in edges], columns=["a", "b"])
        attributes = {key(name): name for *_, data in edges for name in data}
        weight = next((name for name in WEIGHT_NAMES if name in attributes), None)
        if weight:
            pairs["weight"] = [float(data.get(attributes[weight], "nan")) for *_, data in edges]
    # Elkin et al.'s software, known by this attribute's name, calls an edge's length its weight.
    if weight == "weight" and "kappacritical" in attributes:
        weight = "length"
    receipt = file_note(source) + _format("GraphML")
    return Interactions(source, pairs, receipt, weight, list(names.values()))
