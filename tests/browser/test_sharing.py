"""One server for a group: behind nginx, with a token, and with many people at once."""

import shutil
import socket
import subprocess
import time
from contextlib import suppress

import pytest

from driving import TOKEN, Server
from ricciscope_dashboard.server.serving import _page_leading_to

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
        Server(options=options, RICCISCOPE_HOME=tmp_path / "home") as server,
        subprocess.Popen([nginx, "-e", "stderr", "-c", tmp_path / "conf"]) as proxy,
    ):
        for _ in range(100):
            with suppress(OSError), socket.create_connection(("127.0.0.1", outer)):
                break
            time.sleep(0.1)
        assert server.link == f"{url}?token={TOKEN}"
        yield server
        proxy.kill()


def test_it_works_behind_nginx_under_a_prefix(open_tab, proxied):
    tab = open_tab(proxied, signed_in=False)
    assert tab.page.request.get(proxied.url + "_dash-layout").status == 401
    tab.visit(f"?token={TOKEN}&study=simulated")
    assert tab.page.url == f"{proxied.url}?study=simulated"
    assert "critical scale" in tab.click("Evolution").answer()
    assert tab.page.url.startswith(proxied.url + "evolution?")
    assert b"Simulated" in tab.export("Gene modules", "CSV").path().read_bytes()


def test_the_first_start_lets_the_browser_in_and_slides_survive_a_restart(open_tab, tmp_path):
    own = {"RICCISCOPE_HOME": tmp_path, "RICCISCOPE_TOKEN": ""}
    options = ["--port", str(*free_ports(1))]
    with Server(options=options, **own) as first, _page_leading_to(first.link) as page:
        tab = open_tab(first, signed_in=False)
        tab.page.goto(page, wait_until="commit")
        assert "token" not in tab.settle().query()
        tab.page.goto("about:blank")
    (slides := tmp_path / "slides.html").write_text(
        f'<a href="{first.url}learn?study=simulated&section=mass">Page</a>'
        f'<a href="{first.url}study-file?study=simulated">File</a>'
    )
    with Server(options=options, **own):
        tab.page.goto(slides.as_uri())
        assert "A's mass" in tab.click("Page").answer()
        tab.page.goto(slides.as_uri())
        with tab.page.expect_response("**/study-file*") as refused:
            tab.page.get_by_text("File").click()
        assert refused.value.status == 403
        tab.page.get_by_text("come from another site").wait_for()
    tab.faults[:] = [fault for fault in tab.faults if "file:" not in fault and "403" not in fault]


def test_a_link_without_the_cookie_says_what_to_do_and_keeps_its_place(open_tab, server):
    tab = open_tab(server, signed_in=False)
    assert tab.page.goto(f"{server.url}learn?study=simulated&section=mass").status == 401
    assert "Open the link that RicciScope shows in its terminal" in tab.text("body")
    tab.page.get_by_label("token=").fill(TOKEN)
    assert "A's mass" in tab.click("Open this page").answer()
    assert tab.query() == {"study": ["simulated"], "section": ["mass"]}
    tab.faults[:] = [fault for fault in tab.faults if "401" not in fault]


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
