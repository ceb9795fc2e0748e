import re

import pytest

from ricciscope.errors import InputError
from ricciscope_dashboard.routing.uploads import uploaded
from ricciscope_dashboard.routing.view import View
from ricciscope_dashboard.server.access import Access
from ricciscope_dashboard.server.app import create_app

TOKEN = "a-token-for-this-test-only"


@pytest.mark.parametrize(
    ("host", "url", "needed"),
    [
        ("127.0.0.1", None, False),
        ("localhost", None, False),
        ("::1", None, False),
        ("0.0.0.0", None, True),
        ("", None, True),
        ("lab.example", None, True),
        ("127.0.0.1", "https://lab.example/ricciscope", True),
    ],
)
def test_a_server_that_others_can_reach_has_a_token(host, url, needed):
    assert (Access.choose(host, url, read_only=False).token is not None) == needed


def test_a_short_token_is_refused(monkeypatch):
    monkeypatch.setenv("RICCISCOPE_TOKEN", "1234")
    with pytest.raises(InputError, match="at least 16"):
        Access.choose("0.0.0.0", None, read_only=False)


def test_every_route_needs_the_token():
    server = create_app(Access(token=TOKEN)).server
    client = server.test_client()
    for rule in server.url_map.iter_rules():
        for method in rule.methods:
            for query in ("", "?token=", "?token=wrong"):
                address = re.sub("<[^>]+>", "x", rule.rule) + query
                assert client.open(address, method=method).status_code == 401, address
    bearer = {"Authorization": f"Bearer {TOKEN}"}
    assert client.get("/_dash-layout", headers=bearer).status_code == 200
    signed_in = client.get(f"/network?study=simulated&token={TOKEN}")
    assert signed_in.location == "./network?study=simulated"
    assert "HttpOnly" in signed_in.headers["Set-Cookie"]
    assert client.get("/_dash-layout").status_code == 200


def test_a_read_only_server_takes_no_upload_and_no_edit():
    client = create_app(Access(read_only=True)).server.test_client()
    for address in ("/upload?name=a.csv", "/edit/anything"):
        assert client.post(address, json={}).json == {"message": "This server is read-only."}
    assert client.get("/study-file?study=simulated").status_code == 403


@pytest.mark.parametrize("name", ["../../outside.csv", "/etc/hostname", "..", "C:\\a.csv", ""])
def test_an_upload_stays_in_its_folder(name, tmp_path, monkeypatch):
    monkeypatch.setenv("RICCISCOPE_HOME", str(tmp_path))
    client = create_app(Access()).server.test_client()
    ticket = client.post("/upload", query_string={"name": name}, data=b"1,2").json["ticket"]
    (path,) = uploaded(View.of(f"?file={ticket}", None), "file")
    assert (path.resolve().parent, path.read_bytes()) == (tmp_path / "uploads" / ticket, b"1,2")
    with pytest.raises(InputError, match="no longer here"):
        uploaded(View.of(f"?file=../uploads/{ticket}", None), "file")
