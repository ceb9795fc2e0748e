"""Write engine/ricciscope/io/shared_names.txt from NCBI Gene's aliases.

    python scripts/shared_names.py org.Hs.eg.sqlite

That database comes with Bioconductor's org.Hs.eg.db. Run this when the id table is renewed.
"""

import sqlite3
import sys
from collections import defaultdict
from contextlib import closing
from pathlib import Path

from ricciscope.io import catalogue
from ricciscope.io.genes import ID_TABLE
from ricciscope.io.tables.reading import read_table

HEADER = """\
# Names that NCBI Gene ({date}; public domain) gives to more protein-coding genes than the
# id table does: each name, those further genes, and whether annotation files have it as a symbol.
# Written by scripts/shared_names.py.
"""
# Found as symbols in GEO's platforms, TCGA, HPRD, STRING and MSigDB.
ANNOTATED = """
ABP1 ADC AGPAT9 AIM1 AK3L1 AZI1 B3GNT1 BAT1 BRWD2 C10ORF2 C11ORF2 C11ORF48 C18ORF2 C21ORF77 C2ORF47
C7ORF28A CBWD3 CCBP2 CCRL1 CD97 CDC2 CEP110 CGB CIR1 CSRP2BP CT45A4 DBC1 DEFB4 DP2 DUSP27 EFTUD1
EPR-1 FAM21A GARS GGT2 GIF H4-16 HIST1H2BC HIST1H2BE HIST1H2BF HIST1H2BG HIST1H2BI HN1 HN1L IL8RA
LASS1 LIMS3L LOR MARS MLL2 MLL4 MPP6 MUM1 NAT5 NAT6 NOTCH2NL NOV NP NPIP ODZ3 PARC PPYR1 QARS RAGE
SARS SEPT2 SHFM1 SIP1 SLC35E2 SMA4 SNF1LK STRA13 TAZ TRAPPC2P1 TRIM49D2P TTC30B TUBB4 WASF4
"""

genes = read_table(catalogue.fetch(ID_TABLE)).frame()
coding = genes[genes["type"] == "protein-coding"].set_index("entrez_id")["symbol"].to_dict()
further = defaultdict(set)
with closing(sqlite3.connect(sys.argv[1])) as ncbi:
    date = dict(ncbi.execute("SELECT name, value FROM metadata"))["EGSOURCEDATE"]
    for entrez, alias in ncbi.execute("SELECT gene_id, alias_symbol FROM alias NATURAL JOIN genes"):
        if entrez in coding:
            further[alias.upper()].add(coding[entrez])

synonyms = genes.set_index("symbol")["synonyms"].str.upper().str.split("|").explode()
for symbol, synonym in synonyms.items():
    further[synonym].discard(symbol)
names = sorted(name for name in set(synonyms) - set(genes["symbol"].str.upper()) if further[name])
marks = dict.fromkeys(ANNOTATED.split(), "\tannotated")
lines = (f"{name}\t{' '.join(sorted(further[name]))}{marks.get(name, '')}\n" for name in names)
target = Path(catalogue.__file__).with_name("shared_names.txt")
target.write_text(HEADER.format(date=date) + "".join(lines), encoding="utf-8")
