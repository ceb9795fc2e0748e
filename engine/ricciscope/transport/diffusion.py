"""Heat flow on a graph, without an array of nodes by nodes."""

import numpy as np
from scipy import special

from ricciscope.jobs import Array
from ricciscope.transport.kernel import kernel
from ricciscope.transport.paths import Adjacency, four

_NEGLIGIBLE = 1e-17
_STEPS_AT_ONCE = 24


def diffused_differences(graph: Adjacency, inflow: Array, pairs: Array, times: Array) -> Array:
    """(δx - δy) exp(-τ(I - P)) for each pair and time, as pairs by times by nodes.

    `inflow` holds P(head → tail) for each arc, and `times` must fall. The exponential is the
    mean of Pᵏ over a Poisson number of steps k, a sum in which nothing cancels.
    """
    longest = times[0]
    steps = np.arange(int(longest + 10 * np.sqrt(longest)) + 30)
    weights = np.exp(
        special.xlogy(steps, times[:, None]) - special.gammaln(steps + 1) - times[:, None]
    )
    weights /= weights.sum(axis=1, keepdims=True)
    last_step = len(steps) - 1 - (weights[:, ::-1] > _NEGLIGIBLE).argmax(axis=1)

    walk = np.zeros((_STEPS_AT_ONCE + 1, graph.size, len(pairs)))
    walk[0, pairs[:, 0], np.arange(len(pairs))] = 1.0
    walk[0, pairs[:, 1], np.arange(len(pairs))] = -1.0
    total = np.zeros((len(times), walk[0].size))
    for first in range(0, last_step.max() + 1, _STEPS_AT_ONCE):
        _walk(graph.start, graph.head, inflow, walk)
        block = weights[: np.count_nonzero(last_step >= first), first : first + _STEPS_AT_ONCE]
        total[: len(block)] += block @ walk[: block.shape[1]].reshape(block.shape[1], -1)
        walk[0] = walk[-1]
    return total.reshape(len(times), graph.size, len(pairs)).transpose(2, 0, 1)


@kernel
def _walk(start: Array, head: Array, inflow: Array, walk: Array) -> None:
    """Fill each layer of `walk` with one more step than the layer before."""
    layers, size, lanes = walk.shape
    for layer in range(1, layers):
        before, after = walk[layer - 1], walk[layer]
        for node in range(size):
            end = start[node + 1]
            for lane in range(lanes):
                after[node, lane] = 0.0
            for arc in range(start[node], end, 4):
                (a, b, c, d), (p, q, r, s) = four(head, arc, end), four(inflow, arc, end)
                q, r, s = q * (arc + 1 < end), r * (arc + 2 < end), s * (arc + 3 < end)
                for lane in range(lanes):
                    one = p * before[a, lane] + q * before[b, lane]
                    after[node, lane] += one + (r * before[c, lane] + s * before[d, lane])
