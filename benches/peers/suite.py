"""Pleach beside Chuffed on the corpus's MiniZinc suite, with free search on one thread."""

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

SECONDS = 10
# A solver that finishes is run this often, and its median counts.
RUNS = 3
NONOGRAMS = ["dom_08", "non_fast_4"]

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


def minizinc(*arguments: str | Path, text: str = "") -> str:
    command: Command = ["minizinc", *arguments]
    return subprocess.run(command, input=text, check=True, capture_output=True, text=True).stdout


def objective_in(text: str) -> int | None:
    found = re.findall(r"^_objective = (-?\d+);", text, re.MULTILINE)
    return int(found[-1]) if found else None


def check(files: list[Path], solution: str, folder: Path) -> None:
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
    checked = minizinc("--solver", "gecode", *options, *files, data)
    if "----------" not in checked or objective_in(checked) != objective_in(solution):
        sys.exit(f"{files[-1]}: a solution is wrong")


def solve(solver: Solver, files: list[Path], folder: Path) -> Result:
    flat, shown = folder / "model.fzn", folder / "model.ozn"
    options: Command = ["--output-mode", "dzn", "--output-objective", "--fzn", flat, "--ozn", shown]
    minizinc("--solver", solver.configuration, "-c", *options, *files)
    sense = flat.read_text().splitlines()[-1]
    times: list[float] = []
    while len(times) < RUNS and math.inf not in times:
        start = time.perf_counter()
        printed = output(*solver.command, "-f", "-t", str(1000 * SECONDS), flat)
        seconds, is_unsatisfiable = time.perf_counter() - start, "UNSATISFIABLE" in printed
        end = "----------" if "satisfy" in sense else "=========="
        is_proved = (is_unsatisfiable or end in printed) and seconds <= SECONDS
        times.append(seconds if is_proved else math.inf)
    solutions = minizinc("--ozn-file", shown, text=printed).split("----------")[:-1]
    if solutions:
        check(files, solutions[-1], folder)
    objective, sign = objective_in("".join(solutions)), -1 if "maximize" in sense else 1
    return Result(statistics.median_high(times), objective, is_unsatisfiable, sign)


def race(name: str, solvers: list[Solver], files: list[Path], folder: Path) -> list[Result]:
    own, peer = (solve(solver, files, folder) for solver in solvers)
    ratio = ""
    if math.isfinite(own.seconds + peer.seconds):
        if (own.objective, own.is_unsatisfiable) != (peer.objective, peer.is_unsatisfiable):
            sys.exit(f"{name}: the answers differ")
        ratio = f"{peer.seconds / own.seconds:.2f}"
    print(f"| {name} | {own} | {peer} | {ratio} |", flush=True)
    return [own, peer]


def compare(solvers: list[Solver], folder: Path) -> None:
    print("| Problem | Pleach | Chuffed | Ratio |\n|---|--:|--:|--:|")
    rows = []
    with (corpus() / "minizinc/suite.tsv").open() as table:
        for row in csv.DictReader(table, delimiter="\t"):
            files = [corpus() / name for name in row["files"].split()]
            rows.append(race(files[0].parent.name, solvers, files, folder))
    for name in NONOGRAMS:
        parts = ["models/nonogram.mzn", f"data/{name}.dzn"]
        race(name, solvers, [corpus() / "minizinc" / part for part in parts], folder)
    proved = [sum(math.isfinite(row[side].seconds) for row in rows) for side in (0, 1)]
    ratios = [b.seconds / a.seconds for a, b in rows if math.isfinite(a.seconds + b.seconds)]
    rest = [a.cost() <= b.cost() for a, b in rows if not math.isfinite(a.seconds)]
    print(f"\nOf {len(rows)}, Pleach proves {proved[0]} and Chuffed {proved[1]}.")
    print(
        f"On the {len(ratios)} of both, the mean ratio is {statistics.geometric_mean(ratios):.2f}."
    )
    print(f"Of the {len(rest)} that Pleach leaves open, it ends at least as well on {sum(rest)}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("chuffed", type=Path, help="the folder that Chuffed is installed in")
    chuffed, pleach = parser.parse_args().chuffed, build(HERE.parent.parent, "pleach")
    with tempfile.TemporaryDirectory() as folder:
        own = Path(output(pleach, "minizinc", "install", "--dir", folder).strip())
        peer = chuffed / "share/minizinc/solvers/chuffed.msc"
        solvers = [
            Solver(own, [pleach, "solve", "--threads=1"]),
            Solver(peer, [chuffed / "bin/fzn-chuffed"]),
        ]
        compare(solvers, Path(folder))


if __name__ == "__main__":
    main()
