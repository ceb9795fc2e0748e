"""The downloads of BioGRID, STRING and HPRD."""

from ricciscope.errors import InputError, name_some
from ricciscope.io.networks.checks import HUMAN, check_taxa
from ricciscope.io.networks.interactions import Interactions, NetworkFile, format_note, pairs_in
from ricciscope.io.networks.names import STRING_IDS, kind_of_names, taxa_of
from ricciscope.io.receipts import note
from ricciscope.io.tables.reading import read_table


def read_biogrid(file: NetworkFile) -> Interactions | None:
    table = file.table
    if table.find("Official Symbol Interactor A") is None:
        return None
    genes = [table.require(f"Official Symbol Interactor {end}") for end in "AB"]
    species = [
        table.text(table.require(f"Organism ID Interactor {end}", f"Organism Interactor {end}"))
        for end in "AB"
    ]
    pairs = pairs_in(table, *genes).assign(
        type=table.text(table.require("Experimental System Type"))
    )
    human = (species[0] == HUMAN) & (species[1] == HUMAN)
    text = f"Kept the {human.sum():,} of {len(human):,} rows that join two human genes."
    receipt = table.receipt + format_note("BioGRID") + note("Species", text)
    return Interactions(table.source, pairs[human], receipt, taxa={*species[0], *species[1]})


def read_string_links(file: NetworkFile) -> Interactions | None:
    """The download of a whole species. STRING's site and API give symbols: an edge list."""
    table, min_score = file.table, file.min_score
    if kind_of_names(table.glance(0)) != STRING_IDS or table.find("preferredName_A") is not None:
        return None
    check_taxa(table.source, taxa_of(table.glance(0)))
    if file.info is None:
        raise InputError(
            f"{table.source} names proteins by STRING id. "
            f"Give STRING's {HUMAN}.protein.info file as well."
        )
    proteins = read_table(file.info)
    ids = proteins.text(proteins.require("string_protein_id", "protein_external_id"))
    names = dict(zip(ids, proteins.text(proteins.require("preferred_name")), strict=True))
    confident = table.where(table.numbers([table.require("combined_score")])[:, 0] > min_score)
    pairs = pairs_in(confident, 0, 1)
    if absent := sorted(set(pairs.to_numpy().flat) - names.keys()):
        raise InputError(
            f"{proteins.source} lacks {name_some(absent, most=2)}, which {table.source} uses. "
            "Give the info file of the same species and release."
        )
    text = f"Kept the {len(pairs):,} of {len(table.rows):,} rows that score over {min_score:g}."
    receipt = table.receipt + format_note("STRING links")
    receipt += note("Score", text)
    return Interactions(table.source, pairs.map(names.get), receipt)


def read_hprd(file: NetworkFile) -> Interactions | None:
    """Eight columns without a header: a symbol and two ids for each end, and the evidence."""
    table = file.table
    if len(table.columns) != 8 or not table.columns[1].isdecimal():
        return None
    if not any(cell.startswith("NP_") for cell in table.glance(2)):
        return None
    table = table.without_header()
    return Interactions(table.source, pairs_in(table, 0, 3), table.receipt + format_note("HPRD"))
