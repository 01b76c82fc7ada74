"""Diagrams with numeric leaves beside CUDD's ADDs, on one thread. Both have doubles, and the same order.

Build src/bin/mtdds.rs with cargo, and mtdds_cudd.cpp against CUDD's C++ interface.
"""

import argparse
import random
import statistics
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

Lines = Iterator[tuple[object, ...]]


def product(bits: int, per_row: int) -> Lines:
    """Two matrices with so many small whole numbers in each row."""
    rng = random.Random(1)
    yield "product", bits, 1
    for row in [*range(2**bits)] * 2:
        for column in rng.sample(range(2**bits), per_row):
            yield row, column, rng.randint(1, 9)


def tandem_queues(bits: int, steps: int) -> Lines:
    """A job arrives, moves from the first queue to the second, or leaves."""
    size = 2**bits
    yield "markov", 2 * bits, steps
    for first in range(size):
        for second in range(size):
            chances: dict[int, float] = {}
            moves = [
                (first + 1, second, 0.5),
                (first - 1, second + 1, 0.3),
                (first, second - 1, 0.2),
            ]
            for a, b, chance in moves:
                target = a * size + b if 0 <= a < size and 0 <= b < size else first * size + second
                chances[target] = chances.get(target, 0) + chance
            yield from ((first * size + second, *entry) for entry in chances.items())


def weighted_terms(variables: int, terms: int, window: int) -> Lines:
    """Each term is a weight and three literals that lie close together."""
    rng = random.Random(2)
    yield "sum", variables, 1
    for _ in range(terms):
        first = rng.randint(1, variables - window + 1)
        literals = [
            var * rng.choice([-1, 1]) for var in rng.sample(range(first, first + window), 3)
        ]
        yield rng.randint(1, 20), *literals


WORKLOADS: dict[str, Callable[[], Lines]] = {
    "sparse-product": lambda: product(12, 8),
    "dense-product": lambda: product(8, 256),
    "markov": lambda: tandem_queues(7, 300),
    "weighted-terms": lambda: weighted_terms(40, 160, 5),
}


def measure(program: Path, workload: str) -> list[float]:
    """The seconds, and the nodes, the sum and the greatest number of the result."""
    run = subprocess.run([program], input=workload, capture_output=True, text=True, check=True)
    return [float(word) for word in run.stdout.split()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pleach", type=Path, help="the built src/bin/mtdds.rs")
    parser.add_argument("cudd", type=Path, help="the built mtdds_cudd.cpp")
    parser.add_argument("--workloads", nargs="+", default=WORKLOADS, choices=WORKLOADS)
    parser.add_argument("--runs", type=int, default=5)
    args = parser.parse_args()

    print("| Workload | Nodes | Pleach | CUDD | Speed |\n|---|--:|--:|--:|--:|")
    for name in args.workloads:
        workload = "".join(" ".join(map(str, line)) + "\n" for line in WORKLOADS[name]())
        turns = [
            [measure(own, workload) for own in (args.pleach, args.cudd)] for _ in range(args.runs)
        ]
        if any(ours[1:] != theirs[1:] for ours, theirs in turns):
            sys.exit(f"the results of {name} differ: {turns[0]}")
        ours, theirs = (
            statistics.median(run[0] for run in runs) for runs in zip(*turns, strict=True)
        )
        print(
            f"| {name} | {turns[0][0][1]:,.0f} | {ours:.3f} | {theirs:.3f} | {theirs / ours:.2f} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
