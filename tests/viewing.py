"""Pages, exports and cached analyses without a browser."""

import json
import time
from contextlib import contextmanager
from pathlib import Path

import pandas as pd
import pytest
from dash.development.base_component import Component

from ricciscope.jobs import caching, memo
from ricciscope.jobs.context import changed
from ricciscope_dashboard import shell
from ricciscope_dashboard.routing.view import STUDY, View
from ricciscope_dashboard.server.access import Access
from ricciscope_dashboard.server.app import create_app


def drawn(address, fragment=shell.page):
    """What the address shows once everything is computed, with the errors among it."""
    view = View.of(address)
    with caching(view[STUDY]):
        return fragment(view), view.failures


def parts(node):
    if isinstance(node, list | tuple):
        for child in node:
            yield from parts(child)
    else:
        yield node
        if isinstance(node, Component):
            yield from parts(getattr(node, "children", None))


def shown(address, fragment=shell.page):
    """As `drawn`, for a view that must have no error."""
    node, failures = drawn(address, fragment)
    assert not failures
    return node


def words(node):
    return " ".join(part for part in parts(node) if isinstance(part, str))


def text(address, fragment=shell.page):
    return words(shown(address, fragment))


def drawings_in(node):
    """Each drawing's genes, by symbol, and its edges, by their two genes in alphabetical order."""
    for part in parts(node):
        if sent := json.loads(getattr(part, "data-elements", "null")):
            genes, edges = pd.DataFrame(sent["genes"]).set_index("id"), pd.DataFrame(sent["edges"])
            ends = zip(genes.index[edges["source"]], genes.index[edges["target"]], strict=True)
            yield genes, edges.set_axis(["~".join(sorted(pair)) for pair in ends])


def client(**options):
    """A client that the server lets in."""
    access = Access(**options)
    signed_in = create_app(access).server.test_client()
    signed_in.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {access.token}"
    return signed_in


def uploaded(file):
    """The ticket of a file, once the server has it."""
    file = Path(file)
    return client().post(f"/upload?name={file.name}", data=file.read_bytes()).json["ticket"]


def posted(route, address, **more):
    """The answer to an export, a report or an edit, once what it waits for has ended."""
    signed_in = client()
    while (reply := signed_in.post(route, json={"address": address, **more})).status_code == 202:
        time.sleep(0.05)
    return reply


@contextmanager
def from_the_cache():
    """Within this block, a job that is not on disk fails the test."""
    memo.clear()
    with changed(report=lambda job, *_: pytest.fail(f"{job.title} was not cached")):
        yield
