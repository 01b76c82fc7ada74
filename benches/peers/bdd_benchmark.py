"""The programs of SSoelvsten/bdd-benchmark on Pleach, CUDD, BuDDy and Sylvan, each on one thread.

docs/reference/performance.md says how to build the programs, and where the inputs come from.
"""

import argparse
import re
import statistics
import sys
from pathlib import Path

from common import output

PACKAGES = {"pleach": "bcdd", "cudd": "bcdd", "buddy": "bdd", "sylvan": "bcdd"}
PHILOSOPHERS = "mcnet -f Philosophers-PT-000100.pnml -o sloan -a reach -a deadlock"
WORKLOADS = {
    "tic-tac-toe": "tic-tac-toe -n 19",
    "hamiltonian-time": "hamiltonian -n 6 -n 5 -e time",
    "hamiltonian-binary": "hamiltonian -n 6 -n 5 -e binary",
    "life": "game-of-life -n 5 -s mirror",
    "qbf-domineering": "qbf -f 5x4_10_bwnib.qcir -o df",
    "qbf-breakthrough": "qbf -f 2x6_14_bwnib.qcir -o df",
    "qbf-hex": "qbf -f hein_07_4x4-09_bwnib.qcir -o df",
    "philosophers": PHILOSOPHERS,
    "philosophers-joint": f"{PHILOSOPHERS} -s async",
    "components-058": "mcnet -f 058.bnet -a scc",
    "components-063": "mcnet -f 063.bnet -a scc",
    "attractors-020": "attractors -f 020.bnet",
    "attractors-032": "attractors -f 032.bnet",
}

# What a program prints that every package must agree on. Larger counts have passed through a double.
ANSWER = re.compile(
    r'"(satcount[^"]*|result|components|attractors|satisfiable)": *("?\w{1,15}"?),?\n'
)


def measure(program: Path, arguments: list[str | Path]) -> tuple[float, list[tuple[str, str]]]:
    """The seconds that a program reports, which leave out the package's start, and its answers."""
    printed = output(program, *arguments)
    return int(re.findall(r'"total time \(ms\)": *(\d+)', printed)[-1]) / 1000, ANSWER.findall(
        printed
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", type=Path, help="the folder of the built programs")
    parser.add_argument("inputs", type=Path, help="the folder of the input files")
    parser.add_argument("--workloads", nargs="+", default=WORKLOADS, choices=WORKLOADS)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--memory", default="1024", help="the MiB that each package may use")
    args = parser.parse_args()

    print("| Workload | Pleach | CUDD | BuDDy | Sylvan | Speed |\n|---|--:|--:|--:|--:|--:|")
    speeds = []
    for workload in args.workloads:
        name, *words = WORKLOADS[workload].split()
        arguments = ["-M", args.memory, *(args.inputs / w if "." in w else w for w in words)]
        programs = [args.programs / f"{own}_{name}_{kind}" for own, kind in PACKAGES.items()]
        turns = [[measure(program, arguments) for program in programs] for _ in range(args.runs)]
        answers = [answer for turn in turns for _, answer in turn]
        if not answers[0] or any(answer != answers[0] for answer in answers):
            sys.exit(f"the answers to {workload} differ: {answers[: len(programs)]}")
        times = [statistics.median(run[0] for run in runs) for runs in zip(*turns, strict=True)]
        speeds.append(min(times[1:]) / times[0])
        cells = " | ".join(f"{seconds:.3f}" for seconds in times)
        print(f"| {workload} | {cells} | {speeds[-1]:.2f} |", flush=True)
    print(f"\nGeometric mean of the speeds: {statistics.geometric_mean(speeds):.2f}")


if __name__ == "__main__":
    main()
