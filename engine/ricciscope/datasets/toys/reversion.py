"""Two Ornstein-Uhlenbeck processes under the same noise, after Fig. 3 of Sandhu et al. 2015."""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np
import pandas as pd

from ricciscope.errors import InputError

SEED = 0
_TIMES = np.linspace(0, 50, 1001)


def rates(pull: float) -> dict[str, float]:
    """The two signals' pulls back to 0: this one, and a weak one."""
    return {"First": pull, "Second": 0.1}


def curvature(rate: float) -> float:
    """κ = 1 - exp(-α): in unit time, W1 between any two starts shrinks by exp(-α).

    >>> round(curvature(1.0), 4)
    0.6321
    """
    return float(-np.expm1(-rate))


def paths(pulls: Sequence[float], *, noise: float = 1.0, start: float = 1.0) -> pd.DataFrame:
    """dX = -αX dt + σ dW by its exact transitions, as times by pulls α. All share their shocks."""
    alpha, step = np.array(pulls, float), _TIMES[1]
    if not (alpha > 0).all():
        raise InputError("The pull back to 0 must be above 0.")
    decay = np.exp(-alpha * step)
    spread = noise * np.sqrt((1 - decay**2) / (2 * alpha))
    shocks = np.random.default_rng(SEED).normal(size=(len(_TIMES) - 1, 1)) * spread
    values = accumulate(shocks, lambda x, shock: decay * x + shock, initial=alpha * 0 + start)
    return pd.DataFrame(list(values), pd.Index(_TIMES, name="time"), list(pulls))
