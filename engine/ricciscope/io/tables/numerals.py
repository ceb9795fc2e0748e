"""Numbers as people write them: either decimal mark, grouped thousands, words for "missing"."""

import re
from typing import Literal, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from ricciscope.errors import InputError

DecimalMark: TypeAlias = Literal[".", ","]

MISSING = frozenset(
    ["", "na", "n/a", "#n/a", "<na>", "nan", "null", "-", "--", "'--", "---", ".", "?"]
)
"""In lower case."""

_GROUPING = {".": "[, '\u00a0\u202f]", ",": "[. '\u00a0\u202f]"}
_NUMBER = {
    mark: rf"^[-+−]?((\d+|[1-9]\d{{0,2}}({group}\d{{3}})+)([{mark}]\d*)?|[{mark}]\d+)"
    r"([eE][-+]?\d+)?$"
    for mark, group in _GROUPING.items()
}
_WITH_POINT, _WITH_COMMA = (re.compile(pattern, re.ASCII) for pattern in _NUMBER.values())


def is_number(cell: str) -> bool:
    """Whether a cell is a number under either decimal mark."""
    return bool(_WITH_POINT.match(cell) or _WITH_COMMA.match(cell))


def infer_decimal_mark(cells: list[str], source: str, *, trust_points: bool) -> DecimalMark:
    """The decimal mark that the cells show. Refuses where 1,234 could be read both ways.

    >>> infer_decimal_mark(["1,234", "0,5"], "a.csv", trust_points=False)
    ','
    """
    marked = [cell for cell in cells if "." in cell or "," in cell]
    readings = [(bool(_WITH_POINT.match(c)), bool(_WITH_COMMA.match(c))) for c in marked]
    points, commas = readings.count((True, False)), readings.count((False, True))
    if points or commas:
        return "." if points >= commas else ","
    # Grouping leaves small numbers bare and large ones never; three fixed decimals leave none.
    bare = [cell for cell in cells if cell.isdecimal()]
    could_be_grouped = bool(bare) and max(map(len, bare)) <= 3
    for cell in filter(is_number, marked):
        if "." in cell and (trust_points or not could_be_grouped):
            break
        if not could_be_grouped and len(marked) > 100:
            return ","
        raise InputError(
            f"{source}: “{cell}” could have decimals or be in the thousands. Save the numbers "
            "without thousands separators, or state the decimal mark."
        )
    return "."


def plain_number(cell: str, mark: DecimalMark | None) -> str:
    """A number with a decimal point and no grouping. `mark` only settles one such as 1,234.

    >>> [plain_number(cell, ",") for cell in ("0,8", "0.9", "1.234", "007", "I, II")]
    ['0.8', '0.9', '1234', '007', 'I, II']
    """
    marks = [one for one, pattern in _NUMBER.items() if re.match(pattern, cell, re.ASCII)]
    if not marks or (len(marks) > 1 and mark is None):
        return cell
    own = marks[0] if len(marks) == 1 else str(mark)
    return re.sub(_GROUPING[own], "", cell).replace(own, ".").replace("−", "-")


def parse_numbers(cells: pa.ChunkedArray, mark: DecimalMark) -> NDArray[np.float64]:
    """The cells as numbers: NaN where one is missing, infinite where it is no finite number."""
    try:
        if mark == ".":
            return np.asarray(pc.cast(cells, pa.float64()))
    except pa.ArrowInvalid:
        pass
    # Each distinct spelling is looked at once.
    coded = cells.combine_chunks().dictionary_encode()
    text = pc.utf8_trim(pc.utf8_trim_whitespace(coded.dictionary), '"')
    plain = pc.replace_substring_regex(text, _GROUPING[mark], "")
    plain = pc.replace_substring(pc.replace_substring(plain, mark, "."), "−", "-")
    otherwise = pc.if_else(pc.is_in(pc.utf8_lower(text), pa.array(MISSING)), "nan", "inf")
    plain = pc.if_else(pc.match_substring_regex(text, _NUMBER[mark]), plain, otherwise)
    return np.asarray(pc.cast(plain, pa.float64()).take(coded.indices))
