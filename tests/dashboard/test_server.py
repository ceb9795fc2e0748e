import socket
import subprocess
import sys

import pytest

from ricciscope_dashboard.figures.style import plain
from ricciscope_dashboard.server.access import Access
from ricciscope_dashboard.server.app import create_app


@pytest.fixture(scope="module")
def client():
    server = create_app(Access()).server
    assert not server.debug
    return server.test_client()


@pytest.mark.parametrize("address", ["/?study=simulated", "/_dash-layout", "/assets/shell.css"])
def test_only_its_own_host_and_origin_are_answered(client, address):
    def status(**headers):
        with client.get(address, headers=headers) as reply:
            return reply.status_code

    assert status(Host="127.0.0.1:8050", Origin="http://127.0.0.1:8050") == 200
    assert status(Host="elsewhere.example") == 400
    for origin in ("http://elsewhere.example", "http://localhost:9999", "null"):
        assert status(Origin=origin) == 403


@pytest.mark.parametrize(
    ("address", "status", "message"),
    [
        ("/no/such/page", 404, "There is no page at this address."),
        ("/export/nothing.csv", 404, "There is no page at this address."),
        ("/export/gene_edges.csv?study=<i>", 400, "There is no study &lt;i&gt;."),
    ],
)
def test_a_bad_address_gets_a_plain_message(client, address, status, message):
    reply = client.get(address)
    assert reply.status_code == status
    assert message in reply.text


def test_a_busy_port_gets_a_plain_message():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        command = [sys.executable, "-m", "ricciscope_dashboard", "serve", "--port", str(port)]
        result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert result.returncode == 1
    assert result.stderr.startswith(f"Port {port} is in use")


def test_names_stay_text_in_figures():
    assert plain("<b>$x$</b> %{y}") == "&lt;b&gt;&#36;x&#36;&lt;/b&gt; &#37;{y}"
