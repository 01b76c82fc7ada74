"""The variables of a state, and how a move changes them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from ..errors import UsageError
from .symbols import MAX_SET_SIZE, Members, Number, condition, member_list, number, set_of, whole

Preference = Literal["less", "more"] | None
Value = int | bool | frozenset[int]

_SIGNS = {"less": -1, None: 0, "more": 1}


class Variable:
    """A part of the state. A set starts with its members, and anything else with its one value."""

    def __init__(self, start: list[int], size: int | None, prefer: Preference) -> None:
        if prefer not in _SIGNS:
            raise UsageError(f'`prefer` is "less", "more" or None, but found {prefer!r}')
        for value in start:
            if size is not None and not 0 <= value < size:
                raise UsageError(f"a variable of size {size} cannot start with {value}")
        self._start, self._size, self._preference = start, size, _SIGNS[prefer]

    def _symbol(self) -> Number | Members:
        return Number("variable")

    def _convert(self, value: object) -> Number | Members:
        return number(value)

    def _value(self, numbers: list[int]) -> Value:
        return numbers[0]


class Int(Variable):
    """A variable that is a whole number.

    `prefer="less"` promises that a state with less of it can finish at least as well, if nothing else is
    worse. The search then drops the other state, unless that was cheaper to reach. `prefer="more"` promises
    the opposite.
    """

    def __init__(self, start: int = 0, *, prefer: Preference = None) -> None:
        super().__init__([whole(start)], None, prefer)


class Index(Variable):
    """A variable from 0 to `size - 1`, such as a place or an item. It takes `prefer` as `Int` does."""

    def __init__(self, size: int, start: int = 0, *, prefer: Preference = None) -> None:
        super().__init__([whole(start)], whole(size), prefer)


class Bool(Variable):
    """A variable that is a condition. For `prefer`, False is less than True."""

    def __init__(self, start: bool = False, *, prefer: Preference = None) -> None:
        super().__init__([whole(start)], 2, prefer)

    def _symbol(self) -> Number:
        return Number("variable")._as_condition()

    def _convert(self, value: object) -> Number:
        return condition(value)

    def _value(self, numbers: list[int]) -> Value:
        return bool(numbers[0])


class Set(Variable):
    """A variable that is a set of numbers from 0 to `size - 1`. It starts with the members of `start`."""

    def __init__(self, size: int, start: Iterable[int] = ()) -> None:
        if not 0 <= whole(size) <= MAX_SET_SIZE:
            raise UsageError(f"the size of a set is at most {MAX_SET_SIZE}, but found {size}")
        super().__init__(member_list(start), whole(size), None)

    def _symbol(self) -> Members:
        return Members("variable")

    def _convert(self, value: object) -> Members:
        return set_of(value)

    def _value(self, numbers: list[int]) -> Value:
        return frozenset(numbers)


@dataclass(frozen=True, eq=False)
class Transition:
    """What `to` gives, for the function of a move to return."""

    _cost: Number
    _when: Number
    _values: dict[str, object]


def to(*, cost: object = 0, when: object = True, **values: object) -> Transition:
    """A move that can be made `when` a condition holds, and that gives some variables new values.

    The other variables stay as they are. Every expression is about the state before the move.
    """
    return Transition(number(cost), condition(when), values)
