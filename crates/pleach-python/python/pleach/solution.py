"""A solution of a model."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .errors import UsageError
from .statement import Statement
from .terms import Comparison, Linear, Term


class Bounds(NamedTuple):
    """Where the optimum of a `Model` is known to lie."""

    best: int | None
    """The objective's value in the best solution so far, or None if there is none yet."""

    bound: int
    """It is proved that no solution is better than this."""

    gap: float | None
    """The distance between the two, as a part of the larger of their sizes."""


class Solution:
    """A value for each variable of a `Model`.

    `solution[x]` is the value of a variable, of its name, or of any sum or condition.
    `dict(solution)` maps the names to the values.
    """

    is_optimal: bool
    """Whether the search proved that no solution is better. Only `minimize` and `maximize` set it."""

    objective: int | None
    """The value that was minimised or maximised, if there is one."""

    bound: int | None
    """It is proved that no solution has a better objective than this."""

    gap: float | None
    """The distance from `objective` to `bound`, as a part of the larger of their sizes."""

    def __init__(self, model: Statement, shown: Iterable[int], values: list[int]) -> None:
        self._model, self._values = model, dict(zip(shown, values, strict=True))
        self.is_optimal, self.objective, self.bound, self.gap = False, None, None, None

    def _value(self, var: int) -> int:
        if var not in self._values:
            if var not in self._model._tests:
                text = self._model._texts[var]
                raise UsageError(
                    f"`{text}` was made after this solution was found: keep it in a variable before solving"
                )
            factors, constant, *ends = self._model._tests[var]
            test = Comparison(Linear(self._model, dict(factors), constant), *ends)  # type: ignore[arg-type]
            self._values[var] = int(test._holds_for(self[test.total]))
        return self._values[var]

    def __getitem__(self, term: Term | str) -> int:
        total = self._model._linear(self._model[term] if isinstance(term, str) else term)
        return total._constant + sum(
            times * self._value(var) for var, times in total._factors.items()
        )

    def keys(self) -> list[str]:
        """The names of the variables."""
        return [name for name, var in self._model._declared.items() if var in self._values]

    def __iter__(self) -> Iterator[str]:
        return iter(self.keys())

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Solution):
            return NotImplemented
        return self._model is other._model and dict(self) == dict(other)

    def __repr__(self) -> str:
        return f"<Solution {dict(self)}>"
