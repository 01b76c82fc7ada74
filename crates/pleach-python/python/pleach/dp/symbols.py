"""The symbols that a model's functions are called with, and what can be done with them."""

from __future__ import annotations

import dis
import itertools
import operator
import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NoReturn, TypeVar

from ..errors import UsageError

T = TypeVar("T")

# A search works on a bit for each member that a set could have.
MAX_SET_SIZE = 4096
LARGEST = 2**63 - 1

_serials = itertools.count()


def whole(value: Any) -> int:  # noqa: ANN401
    """A plain number as an integer of 64 bits."""
    value = value.item() if hasattr(value, "item") else value
    if isinstance(value, float) and not value.is_integer():
        raise UsageError(
            f"{value} is no whole number: scale decimals to whole numbers, and take a large one for infinity"
        )
    if not isinstance(value, float) and not hasattr(value, "__index__"):
        raise TypeError(f"expected a whole number, but found {type(value).__name__} {value!r}")
    if abs(number := int(value)) > LARGEST:
        raise UsageError(f"{number} passes 64 bits")
    return number


def member_list(items: Iterable[Any]) -> list[int]:
    listed = [whole(item) for item in itertools.islice(items, 16 * MAX_SET_SIZE)]
    for item in listed:
        if not 0 <= item < MAX_SET_SIZE:
            raise UsageError(f"a member of a set is from 0 to {MAX_SET_SIZE - 1}, but found {item}")
    return listed


@dataclass(frozen=True, eq=False)
class PlainTable:
    """The entries of a table, row after row: numbers, or else the members of sets."""

    shape: tuple[int, int]
    numbers: list[int]
    sets: list[list[int]] | None = None


class Symbol:
    """An operation on other symbols. `data` is its number, its table or its variable."""

    __array_ufunc__ = None  # NumPy's numbers then leave their operators to a symbol.

    def __init__(self, operation: str, *operands: Symbol, data: object = 0) -> None:
        self._operation, self._operands, self._data = operation, operands, data
        self._serial = next(_serials)

    def __hash__(self) -> int:
        # Only a set such as `{j}` may hash a symbol. A look-up, as in `j in {3, 4}`, would just find nothing.
        caller = sys._getframe(1)
        if dis.opname[caller.f_code.co_code[caller.f_lasti]] not in ("BUILD_SET", "SET_ADD"):
            raise TypeError(
                "a symbol cannot be looked up in a set or a dict. Write `(x == 3) | (x == 4)`, or "
                "index a `dp.table`. To make a set of symbols, write it in braces, as `{j}`"
            )
        # Far from those of small numbers, so that a set such as `{j, 0}` never compares the two.
        return 2**40 + self._serial

    def __repr__(self) -> str:
        return f"<symbol {self._operation}>"

    def __bool__(self) -> NoReturn:
        raise TypeError(
            "a symbol is neither true nor false. In place of `if`, `and`, `or`, `not`, `in`, `max`, "
            "`min` and `a < b < c`, write `dp.where`, `&`, `|`, `~`, `.contains`, `dp.max`, `dp.min` "
            "and `(a < b) & (b < c)`"
        )

    def __index__(self) -> NoReturn:
        raise TypeError(
            "a symbol has no value yet. To look it up in a list, make that a `dp.table`. To loop "
            "over it, use the methods of a set"
        )


def _reflected(method: Callable[[Any, Any], T], convert: Callable[[Any], Any]) -> Callable[..., T]:
    return lambda self, other: method(convert(other), self)


def fold(combine: Callable[[T, T], T], items: Sequence[T]) -> T:
    """Combines at least one item, in a balanced tree."""
    half = len(items) // 2
    return combine(fold(combine, items[:half]), fold(combine, items[half:])) if half else items[0]


def number(value: object) -> Number:
    if isinstance(value, Members):
        raise TypeError("expected a number, but found a set")
    if isinstance(value, Number):
        return value
    plain = whole(value)
    return Number("constant", data=plain)._as_condition(plain in (0, 1))


def condition(value: object) -> Number:
    if not (symbol := number(value))._is_condition:
        raise TypeError(
            "expected a condition, such as `x > 0`, but found a number. Put each comparison in "
            "brackets, as in `(a < b) & (b < c)`"
        )
    return symbol


def set_of(value: object) -> Members:
    if isinstance(value, Members):
        return value
    if isinstance(value, Symbol | str) or not isinstance(value, Iterable):
        raise TypeError("expected a set, such as `{j}` or `range(n)`, but found a single value")
    items = value if isinstance(value, range) else list(value)
    symbols = [] if isinstance(items, range) else [i for i in items if isinstance(i, Symbol)]
    plain = member_list(item for item in items if not isinstance(item, Symbol))
    parts = [Members("singleton", number(symbol)) for symbol in symbols]
    if plain or not parts:
        parts.append(Members("entry", number(0), number(0), data=PlainTable((1, 1), [], [plain])))
    return fold(operator.or_, parts)


def choice(holds: object, if_true: object, if_false: object) -> Number | Members:
    if any(isinstance(value, Members | set | frozenset | range) for value in (if_true, if_false)):
        return Members("choice", condition(holds), set_of(if_true), set_of(if_false))
    a, b = number(if_true), number(if_false)
    return Number("choice", condition(holds), a, b)._as_condition(
        a._is_condition and b._is_condition
    )


