"""Constraint models over integer variables, and the questions about them."""

from __future__ import annotations

import copy
from collections.abc import Callable, Mapping
from typing import Any

from .constraints import Constraints
from .errors import UsageError
from .names import Names
from .problem import Problem, Recipe, opened
from .solution import Bounds, Solution
from .solver import Reason, Solver
from .terms import Term, Terms

Callback = Callable[[Solution], object]
Watcher = Callable[[Bounds], object]


class Model(Constraints):
    """Integer variables, and constraints on them.

    Wherever a constraint takes a variable, a sum, a condition or a number will do. `threads` and
    `memory_limit` are as for `Manager`. A `time_limit` is in seconds.

    >>> model = Model()
    >>> x, y = model.int_vars(2, range(10))
    >>> model.add(x + 2 * y == 9)
    >>> model.count()
    5
    """

    def __repr__(self) -> str:
        return f"<Model of {len(self._declared)} variables>"

    def _shown(self, *wanted: int) -> list[int]:
        """A solution works out the truth of a condition itself, which lets presolve fold its helper away."""
        return [var for var in range(len(self._values)) if var not in self._tests or var in wanted]

    def hint(self, values: Mapping[Any, int] | Solution) -> None:
        """Suggests values, as a dict from variables or their names, or as an earlier solution.

        `solve`, `minimize` and `maximize` try these values first, and pass over any that the
        constraints rule out. Hints never change which solutions there are, or which are best.
        Later hints add to earlier ones, and replace the value of the same variable.
        """
        for var, value in [(self._number(key), value) for key, value in dict(values).items()]:
            self._call("hint", var, value)

    def problem(self, minimize: Term | None = None, maximize: Term | None = None) -> Problem:
        """The model as it is now, as a `Problem`: for samples, marginals, the best few and more.

        `minimize` or `maximize` is the objective of its `best` and `solve`. Its solutions are dicts by
        the variables' names, in which a variable with the values 0 and 1 is False or True.
        """
        objective = None
        for term, is_maximum in (minimize, False), (maximize, True):
            if term is not None and objective is not None:
                raise UsageError("give only one of `minimize` and `maximize`")
            if term is not None:
                objective = self._var(term), is_maximum
        options = dict(zip(("threads", "memory_limit"), self._limits, strict=True))
        source = "of_model", (copy.copy(self), list(self._declared.items()), objective)
        return opened(Recipe("the model", options, Names(), in_memory=source))

    def solver(self) -> Solver:
        """A `Solver` for the model as it is now, to make choices in and to take them back."""
        return Solver(self)

    def explain(self, time_limit: float | None = None) -> Reason | None:
        """A minimal set of constraints that contradict each other, or None if there is a solution."""
        return self.solver().explain(time_limit)

    def count(self, over: Terms | None = None, time_limit: float | None = None) -> int:
        """The exact number of solutions. With `over`, solutions that agree on those terms count as one."""
        shown = list(self._declared.values()) if over is None else self._vars(over)
        return self._native.showing(shown).count(time_limit)

    def solve(self, time_limit: float | None = None) -> Solution | None:
        """One solution, or None if there is none."""
        shown = self._shown()
        values = self._native.showing(shown).solve(time_limit)
        return None if values is None else Solution(self, shown, values)

    def solutions(
        self, limit: int | None = None, time_limit: float | None = None
    ) -> list[Solution]:
        """All solutions, or the first `limit` of them."""
        shown = self._shown()
        found = self._native.showing(shown).solutions(limit, time_limit)
        return [Solution(self, shown, values) for values in found]

    def minimize(
        self,
        objective: Term,
        time_limit: float | None = None,
        on_solution: Callback | None = None,
        on_bounds: Watcher | None = None,
    ) -> Solution | None:
        """A solution with the least value of `objective`, or None if there is no solution.

        At the time limit it returns the best solution so far, whose `is_optimal` is False and whose
        `bound` says how much better another could be. It raises `TimeLimitError` if it has found none.

        `on_solution` is called with each better solution as soon as that is found, and `on_bounds`
        with the `Bounds` whenever those improve. Both run on the search's thread. If either returns
        False once there is a solution, the search ends there.
        """
        return self._optimize(objective, 1, time_limit, on_solution, on_bounds)

    def maximize(
        self,
        objective: Term,
        time_limit: float | None = None,
        on_solution: Callback | None = None,
        on_bounds: Watcher | None = None,
    ) -> Solution | None:
        """Like `minimize`, for the greatest value."""
        return self._optimize(objective, -1, time_limit, on_solution, on_bounds)

    def _optimize(
        self,
        objective: Term,
        sign: int,
        time_limit: float | None,
        on_solution: Callback | None,
        on_bounds: Watcher | None,
    ) -> Solution | None:
        var = self._var(self._linear(objective) * sign)
        shown, latest = self._shown(var), Bounds(None, 0, None)

        def signed(best: int | None, bound: int, gap: float | None) -> Bounds:
            return Bounds(None if best is None else sign * best, sign * bound, gap)

        def solution_of(values: list[int], bounds: Bounds, is_optimal: bool = False) -> Solution:
            solution = Solution(self, shown, values)
            solution.is_optimal = is_optimal
            solution.objective, solution.bound, solution.gap = bounds
            return solution

        def watch(best: int | None, bound: int, gap: float | None) -> bool:
            nonlocal latest
            latest = signed(best, bound, gap)
            return on_bounds is None or on_bounds(latest) is not False or best is None

        def visit(values: list[int]) -> bool:
            return on_solution is None or on_solution(solution_of(values, latest)) is not False

        found = self._native.showing(shown).minimize(
            var,
            time_limit,
            None if on_solution is None else visit,
            None if on_solution is None and on_bounds is None else watch,
        )
        return None if found is None else solution_of(found[0], signed(*found[2]), found[1])
