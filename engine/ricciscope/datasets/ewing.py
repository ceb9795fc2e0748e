"""The published results of Elkin et al. 2024, as a study."""

import pandas as pd

from ricciscope.datasets.published import Published
from ricciscope.io.catalogue import fetch
from ricciscope.io.networks.reading import NETWORK_FILE, read_network
from ricciscope.study.inputs import PAPER_FOCUS, Inputs
from ricciscope.study.model import ELKIN_2024, Study

ID = "ewing"
_TITLE = "Ewing sarcoma (Elkin et al. 2024)"
_SOURCE = (
    "Elkin et al. 2024, doi 10.1038/s41598-023-49930-4, from the authors' GPL-3 repository. "
    "Topology from HPRD (non-commercial use) and OncoKB."
)
DISTANCES_FILE = "emds_invariant_distributions_hprd.csv"
_PATIENTS = 12


def _read() -> Study:
    """The Ewing sarcoma network and the distances between 70 tumours."""
    network = read_network(fetch(NETWORK_FILE), update_symbols=False)  # the paper's own names
    network.graph["samples"] = _PATIENTS
    distances = pd.read_csv(fetch(DISTANCES_FILE), index_col=0)
    subtypes = distances.index.str.rstrip("0123456789")
    sheet = pd.DataFrame({"subtype": subtypes}, distances.index.rename("sample"))
    return Study(
        ID,
        _TITLE,
        _SOURCE,
        sheet=sheet,
        group_column="subtype",
        networks={"EWS": network},
        distances=distances,
        focus=PAPER_FOCUS,
        publication=ELKIN_2024,
        inputs=Inputs(sheet=sheet, notes={"network": network.graph["receipt"]}),
    )


EWING = Published(ID, _TITLE, _SOURCE, (NETWORK_FILE, DISTANCES_FILE), _read)
