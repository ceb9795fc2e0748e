"""Who may use the server. Expression data is patient data."""

import hmac
import ipaddress
import os
import secrets
from dataclasses import dataclass
from urllib.parse import urlencode, urlsplit

import flask
from flask.typing import ResponseReturnValue

from ricciscope.errors import InputError

TOKEN_VARIABLE = "RICCISCOPE_TOKEN"
_SHORTEST_TOKEN = 16
_NOT_FOR_VISITORS = ("/upload", "/edit/", "/study-file")  # a study file holds every value


@dataclass(frozen=True)
class Access:
    """How the server is reached.

    Attributes:
        host: The address that it listens on.
        url: Its public address, when a reverse proxy stands in front.
        token: What every request must show, if anything.
    """

    host: str = "127.0.0.1"
    url: str | None = None
    token: str | None = None
    read_only: bool = False

    @classmethod
    def choose(cls, host: str, url: str | None, *, read_only: bool) -> "Access":
        """A server that others can reach always gets a token."""
        if url and not (urlsplit(url).scheme in ("http", "https") and urlsplit(url).hostname):
            raise InputError(f"{url} is not an address such as https://lab.example/ricciscope/.")
        token = os.environ.get(TOKEN_VARIABLE) or None
        if token and len(token) < _SHORTEST_TOKEN:
            raise InputError(f"{TOKEN_VARIABLE} must have at least {_SHORTEST_TOKEN} characters.")
        if url or not _is_loopback(host):
            token = token or secrets.token_hex(24)
        return cls(host, url and url.rstrip("/") + "/", token, read_only)

    @property
    def prefix(self) -> str:
        return urlsplit(self.url).path if self.url else "/"

    def guard(self, server: flask.Flask) -> None:
        """Check every request, on every route, before anything else happens to it."""
        if self.token is None:
            # A foreign Host header is how a web page reaches a local server, by DNS rebinding.
            own = f"[{self.host}]" if ":" in self.host else self.host
            server.config["TRUSTED_HOSTS"] = ["127.0.0.1", "localhost", own]
        server.before_request_funcs.setdefault(None, []).insert(0, self._check)

    def _check(self) -> ResponseReturnValue | None:
        request = flask.request
        own_sites = (request.host, urlsplit(self.url).netloc if self.url else request.host)
        if request.origin is not None and urlsplit(request.origin).netloc not in own_sites:
            flask.abort(403, "RicciScope does not answer requests that come from another site.")
        if self.token is not None:
            cookie = f"ricciscope-{request.environ['SERVER_PORT']}"  # ports share their cookies
            if request.method == "GET" and self._accepts(request.args.get("token")):
                return self._sign_in(cookie, self.token)
            bearer = request.authorization.token if request.authorization else None
            if not (self._accepts(request.cookies.get(cookie)) or self._accepts(bearer)):
                flask.abort(
                    401, "This server needs its token. Open the link that its terminal shows."
                )
        if self.read_only and request.path.startswith(_NOT_FOR_VISITORS):
            flask.abort(403, "This server is read-only.")
        return None

    def _accepts(self, shown: str | None) -> bool:
        return hmac.compare_digest((shown or "").encode(), (self.token or "").encode())

    def _sign_in(self, cookie: str, token: str) -> ResponseReturnValue:
        """Move the token from the address to a cookie, so that copied links do not carry it."""
        query = [pair for pair in flask.request.args.items(multi=True) if pair[0] != "token"]
        response = flask.redirect(f"./{flask.request.path.rpartition('/')[2]}?{urlencode(query)}")
        secure = (self.url or "").startswith("https")
        response.set_cookie(
            cookie, token, path=self.prefix, httponly=True, samesite="Lax", secure=secure
        )
        return response


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
