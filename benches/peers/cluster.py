"""What splitting adds, and what a second Dask worker gains. It needs the installed Python package."""

import argparse
import random
import sys
import time
from collections.abc import Callable
from functools import partial

import pleach
import pleach.dask
from common import corpus
from distributed import Client, LocalCluster

PARTS = 16


def random_cnf(variables: int, clauses: int) -> pleach.Problem:
    rng, lines = random.Random(1), [f"p cnf {variables} {clauses}"]
    for _ in range(clauses):
        clause = [var * rng.choice([-1, 1]) for var in rng.sample(range(1, variables + 1), 3)]
        lines.append(" ".join(map(str, [*clause, 0])))
    return pleach.open("random.cnf", content="\n".join(lines), threads=1)


def timed(job: Callable[[], int]) -> tuple[float, int]:
    start = time.perf_counter()
    count = job()
    return time.perf_counter() - start, count


def added_work() -> None:
    """Each part is opened anew, as it is on another machine."""
    folder = corpus() / "counting"
    sources: dict[str, Callable[[], pleach.Problem]] = {
        "random 3-CNF": partial(random_cnf, 66, 132),
        "grid-50-16-1": partial(pleach.open, next(folder.glob("*grid-50-16-1*")), threads=1),
        "log-5": partial(pleach.open, next(folder.glob("*log-5*")), threads=1),
        "queens 13": partial(pleach.open, "queens:13", threads=1),
        "cycles of the 11 by 11 grid": partial(
            pleach.open, "grid:11x11", family="cycles", threads=1
        ),
    }
    print("| Problem | Whole, s | Parts | All parts, s | Longest part, s |\n|---|--:|--:|--:|--:|")
    for name, source in sources.items():
        seconds, count = timed(source().count)
        parts = [timed(part._recipe.cook().count) for part in source().split(PARTS)]
        if sum(own for _, own in parts) != count:
            sys.exit(f"{name}: the parts do not add up")
        times = [own for own, _ in parts]
        cells = f"{seconds:.2f} | {len(parts)} | {sum(times):.2f} | {max(times):.2f}"
        print(f"| {name} | {cells} |", flush=True)


def second_worker(variables: int) -> None:
    problem = random_cnf(variables, 2 * variables)
    runs = [timed(problem.count)]
    for workers in (1, 2):
        options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
        with LocalCluster(n_workers=workers, **options) as cluster, Client(cluster) as client:
            runs.append(timed(partial(pleach.dask.count, problem, client)))
    if len({count for _, count in runs}) != 1:
        sys.exit("the counts differ")
    print("\nWhole, one worker and two:", ", ".join(f"{seconds:.1f} s" for seconds, _ in runs))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--variables", type=int, default=79, help="of the workers' random 3-CNF")
    variables = parser.parse_args().variables
    added_work()
    second_worker(variables)


if __name__ == "__main__":
    main()
