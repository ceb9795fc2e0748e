"""Tables with an edge in each row: plain ones, SIF and Cytoscape's."""

import re
from dataclasses import replace
from itertools import combinations

import pandas as pd

from ricciscope.errors import AmbiguousError, InputError, Reading, name_some
from ricciscope.io.files import suffix_of
from ricciscope.io.formats import END_COLUMN
from ricciscope.io.genes import share_of_known
from ricciscope.io.networks.interactions import (
    WEIGHT_NAMES,
    Interactions,
    NetworkFile,
    format_note,
    pairs_in,
)
from ricciscope.io.networks.names import GENES, NUMBERS, OTHER, WHOLE, kind_of_names, taxa_of
from ricciscope.io.orientation import SAMPLE_COLUMN
from ricciscope.io.receipts import listing
from ricciscope.io.tables.layout import HEADER_WORD, key
from ricciscope.io.tables.numerals import MISSING, is_number
from ricciscope.io.tables.reading import Table, read_table

_GROUP = re.compile(r"group|subtype|condition|class|diagnosis|label|tumou?r|tissue|treatment")
_TYPE_NAMES = ("interaction type", "interaction", "type")
_TAXON = re.compile(r"(ncbi)?tax(on)?id.*")
_SCORE = re.compile(r"(combined|stringdb|confidence)?score|confidence")
_CYTOSCAPE_NAME = r"^(\S+) \((.+)\) (\S+)$"
_SEEN_COLUMNS = 60


def read_sif(file: NetworkFile) -> Interactions | None:
    """Rows of a gene, a type and genes. Pathway Commons' form has a header: an edge list."""
    table = file.table
    if suffix_of(file.path) == ".sif":
        top = (table.glance(n)[0] for n in (0, 2)[: len(table.columns) - 1])
        if all(END_COLUMN.fullmatch(key(cell)) for cell in top):
            return None
    elif _has_header(table) or not _has_types_between(table := table.without_header()):
        return None
    if len(table.columns) < 3:
        raise InputError(f"{table.source} is not SIF, whose rows read: gene, type, gene.")
    columns = range(2, len(table.columns))
    pairs = pd.concat(pairs_in(table, 0, column).assign(type=table.text(1)) for column in columns)
    pairs = pairs[pairs["b"] != ""].sort_index(kind="stable")
    return Interactions(table.source, pairs, table.receipt + format_note("SIF"))


def read_cytoscape_table(file: NetworkFile) -> Interactions | None:
    """Cytoscape exports an edge's ends only within its name: “A (interacts with) B”."""
    table = file.table
    column = table.find("name", "shared name")
    if column is None or not any(re.match(_CYTOSCAPE_NAME, cell) for cell in table.glance(column)):
        return None
    if len(_named_ends(table)) > 1 and kind_of_names(table.glance(_named_ends(table)[0])) in GENES:
        return None
    parts = table.text(column).str.extract(_CYTOSCAPE_NAME).fillna("")
    pairs = parts.set_axis(["a", "type", "b"], axis=1)
    found = _with_weights(table, pairs, "Cytoscape's edge table", weighted=file.weighted)
    return replace(found, taxa=taxa_of(pairs["a"][:100]))


def read_edge_list(file: NetworkFile) -> Interactions:
    sif = suffix_of(file.path) == ".sif"
    table = read_table(file.path) if sif else file.table
    stated = [name.strip() for name in file.ends.split(",")] if file.ends else []
    if not stated:
        _refuse_other_tables(table)
    if not (_has_header(table) or (stated and table.find(*stated) is not None)):
        table = table.without_header()
    if (kind := table.find(*_TYPE_NAMES)) is not None:
        # Pathway Commons follows its edges with a second table, of their participants.
        table = table.where(~(table.text(0) == "PARTICIPANT").cummax())
    ends = list(map(table.chosen, stated)) or _find_ends(table)
    if len(ends) != 2 or ends[0] == ends[1]:
        raise InputError(f"`ends` must name two columns, as “source,target”, not “{file.ends}”.")
    pairs = pairs_in(table, *ends)
    if kind is not None:
        pairs["type"] = table.text(kind)
    form = f"An edge list between {name_some(map(table.name, ends))}"
    found = _with_weights(table, pairs, form, weighted=file.weighted)
    declared = bool(stated) or set(ends) <= set(_named_ends(table))
    return replace(found, taxa=_taxa(table), declared=declared)


