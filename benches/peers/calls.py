"""Family operations beside Graphillion, and the times of other calls."""

import argparse
import sys
from functools import partial
from pathlib import Path

from common import HERE, build, medians, run

RUNS = 5

# Each job of `src/bin/calls.rs`, its size, and whether Graphillion has it.
CASES = [
    ("minimal-connected", 6, True),
    ("maximal-matchings", 8, True),
    ("narrow-mdd-chain", 3000, False),
    ("wide-mdd-chain", 120, False),
    ("small-calls", 1, False),
    ("small-calls", 2, False),
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("released", type=Path, nargs="?", help="calls.rs on a release, to run too")
    released = parser.parse_args().released
    binaries = [build(HERE, "calls"), *([released.resolve()] if released else [])]
    others = ["Released", "Graphillion"] if released else ["Graphillion"]
    columns = ["Pleach", *others, *(f"Over {other}" for other in others)]
    print(f"| Job | {' | '.join(columns)} |")
    print("|---|" + "--:|" * len(columns))
    for job, size, has_peer in CASES:
        programs: list[list[str | Path]] = [[binary] for binary in binaries]
        if has_peer:
            programs.append([sys.executable, HERE / "graphillion_jobs.py"])
        runs = medians([partial(run, [*program, job, str(size)]) for program in programs], RUNS)
        blank = [] if has_peer else [""]
        ratios = [f"{other.seconds / runs[0].seconds:.2f}" for other in runs[1:]]
        cells = [*map(str, runs), *blank, *ratios, *blank]
        print(f"| {job}, {size} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
