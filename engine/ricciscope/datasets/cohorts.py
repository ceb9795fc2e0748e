"""Public cohorts from the catalogue. They are imported like any other."""

from functools import partial

import pandas as pd

from ricciscope.datasets.published import Published
from ricciscope.io.catalogue import fetch
from ricciscope.io.expression import expression_from_frame, read_expression
from ricciscope.io.genes import ID_TABLE
from ricciscope.io.networks.reading import NETWORK_FILE, STRING_FILE
from ricciscope.io.tables.r_data import read_r_data
from ricciscope.storage.importing import draft_study
from ricciscope.study.inputs import Settings
from ricciscope.study.model import Study

_NETWORKS = "Networks from STRING (CC BY 4.0), HPRD (non-commercial use) and OncoKB."
_TCGA = {
    "BRCA": "Breast cancer",
    "HNSC": "Head and neck cancer",
    "KIRP": "Papillary kidney cancer",
    "LIHC": "Liver cancer",
    "LUAD": "Lung adenocarcinoma",
    "THCA": "Thyroid cancer",
}
_TISSUES = {"01": "Tumour", "11": "Normal"}
_GLIOVIS = "as packaged in GlioVis (CC BY-NC 4.0; AGPL-3)"
_GLIOMAS = (
    (
        "Freije",
        2004,
        "85 gliomas with survival, on microarrays",
        "The file names no patients; four pairs of samples share age, sex and survival. ",
    ),
    ("Phillips", 2006, "77 gliomas with survival and 23 recurrences, on microarrays", ""),
)
_CLINICAL_COLUMNS = 8  # in GlioVis, before the genes
_GLIOMA_SHEET = {
    "Histology": "histology",
    "Grade": "grade",
    "Recurrence": "recurrence",
    "Age": "age",
    "Gender": "sex",
    "survival": "survival_months",
    "status": "died",
}


def _nakayama() -> Study:
    parts = read_r_data(fetch("nakayama.RData"))
    values = parts["x"].to_pandas()
    values.index = [f"STS{number:03}" for number in range(1, len(values) + 1)]
    expression = expression_from_frame(values.T, platform=fetch("GPL96.rda"), genes_in="rows")
    return draft_study(expression, sheet=pd.DataFrame({"subtype": list(parts["y"])}, values.index))


def _tcga(file: str) -> Study:
    values = read_r_data(fetch(file)).to_pandas()
    values.columns = barcodes = values.columns.str.replace(".", "-")
    columns = {"tissue": barcodes.str[13:15].map(_TISSUES), "patient": barcodes.str[:12]}
    sheet = pd.DataFrame(columns, barcodes).sort_values("tissue", ascending=False, kind="stable")
    settings = Settings("tissue", "patient", scale="log")
    return draft_study(values[sheet.index], sheet=sheet, settings=settings)


def _osteosarcoma() -> Study:
    expression = read_expression(fetch("GSE99671.csv"))
    kinds = pd.read_csv(fetch("GSE99671_samples.csv"), index_col="Ids")["type"]
    tissues = kinds.map({"Tumor": "Tumour", "Control": "Normal"})
    sheet = pd.DataFrame({"tissue": tissues, "patient": kinds.index.str[:-1]})
    return draft_study(expression, sheet=sheet, settings=Settings("tissue", "patient"))


def _gliomas(file: str) -> Study:
    parts = read_r_data(fetch(file))
    values, clinical = parts["expr"].iloc[:, _CLINICAL_COLUMNS:].T, parts["pData"]
    sheet = clinical[list(_GLIOMA_SHEET)].rename(columns=_GLIOMA_SHEET).dropna(axis=1, how="all")
    if "Matching.sample" in clinical:  # a recurrence and its first tumour name each other
        other = clinical["Matching.sample"].astype("string").str.split().str[0]
        is_recurrence = clinical["Recurrence"] == "Recurrent"
        sheet["patient"] = other.where(is_recurrence, clinical["Sample_ID"].astype("string"))
    settings = Settings("histology", "patient" * ("patient" in sheet), scale="log")
    return draft_study(values, sheet=sheet, settings=settings)


_SHARED_FILES = (ID_TABLE, STRING_FILE, NETWORK_FILE)
_COHORTS = (
    Published(
        "osteosarcoma",
        "Osteosarcoma (GSE99671)",
        f"GEO series GSE99671, as packaged in cobinet (BSD-3). {_NETWORKS}",
        ("GSE99671.csv", "GSE99671_samples.csv", *_SHARED_FILES),
        _osteosarcoma,
        "Tumour and normal bone of 18 patients, by RNA sequencing",
    ),
    Published(
        "nakayama",
        "Soft-tissue tumours (Nakayama et al. 2007)",
        f"Nakayama et al. 2007, via datamicroarray; probes via Dbio (both MIT). {_NETWORKS}",
        ("nakayama.RData", "GPL96.rda", *_SHARED_FILES),
        _nakayama,
        "105 tumours of 10 subtypes, on microarrays",
    ),
    *(
        Published(
            author.lower(),
            f"Gliomas ({author} et al. {year})",
            f"{author} et al. {year}, {_GLIOVIS}. {remark}{_NETWORKS}",
            (f"{author}.Rds", *_SHARED_FILES),
            partial(_gliomas, f"{author}.Rds"),
            samples,
            has_outcome=True,
        )
        for author, year, samples, remark in _GLIOMAS
    ),
    *(
        Published(
            f"tcga-{code.lower()}",
            f"{name} (TCGA {code})",
            f"The Cancer Genome Atlas, as packaged in MetaGSCA (GPL ≥ 2). {_NETWORKS}",
            (f"{code}.RData", *_SHARED_FILES),
            partial(_tcga, f"{code}.RData"),
            "Tumour and normal tissue, paired by patient",
        )
        for code, name in _TCGA.items()
    ),
)
COHORTS = {cohort.id: cohort for cohort in _COHORTS}
