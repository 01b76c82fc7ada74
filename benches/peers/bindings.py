"""The installed Python package beside `dd.cudd` and Graphillion, on one thread."""

import json
import operator
import random
import sys
import time
from collections.abc import Callable
from functools import partial, reduce
from typing import Any

import networkx
import pleach
from common import corpus, medians, run

RUNS = 5
QUEENS = 10
SIDE = 11
QUESTIONS = 1000


def queens(cells: list[Any]) -> Any:  # noqa: ANN401
    """The same calls for each engine: a cube for each cell, ORed by row, with the rows ANDed."""

    def alone(row: int, column: int) -> Any:  # noqa: ANN401
        cube = cells[row * QUEENS + column]
        for place in reversed(range(QUEENS * QUEENS)):
            down, across = place // QUEENS - row, place % QUEENS - column
            if (down or across) and (not down or not across or abs(down) == abs(across)):
                cube = cube & ~cells[place]
        return cube

    span = range(QUEENS)
    rows = (reduce(operator.or_, (alone(row, column) for column in span)) for row in span)
    return reduce(operator.and_, rows)


def queens_by_pleach() -> int:
    return queens(pleach.Manager(threads=1).bool_vars(QUEENS * QUEENS)).count()


def queens_by_cudd() -> int:
    from dd import cudd

    manager, names = cudd.BDD(), [f"x{place}" for place in range(QUEENS * QUEENS)]
    manager.configure(reordering=False)
    manager.declare(*names)
    return int(manager.count(queens([manager.var(name) for name in names]), len(names)))


def paths_by_pleach() -> int:
    grid, last = networkx.grid_2d_graph(SIDE, SIDE), (SIDE - 1, SIDE - 1)
    return pleach.subgraphs(grid, "paths", source=(0, 0), target=last, threads=1).compile().count()


def paths_by_graphillion() -> int:
    from graphillion import GraphSet

    GraphSet.set_universe(list(networkx.grid_2d_graph(SIDE, SIDE).edges), traversal="as-is")
    return GraphSet.paths((0, 0), (SIDE - 1, SIDE - 1)).len()


RACES: list[list[Callable[[], int]]] = [
    [queens_by_pleach, queens_by_cudd],
    [paths_by_pleach, paths_by_graphillion],
]


def questions() -> float:
    """The mean seconds of a count under three assumptions, with all compiling."""
    problem, rng = pleach.open(corpus() / "cnf/automotive01.cnf", threads=1), random.Random(1)
    names, start = problem.names, time.perf_counter()
    for _ in range(QUESTIONS):
        problem.count(assume={name: rng.random() < 0.5 for name in rng.sample(names, 3)})
    return (time.perf_counter() - start) / QUESTIONS


def main() -> None:
    if len(sys.argv) > 1:
        job = next(job for race in RACES for job in race if job.__name__ == sys.argv[1])
        import dd.cudd  # noqa: F401
        import graphillion  # noqa: F401

        start = time.perf_counter()
        print(json.dumps({"count": job(), "call": time.perf_counter() - start}))
        return
    print("| Job | Pleach | Peer | Speed |\n|---|--:|--:|--:|")
    for race in RACES:
        jobs = [partial(run, [sys.executable, __file__, job.__name__]) for job in race]
        own, peer = medians(jobs, RUNS)
        print(f"| {race[1].__name__} | {own} | {peer} | {peer.seconds / own.seconds:.1f} |")
    mean = sorted(questions() for _ in range(3))[1]
    print(f"\nA count of automotive01 under assumptions takes {1000 * mean:.2f} ms.")


if __name__ == "__main__":
    main()
