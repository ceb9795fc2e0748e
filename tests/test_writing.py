import os
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from ricciscope.errors import plain_words
from ricciscope.writing import replacing


@pytest.fixture(params=["nameless files", "as on Windows or NFS"])
def path(request, tmp_path, monkeypatch):
    if request.param != "nameless files":
        monkeypatch.delattr(os, "O_TMPFILE", raising=False)
    (tmp_path / "old.csv").write_bytes(b"earlier")
    return tmp_path / "old.csv"


def write(path, content):
    with replacing(path) as file:
        file.write(content)


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def test_a_file_is_replaced_whole_and_for_its_owner_alone(path):
    with replacing(path) as file:
        file.write(b"later")
        file.flush()
        assert path.read_bytes() == b"earlier"
    assert contents(path.parent) == {"old.csv": b"later"}
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


def test_a_failure_leaves_the_earlier_file_and_nothing_else(path):
    with pytest.raises(TypeError):
        write(path, "not bytes")
    assert contents(path.parent) == {"old.csv": b"earlier"}


def test_of_two_writers_the_later_wins_whole(path):
    with replacing(path) as slow:
        slow.write(b"slow")
        write(path, b"the quick one")
        assert path.read_bytes() == b"the quick one"
    assert contents(path.parent) == {"old.csv": b"slow"}


def test_a_link_keeps_leading_to_the_file(path):
    (link := path.with_name("link.csv")).symlink_to(path.name)
    write(link, b"later")
    assert link.is_symlink()
    assert path.read_bytes() == b"later"


@pytest.mark.parametrize("name", ["n" * 255, "𝜅" * 63, "[a]*.csv"])
def test_any_name_that_fits_will_do(path, name):
    write(path.with_name(name), b"later")
    assert contents(path.parent) == {"old.csv": b"earlier", name: b"later"}


def test_a_pipe_is_written_to(path):
    os.mkfifo(pipe := path.with_name("pipe"))
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write(pipe, b"later")
        assert reader.read() == b"later"


def test_an_error_names_the_file_that_was_asked_for(path, monkeypatch):
    with pytest.raises(FileNotFoundError) as raised:
        write(lost := path.parent / "no" / "new.csv", b"")
    assert plain_words(raised.value) == f"{lost}: No such file or directory."
    monkeypatch.setattr(os, "access", lambda *_: False)  # root may write to any file
    with pytest.raises(PermissionError, match="read-only"):
        write(path, b"later")


def test_a_reader_on_windows_is_waited_for(path, monkeypatch):
    refusals, replace = [PermissionError()] * 2, Path.replace

    def replace_when_free(scrap, target):
        if refusals:
            raise refusals.pop()
        return replace(scrap, target)

    monkeypatch.setattr(Path, "replace", replace_when_free)
    write(path, b"later")
    assert contents(path.parent) == {"old.csv": b"later"}


def test_a_kill_leaves_nothing_hidden_and_nothing_for_good(path):
    nameless = hasattr(os, "O_TMPFILE")
    program = f"""
import os, pathlib, runpy
{nameless} or vars(os).pop("O_TMPFILE", None)
with runpy.run_path({sys.modules[replacing.__module__].__file__!r})["replacing"](
    pathlib.Path({str(path)!r})
) as file:
    file.write(b"half")
    file.flush()
    os._exit(9)
"""
    assert subprocess.run([sys.executable, "-c", program]).returncode == 9
    assert path.read_bytes() == b"earlier"
    scraps = set(path.parent.iterdir()) - {path}
    assert [scrap.name[:8] for scrap in scraps] == ([] if nameless else ["old.csv."])
    for scrap in scraps:
        os.utime(scrap, (0, 0))
    write(path, b"later")
    assert contents(path.parent) == {"old.csv": b"later"}
