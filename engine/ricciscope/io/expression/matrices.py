"""From a table to a matrix of genes by samples, under the file's own names."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import takewhile

import pandas as pd

from ricciscope.errors import InputError, name_some
from ricciscope.io import limits
from ricciscope.io.genes import SYMBOL_COLUMNS, TRANSCRIPT, is_date, is_gene_id, share_of_known
from ricciscope.io.orientation import GENE_COLUMN, SAMPLE_COLUMN, Orientation, orient
from ricciscope.io.receipts import Receipt, listing
from ricciscope.io.sample_names import names_from_paths
from ricciscope.io.tables.layout import key
from ricciscope.io.tables.numerals import MISSING, is_number
from ricciscope.io.tables.reading import Table

# Columns that may hold numbers, yet are no measurements.
_ANNOTATION = re.compile(
    r"(entrez|ncbi|hgnc|ensembl).*|id|index|row|rank|unnamed\d+|age|batch|purity|notes?|comments?"
    # where and what the gene is
    r"|(gene|transcript|tx|exon|cds|chr|chrom|genomic|feature)?(start|end|stop|width|size)"
    r"(pos|position|site)?(bp)?|[a-z]*length[a-z]*|(gene|eff|tx|exon)?len|pos|position|tss|chr"
    r"|chrom|chromosome(name)?|seqnames|strand|(n|num)(exons|transcripts)|(exon|transcript)count"
    r"|(gene|mean|pct|percent|percentage|percentagegene)?gc(content|pct|percent|percentage|frac"
    r"|fraction|ratio)?|mappability|taxid|(gene)?version"
    # summaries and tests
    r"|(row|base)?(mean|sum|total|average|avg|ave|median)s?(expr|expression|counts?|tpm|cpm|fpkm)?"
    r"|sd|stdev|std|var|variance|cv|dispersion|gweight|logcpm|.*(log2?fc|foldchange|log2?ratio).*"
    r"|fc|lfc(se)?|[tzf]?stat(istic)?|[tz]?score|.*[pq]value.*|adjp|bonferroni|fwer"
    r"|(adj|adjusted|fdr|nom|fwer|raw)?[pq]vals?(adj)?|padjust(ed)?"
)
_TEST_RESULT = re.compile(r".*(log2?fc|foldchange|pvalue).*|(adj)?pval")
_TEST_WORD = re.compile(r"(?<![a-z0-9])(padj|fdr|[pq][-._ ]?val)(?![a-z0-9])", re.I)
# Where samples are in rows. Some are also old names of genes: OS of MID1, RIN of RIT2.
_CLINICAL = re.compile(
    r"(os|pfs|dfs|efs|rfs|dss|dfi|pfi|dmfs|ttp|(overall)?survival|followup|vital)"
    r"(time|days|months|years|status|event)?|time|status|event|censored|dead|death|relapse"
    r"|response|age(at[a-z]+|years|months|days)|daysto[a-z]+|sex|gender|stage|grade|ecog|kps|bmi"
    r"|weight|height|wbc|blasts|rin|dv200|tmb|ploidy|tumou?r(purity|size)|group|subtype|cluster"
)
_STATISTICS = ("t", "B", "F", "LR", "P", "p", "q", "z")  # samples, unless beside a test's result
_ID_COLUMN = re.compile(f"{GENE_COLUMN.pattern}|{SAMPLE_COLUMN.pattern}|id|name")
_EDGE = 50  # columns at either end, where clinical ones are put
SUMMARY_ROW = re.compile(r"N_[a-z]\w+|__\w+|(?i:(grand )?totals?|sum|mean|average):?")


@dataclass(frozen=True, eq=False)
class Matrix:
    """Values as read, genes by samples, with what the file says about them."""

    source: str
    values: pd.DataFrame
    receipt: Receipt = field(default_factory=list)
    annotations: pd.DataFrame = field(default_factory=pd.DataFrame)  # text, by sample
    counted_by: str | None = None  # the tool, where the format shows that these are counts
    platform: str | None = None  # GEO's name for the array
    unnamed: bool = False  # one sample, which only its file names


def matrix_from_table(
    table: Table, *, genes_in: Orientation | None, known: Collection[str]
) -> Matrix:
    """Tell names, annotations and measurements apart. `known` are gene names to expect."""
    _check_shape(table)
    table, second_header = _without_second_header(table)
    labels = _label_columns(table)
    measured = sorted(set(range(len(table.columns))) - set(labels))
    if not measured:
        raise InputError(
            f"{table.source} has no column of measurements, only {name_some(table.columns)}. "
            "It needs a column of numbers for each sample."
        )
    _check_names(table, measured)
    naming = [n for n in labels if _names_samples(table, n) or not table.counts_rows(n)] or labels
    genes = _gene_names(table, naming, known)
    if (genes == "").all():
        raise InputError(f"{table.source}: the column “{genes.name}” is empty. Fill in the names.")
    columns = [table.columns[n] for n in measured]
    corner = table.columns[naming[0]]
    side, receipt = orient(
        list(genes), columns, corner=corner, known=known, chosen=genes_in, source=table.source
    )
    if side == "columns":
        return _from_sample_rows(table, labels, measured, table.receipt + receipt)
    if table.counts_rows(naming[0]) and not known:
        raise InputError(f"{table.source} numbers its rows. Add a first column of gene names.")

    limits.check_matrix(table.source, len(genes), len(measured))
    if not known and genes.duplicated().mean() > 0.2:
        refuse_transcripts(table.glance(naming[0]), table.source)
    summary = genes.str.fullmatch(SUMMARY_ROW).to_numpy()
    values = table.where(~summary).numbers(measured)
    counted = table.find("Geneid") is not None and table.find("Strand") is not None
    others = [n for n in labels if table.columns[n] not in ("", genes.name)]
    receipt += _left_out(table, others, "Not samples", expected=counted)
    receipt += listing("Summary rows", "Not genes", genes[summary])
    samples, annotations = names_from_paths(columns), pd.DataFrame()
    if second_header:
        said = [second_header[n] for n in measured]
        receipt += listing("Second header row", "Not a gene", dict.fromkeys(said))
        if len(set(said)) > 1 and len(set(samples)) == len(samples):
            annotations = pd.DataFrame({second_header[0] or "second header": said}, samples)
        elif 1 < len(set(said)) == len(samples) / len(set(samples)):
            samples = [f"{sample}\t{what}" for sample, what in zip(samples, said, strict=True)]
    frame = pd.DataFrame(values, list(genes[~summary]), samples, copy=False)
    tool = "featureCounts" if counted else None
    return Matrix(table.source, frame, table.receipt + receipt, annotations, counted_by=tool)


def refuse_transcripts(names: Sequence[str], source: str) -> None:
    """How to add up transcripts depends on their measure and lengths, which tximport knows."""
    found = list(filter(TRANSCRIPT.match, names))
    if 2 * len(found) > len(names):
        raise InputError(
            f"{source} has a row for each transcript, such as {found[0].split('|')[0]}. Give the "
            "gene-level file (salmon's quant.genes.sf, RSEM's genes.results), or sum the "
            "transcripts by gene with tximport."
        )


def _without_second_header(table: Table) -> tuple[Table, list[str]]:
    """A first row of words above columns of numbers, as in MAGE-TAB and Firehose files."""

    def row(number: int) -> list[str]:
        return [cells[number].as_py().strip() for cells in table.cells]

    if len(table.rows) < 3:
        return table, []
    first = row(0)
    above = [cell for cell, below in zip(first[1:], row(1)[1:], strict=True) if is_number(below)]
    words = [cell for cell in above if cell[:1].isalpha() and cell.lower() not in MISSING]
    if not words or len(words) < len(above) or share_of_known(first[:1]):
        return table, []
    return table.where(table.rows != table.rows[0]), first


def heads_names(cell: str) -> bool:
    """Whether a table's first cell is a heading, or empty, and not a gene's name."""
    return not key(cell) or bool(_ID_COLUMN.fullmatch(key(cell)))


def prefer_symbols(symbols: pd.Series, ids: pd.Series) -> pd.Series:
    """Symbols, which need no id table; the id only where the symbol is lost."""
    lost = symbols.str.lower().isin(MISSING) | symbols.map(is_date)
    return symbols.mask(lost & ids.map(is_gene_id) | ids.str.endswith("_PAR_Y"), ids)


def _from_sample_rows(
    table: Table, labels: Sequence[int], measured: list[int], receipt: Receipt
) -> Matrix:
    clinical = [n for n in measured if _CLINICAL.fullmatch(key(table.columns[n]))]
    clinical += [n for n in measured[:_EDGE] + measured[-_EDGE:] if _is_blank(table, n)]
    aside = {n for n in (*labels, *clinical) if not (n and _is_gene(table, n))}
    aside |= _coded_columns(table, [n for n in measured if n not in aside])
    measured, labels = sorted({*measured, *labels} - aside), sorted(aside) or labels[:1]
    limits.check_matrix(table.source, len(measured), len(table.rows))
    ids = _sample_ids(table, labels)
    table = table.where(~table.text(ids).str.fullmatch(SUMMARY_ROW))
    samples = names_from_paths(list(table.text(ids)))
    values = pd.DataFrame(table.numbers(measured).T, [table.columns[n] for n in measured], samples)
    others = [n for n in labels if n != ids and (n or not table.counts_rows(n))]
    others = [n for n in others if table.columns[n] or list(table.text(n)) != list(table.text(ids))]
    annotations = pd.DataFrame({table.columns[n]: list(table.text(n)) for n in others}, samples)
    receipt += _left_out(table, others, "Not genes")
    return Matrix(table.source, values, receipt, annotations)


def _coded_columns(table: Table, columns: Sequence[int]) -> set[int]:
    """Whole numbers before or after genes that all have decimals: AR or MYCN as a 0 or 1."""

    def is_coded(column: int) -> bool:
        cells = [cell for cell in table.glance(column) if cell.lower() not in MISSING]
        whole = all(re.fullmatch(r"-?\d+([.,]0)?", cell) for cell in cells)
        return whole and len(cells) >= 4 and len(set(cells)) > 1

    ends = {n for side in (columns, columns[::-1]) for n in takewhile(is_coded, side[:_EDGE])}
    inner = [n for n in columns if n not in ends]
    return ends if len(inner) > len(ends) and not any(map(is_coded, _spread(inner))) else set()


def _is_blank(table: Table, column: int) -> bool:
    return bool(table.text(column).str.lower().isin(MISSING).all())


def _spread(columns: Sequence[int]) -> Sequence[int]:
    return columns[:: len(columns) // 100 + 1]


def _is_gene(table: Table, column: int) -> bool:
    # GC, the vitamin D binding protein, must be known even without the id table.
    name = table.columns[column]
    return (name == "GC" or bool(share_of_known([name]))) and table.holds_numbers(column)


def _names_samples(table: Table, column: int) -> bool:
    return bool(SAMPLE_COLUMN.fullmatch(key(table.columns[column])))


def _sample_ids(table: Table, labels: Sequence[int]) -> int:
    """The column named for samples, else one of distinct names, else the first."""
    named = (n for n in labels if _names_samples(table, n))
    distinct = (
        n
        for n in labels
        if not table.counts_rows(n)
        and (not n or _ID_COLUMN.fullmatch(key(table.columns[n])) or not table.holds_numbers(n))
        and (not n or table.text(n).is_unique)
    )
    return next(named, next(distinct, labels[0]))


def _left_out(
    table: Table, columns: Sequence[int], text: str, *, expected: bool = False
) -> Receipt:
    """Numbers that only their name sets aside could be measurements, so they get a warning."""
    doubtful = [
        n
        for n in columns
        if not expected
        and table.holds_numbers(n)
        and not _ID_COLUMN.fullmatch(key(table.columns[n]))
    ]
    sure = [table.columns[n] for n in columns if n not in doubtful]
    warning = f"{text}, to judge by their names or values; rename or move any that is one"
    return listing("Annotation columns", text, sure) + listing(
        "Annotation columns", warning, [table.columns[n] for n in doubtful], warning=True
    )


def check_complete(table: Table) -> None:
    """Refuse a table that is empty or cut short."""
    if not len(table.rows):
        raise InputError(f"{table.source} has no rows under its header. Check the file.")
    if table.short_rows:
        raise InputError(
            f"{table.source}, row {table.short_rows[0]} has fewer cells than the header. "
            "If the file is cut short, copy it again; write NA for a missing value."
        )


def _check_shape(table: Table) -> None:
    check_complete(table)
    keys = [key(name) for name in table.columns]
    if any(map(GENE_COLUMN.fullmatch, keys)):
        for column in (n for n, name in enumerate(keys) if SAMPLE_COLUMN.fullmatch(name)):
            if not all(map(is_number, table.glance(column))):
                raise InputError(
                    f"{table.source} has a row for each gene and sample. "
                    "Pivot it, so that each sample has a column."
                )


def _check_names(table: Table, measured: Sequence[int]) -> None:
    names = [table.columns[n] for n in measured]
    if all(map(is_number, names)) and not heads_names(table.columns[0]):
        raise InputError(
            f"{table.source} has no header: its first row holds {name_some(names, most=3)}. "
            "Add a row that names the samples, and call the first column “gene”."
        )
    if "" in names:
        raise InputError(
            f"{table.source}: the header has no name for the values after "
            f"“{table.columns[measured[names.index('')] - 1]}”. Name the column or remove it."
        )


def _label_columns(table: Table) -> list[int]:
    """The columns of names and annotations."""
    labels: list[int] = []
    tested = any(_TEST_RESULT.fullmatch(key(name)) for name in table.columns)
    for column, name in enumerate(table.columns):
        # Beyond the first column, "Sample" or "Case" is the name of one.
        named = (GENE_COLUMN if column else _ID_COLUMN).fullmatch(key(name))
        leading = len(labels) == column
        if (
            named
            or _is_annotation(table, column)
            or (tested and name in _STATISTICS)
            or _holds_words(table, column, leading=leading)
        ):
            labels.append(column)
    if not table.columns[0] or (table.counts_rows(0) and len(table.rows) > 2):
        return sorted({0, *labels})
    if not labels:
        # Counts would pass for Entrez ids.
        raise InputError(
            f"{table.source} has no column of gene names. Add one; if “{table.columns[0]}” holds "
            "Entrez ids or probes, call it “gene”."
        )
    return labels


def _is_annotation(table: Table, column: int) -> bool:
    name = table.columns[column]
    if key(name) == "gc" and table.holds_numbers(column):
        # Also a sample's name, as for germinal centre. GC content is a share or a percentage.
        values = pd.Series(table.numbers([column])[:, 0])
        return any(values.max() <= top and values.median() > top / 4 for top in (1, 100))
    return bool(_ANNOTATION.fullmatch(key(name)) or _TEST_WORD.search(name))


def _holds_words(table: Table, column: int, *, leading: bool) -> bool:
    if not leading and all(map(is_number, table.glance(column, 3))):
        return False
    cells = [cell for cell in table.glance(column) if cell.lower() not in MISSING]
    # Among the samples, "12 reads" and "#DIV/0!" are faulty numbers and must be refused as such.
    kinds = Counter(is_number(c) or not (leading or c[0].isalpha()) for c in cells)
    return kinds[False] > kinds[True]


def _gene_names(table: Table, labels: Sequence[int], known: Collection[str]) -> pd.Series:
    def share(column: int) -> float:
        names = table.glance(column)
        return sum(name in known for name in names) / len(names)

    named = [n for n in labels if GENE_COLUMN.fullmatch(key(table.columns[n]))]
    symbols = table.find(*SYMBOL_COLUMNS)
    if symbols is None or sum(" " in name for name in table.glance(symbols, 20)) > 10:
        # GTEx keeps its symbols under "Description".
        symbols = next((n for n in labels[:3] if _holds_symbols(table, n)), None)
    ids = next((n for n in [*named, *labels] if n != symbols), labels[0])
    best = max(labels, key=share)
    if share(best) > (0 if symbols is None else max(0.5, share(symbols))):
        return table.text(best)
    if symbols is None or (symbols not in named and _holds_symbols(table, ids)):
        return table.text(ids)
    return prefer_symbols(table.text(symbols), table.text(ids))


def _holds_symbols(table: Table, column: int) -> bool:
    names = table.glance(column)
    return share_of_known(["" if is_gene_id(name) else name for name in names]) > 0.5
