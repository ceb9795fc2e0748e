"""TCGA barcodes, which tell a sample's patient and its tissue."""

import re
from typing import NamedTuple

import pandas as pd

from ricciscope.io.receipts import Receipt, note

TUMOUR = "Tumour"
NORMAL = "Normal tissue"
"""Not just "Normal", which is one of PAM50's subtypes of tumour."""

_BARCODE = re.compile(r"TCGA[-._](\w\w)[-._](\w{4})[-._](\d\d)(?:[A-Z]?(?:[-._].*)?)", re.I)


class Barcode(NamedTuple):
    patient: str
    tissue: int

    @property
    def is_normal(self) -> bool:
        return 10 <= self.tissue < 20

    @property
    def kind(self) -> str:
        """Empty for controls and cell lines, whose codes start at 20."""
        return TUMOUR if self.tissue < 10 else NORMAL if self.is_normal else ""


def parse_barcode(name: str) -> Barcode | None:
    """None for other names, and for a patient's barcode, which has no tissue.

    >>> parse_barcode("tcga.a1.a0sa.11A.11R")
    Barcode(patient='TCGA-A1-A0SA', tissue=11)
    """
    found = _BARCODE.fullmatch(name)
    return Barcode(f"TCGA-{found[1]}-{found[2]}".upper(), int(found[3])) if found else None


def with_tissues(sheet: pd.DataFrame) -> tuple[pd.DataFrame, Receipt]:
    """Add a column of tissues, if the samples' barcodes show both tumours and normal tissue."""
    tissues = [code.kind if code else "" for code in _barcodes(sheet)]
    if not {TUMOUR, NORMAL} <= set(tissues):
        return sheet, []
    name = _free_name(sheet, "tissue")
    text = f"The barcodes tell tumours from normal tissue: see the column “{name}”."
    return sheet.assign(**{name: tissues}), note("Barcodes", text)


def with_patients(sheet: pd.DataFrame) -> tuple[pd.DataFrame, Receipt]:
    """Add a column of patients, if the samples' barcodes show one with several samples."""
    patients = [code.patient if code else "" for code in _barcodes(sheet)]
    known = list(filter(None, patients))
    if len(set(known)) == len(known):
        return sheet, []
    name = _free_name(sheet, "patient")
    text = f"The barcodes tell each sample's patient: see the column “{name}”."
    return sheet.assign(**{name: patients}), note("Barcodes", text, code="patients", item=name)


def _barcodes(sheet: pd.DataFrame) -> list[Barcode | None]:
    """A barcode is the sample's name, or else in its row, as where GDC names samples by file."""
    return [next(filter(None, map(parse_barcode, row)), None) for row in sheet.itertuples()]


def _free_name(sheet: pd.DataFrame, name: str) -> str:
    return f"{name} (barcode)" if name in map(str.casefold, sheet.columns) else name
