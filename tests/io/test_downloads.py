"""Downloads from a mock server on this machine."""

import hashlib
import socket
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pooch
import pytest

from ricciscope.errors import DownloadError
from ricciscope.io import catalogue, downloads

CONTENT = b"a public file\n" * 500


class Mock(BaseHTTPRequestHandler):
    """Answers each request with the next of its server's `faults`, and then properly."""

    def do_GET(self):
        fault = self.server.faults.pop(0) if self.server.faults else None
        self.send_response(fault if isinstance(fault, int) else 200)
        self.send_header("Content-Length", str(len(CONTENT)))
        self.end_headers()
        content = CONTENT.upper() if fault == "other" else CONTENT
        self.wfile.write(content[:100] if fault in ("cut", "stall") else content)
        if fault == "stall":
            self.rfile.read()  # until the client gives up

    def log_message(self, *_):
        pass


@pytest.fixture
def mock(offline, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Mock) as server:
        server.faults, server.pauses = [], []
        server.published = published = catalogue._catalogue()
        published.registry["file"] = hashlib.sha256(CONTENT).hexdigest()
        published.urls["file"] = f"http://127.0.0.1:{server.server_port}/file"
        monkeypatch.setattr(catalogue, "_catalogue", lambda: published)
        monkeypatch.setattr(downloads, "_SILENT_SECONDS", 0.3)
        monkeypatch.setattr(pooch.core, "time", SimpleNamespace(sleep=server.pauses.append))
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def test_passing_faults_are_tried_again(mock):
    mock.faults += ["stall", "cut", 429]
    assert catalogue.fetch("file").read_bytes() == CONTENT
    assert len(mock.pauses) == 3


@pytest.mark.parametrize(
    ("fault", "cause", "tries"),
    [
        pytest.param("stall", "the server did not answer in time", 4, marks=pytest.mark.slow),
        ("cut", "the connection was cut", 4),
        (429, "the server answered 429 Too Many Requests", 4),
        ("other", "what arrived is not the published file", 4),
        (404, "the server answered 404 Not Found", 1),
    ],
)
def test_a_lasting_fault_is_named_and_leaves_nothing(mock, fault, cause, tries):
    mock.faults += [fault] * 10
    with pytest.raises(DownloadError, match=f"could not be downloaded: {cause}. Get it from http"):
        catalogue.fetch("file")
    assert len(mock.faults) == 10 - tries
    assert not list(catalogue.data_folder().iterdir())


def test_offline_nothing_is_waited_for(mock):
    with socket.create_server(("127.0.0.1", 0)) as closed:
        mock.published.urls["file"] = f"http://127.0.0.1:{closed.getsockname()[1]}/file"
    with pytest.raises(DownloadError, match="refused"):
        catalogue.fetch("file")
    assert not mock.pauses


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions")
def test_the_group_can_read_a_download(mock):
    assert catalogue.fetch("file").stat().st_mode & 0o777 == 0o644


def test_a_file_is_hashed_once_until_it_changes(mock, monkeypatch):
    path = catalogue.fetch("file")
    catalogue.fetch("file")
    with monkeypatch.context() as patch:
        patch.setattr(pooch.hashes, "file_hash", pytest.fail)
        assert catalogue.fetch("file") == path
    path.write_bytes(b"damaged")
    assert catalogue.fetch("file").read_bytes() == CONTENT
