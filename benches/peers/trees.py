"""How the time of a count grows from a tree of 10,000 edges to one of 100,000.

A time is the median of whole processes. Each count is checked by a dynamic program.
"""

import argparse
import random
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from common import HERE, build, medians, run

RUNS = 3
SIZES = [10_000, 100_000]

# The earlier vertex that each vertex hangs from.
SHAPES: dict[str, Callable[[random.Random, int], int]] = {
    "random": lambda rng, vertex: rng.randrange(vertex),
    "deep": lambda rng, vertex: rng.randrange(max(0, vertex - 100), vertex),
    "binary": lambda _, vertex: (vertex - 1) // 2,
    "path": lambda _, vertex: vertex - 1,
    "star": lambda _, vertex: 0,
}

# For each family: a vertex's two counts once it has a further child, from its own and the child's.
Counts = tuple[int, int]
FAMILIES: dict[str, tuple[Counts, Callable[[Counts, Counts], Counts]]] = {
    # Without the vertex, and with it.
    "independent-sets": ((1, 1), lambda own, child: (own[0] * sum(child), own[1] * child[0])),
    # With the vertex free, and with it matched.
    "matchings": (
        (1, 0),
        lambda own, child: (own[0] * sum(child), own[1] * sum(child) + own[0] * child[0]),
    ),
}


def expected(family: str, parents: list[int]) -> int:
    """The count, from the leaves up. `parents` starts with that of vertex 1."""
    alone, join = FAMILIES[family]
    counts = [alone] * (len(parents) + 1)
    for parent in reversed(parents):
        child = counts.pop()
        counts[parent] = join(counts[parent], child)
    return sum(counts[0])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, help="Pleach, in place of a release build")
    binary = parser.parse_args().binary or build(HERE.parent.parent, "pleach")
    sys.set_int_max_str_digits(0)
    print("| Tree | Family | 10,000 edges | 100,000 edges | Ratio |\n|---|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        for shape, parent_of in SHAPES.items():
            rng, trees = random.Random(1), {}
            for size in SIZES:
                parents = [parent_of(rng, vertex) for vertex in range(1, size + 1)]
                path = Path(folder) / f"{size}.csv"
                rows = (f"{parent},{vertex}\n" for vertex, parent in enumerate(parents, 1))
                path.write_text("from,to\n" + "".join(rows))
                trees[path] = parents
            for family in FAMILIES:
                runs = []
                for path, parents in trees.items():
                    command = [binary, "count", path, "--family", family, "--threads=1", "--json"]
                    runs += medians([partial(run, command)], RUNS)
                    if runs[-1].count != expected(family, parents):
                        sys.exit(f"the count of {family} of the {shape} tree is wrong")
                small, large = (own.seconds for own in runs)
                cells = f"{small:.3f} | {large:.3f} | {large / small:.1f}"
                print(f"| {shape} | {family} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
