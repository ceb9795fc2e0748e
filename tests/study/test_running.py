import pickle
import sqlite3
import stat
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import numpy as np
import pytest
from diskcache.core import MODE_PICKLE

from ricciscope.errors import plain_words
from ricciscope.folders import cache_folder
from ricciscope.jobs import Job, content_key
from ricciscope.jobs.cache import ResultCache
from ricciscope.jobs.running import Cached, NotReadyError, StoppedError, from_cache, stop


@pytest.fixture(autouse=True)
def empty_home(tmp_path, monkeypatch):
    monkeypatch.setenv("RICCISCOPE_HOME", str(tmp_path))


def squares(computed, before=lambda number: None):
    def square(number):
        before(number)
        computed.append(number)
        return np.array([number**2])

    key = content_key("squares")
    return Job(
        "Squares", key, range(6), lambda _: square, lambda parts: np.concatenate(parts).sum()
    )


def test_a_result_is_computed_once():
    computed = []
    with pytest.raises(NotReadyError):
        from_cache(squares(computed))
    assert [runner(squares(computed)) for runner in (cached, cached, from_cache)] == [55] * 3
    assert sorted(computed) == list(range(6))
    assert stat.S_IMODE(cache_folder().stat().st_mode) == 0o700


def test_a_stopped_job_resumes():
    def stop_halfway(job, done, total):
        if done == 2:
            stop(job.key)

    computed = []
    with pytest.raises(StoppedError):
        Cached(workers=1, report=stop_halfway)(squares(computed))
    assert cached(squares(computed)) == 55
    assert sorted(computed) == list(range(6))


def test_a_second_caller_joins_the_first():
    computed, working, joined = [], threading.Event(), threading.Event()

    def wait_for_the_other(number):
        working.set()
        assert joined.wait(30)

    with ThreadPoolExecutor() as pool:
        first = pool.submit(cached, squares(computed, wait_for_the_other))
        assert working.wait(30)
        second = Cached(report=lambda *_: joined.set())(squares(computed))
        assert first.result() == second == 55
    assert len(computed) == 6


class Trap:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return open, (str(self.path), "w")


@pytest.mark.parametrize("fault", ["pickle", "flipped bits"])
def test_foreign_and_damaged_rows_are_computed_again(tmp_path, fault):
    cached(squares([]))
    with closing(sqlite3.connect(cache_folder() / "chunks" / "cache.db")) as database, database:
        (row,) = database.execute("SELECT value FROM Cache WHERE key LIKE '%/5/6'").fetchone()
        trap = MODE_PICKLE, pickle.dumps(Trap(tmp_path / "ran"))
        values = trap if fault == "pickle" else (1, row[:-1] + b"\x01")
        database.execute("UPDATE Cache SET mode = ?, value = ? WHERE key LIKE '%/5/6'", values)
    computed = []
    assert cached(squares(computed)) == 55
    assert computed == [5]
    assert not (tmp_path / "ran").exists()


def test_keys_follow_content():
    values = np.arange(6.0)
    assert content_key("m", values, 1) == content_key("m", values.copy(), 1)
    others = [
        ("n", values, 1),
        ("m", values.reshape(2, 3), 1),
        ("m", values + 1, 1),
        ("m", values, 2),
    ]
    assert len({content_key("m", values, 1), *(content_key(*other) for other in others)}) == 5


def test_a_damaged_database_is_replaced():
    (cache_folder() / "chunks").mkdir()
    (cache_folder() / "chunks" / "cache.db").write_bytes(b"not a database" * 100)
    assert cached(squares([])) == 55


def test_a_full_disk_is_named_and_the_job_resumes():
    rows = ResultCache().rows
    job = Job("Large", content_key("large"), range(6), lambda _: lambda n: np.full(2000, n), np.sum)
    rows._sql("PRAGMA max_page_count = 20")  # SQLite then fails as it does on a full disk
    with pytest.raises(sqlite3.OperationalError) as raised:
        cached(job)
    assert plain_words(raised.value).startswith("The disk is full")
    rows._sql("PRAGMA max_page_count = 100000")
    assert cached(job) == 2000 * 15


def test_the_oldest_results_make_room(monkeypatch):
    monkeypatch.setenv("RICCISCOPE_CACHE_GB", str(2 / 1024))
    results = ResultCache()
    for number in range(60):
        results.put(str(number), np.zeros(12_500))
    assert results.rows.volume() < 2.2 * 2**20
    assert results.get("0") is None
    assert results.get("59") is not None


def test_a_job_of_many_chunks_ends_as_few_entries_with_the_same_parts():
    job = Job("Many", content_key("many"), range(100), lambda _: np.arange, list)
    computed, read = cached(job), from_cache(job)
    assert len(ResultCache().rows) < 10
    assert [part.tolist() for part in read] == [part.tolist() for part in computed]
