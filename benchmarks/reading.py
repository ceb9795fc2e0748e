"""Time and memory of `read_expression` against pandas' read_csv, at full size and at a tenth.

Usage: python benchmarks/reading.py [--genes 60000] [--samples 2000] [--scale linear|counts]
The aims: at most twice pandas' time, and ten times the size costs at most about ten times as much.
"""

import argparse
import multiprocessing
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv

from ricciscope.io.expression import read_expression
from timing import peak_megabytes, wall_seconds


def write_cohort(path: Path, genes: int, samples: int, scale: str) -> None:
    rng = np.random.default_rng(0)
    means = rng.lognormal(4, 2, genes)
    columns = {"gene": [f"GENE{n}" for n in range(genes)]}
    for sample in range(samples):
        level = means * rng.gamma(5, 0.2, genes)
        columns[f"S{sample}"] = rng.poisson(level) if scale == "counts" else level.round(3)
    pyarrow.csv.write_csv(pa.table(columns), path)


def measure(reader: str, path: Path) -> tuple[float, float]:
    """Seconds, and the growth of peak memory in megabytes."""
    read, before = partial(pd.read_csv, index_col=0), peak_megabytes()
    seconds = wall_seconds(partial(read if reader == "pandas" else read_expression, path))
    return seconds, peak_megabytes() - before


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--genes", type=int, default=60_000)
    parser.add_argument("--samples", type=int, default=2_000)
    parser.add_argument("--scale", choices=["linear", "counts"], default="linear")
    options = parser.parse_args()
    results = []
    # A fresh process for each step, so that none inherits another's peak or imports.
    context = multiprocessing.get_context("spawn")
    with (
        tempfile.TemporaryDirectory() as folder,
        ProcessPoolExecutor(1, context, max_tasks_per_child=1) as pool,
    ):
        path = Path(folder) / "cohort.csv"
        for samples in (options.samples // 10, options.samples):
            pool.submit(write_cohort, path, options.genes, samples, options.scale).result()
            theirs, ours = (pool.submit(measure, r, path).result() for r in ("pandas", "ours"))
            results.append(ours)
            print(
                f"{options.genes:,} x {samples:,}, {path.stat().st_size / 1e6:,.0f} MB: "
                f"pandas {theirs[0]:.1f} s, {theirs[1] / 1000:.2f} GB; "
                f"read_expression {ours[0]:.1f} s, {ours[1] / 1000:.2f} GB; "
                f"time ratio {ours[0] / theirs[0]:.2f}"
            )
    seconds, memory = np.divide(results[1], results[0])
    print(f"Ten times the size: {seconds:.1f} times the time, {memory:.1f} times the memory")


if __name__ == "__main__":
    main()
