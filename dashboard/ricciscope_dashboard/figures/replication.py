"""A finding in two cohorts."""

from collections.abc import Sequence
from itertools import compress

import numpy as np
import pandas as pd

from ricciscope.columns.replication import REPLICATION
from ricciscope.network.arrays import pair_name
from ricciscope_dashboard.figures.marks import named_rows, points
from ricciscope_dashboard.figures.style import ACCENT, MUTED, Figure, axis, figure, vertical_line
from ricciscope_dashboard.routing.view import Changes


def in_both(
    edges: pd.DataFrame, focus: Sequence[str], clicks: Sequence[Changes], threshold: float
) -> Figure:
    """Each edge's curvature in the second cohort against that in the first."""
    at_focus = edges.index.to_frame().isin(focus).any(axis=1).to_numpy()
    looks = {
        "Other edges": (~at_focus, {"color": MUTED, "size": 4, "opacity": 0.4}),
        "The focus genes' edges": (at_focus, {"color": ACCENT, "size": 6}),
    }
    traces = [
        points(
            edges["first"][shown],
            edges["second"][shown],
            map(pair_name, edges.index[shown]),
            list(compress(clicks, shown)),
            hover="first %{x:.3f}, second %{y:.3f}",
            **marker,
        )
        | {"name": name}
        for name, (shown, marker) in looks.items()
    ]
    upright = vertical_line(threshold, "")
    level = upright | {
        "yref": "y",
        "y0": threshold,
        "y1": threshold,
        "xref": "paper",
        "x0": 0,
        "x1": 1,
    }
    return figure(
        traces,
        xaxis=axis(REPLICATION["first"].label, zeroline=False),
        yaxis=axis(REPLICATION["second"].label, zeroline=False),
        shapes=[upright, level],
    )


def against_shuffles(agreement: pd.Series) -> Figure:
    """The observed agreement, which comes first, over that of each shuffle."""
    observed, shuffled, hover = agreement.iloc[:1], agreement.iloc[1:], "%{x:.3f}"
    spread = 1 + np.linspace(-0.25, 0.25, len(shuffled))
    traces = [
        points(observed, [0], observed.index, hover=hover, color=ACCENT, size=13, symbol="diamond"),
        points(shuffled, spread, shuffled.index, hover=hover, color=MUTED, size=6),
    ]
    return figure(
        traces,
        xaxis=axis(f"{REPLICATION['agreement'].label} (Spearman)", rangemode="tozero"),
        yaxis=named_rows(["Observed", "Shuffled"]),
        showlegend=False,
    )
