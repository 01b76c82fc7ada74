"""`pleach compile` beside Ganak's count, on every CNF of the corpus."""

import json
import statistics
import time
from pathlib import Path

import counters
from common import HERE, build, corpus, output

RUNS = 3


def ganak(path: Path) -> tuple[int, float]:
    """The count, and the seconds that it took once the clauses were loaded."""
    count = counters.ganak(counters.read(path))
    start = time.perf_counter()
    return int(str(count())), time.perf_counter() - start


def pleach(binary: Path, verb: str, path: Path) -> tuple[dict[str, str], float]:
    """The result, and the median seconds of the whole process."""
    seconds = []
    for _ in range(RUNS):
        start = time.perf_counter()
        printed = output(binary, verb, path, "--json", "--quiet")
        seconds.append(time.perf_counter() - start)
    return json.loads(printed), statistics.median(seconds)


def main() -> None:
    binary = build(HERE.parent.parent, "pleach")
    print("| File | Nodes | `compile`, s | `count`, s | Ganak, s |\n|---|--:|--:|--:|--:|")
    rows = []
    for path in sorted((corpus() / "cnf").glob("*.cnf")):
        compiled, compile_seconds = pleach(binary, "compile", path)
        counted, count_seconds = pleach(binary, "count", path)
        expected, ganak_seconds = ganak(path)
        if not int(compiled["count"]) == int(counted["count"]) == expected:
            raise SystemExit(f"the counts of {path.name} differ")
        rows.append((compile_seconds, count_seconds, ganak_seconds))
        cells = " | ".join(f"{seconds:.2f}" for seconds in rows[-1])
        print(f"| {path.stem} | {compiled['nodes']} | {cells} |", flush=True)
    totals = [sum(column) for column in zip(*rows, strict=True)]
    print(f"| All {len(rows)} | | {' | '.join(f'{total:.2f}' for total in totals)} |")
    print(f"\nGanak's time over `compile`'s: {totals[2] / totals[0]:.1f}")


if __name__ == "__main__":
    main()
