"""Drug-gene interactions from DGIdb: the catalogue's table, or an export of any version."""

import pandas as pd

from ricciscope.errors import InputError
from ricciscope.io.files import FilePath, suffix_of
from ricciscope.io.genes import SYMBOL_COLUMNS, to_symbols
from ricciscope.io.parsed import parsed_json
from ricciscope.io.tables.numerals import MISSING
from ricciscope.io.tables.r_data import R_SUFFIXES, read_r_data
from ricciscope.io.tables.reading import Table, read_table

CATALOGUE_FILE = "DGIdb_interactions_df.rda"
CORRECTION = (
    "Drugs that DGIdb files under a namesake of their target are counted for the target: "
    "potassium-channel blockers for KCNH2 (hERG), for one, and not for ERG."
)
"""What `read_drugs` changes in a table, and why: to be cited beside its source."""

_UPTAKE_INHIBITORS = (
    "OXETINE|TRIPTYLINE|PRAMINE|FAXINE|PHETAMINE|AMFETAMINE|PHENIDATE|PHENTERMINE|ZODONE|TRALINE"
    "|METRAZINE|ANIDINE|THIDINE|PROPION|CITALOPRAM|MILNACIPRAN|AMOXAPINE|BRETYLIUM|DOXEPIN"
    "|FAXELADOL|FLUVOXAMINE|GSK163090|LIAFENSINE|LUMATEPERONE|MAPROTILINE|MAZINDOL|ORPHENADRINE"
    "|PHENYLPROPANOLAMINE|PSEUDOEPHEDRINE|SIBUTRAMINE|TAPENTADOL"
)
# By a symbol that is also an alias of another gene: that gene, and its drugs. The rest stay.
_MISFILED = {
    "ERG": (
        "KCNH2",
        "ETILIDE|IBUTILIDE|SOTALOL|AMIODARONE|AMPRIDINE|NERISPIRDINE|GUANIDINE|TEDISAMIL"
        "|AZD-?1305|AZD-?7009",
    ),
    "CDS1": ("CHEK2", "PREXASERTIB|XL-844"),
    "CTSO": ("CTSK", "ODANACATIB"),
    "GYPA": ("CA9", "GIRENTUXIMAB"),  # both have been called MN
    "HEBP1": ("NFE2L2", "BARDOXOLONE"),
    "HTT": ("SLC6A4", _UPTAKE_INHIBITORS),
    "KLK3": ("KLKB1", "APROTININ|ECALLANTIDE"),
    "MGA": ("MGAM", "ACARBOSE|MIGLITOL"),
    "MLC1": ("MYH7", "OMECAMTIV"),  # MLC1 also names a light chain of this myosin
    "NAT1": ("SLC6A2", _UPTAKE_INHIBITORS),
    "PDK1": ("PDPK1", "^AR-12$|UCN-01"),
    "PEMT": ("MUC1", r"AR-20\.5|CANTUZUMAB|HUHMFG1|PEMTUMOMAB|SONTUZUMAB"),
    "PGP": ("ABCB1", "TAXEL|ETOPOSIDE"),
    "PIGF": ("PGF", "AFLIBERCEPT|ZALTRAP"),
    "RFC1": ("SLC19A1", "PRALATREXATE"),
    "SPR": ("TACR1", "PITANT|DNK333"),
}

# A row's name is in the first of these that is filled: DGIdb's own, then its source's claim.
_GENES = ("gene_name", "entrez_gene_symbol", "gene", *SYMBOL_COLUMNS, "gene_claim_name")
_DRUGS = ("drug_primary_name", "drug_name", "drug", "drug_claim_primary_name", "drug_claim_name")
_APPROVAL = ("drug_is_approved", "approved", "regulatory approval")
_YES, _NO = ("true", "yes", "1", "approved"), ("false", "no", "0", "not approved")


def read_drugs(path: FilePath, *, sheet: str | None = None) -> pd.DataFrame:
    """One row for each `gene` and `drug`; `approved` is missing where the file does not say."""
    if suffix_of(path) in R_SUFFIXES:
        found = read_r_data(path)
        if not isinstance(found, pd.DataFrame) or not {"gene_name", "drug_name"} <= set(found):
            raise InputError("The R file must hold a data frame with gene_name and drug_name.")
        genes, drugs = (
            found[name].astype(object).fillna("") for name in ("gene_name", "drug_name")
        )
        approved = pd.Series(None, found.index, "boolean")
    else:
        table = read_table(path, sheet=sheet, fits=lambda top: top.find(*_DRUGS) is not None)
        genes, drugs = _first_filled(table, _GENES), _first_filled(table, _DRUGS)
        approved = _approval(table)
    symbols = genes.map(to_symbols(genes.unique()))
    rows = pd.DataFrame({"gene": symbols, "drug": drugs.str.upper(), "approved": approved})
    rows = rows[symbols.notna() & (drugs != "")]
    if rows.empty:
        raise InputError("No row names both a gene and a drug. Give DGIdb's interactions.tsv.")
    return corrected(rows)


def catalogue_drugs() -> pd.DataFrame:
    """As `read_drugs`, for the catalogue's table, which does not say what is approved."""
    names = parsed_json(
        "DGIdb 1", CATALOGUE_FILE, lambda path: read_drugs(path)[["gene", "drug"]].to_dict("list")
    )
    rows = pd.DataFrame(names)
    return rows.assign(approved=pd.Series(None, rows.index, "boolean"))


def corrected(drugs: pd.DataFrame) -> pd.DataFrame:
    """A table of drugs after the `CORRECTION`, with each pair once."""
    genes = drugs["gene"].copy()
    for filed, (target, names) in _MISFILED.items():
        misfiled = drugs["drug"][drugs["gene"] == filed].str.contains(names)
        genes[misfiled.index[misfiled]] = target
    return drugs.assign(gene=genes).groupby(["gene", "drug"], as_index=False)["approved"].max()


def _first_filled(table: Table, names: tuple[str, ...]) -> pd.Series:
    table.require(*names)
    filled = pd.Series("", table.rows, dtype=object)
    for column in dict.fromkeys(map(table.find, names)):
        if column is not None:
            text = table.text(column)
            filled = filled.where((filled != "") | text.str.lower().isin(MISSING), text)
    return filled


def _approval(table: Table) -> pd.Series:
    if (column := table.find(*_APPROVAL)) is None:
        return pd.Series(None, table.rows, "boolean")
    text = table.text(column)
    words = text.str.lower()
    if len(odd := text[~words.isin([*_YES, *_NO, *MISSING])]):
        raise InputError(
            f"{table.source}, row {odd.index[0]}, column {text.name}: “{odd.iloc[0]}” is neither "
            "TRUE nor FALSE. Correct it or empty it."
        )
    return words.isin(_YES).astype("boolean").mask(words.isin(MISSING))
