"""Long work: how it is planned, where it runs, and how its results are kept."""

from ricciscope.jobs.context import caching, check_stop, computing, on_cluster
from ricciscope.jobs.job import (
    Array,
    Job,
    Progress,
    Rng,
    content_key,
    in_one_chunk,
    seed_of,
    slices,
)
from ricciscope.jobs.libraries import library
from ricciscope.jobs.memo import memoised
from ricciscope.jobs.running import run, slow

__all__ = [
    "Array",
    "Job",
    "Progress",
    "Rng",
    "caching",
    "check_stop",
    "computing",
    "content_key",
    "in_one_chunk",
    "library",
    "memoised",
    "on_cluster",
    "run",
    "seed_of",
    "slices",
    "slow",
]
