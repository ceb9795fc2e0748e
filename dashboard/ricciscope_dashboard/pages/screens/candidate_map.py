"""The drawing of the candidate map: genes with an effect in the middle, the rest around them."""

import numpy as np
import pandas as pd

from ricciscope.jobs import Array
from ricciscope.network.arrays import NetworkArrays
from ricciscope_dashboard.components.base import remark
from ricciscope_dashboard.components.drawing import MOST_EDGES, drawing, positions, swatches
from ricciscope_dashboard.figures.style import CATEGORIES
from ricciscope_dashboard.pages.screens.scope import knockouts
from ricciscope_dashboard.routing.fragments import fragment
from ricciscope_dashboard.routing.markup import Node
from ricciscope_dashboard.routing.view import VALUE, View

SHOWN = {"all": "With the rest", "candidates": "Candidates only"}
_ROLES = ["Watched", "One hop", "Two hops", "Further", "No effect"]
_COLOURS = np.array([*CATEGORIES[:4], "#c3c8cf"])
_MOST_GREYED = 300
_OVAL = 0.85  # width over height, before the drawing widens it
_SPREAD = 2.5  # drawn this much larger and seen from further off, the greyed names do not clash


@fragment
def canvas(view: View) -> Node:
    screen, whole = knockouts(view), view.network
    hops = screen.hops.to_numpy()
    matters = whole.genes.isin([*screen.watched, *screen.candidates.index])
    near = ~matters & (hops <= 2) & (view.choice("show", SHOWN) == "all")
    greyed = near & (near.cumsum() <= _MOST_GREYED)
    # A greyed gene keeps only the edges that lead in, towards the watched genes.
    ends, central = hops[whole.edges], matters[whole.edges].all(axis=1)
    inward = (greyed[whole.edges] & (ends > ends[:, ::-1])).any(axis=1)
    wanted = central | (inward & (matters | greyed)[whole.edges].all(axis=1))
    nearest_first = np.argsort(np.where(wanted, ends.sum(axis=1), np.inf), kind="stable")
    drawn = wanted & (nearest_first.argsort() < MOST_EDGES)
    network = whole.edge_subgraph(drawn).subgraph(matters | greyed)
    numbers = whole.numbers(network.genes)
    coloured = matters[numbers]
    roles = np.where(coloured, hops[numbers].clip(max=3), 4).astype(int)
    strong = coloured[network.edges].all(axis=1)
    picture = drawing(
        view,
        "candidates",
        network,
        _SPREAD * _with_rim(positions(view, network.subgraph(coloured)), network, coloured),
        genes={
            "focus": network.genes.isin(screen.watched),
            "colour": _COLOURS[roles],
            "size": _SPREAD * np.select([roles == 0, coloured], [32, 21], 10),
            "level": np.where(coloured, 1, -1),
        },
        edges={"level": np.where(strong, 1, -1), "width": np.full(len(strong), 1.5 * _SPREAD)},
        on_gene={"out": VALUE, "pair": None},
        on_edge={},
        key=swatches("Genes", {_ROLES[role]: _COLOURS[role] for role in np.unique(roles)}),
        mode="fade",
    )
    limits = [
        f"Of {total:,} {what}, {some:,} are drawn. "
        for what, total, some in (
            ("genes without an effect within two hops", near.sum(), greyed.sum()),
            ("edges", wanted.sum(), drawn.sum()),
        )
        if some < total
    ]
    return [picture, remark(*limits) if limits else None]


def _with_rim(middle: pd.DataFrame, network: NetworkArrays, placed: Array) -> pd.DataFrame:
    """The other genes evenly on an oval around `middle`, each on the side of its neighbours."""
    middle = middle - (middle.min() + middle.max()) / 2
    half = middle.abs().max().to_numpy() + 0.5
    stretch = np.maximum(1, half[::-1] * (_OVAL, 1 / _OVAL) / half)
    middle, half = middle * stretch, half * stretch
    points = (middle / half).reindex(network.genes, fill_value=0.0).to_numpy()
    pull = (network.matrix() @ points)[~placed]
    wished = np.arctan2(pull[:, 1], pull[:, 0])
    angles = 2 * np.pi * wished.argsort(kind="stable").argsort() / max(len(wished), 1)
    angles += np.angle(np.exp(1j * (wished - angles)).sum())
    radius = np.linalg.norm(points, axis=1).max() + 0.12
    rim = radius * half * np.column_stack([np.cos(angles), np.sin(angles)])
    return pd.concat([middle, pd.DataFrame(rim, network.genes[~placed], middle.columns)])
