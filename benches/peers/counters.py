"""Counts one CNF with Ganak or d4, and prints the count and the seconds of that call alone."""

import gzip
import json
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path


@dataclass
class Formula:
    variables: int = 0
    clauses: list[list[int]] = field(default_factory=list)
    shown: list[int] = field(default_factory=list)
    weights: dict[int, float] = field(default_factory=dict)
    has_xor: bool = False


def read(path: Path) -> Formula:
    packed = path.read_bytes()
    text = (gzip.decompress(packed) if path.suffix == ".gz" else packed).decode(errors="replace")
    formula, clause = Formula(), []
    for words in map(str.split, text.splitlines()):
        match words:
            case ["%"]:
                break
            case ["p", "cnf", variables, *_]:
                formula.variables = int(variables)
            case ["c", "ind", *shown, "0"] | ["c", "p", "show", *shown, "0"]:
                formula.shown += map(int, shown)
            case ["c", "p", "weight", literal, weight, *_]:
                formula.weights[int(literal)] = float(weight)
            case [first, *_] if first.startswith("x"):
                formula.has_xor = True
            case [first, *_] if not first.startswith("c"):
                for number in map(int, words):
                    if number:
                        clause.append(number)
                    else:
                        formula.clauses.append(clause)
                        clause = []
    return formula


def ganak(formula: Formula) -> Callable[[], object]:
    import pyganak

    counter = pyganak.WeightedCounter() if formula.weights else pyganak.Counter()
    counter.new_vars(formula.variables)
    counter.add_clauses(formula.clauses)
    for literal, weight in formula.weights.items():
        counter.set_lit_weight(literal, weight)
    if formula.shown:
        counter.set_sampling_set(sorted(set(formula.shown)))
    return counter.count


def d4(formula: Formula) -> Callable[[], object]:
    import py_d4

    if formula.shown:
        sys.exit("d4's Python package does not project")
    solver = py_d4.Solver(formula.clauses, formula.variables)
    if formula.weights:
        solver.setWeights({literal: repr(weight) for literal, weight in formula.weights.items()})
    return lambda: solver.count().getResult()


def main() -> None:
    formula = read(Path(sys.argv[2]))
    if formula.has_xor:
        sys.exit("neither package takes XOR lines")
    count = {"ganak": ganak, "d4": d4}[sys.argv[1]](formula)
    start = time.perf_counter()
    result = count()
    print("\n" + json.dumps({"call": time.perf_counter() - start, "count": str(result)}))


if __name__ == "__main__":
    main()
