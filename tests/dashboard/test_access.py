import os
import re
import socket
import stat

import pytest

from ricciscope.errors import InputError
from ricciscope_dashboard.routing.uploads import Files
from ricciscope_dashboard.routing.view import View
from ricciscope_dashboard.server import access
from ricciscope_dashboard.server.access import Access
from ricciscope_dashboard.server.app import create_app
from ricciscope_dashboard.server.tokens import lasting_token, local_account
from viewing import client

TOKEN = "a-token-for-this-test-only"


@pytest.fixture(autouse=True)
def empty_home(tmp_path, monkeypatch):
    monkeypatch.setenv("RICCISCOPE_HOME", str(tmp_path))
    monkeypatch.delenv("RICCISCOPE_TOKEN", raising=False)


def stranger(**options):
    return create_app(Access(**options)).server.test_client()


def test_the_token_lasts_and_is_its_owners_alone(tmp_path):
    token = lasting_token("token")
    assert len(token) == 48
    assert lasting_token("token") == token == (tmp_path / "token").read_text()
    assert stat.S_IMODE((tmp_path / "token").stat().st_mode) == 0o600


@pytest.mark.parametrize("spoil", [lambda one: one.chmod(0o644), lambda one: one.write_text("")])
def test_a_token_that_others_could_know_is_replaced(tmp_path, spoil):
    first = lasting_token("token")
    spoil(tmp_path / "token")
    second = lasting_token("token")
    assert (len(second), second == first, lasting_token("token")) == (48, False, second)


def test_another_users_token_is_neither_used_nor_replaced(tmp_path, monkeypatch):
    theirs = lasting_token("token")
    monkeypatch.setattr(os, "geteuid", lambda: os.getuid() + 1)
    assert lasting_token("token") is None
    assert (tmp_path / "token").read_text() == theirs


def test_the_environment_may_give_a_token_that_is_long_enough(monkeypatch):
    monkeypatch.setenv("RICCISCOPE_TOKEN", TOKEN)
    assert lasting_token("token") == TOKEN
    monkeypatch.setenv("RICCISCOPE_TOKEN", "1234")
    with pytest.raises(InputError, match="at least 16"):
        lasting_token("token")


@pytest.mark.parametrize("options", [{}, {"host": "0.0.0.0"}, {"url": "https://lab.example/"}])
def test_every_route_needs_the_token(options):
    visitor = stranger(**options)
    for rule in visitor.application.url_map.iter_rules():
        for method in rule.methods:
            for query in ("", "?token=", "?token=wrong", "?token=κ"):
                address = re.sub("<[^>]+>", "x", rule.rule) + query
                assert visitor.open(address, method=method).status_code == 401, address
    for header in ("Bearer", "Bearer wrong", "Basic YTpi"):
        assert visitor.get("/_dash-layout", headers={"Authorization": header}).status_code == 401
    assert client(**options).get("/_dash-layout").status_code == 200


def test_the_cookie_outlasts_a_restart_and_is_not_the_token():
    signed_in = stranger(token=TOKEN).get(f"/network?study=simulated&token={TOKEN}")
    assert signed_in.location == "./network?study=simulated"
    cookie, *attributes = signed_in.headers["Set-Cookie"].split("; ")
    assert {"HttpOnly", "SameSite=Lax", f"Max-Age={400 * 24 * 3600}"} <= set(attributes)
    name, value = cookie.split("=")
    assert TOKEN not in cookie
    assert stranger(token=TOKEN).get(f"/?token={value}").status_code == 401
    for token, status in ((TOKEN, 200), (TOKEN.upper(), 401)):
        restarted = stranger(token=token)
        restarted.set_cookie(name, value)
        assert restarted.get("/_dash-layout").status_code == status


def test_the_cookie_is_of_no_use_from_another_account(monkeypatch):
    browser = stranger(token=TOKEN)
    monkeypatch.setattr(access, "local_account", lambda *_: "1000")
    browser.get(f"/?token={TOKEN}")
    for account, status in (("1000", 200), ("1001", 401), ("", 401)):
        monkeypatch.setattr(access, "local_account", lambda *_, account=account: account)
        assert browser.get("/_dash-layout").status_code == status


def test_linux_tells_whose_a_connection_is():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
        with socket.create_connection(("127.0.0.1", port)) as connection:
            peer = connection.getsockname()
            assert local_account(*peer, port) == str(os.geteuid())
            assert local_account(*peer, port + 1) == ""
        assert local_account(*peer, port) == ""


@pytest.mark.parametrize("site", ["cross-site", "same-site"])
def test_another_site_may_open_a_page_and_no_more(site):
    browser = client()

    def status(address, mode="navigate", destination="document", method="GET"):
        fetch = {"Sec-Fetch-Site": site, "Sec-Fetch-Mode": mode, "Sec-Fetch-Dest": destination}
        with browser.open(address, method=method, headers=fetch) as reply:
            return reply.status_code

    page = "/network?study=simulated"
    assert status(page) == 200
    assert status(page, destination="iframe") == status(page, "no-cors", "image") == 403
    for address in ("/study-file?study=simulated", "/_dash-layout", "/assets/0-state.js"):
        assert status(address) == status(address, "no-cors", "script") == 403
    for address in (page, "/upload", "/edit/delete_this_study", "/report.html"):
        assert status(address, method="POST") == 403


def test_where_a_browser_sends_no_sec_fetch_its_referrer_tells():
    browser, linked = client(), {"Referer": "https://slides.example/"}
    assert browser.get("/network?study=simulated", headers=linked).status_code == 200
    assert browser.get("/study-file?study=simulated", headers=linked).status_code == 403


def test_a_read_only_server_takes_no_upload_and_no_edit():
    visitor = client(read_only=True)
    for address in ("/upload?name=a.csv", "/edit/anything"):
        assert visitor.post(address, json={}).json == {"message": "This server is read-only."}
    assert visitor.get("/study-file?study=simulated").status_code == 403


@pytest.mark.parametrize("name", ["../../outside.csv", "/etc/hostname", "..", "C:\\a.csv", ""])
def test_an_upload_stays_in_its_folder(name, tmp_path):
    ticket = client().post("/upload", query_string={"name": name}, data=b"1,2").json["ticket"]
    (path,) = Files("file").read(View.of(f"?file={ticket}"))
    assert (path.resolve().parent, path.read_bytes()) == (tmp_path / "uploads" / ticket, b"1,2")
    with pytest.raises(InputError, match="no longer here"):
        Files("file").read(View.of(f"?file=../uploads/{ticket}"))
