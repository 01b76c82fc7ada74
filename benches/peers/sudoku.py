"""Pleach beside tdoku, Gecode, CP-SAT and Z3 on 9x9 Sudoku, with the uniqueness check."""

import argparse
import itertools
import statistics
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import z3
from common import HERE, build, corpus, output
from ortools.sat.python import cp_model

SETS = ["17-clue", "top1465", "hardest"]
RUNS = 7
# The slow solvers get this many puzzles, evenly spread over a set.
SAMPLE = 40
# The row, the column and the box of each cell, numbered from 0 to 26.
UNITS = [(c // 9, 9 + c % 9, 18 + c // 27 * 3 + c % 9 // 3) for c in range(81)]
REGIONS = [[cell for cell in range(81) if unit in UNITS[cell]] for unit in range(27)]


@dataclass
class Run:
    """Puzzles a second, and the failures on each puzzle where the solver reports them."""

    rate: float
    failures: list[int]


def external(binary: Path, puzzles: list[str], mode: str) -> Run:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "puzzles.txt"
        path.write_text("\n".join(puzzles) + "\n")
        *lines, seconds = output(binary, path, mode).splitlines()
    if [line.split()[0] for line in lines] != ["1"] * len(puzzles):
        raise SystemExit(f"{binary.name} {mode} did not find every puzzle unique")
    return Run(len(puzzles) / float(seconds), [int(line.split()[1]) for line in lines])


def clues(puzzle: str) -> list[tuple[int, int]]:
    return [(cell, int(mark)) for cell, mark in enumerate(puzzle) if mark not in ".0"]


def cp_sat_is_unique(puzzle: str) -> bool:
    class Tally(cp_model.CpSolverSolutionCallback):
        solutions = 0

        def on_solution_callback(self) -> None:
            self.solutions += 1
            if self.solutions > 1:
                self.stop_search()

    model, given = cp_model.CpModel(), dict(clues(puzzle))
    cells = [model.new_int_var(given.get(c, 1), given.get(c, 9), "") for c in range(81)]
    for region in REGIONS:
        model.add_all_different(cells[cell] for cell in region)
    solver, tally = cp_model.CpSolver(), Tally()
    solver.parameters.num_workers = 1
    solver.parameters.enumerate_all_solutions = True
    solver.solve(model, tally)
    return tally.solutions == 1


def z3_checker() -> Callable[[str], bool]:
    """Z3's SAT core on a Boolean encoding, which is built once."""
    has = [[z3.Bool(f"{cell}={value}") for value in range(9)] for cell in range(81)]
    groups = has + [[has[c][value] for c in region] for region in REGIONS for value in range(9)]
    solver = z3.SolverFor("QF_FD")
    for group in groups:
        solver.add(z3.Or(group), *(z3.Or(~a, ~b) for a, b in itertools.combinations(group, 2)))

    def is_unique(puzzle: str) -> bool:
        solver.push()
        solver.add(*(has[cell][value - 1] for cell, value in clues(puzzle)))
        is_solved = solver.check() == z3.sat
        model = solver.model()
        solver.add(z3.Or([~next(x for x in cell if z3.is_true(model[x])) for cell in has]))
        has_other = solver.check() == z3.sat
        solver.pop()
        return bool(is_solved and not has_other)

    return is_unique


def timed(is_unique: Callable[[str], bool], puzzles: list[str]) -> Run:
    start = time.perf_counter()
    if not all(map(is_unique, puzzles)):
        raise SystemExit("a peer did not find every puzzle unique")
    return Run(len(puzzles) / (time.perf_counter() - start), [])


def compare(pleach: Path, tdoku: Path, gecode: Path, puzzles: list[str]) -> dict[str, Run]:
    """The median run of each solver. The fast ones take turns, so drift touches all alike."""
    fast = {"Pleach, by default": (pleach, "auto"), "tdoku": (tdoku, "auto")} | {
        f"{name}, {label}": (binary, mode)
        for name, binary in [("Pleach", pleach), ("Gecode", gecode)]
        for mode, label in [("weighted", "failure-weighted"), ("size", "smallest domain")]
    }
    turns = [{k: external(b, puzzles, mode) for k, (b, mode) in fast.items()} for _ in range(RUNS)]
    runs = {k: sorted((turn[k] for turn in turns), key=lambda r: r.rate)[RUNS // 2] for k in fast}
    if runs["Pleach, smallest domain"].failures != runs["Gecode, smallest domain"].failures:
        raise SystemExit("with smallest-domain branching, the failures differ from Gecode's")
    sample = puzzles[:: len(puzzles) // SAMPLE][:SAMPLE]
    return runs | {
        "Pleach, on the sample": external(pleach, sample, "auto"),
        "Pleach with line and box diagrams, on the sample": external(pleach, sample, "pairs"),
        "CP-SAT, on the sample": timed(cp_sat_is_unique, sample),
        "Z3, on the sample": timed(z3_checker(), sample),
    }


def cell(run: Run) -> str:
    return f"{run.rate:,.0f}" + (f" ({statistics.mean(run.failures):.2f})" if run.failures else "")


def ratio(runs: dict[str, Run], ours: str, *peers: str) -> str:
    best = max(run.rate for name, run in runs.items() if name.startswith(peers))
    return f"{runs[ours].rate / best:.2f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", type=Path, help="tdoku's static library")
    library = parser.parse_args().library
    pleach = build(HERE, "sudoku")
    tdoku, gecode = pleach.with_name("sudoku_tdoku"), pleach.with_name("sudoku_gecode")
    output("g++", "-O2", HERE / "sudoku_tdoku.cpp", library, "-o", tdoku)
    libraries = [f"-lgecode{part}" for part in ["search", "minimodel", "int", "kernel", "support"]]
    output("g++", "-O2", "-DNDEBUG", HERE / "sudoku_gecode.cpp", "-o", gecode, *libraries)
    files = [corpus() / "sudoku" / f"{name}.txt" for name in SETS]
    sets = [compare(pleach, tdoku, gecode, file.read_text().split()) for file in files]
    rows = {name: [cell(runs[name]) for runs in sets] for name in sets[0]}
    for label, solvers in [
        ("tdoku", ["Pleach, by default", "tdoku"]),
        ("Gecode's better branching", ["Pleach, by default", "Gecode"]),
        ("the faster of CP-SAT and Z3", ["Pleach, on the sample", "CP-SAT", "Z3"]),
    ]:
        rows[f"Pleach over {label}"] = [ratio(runs, *solvers) for runs in sets]
    print("Puzzles a second (failures a puzzle)\n")
    print(f"| Solver | {' | '.join(SETS)} |\n|---|--:|--:|--:|")
    for name, cells in rows.items():
        print(f"| {name} | {' | '.join(cells)} |")
    print("\nWith smallest-domain branching, the failures equal Gecode's on every puzzle.")


if __name__ == "__main__":
    main()
