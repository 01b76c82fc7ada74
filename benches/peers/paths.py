"""`pleach count` on the corpus's `paths` rows, beside TL;DC's search from the source."""

import argparse
import csv
import math
import statistics
import subprocess
import sys
import time
from pathlib import Path

from common import HERE, build, corpus

LIMIT = 30
RUNS = 3

# The one-pair instances that TL;DC's search finishes. It is run on no others.
COMPARED = ["002", "032", "035", "041", "044", "047", "059", "068", "089"]


def seconds(command: list[str | Path], instance: Path, expected: str) -> float:
    """The median, which is infinite once a run reaches the limit."""
    times, text = [], instance.read_text()
    for _ in range(RUNS):
        start = time.perf_counter()
        try:
            ran = subprocess.run(
                command, input=text, capture_output=True, text=True, timeout=LIMIT, check=False
            )
        except subprocess.TimeoutExpired:
            return math.inf
        if ran.returncode == 3:
            return math.inf
        times.append(time.perf_counter() - start)
        if expected not in ran.stdout.split():
            sys.exit(f"{instance.name}: the count of {command[0]} is wrong")
    return statistics.median(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tldc", type=Path, help="the program of that name")
    tldc, binary = parser.parse_args().tldc.resolve(), build(HERE.parent.parent, "pleach")
    with (corpus() / "cases.tsv").open() as table:
        rows = [row for row in csv.DictReader(table, delimiter="\t") if row["topic"] == "paths"]
    print("| Instance | Pleach | 2 threads | TL;DC |\n|---|--:|--:|--:|")
    finished, ratios = 0, []
    for row in rows:
        path, expected = corpus() / row["arguments"].split()[1], row["expected"]
        name = path.stem.removeprefix("icgca-")
        times = [seconds([binary, "count", "-", "--threads=1"], path, expected)]
        if math.isfinite(times[0]):
            finished += 1
            times.append(seconds([binary, "count", "-", "--threads=2"], path, expected))
        if name.removeprefix("one-pair-") in COMPARED:
            times.append(seconds([tldc, "-t", "1", "-s", "dfs"], path, expected))
            ratios.append(min(times[-1], LIMIT) / min(times[0], LIMIT))
        cells = [f"{own:.3f}" if math.isfinite(own) else "none" for own in times]
        print(f"| {name} | {' | '.join(cells + [''] * (3 - len(cells)))} |", flush=True)
    mean = statistics.geometric_mean(ratios)
    print(f"\nPleach counts {finished} of {len(rows)}, and is {mean:.1f} times as fast as TL;DC.")


if __name__ == "__main__":
    main()
