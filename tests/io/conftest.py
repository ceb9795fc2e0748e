import numpy as np
import pandas as pd
import pytest

from ricciscope.io.genes import ID_TABLE

GENES = "TP53 EWSR1 FLI1 ETV6 JUN ERG MYC KRAS EGFR BRCA1 AKT1 RB1 SYK BTK CDK4 SOS1".split()  # noqa: SIM905


@pytest.fixture
def write(tmp_path):
    """Writes text or bytes to a file, and gives its path."""

    def write(content, name="table.txt"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def counts():
    rng = np.random.default_rng(0)
    means = np.geomspace(60, 9000, len(GENES))[:, None] * rng.gamma(8, 1 / 8, (len(GENES), 6))
    samples = [f"S{n}" for n in range(1, 7)]
    return pd.DataFrame(rng.poisson(means), pd.Index(GENES, name="gene"), samples)


@pytest.fixture
def linear(counts):
    return (counts / 7.3).round(2)


@pytest.fixture
def id_table(public_file):
    return public_file(ID_TABLE)


@pytest.fixture
def offline(monkeypatch, tmp_path):
    """No id table on the machine."""
    monkeypatch.setenv("RICCISCOPE_DATA", str(tmp_path / "no downloads"))


@pytest.fixture
def items():
    """The full list behind a receipt's sentence."""
    return lambda receipt, label: [i for n in receipt if n["label"] == label for i in n["items"]]
