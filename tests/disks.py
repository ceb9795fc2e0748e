"""A small disk that can be filled or made read-only: a real one where mounting is allowed."""

import subprocess
import sys
from contextlib import suppress

# Where it is not, the program under test starts with one of these.
_FULL = """
import errno, resource
resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))
errno.ENOSPC = errno.EFBIG
"""
_READ_ONLY = """
import errno, os, sys
def refuse(event, given):
    writes = event in ("os.mkdir", "shutil.rmtree", "sqlite3.connect") or (
        event == "open" and given[2] & (os.O_WRONLY | os.O_RDWR)
    )
    if writes and str(given[0]).startswith({folder!r}):
        raise OSError(errno.EROFS, "Read-only file system", given[0])
sys.addaudithook(refuse)
"""
_COMMAND = "from ricciscope_dashboard.cli import main; main()"


class Disk:
    def __init__(self, folder):
        folder.mkdir()
        self.folder, self._simulation = folder, ""
        self.is_real = _succeeds("mount", "-t", "tmpfs", "-o", "size=64m", "tmpfs", folder)

    def fill(self):
        if not self.is_real:
            self._simulation = _FULL
            return
        with suppress(OSError), (self.folder / "ballast").open("wb", buffering=0) as ballast:
            while True:
                ballast.write(bytes(4096))

    def protect(self):
        if self.is_real:
            assert _succeeds("mount", "-o", "remount,ro", self.folder)
        else:
            self._simulation = _READ_ONLY.format(folder=str(self.folder))

    def program(self, code=_COMMAND):
        """Python's arguments for a program that meets this disk; by default, `ricciscope`."""
        return "-c", self._simulation + code

    def run(self, *arguments, code=_COMMAND):
        command = [sys.executable, *self.program(code), *arguments]
        return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        assert not self.is_real or _succeeds("umount", "--lazy", self.folder)


def _succeeds(*command):
    with suppress(OSError):
        return subprocess.run(command, capture_output=True).returncode == 0
    return False
