"""Starts the dashboard's server."""

import errno
import logging
import socket
import webbrowser

import multiprocess
import waitress

from ricciscope.errors import InputError
from ricciscope.study import simulated
from ricciscope.study.library import default_study_id
from ricciscope.study.warm_up import compile_kernels
from ricciscope_dashboard import uploads
from ricciscope_dashboard.app import create_app
from ricciscope_dashboard.commands.terminal import messages

HOST = "127.0.0.1"


def serve(port: int, *, browser: bool) -> None:
    """Serve until interrupted. Port 0 stands for any free port."""
    with _listen(port) as listener:
        messages.print(
            "Starting RicciScope. The first start compiles the solver, which takes longer."
        )
        compile_kernels()
        uploads.sweep()
        if default_study_id() == simulated.ID:
            messages.print("The Ewing sarcoma files cannot be had; opening the simulated study.")
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        server = waitress.create_server(
            create_app().server,
            sockets=[listener],
            threads=12,
            max_request_body_size=uploads.MAX_BYTES,
        )
        address = f"http://{HOST}:{listener.getsockname()[1]}/"
        messages.print(f"RicciScope is at {address} (Ctrl-C stops it)")
        if browser:
            webbrowser.open(address)
        try:
            server.run()
        finally:
            for job in multiprocess.active_children():
                job.kill()  # its finished chunks are in the cache


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        busy = error.errno == errno.EADDRINUSE
        reason = "is in use, perhaps by another RicciScope" if busy else "cannot be opened"
        raise InputError(
            f"Port {port} {reason}. Choose another: ricciscope serve --port {max(port, 1024) + 1}"
        ) from error
