"""The tables of the Learn page's examples. They belong to no study."""

import pandas as pd

from ricciscope.columns.column import Column, Columns
from ricciscope.columns.network import NETWORK
from ricciscope.columns.toys import TOYS
from ricciscope.datasets.toys import reversion, topologies
from ricciscope.datasets.toys.communities import two_communities
from ricciscope.datasets.toys.neighbourhoods import neighbourhoods
from ricciscope.narrative.learn import NO_LAW
from ricciscope.results.table import ResultTable
from ricciscope.study.model import SIMULATED

_SOURCES = {"warning": SIMULATED, "source": "An example on RicciScope's Learn page"}
_COLUMNS: Columns = NETWORK | TOYS


def communities_table(bridges: int, index: int) -> ResultTable:
    """Each edge's curvature at the scale with this position."""
    toy = two_communities(bridges)
    rows = pd.DataFrame({"curvature": toy.result.curvature.iloc[:, index], "bridge": toy.bridges})
    settings = {"bridges": bridges, "scale": toy.result.scales[index]}
    return ResultTable(rows, _COLUMNS, _SOURCES, settings)


def moves_table(shared: int) -> ResultTable:
    moves = neighbourhoods(shared).moves
    rows = moves.assign(path=moves["path"].map(" → ".join)).set_index("path")
    settings = {"partners in common": shared}
    return ResultTable(rows[["mass", "path_length"]], _COLUMNS, _SOURCES, settings)


def signals_table(pull: float, noise: float) -> ResultTable:
    """A signal with this pull back to 0, and one with a weak pull."""
    rates = reversion.rates(pull)
    rows = reversion.paths(list(rates.values()), noise=noise).set_axis(list(rates), axis=1)
    columns = {
        name: Column(f"{name}: pull α = {rate:g}, κ = {reversion.curvature(rate):.4f}", "", ".3f")
        for name, rate in rates.items()
    }
    settings = {"noise": noise, "seed": reversion.SEED}
    return ResultTable(rows, TOYS | columns, _SOURCES, settings)


def topologies_table(step: int) -> ResultTable:
    """Each one's mean curvature, entropy rate, and distance from equilibrium at a step."""
    found = topologies.three_topologies()
    rows = pd.DataFrame(
        [(one.curvature.mean(), one.entropy, one.remaining[step]) for one in found.values()],
        pd.Index(list(found), name="topology"),
        ["mean_curvature", "entropy_rate", "unmixed"],
    )
    return ResultTable(rows, _COLUMNS, _SOURCES, {"steps of the walk": step}, [NO_LAW])
