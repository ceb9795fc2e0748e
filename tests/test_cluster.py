"""The same chunks on a real Dask scheduler and worker processes, on loopback."""

import os
import time
import traceback

import numpy as np
import pandas as pd
import pytest

import reference
import ricciscope as rs
from clusters import loopback_cluster
from job_kinds import ANALYSES, NEVER_SENT, kind_of, kinds_in_the_source
from ricciscope.errors import ClusterError, LimitError
from ricciscope.jobs import Job, caching, run, running
from viewing import from_the_cache

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with loopback_cluster(tmp_path_factory.mktemp("dask"), workers=2) as started:
        yield started


@pytest.fixture
def sent(monkeypatch):
    """The kinds of job that reach a cluster. Each chunk from there must equal one made here."""
    makers, kinds = {}, set()
    make, connect, compute = Job.__init__, running.cluster, running._computed

    def noting_the_maker(job, *given, **named):
        make(job, *given, **named)
        *_, caller, maker, _ = traceback.extract_stack()
        maker = caller if maker.name == "plan_draws" else maker
        makers.setdefault(job.prepare, set()).add(kind_of(maker.filename, maker.name))

    def noting_the_kind(prepare, address):
        kinds.update(makers[prepare])
        return connect(prepare, address)

    def there_and_here(job, done, results):
        there = compute(job, done, results)
        with rs.on_cluster(None):
            for theirs, ours in zip(there, compute(job, {}, None), strict=True):
                np.testing.assert_array_equal(theirs, ours, job.title, strict=True)
        return there

    monkeypatch.setattr(Job, "__init__", noting_the_maker)
    monkeypatch.setattr(running, "cluster", noting_the_kind)
    monkeypatch.setattr(running, "_computed", there_and_here)
    return kinds


def test_every_kind_of_job_has_an_analysis_here():
    kinds = kinds_in_the_source()
    several = {kind for kind, is_one_chunk in kinds.items() if not is_one_chunk}
    assert several - set(NEVER_SENT) == set().union(*ANALYSES.values()), "See job_kinds.py."
    assert set(NEVER_SENT) <= several


@pytest.mark.parametrize("analysis", ANALYSES, ids=lambda analysis: analysis.__name__)
def test_chunks_equal_those_on_threads(cluster, simulated, sent, analysis):
    with rs.on_cluster(cluster.address):
        analysis(simulated)
    assert sent >= ANALYSES[analysis]


@pytest.mark.parametrize("metric", ["hop", "weighted"])
def test_a_thousand_samples_run_in_chunks_and_are_kept(cluster, metric):
    graph, counts = reference.random_network(3, size=20), []
    expression = pd.DataFrame(np.random.default_rng(0).uniform(5, 9, (20, 1000)), list(graph))

    def curvature(**options):
        return rs.sample_edge_curvature(expression, graph, metric=metric, **options)

    with caching(), rs.on_cluster(cluster.address):
        remote = curvature(progress=lambda *given: counts.append(given))
    assert counts[-1] == (8, 8)
    assert remote.equals(curvature())
    with from_the_cache(), caching():
        assert remote.equals(curvature())


def test_chunks_run_in_the_workers(cluster):
    def where(_):
        time.sleep(0.1)
        return np.array([os.getpid()])

    with rs.on_cluster(cluster.address):
        used = run(Job("Where", "where", range(20), lambda _: where, np.concatenate))
    assert set(used) == {worker.pid for worker in cluster.workers}


def test_a_worker_killed_midway_changes_nothing(cluster):
    address, workers = cluster.address, cluster.workers
    graph = reference.random_network(3, size=300)

    def kill_one(done, total):
        assert total > 6
        if done == 2:
            workers[0].kill()

    with rs.on_cluster(address):
        remote = rs.dynamic_curvature(graph, progress=kill_one)
    assert workers[0].poll() is not None
    assert remote.curvature.equals(rs.dynamic_curvature(graph).curvature)


def test_a_scheduler_lost_midway_is_named(cluster):
    def lose_it(done, _):
        if done == 2:
            cluster.scheduler.kill()

    cluster.client.close()
    with rs.on_cluster(cluster.address), pytest.raises(ClusterError, match="lost this job"):
        rs.dynamic_curvature(reference.random_network(3, size=300), progress=lose_it)


def test_a_job_too_large_for_memory_never_starts():
    job = Job("Huge", "huge", [0], lambda _: pytest.fail("started"), sum, memory=2**60)
    with pytest.raises(LimitError, match=r"Huge needs about .* smaller network"):
        run(job)
