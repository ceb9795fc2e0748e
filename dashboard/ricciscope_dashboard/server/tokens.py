"""The secret that lets a user in, and the cookie that stands for it."""

import hmac
import os
import secrets
import socket
import sys
from contextlib import suppress
from pathlib import Path

from ricciscope.errors import InputError
from ricciscope.folders import home_folder, private_folder
from ricciscope.writing import replacing

TOKEN_VARIABLE = "RICCISCOPE_TOKEN"
_SHORTEST = 16
_NOT_THE_OWNERS = 0o077


def new_token() -> str:
    return secrets.token_hex(24)


def lasting_token(name: str) -> str | None:
    """The environment's, or else the one under this name in the home, if one can be kept there."""
    if token := os.environ.get(TOKEN_VARIABLE):
        if len(token) < _SHORTEST:
            raise InputError(f"{TOKEN_VARIABLE} must have at least {_SHORTEST} characters.")
        return token
    with suppress(OSError):
        path = private_folder(home_folder()) / name
        if not _private_token(path):
            with replacing(path) as file:
                file.write(new_token().encode())
        return _private_token(path)
    return None


def derived(token: str, purpose: str) -> str:
    """A secret from which the token cannot be had back."""
    return hmac.new(token.encode(), purpose.encode(), "sha256").hexdigest()


def local_account(address: str, port: int, server_port: int) -> str:
    """The user id behind a connection from this machine, where the system tells it, as Linux does.

    A browser shows a cookie to every port of a host, and so to other users' servers. One that is
    bound to an account is of no use to them.
    """
    family, table = (socket.AF_INET6, "tcp6") if ":" in address else (socket.AF_INET, "tcp")
    with suppress(OSError), Path("/proc/net", table).open(encoding="ascii") as rows:
        words = memoryview(socket.inet_pton(family, address)).cast("I")
        client = "".join(f"{word:08X}" for word in words) + f":{port:04X}"
        for _, near, far, _, _, _, _, user, _, inode, *_ in map(str.split, rows):
            if near == client and far.endswith(f":{server_port:04X}") and inode != "0":
                return user
    return ""


def _private_token(path: Path) -> str | None:
    """None if others may know it. On Windows, a user's folders are closed to them."""
    if not path.exists():
        return None
    if sys.platform != "win32":
        if path.stat().st_uid != os.geteuid():
            raise PermissionError("In a shared home, the token is another user's")
        if path.stat().st_mode & _NOT_THE_OWNERS:
            return None
    token = path.read_bytes().decode("ascii", "ignore").strip()
    return token if len(token) >= _SHORTEST and token.isprintable() else None
