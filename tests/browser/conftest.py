import shutil

import pytest

from driving import Server, Tab


@pytest.fixture(scope="session")
def chromium():
    path = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("chrome")
    if path is None:
        pytest.skip("needs Chromium on the PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="session")
def server(chromium):
    with Server() as running:
        yield running
    assert "Traceback" not in running.said, running.said


@pytest.fixture
def open_tab(chromium):
    """Opens tabs. A console error or a request to another host fails the test."""
    tabs = []

    def open_one(server, address=None, **options):
        tabs.append(Tab(chromium, server.url, **options))
        return tabs[-1] if address is None else tabs[-1].visit(address)

    yield open_one
    for tab in tabs:
        tab.page.context.close()
    faults = [fault for tab in tabs for fault in tab.faults]
    assert not faults, "\n".join(faults)


@pytest.fixture
def tab(open_tab, server):
    return open_tab(server)
