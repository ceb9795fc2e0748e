"""The lists in the text of Elkin et al. 2024, whose own sources cannot be redistributed."""

import pandas as pd

from ricciscope.targets.evidence import NOT_LISTED, Evidence, answers

SOURCE = "As reported by Elkin et al. 2024, from the DepMap portal and OncoKB"

_DEPENDENT = {"AKT1", "BARD1", "HSP90AA1", "NCOA1", "SETDB1", "SMAD4"}
_APPROVED = {"AKT1", "BRCA1", "BTK", "ESR1"}
_DRUGGABLE = {
    *_DEPENDENT, *_APPROVED, "AR", "CREBBP", "ERCC5", "HERPUD1", "JUN", "MAPK1", "POU5F1", "RB1",
    "SOS1", "STAT1", "SYK", "TAF1",
}  # fmt: skip
_CANDIDATES = {
    *_DRUGGABLE, "CRKL", "DDX5", "ERG", "GAB2", "HMGA1", "KEL", "MTCP1", "NCOA3", "NDRG1", "PCBP1",
    "SERP2", "WAS", "YY1AP1",
}  # fmt: skip


def reported_evidence(genes: pd.Index) -> Evidence:
    """The authors looked up druggability for their 34 candidates, and the rest for the 21."""
    lists = {
        "reported_druggable": (_DRUGGABLE, _CANDIDATES),
        "reported_dependent": (_DEPENDENT, _DRUGGABLE),
        "reported_approved": (_APPROVED, _DRUGGABLE),
    }
    columns = {
        name: answers(genes.isin(listed), genes.isin(looked_up), NOT_LISTED)
        for name, (listed, looked_up) in lists.items()
    }
    return Evidence(pd.DataFrame(columns, genes), SOURCE)
