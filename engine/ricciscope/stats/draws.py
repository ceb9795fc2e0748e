"""Random draws as a job. Each draw has its own seed, so chunks and workers never change it."""

from collections.abc import Callable

import numpy as np

from ricciscope.errors import InputError
from ricciscope.jobs import Array, Job, check_stop, content_key, slices

MAX_DRAWS = 100_000


def check_draws(name: str, count: int, *, least: int = 1) -> int:
    """A number of permutations or resamples, checked."""
    if not isinstance(count, int | np.integer) or not least <= count <= MAX_DRAWS:
        raise InputError(
            f"{name} must be a whole number from {least} to {MAX_DRAWS:,}, not {count!r}."
        )
    return int(count)


def plan_draws(
    title: str,
    key: str,
    draw: Callable[[np.random.Generator], Array],
    *,
    count: int,
    seed: int,
    per_chunk: int,
    stream: int = 0,
    reduce: Callable[[Array], Array] = np.asarray,
) -> Job[Array]:
    """Stack `count` draws, after `reduce` has shrunk each chunk's stack.

    Jobs with the same seed and `stream` see the same random numbers.
    """

    def one(number: int) -> Array:
        check_stop()
        return draw(np.random.default_rng([stream, number, seed]))

    def compute(chunk: slice) -> Array:
        return reduce(np.stack([one(number) for number in range(chunk.start, chunk.stop)]))

    key = content_key(key, count, seed, stream, per_chunk)
    return Job(title, key, slices(count, per_chunk), lambda _: compute, np.concatenate)
