"""Starts the dashboard's server."""

import errno
import logging
import socket
import threading
import webbrowser
from collections.abc import Iterable
from contextlib import nullcontext
from importlib import import_module
from urllib.parse import urlencode
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import multiprocess
import waitress

from ricciscope.errors import InputError
from ricciscope.study import simulated
from ricciscope.study.library import default_study_id
from ricciscope.study.warm_up import compile_kernels, kernels_are_compiled
from ricciscope_dashboard import uploads
from ricciscope_dashboard.access import Access
from ricciscope_dashboard.app import create_app
from ricciscope_dashboard.commands.terminal import messages

_SLOW_IMPORTS = (
    "sklearn.metrics",
    "sklearn.cluster",
    "sklearn.linear_model",
)  # a first click should not wait for them


def serve(port: int, access: Access, *, browser: bool) -> None:
    """Serve until interrupted. Port 0 stands for any free port."""
    with _listen(access.host, port) as listener:
        if not kernels_are_compiled():
            messages.print("Compiling the solver. This happens once, and takes 10 to 30 seconds.")
            compile_kernels()
        if default_study_id() == simulated.ID:
            messages.print("The Ewing sarcoma files cannot be had; opening the simulated study.")
        uploads.sweep()
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        app = _WarmingUp(create_app(access).server)
        server = waitress.create_server(
            app,
            sockets=[listener],
            url_prefix=access.prefix.rstrip("/"),
            threads=16,
            max_request_body_size=uploads.MAX_BYTES,
        )
        address = _address(access, listener.getsockname()[1])
        messages.print(f"RicciScope is at {address} (Ctrl-C stops it)")
        if browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        warming = threading.Timer(2.0, app.warm_up)  # once the first page has been served
        warming.daemon = True
        warming.start()
        try:
            server.run()
        finally:
            for job in multiprocess.active_children():
                job.kill()  # its finished chunks are in the cache


class _WarmingUp:
    """Answers callbacks one at a time until the slow libraries are loaded.

    Threads that import parts of one package at once can be handed half-made modules.
    """

    def __init__(self, app: WSGIApplication) -> None:
        self._app, self._turn, self._warm = app, threading.Lock(), False

    def __call__(self, environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        free = self._warm or environ["REQUEST_METHOD"] != "POST"
        with nullcontext() if free else self._turn:
            return self._app(environ, start)

    def warm_up(self) -> None:
        with self._turn:
            compile_kernels()
            for name in _SLOW_IMPORTS:
                import_module(name)
            self._warm = True


def _address(access: Access, port: int) -> str:
    host = socket.gethostname() if access.host in ("0.0.0.0", "::") else access.host
    base = access.url or f"http://{f'[{host}]' if ':' in host else host}:{port}/"
    return f"{base}?{urlencode({'token': access.token})}" if access.token else base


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
