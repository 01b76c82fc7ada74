"""What a search gives."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from .. import _native
from ..names import Names
from ..problem import Problem, Recipe, opened


class Step(NamedTuple):
    """One move of a solution. It prints as `visit(3)`, and equals the pair `("visit", 3)`."""

    move: str
    """The name of the move."""

    member: int | None = None
    """The member that it was made for, if the move has `over`."""

    def __repr__(self) -> str:
        return self.move if self.member is None else f"{self.move}({self.member})"


@dataclass(frozen=True)
class Solution:
    """The moves from the start to a finished state."""

    cost: int
    """The cost of its moves and of its finish."""

    steps: list[Step]
    """Its moves, first to last."""


@dataclass(frozen=True)
class Outcome:
    """What a search has found and proved."""

    cost: int | None
    """The cost of the best solution that it has found, or None if it has found none."""

    steps: list[Step] | None
    """The moves of that solution."""

    bound: int | None
    """No solution is better than this. It is None while nothing is known, and if there is no solution."""

    is_optimal: bool
    """Whether the solution is proved to be an optimum."""

    is_infeasible: bool
    """Whether it is proved that there is no solution."""


class Near:
    """All solutions within a gap of the optimum. `Model.within` gives them."""

    def __init__(self, native: _native.Near, read: Callable[[_native._Path], Solution]) -> None:
        self._native, self._read = native, read

    def __repr__(self) -> str:
        return f"<Near of {self.count()} solutions>"

    @property
    def optimum(self) -> int | None:
        """The cost of an optimum, or None if there is no solution."""
        return self._native.optimum()

    def count(self) -> int:
        """How many they are."""
        return self._native.count()

    def solutions(self) -> Iterator[Solution]:
        """Each of them, in no order of cost."""
        return map(self._read, self._native.solutions())

    def samples(self, count: int, seed: int | None = None) -> Iterator[Solution]:
        """An iterator of so many, each drawn independently and exactly uniformly."""
        return map(self._read, islice(self._native.samples(seed), count))

    def diagram(self) -> _native.Mdd:
        """Their diagram. Its variables `step[1]`, `step[2]` and so on are the moves in turn.

        A value is the text of a `Step`, such as `"visit(3)"`, or `"none"` after the last move.
        """
        return self._native.diagram()

    def problem(self) -> Problem:
        """That diagram as a `Problem`, for marginals, conditions and every other question."""
        return opened(
            Recipe("the solutions", {}, Names(), in_memory=("of_diagram", (self.diagram(),)))
        )
