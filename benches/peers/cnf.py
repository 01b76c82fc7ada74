"""`pleach compile` and `count` beside Ganak's count, on every CNF of the corpus."""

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
    parser.add_argument("released", type=Path, nargs="?", help="a release's command, to run too")
    released = parser.parse_args().released
    binaries = [build(HERE.parent.parent, "pleach"), *([released.resolve()] if released else [])]
    beside = " | Released" if released else ""
    print(f"| File | Nodes{beside} | `compile`, s{beside} | `count`, s{beside} | Ganak, s |")
    print("|---|" + "--:|" * (3 * len(binaries) + 1))
    rows = []
    for path in sorted((corpus() / "cnf").glob("*.cnf")):
        runs = [pleach(binary, verb, path) for verb in ["compile", "count"] for binary in binaries]
        expected, ganak_seconds = ganak(path)
        if any(int(result["count"]) != expected for result, _ in runs):
            raise SystemExit(f"the counts of {path.name} differ")
        rows.append([*(seconds for _, seconds in runs), ganak_seconds])
        nodes = [str(result["nodes"]) for result, _ in runs[: len(binaries)]]
        cells = " | ".join([*nodes, *(f"{seconds:.3f}" for seconds in rows[-1])])
        print(f"| {path.stem} | {cells} |", flush=True)
    totals = [sum(column) for column in zip(*rows, strict=True)]
    cells = " | ".join(f"{total:.2f}" for total in totals)
    print(f"| All {len(rows)} |{' |' * len(binaries)} {cells} |")


if __name__ == "__main__":
    main()
