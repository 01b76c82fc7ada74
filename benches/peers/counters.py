"""Counts one CNF with a peer, and prints the count and the seconds of that call alone."""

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


def tididi(formula: Formula) -> Callable[[], object]:
    import tididi_cnf

    mode = "p" * bool(formula.shown) + "w" * bool(formula.weights) + "mc"
    given = {"show": sorted(set(formula.shown)), "weights": formula.weights}
    options = {name: value for name, value in given.items() if value}
    tidy = [set(clause) for clause in formula.clauses]
    clauses = [
        sorted(clause) for clause in tidy if not any(-literal in clause for literal in clause)
    ]

    def count() -> object:
        found = tididi_cnf.count(clauses, mode=mode, num_vars=formula.variables, **options).count
        return float(found) if formula.weights else found

    return count


def approxmc(formula: Formula) -> Callable[[], object]:
    import pyapproxmc

    counter = pyapproxmc.Counter(epsilon=0.8, delta=0.2)
    counter.add_clauses(formula.clauses)

    def count() -> object:
        cell, xors = counter.count(formula.shown or list(range(1, formula.variables + 1)))
        return cell << xors

    return count


def main() -> None:
    formula = read(Path(sys.argv[2]))
    if formula.has_xor:
        sys.exit("no package takes XOR lines")
    count = {peer.__name__: peer for peer in [ganak, d4, tididi, approxmc]}[sys.argv[1]](formula)
    start = time.perf_counter()
    result = count()
    print("\n" + json.dumps({"call": time.perf_counter() - start, "count": str(result)}))


if __name__ == "__main__":
    main()
