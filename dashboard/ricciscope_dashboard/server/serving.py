"""Starts the dashboard's server."""

import errno
import logging
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlencode

import waitress

from ricciscope.datasets import simulated
from ricciscope.errors import InputError
from ricciscope.folders import home_folder
from ricciscope.io.limits import MAX_BYTES
from ricciscope.jobs.libraries import imported
from ricciscope.storage import uploads
from ricciscope.storage.library import default_study_id
from ricciscope.warm_up import compile_kernels, kernels_are_compiled
from ricciscope.writing import replacing
from ricciscope_dashboard.server.access import Access
from ricciscope_dashboard.server.tokens import lasting_token, new_token

_SLOW_IMPORTS = ("scipy.cluster.hierarchy", "scipy.stats", "sklearn.linear_model")
_OPENING_SECONDS = 120
_LEADING = """<!DOCTYPE html><html lang="en"><meta charset="utf-8"><title>RicciScope</title>
<meta http-equiv="refresh" content="0; url={0}"><a href="{0}">Open RicciScope</a>"""


@contextmanager
def started(
    host: str, port: int, url: str | None, *, read_only: bool, browser: bool
) -> Iterator[Callable[[], None]]:
    """Gives the function that serves until interrupted. Port 0 stands for any free port."""
    # What visitors are given must not open the owner's other servers.
    token = lasting_token("token-read-only" if read_only else "token")
    access = Access(host, url, token or new_token(), read_only)
    with _listen(host, port) as listener, ExitStack() as tidying:
        if token is None:
            _say(f"No token can be kept in {home_folder()}, so this one lasts for this run alone.")
        if not kernels_are_compiled():
            _say("Compiling the solver. This happens once, and takes 10 to 30 seconds.")
            compile_kernels()
        address = _address(access, listener.getsockname()[1])
        if browser:
            with suppress(OSError):  # the terminal's link still works
                page = tidying.enter_context(_page_leading_to(address))
                _later(0, partial(webbrowser.open, page))
                _later(_OPENING_SECONDS, tidying.close)
        # The browser starts while Dash is imported, and its request waits at the socket.
        from ricciscope_dashboard.server.app import create_app

        if default_study_id() == simulated.ID:
            _say("The Ewing sarcoma files cannot be had; opening the simulated study.")
        with suppress(OSError):  # a read-only home has no uploads
            uploads.sweep()
        logging.getLogger("waitress").setLevel(logging.ERROR)
        server = waitress.create_server(
            create_app(access).server,
            sockets=[listener],
            url_prefix=access.prefix.rstrip("/"),
            threads=16,
            max_request_body_size=MAX_BYTES,
        )
        _say(f"RicciScope is at {address} (Ctrl-C stops it)")
        _later(2, _warm_up)  # once the first page has been served
        yield server.run


@contextmanager
def _page_leading_to(address: str) -> Iterator[str]:
    """A private file for the browser to open, since every user can read its command line."""
    # A browser from a snap sees neither /tmp nor hidden folders.
    visible = Path.home() if (Path.home() / "snap").is_dir() else None
    with TemporaryDirectory(prefix="ricciscope-", dir=visible) as folder:
        page = Path(folder, "open.html")
        with replacing(page) as file:
            file.write(_LEADING.format(escape(address)).encode())
        yield page.as_uri()


def _later(seconds: float, action: Callable[[], object]) -> None:
    timer = threading.Timer(seconds, action)
    timer.daemon = True
    timer.start()


def _warm_up() -> None:
    """Load what a first click would otherwise wait for."""
    compile_kernels()
    for name in _SLOW_IMPORTS:
        imported(name)


def _say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def _address(access: Access, port: int) -> str:
    host = socket.gethostname() if access.host in ("0.0.0.0", "::") else access.host
    base = access.url or f"http://{f'[{host}]' if ':' in host else host}:{port}"
    return f"{base.rstrip('/')}/?{urlencode({'token': access.token})}"


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family)
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            raise InputError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from error
        raise InputError(
            f"Port {port} is in use, perhaps by another RicciScope. "
            f"Choose another: ricciscope serve --port {port % 65535 + 1}"
        ) from error
