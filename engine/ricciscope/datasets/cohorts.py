"""Public cohorts from the catalogue. They are imported like any other, and kept as results."""

import io
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from threading import Lock

import numpy as np
import pandas as pd

from ricciscope.io.catalogue import address_of, fetch
from ricciscope.io.expression import expression_from_frame
from ricciscope.io.genes import ID_TABLE
from ricciscope.io.networks.reading import NETWORK_FILE, STRING_FILE
from ricciscope.io.tables.r_data import read_r_data
from ricciscope.jobs import Array, Job, caching, content_key, run
from ricciscope.jobs.cache import ResultCache
from ricciscope.jobs.context import PUBLIC
from ricciscope.storage.archive import VERSION, read_study, study_bytes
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


@dataclass(frozen=True)
class Cohort:
    id: str
    title: str
    source: str
    samples: str
    files: tuple[str, ...]
    draft: Callable[[], Study]

    def plan(self) -> Job[Array]:
        """A chunk for each download, and a last one that holds the study's file."""
        in_turn = Lock()

        def compute(name: str | None) -> Array:
            with in_turn:
                for needed in [name] if name else self.files:
                    fetch(needed)
                if name:
                    return np.empty(0, np.uint8)
                study = replace(self.draft(), title=self.title, source=self.source)
                return np.frombuffer(study_bytes(study), np.uint8)

        addresses = list(map(address_of, self.files))
        key = content_key("cohort 2", VERSION, self.title, self.source, addresses)
        chunks = [*self.files, None]
        return Job("Downloading and reading", key, chunks, lambda _: compute, lambda done: done[-1])

    @property
    def is_ready(self) -> bool:
        """Whether it opens at once."""
        return ResultCache().has(self.plan(), len(self.files))

    def file(self) -> Array:
        """The bytes of the study's file."""
        with caching(PUBLIC):
            return run(self.plan())

    def open(self) -> Study:
        return read_study(io.BytesIO(self.file().tobytes()), self.id, self.title)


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


_SHARED_FILES = (ID_TABLE, STRING_FILE, NETWORK_FILE)
_COHORTS = (
    Cohort(
        "nakayama",
        "Soft-tissue tumours (Nakayama et al. 2007)",
        f"Nakayama et al. 2007, via datamicroarray; probes via Dbio (both MIT). {_NETWORKS}",
        "105 tumours of 10 subtypes, on microarrays",
        ("nakayama.RData", "GPL96.rda", *_SHARED_FILES),
        _nakayama,
    ),
    *(
        Cohort(
            f"tcga-{code.lower()}",
            f"{name} (TCGA {code})",
            f"The Cancer Genome Atlas, as packaged in MetaGSCA (GPL ≥ 2). {_NETWORKS}",
            "Tumour and normal tissue, paired by patient",
            (f"{code}.RData", *_SHARED_FILES),
            partial(_tcga, f"{code}.RData"),
        )
        for code, name in _TCGA.items()
    ),
)
COHORTS = {cohort.id: cohort for cohort in _COHORTS}
