import os
from pathlib import Path

import pytest
from hypothesis import settings

import ricciscope as rs

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")

SHARED_DATA = os.environ.get("RICCISCOPE_DATA")


@pytest.fixture(scope="session", autouse=True)
def private_folders(tmp_path_factory):
    """No test touches the user's studies or downloads, or reaches another host."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("RICCISCOPE_HOME", str(tmp_path_factory.mktemp("home")))
        downloads = Path(SHARED_DATA or tmp_path_factory.mktemp("downloads")).resolve()
        patch.setenv("RICCISCOPE_DATA", str(downloads))
        # Downloads go to a closed port on this machine, and fail as they do offline.
        patch.setenv("https_proxy", "http://127.0.0.1:9")
        patch.setenv("no_proxy", "127.0.0.1,localhost")
        yield


@pytest.fixture(scope="session")
def public_file():
    """Finds a file of the public data, and skips the test when it is absent."""

    def find(name):
        if not SHARED_DATA or not (Path(SHARED_DATA) / name).exists():
            pytest.skip(f"needs {name}: point RICCISCOPE_DATA at a folder that holds it")
        return Path(SHARED_DATA).resolve() / name

    return find


def pytest_collection_modifyitems(items):
    for item in items:
        if "chromium" in getattr(item, "fixturenames", ()):
            item.add_marker("browser")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"A skip fails in CI. {report.longrepr[2]}"
    return report


@pytest.fixture(scope="session")
def ewing(public_file):
    public_file("dyno_graph.graphml")
    public_file("emds_invariant_distributions_hprd.csv")
    return rs.open_study("ewing")


@pytest.fixture(scope="session")
def simulated():
    return rs.open_study("simulated")
