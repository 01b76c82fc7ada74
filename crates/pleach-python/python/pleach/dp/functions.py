"""What Python's own syntax and functions cannot do with symbols."""

from collections.abc import Iterable
from typing import Any

from .symbols import Members, Number, Symbol, choice, fold, number, set_of


def _extreme(operation: str, values: tuple[Any, ...]) -> Number:
    is_one_list = len(values) == 1 and isinstance(values[0], Iterable)
    numbers = [number(value) for value in (values[0] if is_one_list else values)]
    if not numbers:
        raise TypeError(f"dp.{operation} needs at least one number")
    return fold(lambda a, b: Number(operation, a, b), numbers)


def min(*values: object) -> Number:
    """The least of some numbers, or of a list of them."""
    return _extreme("min", values)


def max(*values: object) -> Number:
    """The greatest of some numbers, or of a list of them."""
    return _extreme("max", values)


def ceil_div(dividend: object, divisor: object) -> Number:
    """The quotient, rounded up. `//` rounds down."""
    return -(-number(dividend) // divisor)


def where(condition: object, if_true: object, if_false: object) -> Number | Members:
    """One of two numbers, or one of two sets. Only the one that counts is evaluated."""
    return choice(condition, if_true, if_false)


def members(items: Iterable[int | Symbol]) -> Members:
    """A set as a symbol, for its methods: `dp.members(range(n)).sum(body)`."""
    return set_of(items)
