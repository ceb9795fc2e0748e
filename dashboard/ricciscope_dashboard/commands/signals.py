"""Ctrl-C and SIGTERM end the program soon and quietly, whatever it is doing."""

import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

_SIGNALS = (signal.SIGINT, signal.SIGTERM)
_TIDYING_SECONDS = 0.8
_SIGNALLED = 128  # plus the signal's number is the exit code that shells expect


@contextmanager
def ending_on_signals() -> Iterator[None]:
    """The block gets a moment to unwind. Other threads are not waited for."""
    codes: list[int] = []
    heard, told = socket.socketpair()

    def unwind(number: int, _: object) -> None:
        codes.append(_SIGNALLED + number)
        sys.unraisablehook = lambda _: None  # in a callback from C, the exit can only be printed
        sys.exit(codes[0])

    def insist() -> None:
        """Python runs no handler while the main thread is in compiled code."""
        with heard:
            while received := heard.recv(1):
                if received[0] in _SIGNALS:
                    time.sleep(_TIDYING_SECONDS)
                    os._exit(_SIGNALLED + received[0])

    threading.Thread(target=insist, daemon=True).start()
    told.setblocking(False)
    signal.set_wakeup_fd(told.fileno())
    usual = {number: signal.signal(number, unwind) for number in _SIGNALS}
    try:
        yield
    finally:
        if codes:
            with suppress(OSError):
                sys.stdout.flush()
            os._exit(codes[0])
        for number, handler in usual.items():
            signal.signal(number, handler)
        signal.set_wakeup_fd(-1)
        told.close()
