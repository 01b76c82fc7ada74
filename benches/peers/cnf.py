"""`pleach compile` and `count` beside release 0.1 and Ganak's count, on every CNF of the corpus."""

import argparse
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
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("released", type=Path, help="the command of release 0.1")
    binaries = [build(HERE.parent.parent, "pleach"), parser.parse_args().released.resolve()]
    print("| File | Nodes | In 0.1 | `compile`, s | In 0.1 | `count`, s | In 0.1 | Ganak, s |")
    print("|---|" + "--:|" * 7)
    rows = []
    for path in sorted((corpus() / "cnf").glob("*.cnf")):
        runs = [pleach(binary, verb, path) for verb in ["compile", "count"] for binary in binaries]
        expected, ganak_seconds = ganak(path)
        if any(int(result["count"]) != expected for result, _ in runs):
            raise SystemExit(f"the counts of {path.name} differ")
        rows.append([*(seconds for _, seconds in runs), ganak_seconds])
        nodes = [str(result["nodes"]) for result, _ in runs[:2]]
        cells = " | ".join([*nodes, *(f"{seconds:.3f}" for seconds in rows[-1])])
        print(f"| {path.stem} | {cells} |", flush=True)
    totals = [sum(column) for column in zip(*rows, strict=True)]
    print(f"| All {len(rows)} | | | {' | '.join(f'{total:.2f}' for total in totals)} |")


if __name__ == "__main__":
    main()
