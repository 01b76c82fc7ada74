"""The shortest routes across road-like grids, beside NetworkX's `shortest_simple_paths`.

A time is that of a whole process, which reads the graph from a file.
"""

import argparse
import itertools
import math
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from common import HERE, build

LIMIT = 120

# The side of each grid, how far the target is from the corner in each direction, and the routes.
CASES = [(20, 19, 5), (100, 99, 5), (708, 707, 1), (708, 20, 5), (708, 707, 5)]


def write_grid(path: Path, side: int, is_directed: bool) -> int:
    """Write a grid with random lengths, and return its number of rows. Arcs go both ways."""
    rng, rows = random.Random(side), []
    for vertex in range(side * side):
        ahead = [vertex + 1] * ((vertex + 1) % side > 0)
        for other in ahead + [vertex + side] * (vertex + side < side * side):
            ways = [(vertex, other), (other, vertex)][: 1 + is_directed]
            rows += [f"{a},{b},{rng.randint(100, 999)}\n" for a, b in ways]
    path.write_text("from,to,km\n" + "".join(rows))
    return len(rows)


def print_routes(path: str, target: str, count: int, is_directed: bool) -> None:
    """Print the length of each route, as NetworkX finds them."""
    import networkx

    with open(path) as rows:
        next(rows)
        kind = networkx.DiGraph if is_directed else networkx.Graph
        graph = networkx.parse_edgelist(rows, delimiter=",", create_using=kind, data=[("km", int)])
    routes = networkx.shortest_simple_paths(graph, "0", target, "km")
    for route in itertools.islice(routes, count):
        print(networkx.path_weight(graph, route, "km"))


def timed(command: list[str | Path]) -> tuple[float, list[str]]:
    """The seconds, which are infinite at the limit, and the first word of each line."""
    start = time.perf_counter()
    try:
        ran = subprocess.run(command, capture_output=True, text=True, timeout=LIMIT, check=True)
    except subprocess.TimeoutExpired:
        return math.inf, []
    return time.perf_counter() - start, [line.split()[0] for line in ran.stdout.splitlines()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, help="Pleach, in place of a release build")
    parser.add_argument("--directed", action="store_true", help="give each road an arc each way")
    parser.add_argument("--peer", nargs=3, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.peer:
        return print_routes(args.peer[0], args.peer[1], int(args.peer[2]), args.directed)
    binary, directed = args.binary or build(HERE.parent.parent, "pleach"), ["--directed"]
    directed *= args.directed
    print("| Edges | Blocks to the target | Routes | Pleach | NetworkX |\n|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "roads.csv"
        for side, distance, count in CASES:
            edges, target = write_grid(path, side, args.directed), str(distance * (side + 1))
            options = f"--family=paths --from=0 --to={target} --weights=km -n{count} --threads=1"
            own = timed([binary, "best", path, *options.split(), *directed])
            peer = timed([sys.executable, __file__, "--peer", path, target, str(count), *directed])
            if peer[1] and own[1] != peer[1]:
                sys.exit(f"the lengths differ: {own[1]} and {peer[1]}")
            times = [f"{s:.2f}" if math.isfinite(s) else f"over {LIMIT}" for s, _ in (own, peer)]
            print(f"| {edges:,} | {2 * distance} | {count} | {' | '.join(times)} |", flush=True)


if __name__ == "__main__":
    main()
