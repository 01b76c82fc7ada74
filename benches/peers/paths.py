"""`pleach count` on the corpus's `paths` rows, beside earlier times of TL;DC's source search."""

import csv
import json
import math
import statistics
import subprocess
import sys
import time
from pathlib import Path

from common import HERE, build, corpus

LIMIT = 30
RUNS = 3

# Seconds on one thread of another machine, for the one-pair instances of these numbers.
PEER = {2: 1.4, 32: 2.4, 35: 0.05, 41: 0.08, 44: 3.3, 47: 0.05, 59: 0.29, 68: 3.5, 89: 2.2}


def seconds(binary: Path, path: Path, expected: str, threads: int) -> float:
    """The median, which is infinite once a run reaches the limit."""
    command: list[str | Path] = [binary, "count", path, f"--threads={threads}", "--json"]
    times = []
    for _ in range(RUNS):
        start = time.perf_counter()
        ran = subprocess.run(
            [*command, f"--time-limit={LIMIT}"], capture_output=True, text=True, check=False
        )
        if ran.returncode == 3:
            return math.inf
        times.append(time.perf_counter() - start)
        if json.loads(ran.stdout)["count"] != expected:
            sys.exit(f"{path.name}: the count is wrong")
    return statistics.median(times)


def main() -> None:
    binary, finished, ratios = build(HERE.parent.parent, "pleach"), 0, []
    with (corpus() / "cases.tsv").open() as table:
        rows = [row for row in csv.DictReader(table, delimiter="\t") if row["topic"] == "paths"]
    print("| Instance | Pleach | 2 threads | TL;DC |\n|---|--:|--:|--:|")
    for row in rows:
        path = corpus() / row["arguments"].split()[1]
        one = seconds(binary, path, row["expected"], 1)
        two = seconds(binary, path, row["expected"], 2) if math.isfinite(one) else math.inf
        peer = PEER.get(int(path.stem[-3:])) if "one-pair" in path.stem else None
        finished += math.isfinite(one)
        if peer:
            ratios.append(peer / min(one, LIMIT))
        cells = [f"{own:.3f}" if math.isfinite(own) else "none" for own in (one, two)]
        print(
            f"| {path.stem.removeprefix('icgca-')} | {' | '.join(cells)} | {peer or ''} |",
            flush=True,
        )
    mean = statistics.geometric_mean(ratios)
    print(f"\nPleach counts {finished} of {len(rows)}, and is {mean:.1f} times as fast as TL;DC.")


if __name__ == "__main__":
    main()
