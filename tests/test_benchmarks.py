"""The benchmarks take too long to run here, but none may fall behind the code that it imports."""

import subprocess
import sys
from pathlib import Path

import pytest

FOLDER = Path(__file__).parents[1] / "benchmarks"
PEERS = ("orcut", "pylmcf")  # they are in no extra that the tests install


@pytest.mark.slow
def test_every_benchmark_can_be_imported():
    names = sorted(path.stem for path in FOLDER.glob("*.py"))
    program = (
        f"import sys; sys.modules.update(dict.fromkeys({PEERS}, sys)); import {','.join(names)}"
    )
    done = subprocess.run(
        [sys.executable, "-c", program], cwd=FOLDER, capture_output=True, text=True
    )
    assert not done.returncode, done.stderr
