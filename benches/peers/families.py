"""Trees, connected subgraphs and partitions of grids, beside Graphillion in the same edge order."""

import sys
from functools import partial

from common import HERE, build, medians, run

RUNS = 3

# Each job of `graphillion_jobs.py`, the side of its grid, and Pleach's options.
CASES = [
    ("trees", 8, "--family=trees --terminals=1"),
    ("connected-subgraphs", 8, "--family=connected-subgraphs --terminals=1,64"),
    ("partitions", 7, "--family=partitions --parts=3"),
    ("balanced-partitions", 6, "--family=partitions --parts=3 --part-size=10..14"),
    ("balanced-partitions", 7, "--family=partitions --parts=3 --part-size=14..18"),
    ("balanced-halves", 7, "--family=partitions --parts=2 --part-size=22..27"),
]


def main() -> None:
    binary = build(HERE.parent.parent, "pleach")
    print("| Family | Pleach | Graphillion | Speed |\n|---|--:|--:|--:|")
    for job, size, options in CASES:
        source = [f"grid:{size}x{size}", *options.split(), "--order=input", "--threads=1", "--json"]
        jobs = [
            partial(run, [binary, "compile", *source]),
            partial(run, [sys.executable, HERE / "graphillion_jobs.py", job, str(size)]),
        ]
        own, peer = medians(jobs, RUNS)
        print(f"| {job}, {size} | {own} | {peer} | {peer.seconds / own.seconds:.1f} |", flush=True)


if __name__ == "__main__":
    main()
