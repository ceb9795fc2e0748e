"""What format 1 did not store, recovered from what it did. Its wording is fixed for good."""

import hashlib
import re
from dataclasses import replace

from ricciscope.io.networks.reading import about_pieces
from ricciscope.study.model import ELKIN_2024, Study

CODES_BY_LABEL = {
    "File": "file",
    "Header": "header",
    "Expression": "expression",
    "Interaction types": "types",
    "Other interaction types": "types",
    "Source": "source",
    "Genes with few reads": "too-few-reads",
}

_CLUSTER_COLUMN = re.compile(
    r"Clusters by (Wasserstein|Hierarchical|k-means|After (SNF|PINSPlus|SIMLR)|Consensus), "
    r"k = \d+( \(\d+\))?"
)
_EWING_NETWORK = "de08227baba1c22b07827bd09e05fc151920a99d9ab5c088f82ba911b148e288"


def from_format_1(study: Study) -> Study:
    """With its columns of clusters, its publication, and the pieces of a ready-made network."""
    study = replace(study, cluster_columns=tuple(filter(_CLUSTER_COLUMN.fullmatch, study.sheet)))
    if not study.networks:
        return study
    network = study.arrays()
    content = network.edges.astype("<i8").tobytes() + network.strengths.astype("<f4").tobytes()
    is_ewing = study.distances is not None and hashlib.sha256(content).hexdigest() == _EWING_NETWORK
    notes = study.inputs.notes.get("network", []) + about_pieces(network)
    shown = {"Network file": notes} if study.receipt and notes else {}
    return replace(
        study,
        publication=ELKIN_2024 if is_ewing else None,
        inputs=replace(study.inputs, notes={"network": notes}),
        receipt={**study.receipt, **shown},
    )
