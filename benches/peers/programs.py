"""Dynamic programs, beside ddo, RPID and didppy.

Each peer runs its own published model. A time is that of a whole process, to a proof, on one thread.
"""

import argparse
import json
import math
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from common import HERE, build, corpus

Command = Sequence[str | Path]

LIMIT = 10

# For each problem of the corpus: Pleach's model, ddo's example, and RPID's programs.
# ddo's tours minimise the time of return, which is another problem.
PROBLEMS = {
    "knapsack": ("knapsack", "knapsack", ["knapsack_dantzig_rpid"]),
    "misp": ("independent-set", "misp", ["misp_rpid"]),
    "sop": ("ordering", "sop", []),
    "talentsched": ("talent", "talentsched", ["talent_scheduling_rpid"]),
    "tsptw-travel": ("tours", "", ["tsptw_rpid"]),
}


@dataclass(frozen=True)
class Instance:
    problem: str
    path: Path
    optimum: int


def proved_cost(printed: str) -> int | None:
    """What any of the programs prints as a proved optimum."""
    if printed.startswith("{"):
        outcome = json.loads(printed)
        return outcome["cost"] if outcome["is_proved"] else None
    if "Aborted:    false" in printed:
        return int(printed.split("Objective:")[1].split()[0])
    if "optimal cost" not in printed:
        return None
    return int(re.findall(r"optimal cost: (-?\d+)", printed)[0])


def seconds(command: Command, instance: Instance, runs: int, is_peer: bool = False) -> float:
    """The median time to a proof, or infinity. A run that takes over a second is not repeated for a peer."""
    times: list[float] = []
    with tempfile.TemporaryDirectory() as folder:
        while len(times) < runs and not (is_peer and times and times[0] > 1):
            start = time.perf_counter()
            try:
                ran = subprocess.run(
                    command, cwd=folder, capture_output=True, text=True, timeout=LIMIT, check=True
                )
            except subprocess.TimeoutExpired:
                return math.inf
            times.append(time.perf_counter() - start)
            if (cost := proved_cost(ran.stdout)) is None:
                return math.inf
            # RPID's log of a talent schedule lacks the pay of the actors that it has set aside.
            if cost != instance.optimum and not (is_peer and instance.problem == "talentsched"):
                sys.exit(f"{command[0]} gives {cost} for {instance.path.name}")
    return statistics.median(times)


def instances(folder: Path) -> Iterator[Instance]:
    """Each is copied without its blank lines, on which RPID's reader of graphs fails."""
    for line in (corpus() / "programs/instances.tsv").read_text().splitlines()[1:]:
        problem, name, optimum, *_ = line.split("\t")
        lines = (corpus() / "programs" / name).read_text().splitlines(keepends=True)
        (folder / name).write_text(
            "".join(line for line in lines if line.strip() or problem != "misp")
        )
        yield Instance(problem, folder / name, int(optimum))


def peer_times(instance: Instance, args: argparse.Namespace) -> list[float | None]:
    """Those of ddo, of the better of RPID's two searches, and of didppy."""
    (_, example, programs), path = PROBLEMS[instance.problem], instance.path
    commands: list[list[Command]] = [
        [[args.ddo / "target/release/examples" / example, path, "-t", "1"]] * bool(example),
        [
            [args.rpid / "target/release" / program, path, "-s", search]
            for program in programs
            for search in ("cabs", "astar")
        ],
        [[sys.executable, args.didp / "tsptw/tsptw_didp.py", path, "--non-zero-base-case"]]
        * (not example),
    ]
    return [
        min((seconds(command, instance, args.runs, True) for command in each), default=None)
        for each in commands
    ]


def cell(time: float | None) -> str:
    return "" if time is None else "none" if math.isinf(time) else f"{time:.3f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name, repository in ("ddo", "xgillard/ddo"), ("rpid", "Kurorororo/didp-rust-models"):
        parser.add_argument(
            name,
            type=lambda path: Path(path).resolve(),
            help=f"a checkout of {repository}, built in release mode",
        )
    parser.add_argument(
        "didp", type=lambda path: Path(path).resolve(), help="a checkout of Kurorororo/didp-models"
    )
    parser.add_argument("--binary", type=Path, help="a build of `programs` to use as it is")
    parser.add_argument("--runs", type=int, default=5, help="the runs to take the median of")
    args = parser.parse_args()
    binary = (args.binary or build(HERE, "programs")).resolve()
    speeds: dict[str, list[float]] = {"Python": []}
    gains = []
    print(
        "| Instance | Pleach | 2 threads | ddo | RPID | Speed | From Python | didppy |\n|---|"
        + "--:|" * 7
    )
    with tempfile.TemporaryDirectory() as folder:
        for instance in instances(Path(folder)):
            ddo, rpid, didppy = peers = peer_times(instance, args)
            best, model = (
                min(time for time in peers if time is not None),
                PROBLEMS[instance.problem][0],
            )
            model += "-bounded" * (model == "talent" and best == ddo and math.isfinite(best))
            one, two = (
                seconds([binary, model, instance.path, f"--threads={threads}"], instance, args.runs)
                for threads in (1, 2)
            )
            # A peer with no proof counts as if it had taken just the limit.
            speeds.setdefault(instance.problem, []).append(speed := min(best, LIMIT) / one)
            gains.append((one, one / two))
            python = None
            if didppy is not None:
                python = seconds(
                    [sys.executable, HERE / "tours.py", instance.path, str(LIMIT)],
                    instance,
                    min(args.runs, 3),
                )
                speeds["Python"] += [didppy / python] * math.isfinite(didppy)
            ratio = f"{'over ' * math.isinf(best)}{speed:.1f}"
            cells = [*map(cell, (one, two, ddo, rpid)), ratio, cell(python), cell(didppy)]
            print(f"| {instance.path.name} | {' | '.join(cells)} |", flush=True)
    speeds["all from Rust"] = [speed for name in PROBLEMS for speed in speeds[name]]
    speeds["two threads, on the five slowest"] = [gain for _, gain in sorted(gains)[-5:]]
    print()
    for name, ratios in speeds.items():
        print(f"{name}: {statistics.geometric_mean(ratios):.2f} times, by geometric mean")


if __name__ == "__main__":
    main()
