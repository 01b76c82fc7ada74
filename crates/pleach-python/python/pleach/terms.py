"""Sums of a model's variables, and comparisons of them."""

from __future__ import annotations

import operator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from .errors import UsageError

if TYPE_CHECKING:
    from .model import Model


class Linear:
    """A variable of a `Model`, or a sum of them. `+`, `-` and `*` make others, and `==` or `<` a `Comparison`."""

    def __init__(self, model: Model, factors: dict[int, int], constant: int = 0) -> None:
        self._model, self._factors, self._constant = model, factors, constant

    def __repr__(self) -> str:
        terms = [f"{factor}*x{var}" for var, factor in self._factors.items()]
        return f"<Linear {' + '.join([*terms, str(self._constant)])}>"

    def _alike(self, other: Linear | int) -> Linear:
        if not isinstance(other, Linear):
            return Linear(self._model, {}, operator.index(other))
        if other._model is not self._model:
            raise UsageError("the variables belong to different models")
        return other

    def __add__(self, other: Linear | int) -> Linear:
        other, factors = self._alike(other), dict(self._factors)
        for var, factor in other._factors.items():
            factors[var] = factors.get(var, 0) + factor
        return Linear(self._model, factors, self._constant + other._constant)

    def __radd__(self, other: int) -> Linear:
        return self + other

    def __neg__(self) -> Linear:
        return self * -1

    def __sub__(self, other: Linear | int) -> Linear:
        return self + -other

    def __rsub__(self, other: int) -> Linear:
        return -self + other

    def __mul__(self, other: Linear | int) -> Linear:
        if isinstance(other, Linear):
            return self._model.product(self, other)
        times = operator.index(other)
        factors = {var: factor * times for var, factor in self._factors.items()}
        return Linear(self._model, factors, self._constant * times)

    def __rmul__(self, other: int) -> Linear:
        return self * other

    def __bool__(self) -> bool:
        raise TypeError(
            "a variable is no truth value, so `or`, `and`, `not`, `any` and `if` cannot take it:"
            " write a comparison, such as a + b >= 1"
        )

    def __abs__(self) -> Linear:
        return self._model.absolute(self)

    def __eq__(self, other: Linear | int) -> Comparison:  # type: ignore[override]
        return Comparison(self - other, 0, 0)

    def __ne__(self, other: Linear | int) -> Comparison:  # type: ignore[override]
        return ~(self == other)

    def __le__(self, other: Linear | int) -> Comparison:
        return Comparison(self - other, None, 0)

    def __lt__(self, other: Linear | int) -> Comparison:
        return Comparison(self - other, None, -1)

    def __ge__(self, other: Linear | int) -> Comparison:
        return ~(self < other)

    def __gt__(self, other: Linear | int) -> Comparison:
        return ~(self <= other)


@dataclass(frozen=True, eq=False)
class Comparison:
    """That a sum is between two bounds, or is not. `Model.add` posts it, and `~` negates it."""

    total: Linear
    least: int | None
    most: int | None
    is_within: bool = True

    def __invert__(self) -> Comparison:
        return Comparison(self.total, self.least, self.most, not self.is_within)

    def __bool__(self) -> bool:
        raise TypeError("a comparison is no truth value: give each one to Model.add")
