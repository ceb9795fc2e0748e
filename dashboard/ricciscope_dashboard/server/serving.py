"""Starts the dashboard's server."""

import errno
import logging
import socket
import sys
import threading
import webbrowser
from urllib.parse import urlencode

import waitress

from ricciscope.datasets import simulated
from ricciscope.errors import InputError
from ricciscope.jobs import library
from ricciscope.storage.library import default_study_id
from ricciscope.warm_up import compile_kernels, kernels_are_compiled
from ricciscope_dashboard.routing import uploads
from ricciscope_dashboard.server.access import Access
from ricciscope_dashboard.server.app import create_app

_SLOW_IMPORTS = ("sklearn.metrics", "sklearn.cluster", "sklearn.linear_model")


def serve(port: int, access: Access, *, browser: bool) -> None:
    """Serve until interrupted. Port 0 stands for any free port."""
    with _listen(access.host, port) as listener:
        if not kernels_are_compiled():
            _say("Compiling the solver. This happens once, and takes 10 to 30 seconds.")
            compile_kernels()
        if default_study_id() == simulated.ID:
            _say("The Ewing sarcoma files cannot be had; opening the simulated study.")
        uploads.sweep()
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        server = waitress.create_server(
            create_app(access).server,
            sockets=[listener],
            url_prefix=access.prefix.rstrip("/"),
            threads=16,
            max_request_body_size=uploads.MAX_BYTES,
        )
        address = _address(access, listener.getsockname()[1])
        _say(f"RicciScope is at {address} (Ctrl-C stops it)")
        if browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        warming = threading.Timer(2.0, _warm_up)  # once the first page has been served
        warming.daemon = True
        warming.start()
        server.run()


def _warm_up() -> None:
    """Load what a first click would otherwise wait for."""
    compile_kernels()
    for name in _SLOW_IMPORTS:
        library(name)


def _say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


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
