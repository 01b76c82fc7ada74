"""Graphillion's side: `graphillion_jobs.py JOB SIZE` prints a count and its seconds, as JSON."""

import json
import sys
import time
from collections.abc import Callable
from functools import partial

from graphillion import GraphSet


def prepare(job: str, size: int) -> Callable[[], GraphSet]:
    """The call to time, on a grid with Pleach's order of edges."""
    edges = []
    for vertex in range(1, size * size + 1):
        if vertex % size:
            edges.append((vertex, vertex + 1))
        if vertex + size <= size * size:
            edges.append((vertex, vertex + size))
    GraphSet.set_universe(edges, traversal="as-is")
    if job == "minimal-connected":
        return partial(GraphSet.minimal, GraphSet.connected_components(range(1, size * size + 1)))
    if job == "maximal-matchings":
        return partial(GraphSet.maximal, GraphSet.matchings())
    lower, upper = size * size // 3 - 2, size * size // 3 + 2
    builds: dict[str, Callable[[], GraphSet]] = {
        "paths": lambda: GraphSet.paths(1, size * size),
        "hamiltonian-cycles": lambda: GraphSet.cycles(is_hamilton=True),
        "matchings": GraphSet.matchings,
        "spanning-trees": lambda: GraphSet.trees(1, is_spanning=True),
        "trees": lambda: GraphSet.trees(1) - GraphSet([[]]),
        "connected-subgraphs": lambda: GraphSet.connected_components([1, size * size]),
        "partitions": lambda: GraphSet.partitions(3, 3),
        "balanced-halves": lambda: GraphSet.balanced_partitions(
            lower=size * size // 2 - 2, upper=size * size // 2 + 3, num_comps=2
        ),
        "balanced-partitions": lambda: GraphSet.balanced_partitions(
            lower=lower, upper=upper, num_comps=3
        ),
    }
    return builds[job]


def main() -> None:
    call = prepare(sys.argv[1], int(sys.argv[2]))
    start = time.perf_counter()
    family = call()
    seconds = time.perf_counter() - start
    print(json.dumps({"count": family.len(), "call": seconds}))


if __name__ == "__main__":
    main()
