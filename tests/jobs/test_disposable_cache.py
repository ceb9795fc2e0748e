"""The cache never fails a job, and forgets for good what it is told to."""

import shutil
import sqlite3
from contextlib import closing

import numpy as np
import pytest

from ricciscope.folders import cache_folder
from ricciscope.jobs import Job, caching, content_key, memo, run
from ricciscope.jobs.cache import ResultCache
from ricciscope.jobs.context import PUBLIC, UNOWNED

PAGE = 4096
SIZES = [3, 40, 300, 1500, 6000]  # within a page, over several, and in a file of its own


@pytest.fixture(autouse=True)
def empty_home(tmp_path, monkeypatch):
    monkeypatch.setenv("RICCISCOPE_HOME", str(tmp_path / "home"))


def counted(name):
    """The chunks that had to be computed for a job, whose result must be right."""
    computed = []

    def count(size):
        computed.append(size)
        return np.arange(1, size + 1)

    memo.clear()
    with caching("study"):
        parts = run(Job(name, content_key(name), SIZES, lambda _: count, list), workers=1)
    assert [part.tolist() for part in parts] == [list(range(1, size + 1)) for size in SIZES]
    return computed


def everything_on_disk():
    return b"".join(file.read_bytes() for file in cache_folder().rglob("*") if file.is_file())


@pytest.mark.slow
@pytest.mark.parametrize("first", ["analysis", "erase", "clear"])
def test_any_one_page_may_be_zeroed(tmp_path, monkeypatch, first):
    for name in "abcd":
        counted(name)
    whole = cache_folder()
    with closing(sqlite3.connect(whole / "chunks/cache.db")) as database:
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    pages = (whole / "chunks/cache.db").stat().st_size // PAGE
    assert pages > 20
    for page in range(pages):
        monkeypatch.setenv("RICCISCOPE_HOME", str(tmp_path / str(page)))
        shutil.copytree(whole, cache_folder(), ignore=shutil.ignore_patterns("cache.db-*"))
        with (cache_folder() / "chunks/cache.db").open("r+b") as file:
            file.seek(page * PAGE)
            file.write(bytes(PAGE))
        if first != "analysis":
            ResultCache().usage()
            ResultCache().erase("study" if first == "erase" else None)
            assert np.arange(1, 41).tobytes() not in everything_on_disk()
        for name in "abcde" * 2:
            counted(name)
        assert [counted(name) for name in "abcde"] == [[]] * 5, page


def test_erasing_leaves_no_byte_of_a_study_and_keeps_the_others():
    results, rng = ResultCache(), np.random.default_rng(0)
    marks = {"gone": b"<patient>", UNOWNED: b"<anyone's>", "kept": b"<other>", PUBLIC: b"<public>"}
    rows = {}
    for number in range(400):
        owner = list(marks)[rng.integers(4)]
        rows[str(number)] = owner, np.full(rng.choice(SIZES), marks[owner])
        with caching(owner):
            assert results.put(str(number), rows[str(number)][1])
    (cache_folder() / "callbacks").mkdir()
    for leftover in ("callbacks/cache.db", "chunks/of-a-killed-write.val"):
        (cache_folder() / leftover).write_bytes(marks["gone"])
    with closing(sqlite3.connect(results.folder / "cache.db")) as database, database:
        database.execute("UPDATE Cache SET tag = NULL WHERE tag = 'gone' AND rowid % 2")

    results.erase("gone")
    left = everything_on_disk()
    assert [owner for owner, mark in marks.items() if mark in left] == ["kept", PUBLIC]
    for key, (owner, value) in rows.items():
        assert np.array_equal(results.get(key), value if owner in ("kept", PUBLIC) else None)
    results.erase()
    assert not any(mark in everything_on_disk() for mark in marks.values())
    assert results.usage()[0] == 0


def test_a_cache_that_another_process_has_replaced_is_opened_again():
    counted("a")
    shutil.rmtree(folder := ResultCache().folder)
    folder.mkdir()
    (folder / "cache.db").touch()
    assert counted("a") == SIZES
    assert np.arange(1, 41).tobytes() in everything_on_disk()


def test_the_last_of_a_disk_is_left_to_the_user(monkeypatch):
    usage = shutil.disk_usage(".")._replace(free=2**20)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    assert counted("a") == counted("a") == SIZES
