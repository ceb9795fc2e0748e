"""One server for a group: behind nginx, with a token, and with many people at once."""

import shutil
import socket
import subprocess
import time
from contextlib import suppress

import pytest

from driving import Server

TOKEN = "a-token-for-this-test-only"
NGINX = """
daemon off; master_process off; pid {folder}/pid; events {{}}
http {{
    access_log off;
    client_body_temp_path {folder}; proxy_temp_path {folder}; fastcgi_temp_path {folder};
    uwsgi_temp_path {folder}; scgi_temp_path {folder};
    server {{
        listen 127.0.0.1:{outer};
        location /lab/ricciscope/ {{ proxy_pass http://127.0.0.1:{inner}; }}
    }}
}}
"""


def free_ports(count):
    sockets = [socket.create_server(("127.0.0.1", 0)) for _ in range(count)]
    ports = [one.getsockname()[1] for one in sockets]
    for one in sockets:
        one.close()
    return ports


@pytest.fixture
def proxied(chromium, tmp_path):
    nginx = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    if nginx is None:
        pytest.skip("needs nginx")
    inner, outer = free_ports(2)
    (tmp_path / "conf").write_text(NGINX.format(folder=tmp_path, inner=inner, outer=outer))
    url = f"http://127.0.0.1:{outer}/lab/ricciscope/"
    options = ["--port", str(inner), "--url", url]
    with (
        Server(
            options=options, RICCISCOPE_TOKEN=TOKEN, RICCISCOPE_HOME=tmp_path / "home"
        ) as server,
        subprocess.Popen([nginx, "-e", "stderr", "-c", tmp_path / "conf"]) as proxy,
    ):
        for _ in range(100):
            with suppress(OSError), socket.create_connection(("127.0.0.1", outer)):
                break
            time.sleep(0.1)
        assert server.url == f"{url}?token={TOKEN}"
        server.url = url
        yield server
        proxy.kill()


def test_it_works_behind_nginx_under_a_prefix(open_tab, proxied):
    tab = open_tab(proxied)
    assert tab.page.request.get(proxied.url + "_dash-layout").status == 401
    tab.visit(f"?token={TOKEN}&study=simulated")
    assert tab.page.url == f"{proxied.url}?study=simulated"
    assert "critical scale" in tab.click("Evolution").answer()
    assert tab.page.url.startswith(proxied.url + "evolution?")
    assert b"Simulated" in tab.export("Gene modules", "CSV").path().read_bytes()


def test_the_page_can_reach_no_other_origin(open_tab, server):
    tab = open_tab(server, "?study=simulated")
    elsewhere = server.url.replace("127.0.0.1", "localhost")  # this same server, as another origin
    reached = "(url) => fetch(url, {mode: 'no-cors'}).then(() => true, () => false)"
    assert not tab.page.evaluate(reached, elsewhere + "_health")
    assert any("Content Security Policy" in fault for fault in tab.faults)
    tab.faults.clear()


def test_ten_browsers_keep_their_own_selections(open_tab, server, ewing, simulated):
    wanted = [(study, gene) for study in (ewing, simulated) for gene in study.arrays().genes[5:10]]
    tabs = [open_tab(server) for _ in wanted]
    for tab, (study, gene) in zip(tabs, wanted, strict=True):
        tab.page.goto(f"{server.url}knockout?study={study.id}&out={gene}", wait_until="commit")
    for tab, (study, gene) in zip(tabs, wanted, strict=True):
        assert tab.settle().answer().startswith(f"With {gene} knocked out,")
        assert ("Simulated data" in tab.text("header")) == study.simulated
