"""Stepping through a model: choices, what they leave possible, and why."""

from __future__ import annotations

import operator
from dataclasses import dataclass

from . import _native
from .errors import UsageError
from .solution import Solution
from .statement import Statement, Variable


@dataclass(frozen=True)
class Choice:
    """One call of `Solver.assign` or `Solver.exclude`. It prints as `x = 3` or `x != 3`."""

    name: str
    """The name of the variable."""

    value: int
    """The value that was assigned or excluded."""

    is_assigned: bool
    """Whether the value was assigned, and not excluded."""

    def __str__(self) -> str:
        return f"{self.name} {'=' if self.is_assigned else '!='} {self.value}"


@dataclass(frozen=True)
class Reason:
    """Constraints and choices that together rule something out. None of them can be left out.

    It prints as a line such as `row 1, given r1c1 = 5`.
    """

    constraints: list[str]
    """The names of the constraints. A constraint without a name is listed as its own text."""

    choices: list[Choice]
    """The choices, in the order in which they were made."""

    def __str__(self) -> str:
        parts = ["; ".join(self.constraints)] * bool(self.constraints)
        parts += [f"given {', '.join(map(str, self.choices))}"] * bool(self.choices)
        return ", ".join(parts) or "the declared values"


class Solver:
    """Steps through a model by hand, as a person solves a Sudoku. `Model.solver` makes one.

    After each choice it propagates: each constraint removes the values that it alone rules out, until
    none can remove more. A variable may be given as itself or by its name. Later changes to the model
    do not reach the solver.
    """

    def __init__(self, model: Statement) -> None:
        self._model, self._size = model, len(model._values)
        self._declared = model._native.showing(list(model._declared.values()))
        self._native = _native.Solver(model._native)
        self._choices: list[tuple[int, int, bool]] = []

    def __repr__(self) -> str:
        return f"<Solver after {len(self._choices)} choices>"

    def _number(self, variable: Variable) -> int:
        var = self._model._number(variable)
        if var >= self._size:
            raise UsageError(f"`{variable}` was made after this solver")
        return var

    def _choose(self, variable: Variable, value: int, is_assigned: bool) -> bool:
        choice = self._number(variable), operator.index(value), is_assigned
        self._native.choose(*choice)
        self._choices.append(choice)
        return self._native.propagate()

    def _shown(self, choices: list[tuple[int, int, bool]]) -> list[Choice]:
        return [Choice(self._model._texts[var], value, way) for var, value, way in choices]

    def _reason(self, found: _native._Reason | None) -> Reason | None:
        if found is None:
            return None
        return Reason(
            [self._model._constraints[int(place)] for place in found[0]], self._shown(found[1])
        )

    def assign(self, variable: Variable, value: int) -> bool:
        """Gives a variable a value. Returns False if propagation then finds a contradiction.

        The choice stands either way, until `undo` takes it back.
        """
        return self._choose(variable, value, True)

    def exclude(self, variable: Variable, value: int) -> bool:
        """Like `assign`, but removes the value from the variable."""
        return self._choose(variable, value, False)

    def undo(self) -> Choice:
        """Takes back the last choice, and returns it."""
        if not self._choices:
            raise UsageError("there is no choice to undo")
        self._native.undo()
        return self._shown([self._choices.pop()])[0]

    @property
    def choices(self) -> list[Choice]:
        """The choices that stand, from the first."""
        return self._shown(self._choices)

    def domain(self, variable: Variable) -> list[int]:
        """The values that propagation leaves a variable, in order. After a contradiction there are none.

        A value that is left may still be in no solution. Only a search can tell, as `solve` does.
        """
        return self._native.domain(self._number(variable))

    def bounds(self, variable: Variable) -> tuple[int, int] | None:
        """The least and the greatest value of `domain`, or None after a contradiction."""
        return self._native.bounds(self._number(variable))

    def why_not(
        self, variable: Variable, value: int, time_limit: float | None = None
    ) -> Reason | None:
        """Which constraints and choices removed a value from `domain`, or None if the value is still there.

        If it takes several constraints, the first is the one nearest to the variable. After
        a contradiction, the reason may be that of the contradiction.
        """
        return self._reason(self._native.why_not(self._number(variable), value, time_limit))

    def explain(self, time_limit: float | None = None) -> Reason | None:
        """Which constraints and choices leave no solution, or None if there is a solution."""
        return self._reason(self._native.why_unsolvable(time_limit))

    def solve(self, time_limit: float | None = None) -> Solution | None:
        """One solution that agrees with the choices, or None if there is none."""
        values = self._native.solve(time_limit)
        return None if values is None else Solution(self._model, range(self._size), values)

    def count(self, time_limit: float | None = None) -> int:
        """The number of solutions that agree with the choices."""
        return self._declared.choosing(self._choices).count(time_limit)
