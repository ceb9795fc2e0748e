"""The figures of the simulated examples."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from ricciscope.columns.network import NETWORK
from ricciscope.columns.toys import TOYS
from ricciscope.datasets.toys.communities import Communities
from ricciscope.datasets.toys.neighbourhoods import Neighbourhoods
from ricciscope.datasets.toys.topologies import Topology
from ricciscope.results.table import ResultTable
from ricciscope_dashboard.figures.curves import band
from ricciscope_dashboard.figures.networks import network_figure
from ricciscope_dashboard.figures.style import (
    CATEGORIES,
    DIVERGING,
    Figure,
    axis,
    figure,
    vertical_line,
)

_MASS, _GOAL = CATEGORIES[1], CATEGORIES[0]


def gap(toy: Communities, index: int) -> Figure:
    """Each bridge's curvature across scales, under the band of all the other edges."""
    curves = toy.result.curvature
    inside = curves[~toy.bridges]
    bridges = [
        {"x": toy.result.scales, "y": values, "mode": "lines", "line": {"color": DIVERGING[0]}}
        | {"name": "Bridges", "legendgroup": "bridges", "showlegend": number == 0}
        for number, values in enumerate(curves[toy.bridges].to_numpy())
    ]
    return figure(
        [band(inside.min(), inside.max(), "Edges inside", "rgba(79,155,208,0.45)"), *bridges],
        xaxis=axis(NETWORK["scale"].label, type="log", dtick=1),
        yaxis=axis("Curvature κ"),
        shapes=[vertical_line(toy.result.scales[index], "")],
    )


def moving_mass(toy: Neighbourhoods, progress: float) -> Figure:
    """A's mass on its way, and rings where B's mass is."""
    wanted = toy.transport.masses["mass_b"]
    goals = toy.places.assign(mass=wanted).query("mass > 0")
    ring = {"color": _GOAL, "symbol": "circle-open", "line": {"width": 3}}
    discs = [
        {"x": at["x"].to_numpy(), "y": at["y"].to_numpy(), "mode": "markers", "name": name}
        | {"marker": {"size": size * np.sqrt(at["mass"].to_numpy()), **look}, "hoverinfo": "skip"}
        for name, at, size, look in (
            ("A's mass", toy.parcels(progress), 80, {"color": _MASS, "opacity": 0.55}),
            ("B's mass", goals, 100, ring),
        )
    ]
    values = pd.Series(np.nan, range(len(toy.network.edges)), name="one_step")
    values[toy.network.edge_number(("A", "B"))] = toy.transport.curvature
    drawn = network_figure(toy.network, toy.places, values, width=4, named=toy.places.index)
    drawn["data"] = [trace | {"showlegend": False} for trace in drawn["data"]] + discs
    drawn["layout"]["showlegend"] = True
    drawn["layout"]["xaxis"]["range"], drawn["layout"]["yaxis"]["range"] = [-3.2, 3.2], [-2.1, 2.1]
    return drawn


def signals(table: ResultTable) -> Figure:
    (time, times), *drawn = table.shown()
    traces = [{"x": times, "y": y, "mode": "lines", "name": column.label} for column, y in drawn]
    return figure(traces, xaxis=axis(time.label), yaxis=axis("Signal"))


def walk(topology: Topology, step: int) -> Figure:
    """A network by curvature, with a disc on each gene for the chance that the walk is there."""
    places = topology.places
    mass = {"x": places["x"].to_numpy(), "y": places["y"].to_numpy(), "hoverinfo": "skip"}
    size = 50 * np.sqrt(topology.masses[step])
    mass |= {"mode": "markers", "marker": {"size": size, "color": _MASS, "line": {"width": 0}}}
    curvature = topology.curvature
    return network_figure(topology.network, places, curvature, width=1, sizes=2.5, over=[mass])


def mixing(topologies: Mapping[str, Topology], step: int) -> Figure:
    traces = [
        {"y": topology.remaining.to_numpy(), "name": name, "mode": "lines"}
        for name, topology in topologies.items()
    ]
    return figure(
        traces,
        xaxis=axis(TOYS["walk_step"].label),
        yaxis=axis("Hops", type="log", nticks=4, exponentformat="power"),
        shapes=[vertical_line(step, "")],
    )
