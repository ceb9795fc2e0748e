"""Who may use the server. Expression data is patient data."""

import hmac
import ipaddress
from dataclasses import dataclass, field
from datetime import timedelta
from urllib.parse import urlencode, urlsplit

import flask
from flask.typing import ResponseReturnValue

from ricciscope.errors import InputError
from ricciscope_dashboard.server.tokens import derived, local_account, new_token

_NOT_FOR_VISITORS = ("/upload", "/edit/", "/study-file")  # a study file holds every value
_PAGE_RULES = ("/", "/<path:path>")  # Dash answers every address that has no other route
_COOKIE_LIFE = timedelta(days=400)  # the longest that browsers allow


@dataclass(frozen=True)
class Access:
    """How the server is reached.

    Attributes:
        host: The address that it listens on.
        url: Its public address, when a reverse proxy stands in front.
        token: What every request must show, itself or by its cookie.
    """

    host: str = "127.0.0.1"
    url: str | None = None
    token: str = field(default_factory=new_token, repr=False)
    read_only: bool = False

    def __post_init__(self) -> None:
        parts = urlsplit(self.url or "")
        if self.url and not (parts.scheme in ("http", "https") and parts.hostname):
            raise InputError(
                f"{self.url} is not an address such as https://lab.example/ricciscope/."
            )

    @property
    def prefix(self) -> str:
        return urlsplit(self.url or "").path.rstrip("/") + "/"

    def guard(self, server: flask.Flask) -> None:
        """Check every request, on every route, before anything else happens to it."""
        if not self.url and _is_loopback(self.host):
            # A foreign Host header is how a web page reaches a local server, by DNS rebinding.
            own = f"[{self.host}]" if ":" in self.host else self.host
            server.config["TRUSTED_HOSTS"] = ["127.0.0.1", "localhost", own]
        server.before_request_funcs.setdefault(None, []).insert(0, self._check)

    def _check(self) -> ResponseReturnValue | None:
        request = flask.request
        if self._is_cross_site() and not _opens_a_page():
            flask.abort(403, "RicciScope does not answer requests that come from another site.")
        if request.method == "GET" and _same(request.args.get("token"), self.token):
            return self._sign_in()
        if not (request.authorization and _same(request.authorization.token, self.token)):
            name, value = self._cookie()
            if not _same(request.cookies.get(name), value):
                flask.abort(401)
        if self.read_only and request.path.startswith(_NOT_FOR_VISITORS):
            flask.abort(403, "This server is read-only.")
        return None

    def _is_cross_site(self) -> bool:
        """Another port counts too. Over plain HTTP, browsers send Sec-Fetch only to loopback."""
        request = flask.request
        source = request.origin or request.referrer
        own = (request.host, urlsplit(self.url or request.host_url).netloc)
        if source and urlsplit(source).netloc not in own:
            return True
        return request.headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin")

    def _cookie(self) -> tuple[str, str]:
        """Its name, which differs between servers with different tokens, and its value."""
        peer = flask.request.environ
        ports = int(peer.get("REMOTE_PORT") or 0), int(peer["SERVER_PORT"])
        account = "" if self.url else local_account(peer.get("REMOTE_ADDR", ""), *ports)
        name = f"ricciscope-{derived(self.token, 'name')[:8]}"
        return name, derived(self.token, f"account {account}")

    def _sign_in(self) -> ResponseReturnValue:
        """Exchange the address's token for a cookie, so that copied links do not carry it."""
        query = [pair for pair in flask.request.args.items(multi=True) if pair[0] != "token"]
        response = flask.redirect(f"./{flask.request.path.rpartition('/')[2]}?{urlencode(query)}")
        response.set_cookie(
            *self._cookie(),
            max_age=_COOKIE_LIFE,
            path=self.prefix,
            httponly=True,
            samesite="Lax",  # a link in slides is another site's
            secure=urlsplit(self.url or "").scheme == "https",
        )
        return response


def asks_for_a_page() -> bool:
    return flask.request.url_rule is not None and flask.request.url_rule.rule in _PAGE_RULES


def _opens_a_page() -> bool:
    """As by a link: in a tab of its own, where the other site cannot read it."""
    headers = flask.request.headers
    how = headers.get("Sec-Fetch-Mode", "navigate"), headers.get("Sec-Fetch-Dest", "document")
    return asks_for_a_page() and how == ("navigate", "document") and "Origin" not in headers


def _same(shown: str | None, secret: str) -> bool:
    return shown is not None and hmac.compare_digest(shown.encode(), secret.encode())


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