class Number(Symbol):
    """A whole number that depends on the state.

    It has `+`, `-`, `*`, `//`, `%`, `abs` and the comparisons, which mean what they do for Python's
    integers. A comparison is a *condition*, which is 0 or 1 in arithmetic. Conditions are combined by `&`,
    `|` and `~`. The right side of `&` or `|` is evaluated only where the left leaves the answer open.
    """

    _is_condition = False
    __hash__ = Symbol.__hash__

    def _as_condition(self, is_condition: bool = True) -> Number:
        self._is_condition = is_condition
        return self

    def __add__(self, other: object) -> Number:
        return Number("+", self, number(other))

    def __sub__(self, other: object) -> Number:
        return Number("-", self, number(other))

    def __mul__(self, other: object) -> Number:
        return Number("*", self, number(other))

    def __floordiv__(self, other: object) -> Number:
        return Number("//", self, number(other))

    def __mod__(self, other: object) -> Number:
        return self - self // other * other

    def __truediv__(self, other: object) -> NoReturn:
        raise TypeError("a model has only whole numbers: divide with `//` or `dp.ceil_div`")

    def __neg__(self) -> Number:
        return number(0) - self

    def __abs__(self) -> Number:
        return Number("max", number(0), Number("max", self, -self))

    def __lt__(self, other: object) -> Number:
        return Number("<", self, number(other))._as_condition()

    def __le__(self, other: object) -> Number:
        return Number("<=", self, number(other))._as_condition()

    def __gt__(self, other: object) -> Number:
        return number(other) < self

    def __ge__(self, other: object) -> Number:
        return number(other) <= self

    def __eq__(self, other: object) -> Number:  # type: ignore[override]
        return Number("==", self, number(other))._as_condition()

    def __ne__(self, other: object) -> Number:  # type: ignore[override]
        return ~(self == other)

    def __invert__(self) -> Number:
        if self._operation in ("<", "<="):
            opposite = "<=" if self._operation == "<" else "<"
            return Number(opposite, *reversed(self._operands))._as_condition()
        return condition(self) == 0

    def __and__(self, other: object) -> Number:
        return Number("and", condition(self), condition(other))._as_condition()

    def __or__(self, other: object) -> Number:
        return ~(~self & ~condition(other))

    __radd__, __rsub__ = _reflected(__add__, number), _reflected(__sub__, number)
    __rmul__, __rfloordiv__ = _reflected(__mul__, number), _reflected(__floordiv__, number)
    __rmod__, __rtruediv__ = _reflected(__mod__, number), __truediv__
    __rand__, __ror__ = _reflected(__and__, number), _reflected(__or__, number)


class Members(Symbol):
    """A set of small numbers that depends on the state.

    It has `|`, `&`, `-`, `==`, `!=`, and `<=` and `>=` for subsets. The other side may be a Python set,
    such as `{j}`, or a range. Where a method takes a `body`, that is a function of a member, or a table.
    """

    __hash__ = Symbol.__hash__

    def __iter__(self) -> NoReturn:
        raise TypeError("a symbol has no members yet: use its methods, such as `sum` and `all`")

    def __len__(self) -> NoReturn:
        raise TypeError("a symbol has no members yet: write `.size()`")

    def __contains__(self, member: object) -> NoReturn:
        raise TypeError("a symbol has no members yet: write `.contains(member)`")

    def __or__(self, other: object) -> Members:
        return Members("union", self, set_of(other))

    def __and__(self, other: object) -> Members:
        return Members("intersection", self, set_of(other))

    def __sub__(self, other: object) -> Members:
        return Members("difference", self, set_of(other))

    def __le__(self, other: object) -> Number:
        return (self - other).is_empty()

    def __ge__(self, other: object) -> Number:
        return set_of(other) <= self

    def __eq__(self, other: object) -> Number:  # type: ignore[override]
        return (self <= other) & (self >= other)

    def __ne__(self, other: object) -> Number:  # type: ignore[override]
        return ~(self == other)

    __ror__, __rand__, __rsub__ = __or__, __and__, _reflected(__sub__, set_of)

    def _member(self) -> Number:
        return Number("member", self)

    def _loop(self, body: Any, convert: Callable[[Any], Symbol]) -> tuple[Symbol, ...]:  # noqa: ANN401
        member = self._member()
        return self, member, convert(body(member) if callable(body) else body[member])

    def _extreme(self, operation: str, body: object, default: object) -> Number:
        if_empty = Number("undefined") if default is None else number(default)
        return Number(
            "choice", self.is_empty(), if_empty, Number(operation, *self._loop(body, number))
        )

    def contains(self, member: object) -> Number:
        """The condition that it has a member."""
        return Number("contains", self, number(member))._as_condition()

    def size(self) -> Number:
        """The number of its members."""
        return Number("size", self)

    def is_empty(self) -> Number:
        """The condition that it has no member."""
        return self.size() == 0

    def sum(self, body: object) -> Number:
        """The sum of `body` over the members."""
        return Number("sum", *self._loop(body, number))

    def min(self, body: object, default: object = None) -> Number:
        """The least value of `body`. For an empty set that is `default`, or else an error."""
        return self._extreme("min", body, default)

    def max(self, body: object, default: object = None) -> Number:
        """The greatest value of `body`. For an empty set that is `default`, or else an error."""
        return self._extreme("max", body, default)

    def all(self, body: object) -> Number:
        """The condition that `body` holds for every member."""
        return Number("all", *self._loop(body, condition))._as_condition()

    def any(self, body: object) -> Number:
        """The condition that `body` holds for some member."""
        return ~Number("all", *self._loop(body, lambda value: ~condition(value)))._as_condition()

    def union(self, body: object) -> Members:
        """The union of the sets that `body` gives for the members."""
        return Members("union", *self._loop(body, set_of))

    def filter(self, body: object) -> Members:
        """The members for which `body` holds."""
        _, member, holds = self._loop(body, condition)
        return Members("union", self, member, choice(holds, {member}, set()))
