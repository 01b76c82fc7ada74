"""A constraint of your own, as a walk over the variables."""

from collections.abc import Hashable, Sequence
from typing import Any, Protocol, TypeVar

from ._native import Diagram, Var

State = TypeVar("State", bound=Hashable)


class Walk(Protocol[State]):
    """A `Spec` without its variables."""

    def root(self) -> State:
        """The state before the first variable. A state is any hashable object except None."""

    def child(self, position: int, state: State, value: Any) -> State | None:  # noqa: ANN401
        """The state after the variable at `position` takes `value`, or None to reject that value.

        Only None rejects: `False` is a state like any other. An assignment is a solution if no step rejects it,
        so make any final check at the last position.
        """


class Spec(Walk[State], Protocol[State]):
    """A constraint of your own, for `Bdd.build`, `Zdd.build` and `Mdd.build`.

    Any object with these three members will do. It reads the variables one by one, and keeps a
    state: what it needs to know of the values so far. Equal states become one node, so `child` is
    called only once for each position, state and value.
    """

    @property
    def variables(self) -> Sequence[Var | Diagram | str]:
        """The variables, in the order in which they are read."""
