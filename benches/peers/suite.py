"""Pleach beside Chuffed and CP-SAT on the corpus's MiniZinc problems, with free search on one thread."""

import argparse
import csv
import math
import re
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from common import HERE, build, corpus, output

SECONDS = 12
GRACE = 3
# A solver that finishes is run this often, and its median counts.
RUNS = 3
NAMES = ["Pleach", "Chuffed", "CP-SAT"]
# Some models need a newer MiniZinc than Debian's.
NEW_MINIZINC = HERE.parent.parent / ".ci/minizinc-2.10/minizinc"

Command = list[str | Path]


@dataclass(frozen=True)
class Solver:
    configuration: Path
    command: Command


@dataclass(frozen=True)
class Result:
    """The seconds are infinite unless it proved its answer."""

    seconds: float
    objective: int | None
    is_unsatisfiable: bool
    sign: int

    def __str__(self) -> str:
        if math.isfinite(self.seconds):
            return f"{self.seconds:.3f}"
        return "none" if self.objective is None else f"({self.objective})"

    def cost(self) -> float:
        return math.inf if self.objective is None else self.sign * self.objective


@dataclass(frozen=True)
class Problem:
    files: list[Path]
    flattener: str | Path

    def minizinc(self, *arguments: str | Path, text: str = "") -> str:
        command: Command = [self.flattener, *arguments]
        return subprocess.run(
            command, input=text, check=True, capture_output=True, text=True
        ).stdout


def problems_of(name: str) -> list[Problem]:
    with (corpus() / "minizinc" / name).open() as table:
        return [
            Problem(
                [corpus() / file for file in row["files"].split()],
                NEW_MINIZINC if row.get("minizinc") == "2.10" else "minizinc",
            )
            for row in csv.DictReader(table, delimiter="\t")
        ]


def objective_in(text: str) -> int | None:
    found = re.findall(r"^_objective = (-?\d+);", text, re.MULTILINE)
    return int(found[-1]) if found else None


def check(problem: Problem, solution: str, folder: Path) -> None:
    """Give the solution back to the model as data, with MiniZinc's own decompositions."""
    data = folder / "solution.dzn"
    data.write_text(re.sub(r"^_objective = .*", "", solution, flags=re.MULTILINE))
    options = [
        "-G",
        "std",
        "--allow-multiple-assignments",
        "--output-mode",
        "dzn",
        "--output-objective",
    ]
    checked = problem.minizinc("--solver", "gecode", *options, *problem.files, data)
    if "----------" not in checked or objective_in(checked) != objective_in(solution):
        sys.exit(f"{problem.files[-1]}: a solution is wrong")


def printed_by(command: Command) -> str:
    """A solver that overruns its limit is ended, and keeps the solutions that it has printed."""
    try:
        return subprocess.run(
            command, check=True, capture_output=True, timeout=SECONDS + GRACE
        ).stdout.decode()
    except subprocess.TimeoutExpired as late:
        return "".join((late.stdout or b"").decode().rpartition("----------\n")[:2])


def solve(solver: Solver, problem: Problem, folder: Path) -> Result:
    flat, shown = folder / "model.fzn", folder / "model.ozn"
    options: Command = ["--output-mode", "dzn", "--output-objective", "--fzn", flat, "--ozn", shown]
    problem.minizinc("--solver", solver.configuration, "-c", *options, *problem.files)
    sense = flat.read_text().splitlines()[-1]
    each = [] if "satisfy" in sense else ["-a"]
    times: list[float] = []
    while len(times) < RUNS and math.inf not in times:
        start = time.perf_counter()
        printed = printed_by([*solver.command, *each, "-f", "-t", str(1000 * SECONDS), flat])
        seconds, is_unsatisfiable = time.perf_counter() - start, "UNSATISFIABLE" in printed
        end = "----------" if "satisfy" in sense else "=========="
        is_proved = (is_unsatisfiable or end in printed) and seconds <= SECONDS
        times.append(seconds if is_proved else math.inf)
    solutions = problem.minizinc("--ozn-file", shown, text=printed).split("----------")[:-1]
    if solutions:
        check(problem, solutions[-1], folder)
    objective, sign = objective_in("".join(solutions)), -1 if "maximize" in sense else 1
    return Result(statistics.median_high(times), objective, is_unsatisfiable, sign)


def race(solvers: list[Solver], problem: Problem, folder: Path) -> list[Result]:
    name, results = (
        problem.files[0].parent.name,
        [solve(solver, problem, folder) for solver in solvers],
    )
    proved = [result for result in results if math.isfinite(result.seconds)]
    least = min(result.cost() for result in results)
    if len({result.is_unsatisfiable for result in proved}) > 1 or any(
        result.cost() != least for result in proved
    ):
        sys.exit(f"{name}: the answers differ")
    own, chuffed, _ = results
    speed = (
        f"{chuffed.seconds / own.seconds:.2f}"
        if math.isfinite(own.seconds + chuffed.seconds)
        else ""
    )
    print("| " + " | ".join([name, *map(str, results), speed]) + " |", flush=True)
    return results


def summarise(title: str, rows: list[list[Result]]) -> None:
    print(f"\n{title}, {len(rows)} problems:")
    for side, name in enumerate(NAMES):
        proved = [row for row in rows if math.isfinite(row[side].seconds)]
        answered = sum(math.isfinite(min(row[side].seconds, row[side].cost())) for row in rows)
        print(f"- {name} proves {len(proved)}, and answers {answered}.")
        ratios = [
            row[side].seconds / row[0].seconds for row in proved if math.isfinite(row[0].seconds)
        ]
        if side > 0:
            mean = statistics.geometric_mean(ratios)
            print(f"  Pleach proves {len(ratios)} of those, at {mean:.2f} times its speed.")
    level = sum(all(row[0].cost() <= peer.cost() for peer in row[1:]) for row in rows)
    print(f"- Pleach's objective is at least as good as both peers' on {level}.")


def compare(solvers: list[Solver], folder: Path) -> None:
    tables = {}
    for name in "challenge.tsv", "suite.tsv":
        print(f"\n| Problem | {' | '.join(NAMES)} | Speed beside Chuffed |\n|---|--:|--:|--:|--:|")
        tables[name] = [race(solvers, problem, folder) for problem in problems_of(name)]
    for name, rows in tables.items():
        summarise(name, rows)
    summarise("Both", [row for rows in tables.values() for row in rows])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("chuffed", type=Path, help="the folder that Chuffed is installed in")
    parser.add_argument("cp_sat", type=Path, help="the same for CP-SAT, with bin/fzn-cp-sat")
    peers, pleach = parser.parse_args(), build(HERE.parent.parent, "pleach")
    with tempfile.TemporaryDirectory() as folder:
        own = Path(output(pleach, "minizinc", "install", "--dir", folder).strip())
        solvers = [Solver(own, [pleach, "solve", "--threads=1"])]
        for home, name in (peers.chuffed, "chuffed"), (peers.cp_sat, "cp-sat"):
            solvers.append(
                Solver(home / f"share/minizinc/solvers/{name}.msc", [home / f"bin/fzn-{name}"])
            )
        compare(solvers, Path(folder))


if __name__ == "__main__":
    main()
