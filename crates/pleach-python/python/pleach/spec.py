"""A constraint of your own, as a walk over the variables."""

from collections.abc import Hashable, Sequence
from typing import Protocol, TypeVar

from ._native import Diagram, Var

State = TypeVar("State", bound=Hashable)


class Spec(Protocol[State]):
    """What `Bdd.build`, `Zdd.build` and `Mdd.build` take. Equal states are merged."""

    @property
    def variables(self) -> Sequence[Var | Diagram]:
        """The variables, in the order of the walk."""

    def root(self) -> State:
        """The state before the first variable."""

    def child(self, position: int, state: State, value: int) -> State | None:
        """The state after a value, or None if no solution starts so. Any last state accepts."""
