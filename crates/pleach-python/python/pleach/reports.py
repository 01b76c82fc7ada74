"""The answers of a problem that have several parts."""

from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

Value = bool | int | str
Row = dict[Any, Value]
Chance = float | Decimal


@dataclass(frozen=True)
class Estimate:
    """A number of solutions that may be an estimate."""

    count: int
    """The number."""

    is_exact: bool
    """Whether it is known to be the exact one."""


@dataclass(frozen=True)
class Rule:
    """One thing that a feature model says. It prints as `file:line: text`."""

    file: str
    """The file that says it, which may be an imported one."""

    line: int
    """The line, counted from 1."""

    text: str
    """A constraint as it was written, or what the tree says in words."""

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.text}"


@dataclass(frozen=True)
class Explanation:
    """Assumptions, and clauses or rules, that contradict each other. None of them can be left out."""

    assumptions: dict[Any, Value]
    """Some of the values that were given as `assume`."""

    clauses: dict[int, list[tuple[str, bool]]]
    """For a CNF: some of its clauses, by their numbers. A literal is a name and a value."""

    rules: list[Rule] = field(default_factory=list)
    """For a feature model: some of its groups and constraints."""

    needs_narrowing: bool = False
    """For a finding: whether it also takes `where`, `minimal` or a limit such as `max_cost`."""


@dataclass(frozen=True)
class Difference:
    """An assignment that shows two problems to differ."""

    assignment: Row
    """A solution of only one of the problems, or inputs on which an output of two circuits differs."""

    holds_in_first: bool
    """Whether the first problem is the one that has this solution, or whose output is true."""

    output: str | None
    """For circuits: the name of the output that differs."""

    multipliers: tuple[str, str] | None = None
    """The multipliers of two CNFs that differ in nothing else. The assignment is then a solution of both."""


@dataclass(frozen=True)
class ReachFigures:
    """The figures of a net's reachable markings that the Model Checking Contest asks for."""

    states: int
    """How many the markings are."""

    transitions: int
    """The ways to take one of them and a transition that can fire in it. Each row of a relation counts."""

    most_in_place: int
    """The most tokens in one place."""

    most_in_marking: int
    """The most tokens in all places together."""


@dataclass(frozen=True)
class Trace:
    """A run from a first state."""

    events: list[str]
    """The name of each step's transition or event. A circuit has none."""

    states: list[Row]
    """The first state, and that after each step. For a circuit, each also has the inputs of its moment."""


@dataclass(frozen=True)
class Importance:
    """The importance measures of one event.

    P is the chance of a solution, and P1 and P0 are P where the event is known to occur and not to.
    """

    probability: Chance
    """The event's own chance, p."""

    birnbaum: Chance
    """P1 - P0."""

    criticality: Chance
    """p (P1 - P0) / P, which is the share of P that would go if the event never occurred."""

    fussell_vesely: Chance
    """p P1 / P, which is the chance that the event has occurred, given a solution."""

    achievement_worth: Chance
    """The risk achievement worth, P1 / P."""

    reduction_worth: Chance
    """The risk reduction worth, P / P0. It is infinite if every solution needs the event."""


@dataclass(frozen=True)
class Cover:
    """Solutions that between them have every possible combination of some number of values."""

    rows: list[Row]
    """The solutions. Those that complete the rows of `start` come first."""

    lower_bound: int
    """No sample that begins with `start` has fewer rows."""

    combinations: int
    """The number of combinations that some solution has."""

    covered_by_given: int
    """The number of those that the rows of `start` have."""


@dataclass(frozen=True)
class DiffPart:
    """The solutions that only one of two problems has, or that both have."""

    count: int
    """How many they are."""

    example: Row | None
    """One of them, over the variables that either problem has."""

    broken: Rule | None
    """A rule of the other feature model that the example breaks, unless it only has a feature that the other lacks."""


@dataclass(frozen=True)
class Diff:
    """What has changed from one problem to another."""

    added: list[Any]
    """The variables that only the second has."""

    removed: list[Any]
    """The variables that only the first has."""

    only_first: DiffPart
    """The solutions that only the first has."""

    only_second: DiffPart
    """The solutions that only the second has."""

    both: DiffPart
    """The solutions that both have."""
