"""Counts on a cluster of this machine."""

import os
import signal
import threading
import time

import networkx as nx
import pleach
import pleach.dask
import pytest
from distributed import Client, LocalCluster

SMALL = 600_000


@pytest.fixture(scope="module")
def client():
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **options) as cluster, Client(cluster) as own:
        yield own


def test_the_example_of_the_design(client):
    problem = pleach.open("bicycle.cnf")
    assert pleach.dask.count(problem, client) == 126
    narrowed = problem.narrowed(assume={"motor": True}, over=problem.names[:6])
    assert pleach.dask.count(narrowed, client) == narrowed.count()
    assert pleach.dask.count(pleach.subgraphs(nx.grid_2d_graph(4, 4), "cycles"), client) == 213


def test_a_part_that_passes_a_limit_is_split_again(client):
    assert pleach.dask.count(pleach.open("queens:5"), client, parts=1, time_limit=0) == 10
    with pytest.raises(pleach.MemoryLimitError):
        pleach.dask.count(pleach.open("queens:4"), client, memory_limit=1)


def test_parts_fit_in_memory_that_the_whole_does_not(client):
    with pytest.raises(pleach.MemoryLimitError):
        pleach.open("queens:10", memory_limit=SMALL, threads=1).count()
    assert pleach.dask.count(pleach.open("queens:10"), client, parts=1, memory_limit=SMALL) == 724


def test_a_limit_that_no_part_can_meet_is_raised(client):
    with pytest.raises(pleach.MemoryLimitError):
        pleach.dask.count(pleach.open("grid:7x7", family="cycles"), client, memory_limit=1000)


def test_an_error_in_a_part_is_raised(client):
    with pytest.raises(pleach.UnknownNameError):
        pleach.dask.count(pleach.open("queens:5").narrowed(assume={"p": 1}), client)


def test_the_count_is_exact_though_a_worker_is_killed(client):
    processes, killed = client.run(os.getpid), []

    def kill_a_busy_worker():
        while not killed:
            for worker, keys in client.processing().items():
                if not killed and sum("count" in str(key) for key in keys):
                    os.kill(processes[worker], signal.SIGKILL)
                    killed.append(worker)
            time.sleep(0.01)

    killer = threading.Thread(target=kill_a_busy_worker, daemon=True)
    killer.start()
    assert pleach.dask.count(pleach.open("queens:9"), client, parts=40) == 352
    assert killed
