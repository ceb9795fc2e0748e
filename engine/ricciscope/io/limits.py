"""How large an input may be. Each limit is checked before the memory is spent."""

from ricciscope.errors import LimitError

MAX_BYTES = 4 * 2**30
"""Of one file, after unpacking."""
MAX_PACKING_RATIO = 200
"""Real tables unpack to under 50 times their size; a bomb reaches 1,000."""
SMALL_BYTES = 32 * 2**20
"""Up to this size a file may unpack at any ratio."""
MAX_ROWS = 20_000_000
MAX_COLUMNS = 250_000
MAX_CELLS = 500_000_000
MAX_SHEET_CELLS = 50_000_000
"""Of a workbook's sheets, which take ten times the memory of text."""
MAX_GENES = 250_000
MAX_SAMPLES = 20_000


def check_limit(source: str, count: int, limit: int, what: str) -> None:
    """Refuse a `count` of `what` that is over its limit."""
    if count > limit:
        raise LimitError(
            f"{source} has {count:,} {what} or more; the limit is {limit:,}. "
            "Keep only the part that the study needs."
        )


def check_unpacked(source: str, unpacked: int, packed: int) -> None:
    """Refuse a packed file that grows too far."""
    check_limit(source, unpacked, MAX_BYTES, "bytes after unpacking")
    if unpacked > max(SMALL_BYTES, MAX_PACKING_RATIO * packed):
        raise LimitError(
            f"{source} unpacks to over {MAX_PACKING_RATIO} times its size, which no real table "
            "does. If you trust it, unpack it yourself and give the plain file."
        )


def check_matrix(source: str, genes: int, samples: int) -> None:
    """Refuse an expression matrix that is too large."""
    check_limit(source, genes, MAX_GENES, "genes")
    check_limit(source, samples, MAX_SAMPLES, "samples")
    check_limit(source, genes * samples, MAX_CELLS, "values")