def _with_weights(table: Table, pairs: pd.DataFrame, form: str, *, weighted: bool) -> Interactions:
    for row in pairs.index[(pairs[["a", "b"]] == "").any(axis=1)][:1]:
        raise InputError(f"{table.source}, row {row} lacks a gene. Complete or remove the row.")
    receipt, weight = table.receipt + format_note(form), _weight_column(table)
    if weight is None:
        scores = (name for name in table.columns if _SCORE.fullmatch(key(name)))
        receipt += listing("Scores", "Columns that are not used as weights or as a filter", scores)
        return Interactions(table.source, pairs, receipt)
    if weighted:
        pairs["weight"] = table.numbers([weight])[:, 0]
    return Interactions(table.source, pairs, receipt, key(table.columns[weight]) or "weight")


def _weight_column(table: Table) -> int | None:
    if table.columns == [""] * 3 and any(map(is_number, table.glance(2))):
        return 2
    return table.find(*WEIGHT_NAMES)


def _named_ends(table: Table) -> list[int]:
    return [n for n, name in enumerate(table.columns) if END_COLUMN.fullmatch(key(name))]


def _find_ends(table: Table) -> list[int]:
    """Two columns of one kind of name: those called ends if they hold genes, else any that do."""
    aside = (table.find(*_TYPE_NAMES), _weight_column(table))
    kinds = {
        n: kind_of_names(table.glance(n))
        for n, name in enumerate(table.columns[:_SEEN_COLUMNS])
        if n not in aside and (name or not any(table.columns) or not table.counts_rows(n))
    }
    named = [n for n in _named_ends(table) if n in kinds]
    if len(named) > 2:  # beside gene1 and gene2, "source" is a database
        named = [n for n in named if key(table.columns[n]) != "source" or kinds[n] in GENES]
    mixed = [(named, (*GENES, OTHER))]
    searches: list[tuple[list[int], tuple[str, ...]]] = [(named, (kind,)) for kind in GENES]
    searches += mixed * any(kinds[n] in GENES for n in named)
    searches += [(list(kinds), (kind,)) for kind in GENES] + mixed + [(named, (WHOLE,))]
    for pool, wanted in searches:
        if len(found := [n for n in pool if kinds[n] in wanted]) == 2:
            return found
        if len(found) > 2:
            raise _which_ends(table, found)
    worded = [n for n, kind in kinds.items() if kind not in (WHOLE, NUMBERS)]
    for found in (named, worded, list(kinds)):
        if len(found) > 1:
            return found[:2]
    raise InputError(f"{table.source} lacks two columns of genes. Name them source and target.")


def _which_ends(table: Table, columns: list[int]) -> AmbiguousError:
    readings = [
        Reading(
            ",".join(map(table.name, pair)),
            f"edges between {name_some(map(table.name, pair))}",
            table.top(pair),
        )
        for pair in combinations(columns[:4], 2)
    ]
    names = name_some(f"“{table.name(n)}”" for n in columns)
    question = f"{table.source} has genes in {names}. Which two does an edge join?"
    return AmbiguousError(question, "ends", readings)


def _taxa(table: Table) -> set[str]:
    taxa: set[str] = set()
    for column, name in enumerate(table.columns[:_SEEN_COLUMNS]):
        cells = table.glance(column)
        taxa |= set(filter(str.isdecimal, cells)) if _TAXON.fullmatch(key(name)) else taxa_of(cells)
    return taxa


def _refuse_other_tables(table: Table) -> None:
    """Any two columns would make edges, so tell the files that are given by mistake."""
    if len(table.rows) > 2 and table.columns[1:] == table.glance(0, len(table.columns)):
        raise InputError(f"{table.source} is an adjacency matrix. Give one edge a row instead.")
    keys = [key(name) for name in table.columns]
    if len(_named_ends(table)) > 1:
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
    if all(
        END_COLUMN.fullmatch(key(name)) or HEADER_WORD.fullmatch(key(name)) for name in names[:2]
    ):
        return True
    if len(_named_ends(table)) > 1:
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
