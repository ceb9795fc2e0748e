"""TCGA barcodes, which tell a sample's patient and its tissue."""

import re
from typing import NamedTuple

import pandas as pd

from ricciscope.io.receipts import Note, Receipt

NORMAL = "Normal tissue"
"""Not just "Normal", which is one of PAM50's subtypes of tumour."""

_BARCODE = re.compile(r"TCGA[-._](\w\w)[-._](\w{4})[-._](\d\d)(?:[A-Z]?(?:[-._].*)?)", re.I)


class Barcode(NamedTuple):
    patient: str
    tissue: int

    @property
    def is_normal(self) -> bool:
        return 10 <= self.tissue < 20


def parse_barcode(name: str) -> Barcode | None:
    """None for other names, and for a patient's barcode, which has no tissue.

    >>> parse_barcode("tcga.a1.a0sa.11A.11R")
    Barcode(patient='TCGA-A1-A0SA', tissue=11)
    """
    found = _BARCODE.fullmatch(name)
    return Barcode(f"TCGA-{found[1]}-{found[2]}".upper(), int(found[3])) if found else None


def with_patients(sheet: pd.DataFrame) -> tuple[pd.DataFrame, Receipt]:
    """Add a column of patients, if the samples' barcodes show one with several samples.

    A barcode is the sample's name, or else in its row, as where GDC names samples by file.
    """
    codes = [next(filter(None, map(parse_barcode, row)), None) for row in sheet.itertuples()]
    patients = [code.patient if code else "" for code in codes]
    known = list(filter(None, patients))
    if len(set(known)) == len(known):
        return sheet, []
    name = "patient (barcode)" if "patient" in map(str.casefold, sheet.columns) else "patient"
    text = f"The barcodes tell each sample's patient: see the column “{name}”."
    entry = Note(code="patients", label="Barcodes", text=text, count=1, items=[name], warning=False)
    return sheet.assign(**{name: patients}), [entry]
