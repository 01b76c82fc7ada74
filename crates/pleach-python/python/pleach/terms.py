"""Expressions over a model's variables: sums, comparisons, and conditions that combine those."""

from __future__ import annotations

import operator
from collections.abc import Iterable
from itertools import islice
from typing import TYPE_CHECKING

from .chain import Chain

if TYPE_CHECKING:
    from .statement import Statement

# The text of an expression is cut after so many items, or characters, so that it stays a line or two.
SHOWN_ITEMS = 9
SHOWN_CHARACTERS = 200

PARENTHESES = "put each comparison in parentheses, as in (x == 1) | (y == 2)"


def listed(texts: Iterable[str], separator: str = ", ") -> str:
    """The first few texts, joined."""
    first = list(islice(texts, SHOWN_ITEMS + 1))
    text = separator.join(first if len(first) <= SHOWN_ITEMS else [*first[:-1], "..."])
    return text if len(text) <= SHOWN_CHARACTERS else f"{text[:SHOWN_CHARACTERS]}..."


def whole(number: int) -> int:
    """A number of a model."""
    if not hasattr(number, "__index__"):
        raise TypeError(
            f"a model has only whole numbers, but found {number!r}: scale fractions, and number names"
        )
    return operator.index(number)


class Expression:
    """A number that depends on a model's variables. A condition counts as 1 if it holds, and else as 0.

    `+`, `-`, `*` and `abs` make a `Linear`. `==`, `!=`, `<`, `<=`, `>` and `>=` make a `Comparison`.
    `&`, `|`, `^` and `~` make a `Condition` of conditions and Boolean variables. Python gives these
    four a high precedence, so a comparison beside one needs parentheses. An expression has no truth
    value, so `and`, `or`, `not` and `if` raise `TypeError`.
    """

    _model: Statement

    def _linear(self) -> Linear:
        raise NotImplementedError

    def _condition(self) -> Condition:
        raise NotImplementedError

    def _other_condition(self, other: object) -> Condition:
        if not isinstance(other, Expression):
            raise TypeError(f"{other!r} is not a condition: {PARENTHESES}")
        return self._model._own(other)._condition()

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self}>"

    # A variable can be the key of a dict, although `==` makes a comparison.
    __hash__ = object.__hash__

    def __bool__(self) -> bool:
        raise TypeError(
            f"`{self}` is no truth value, so `or`, `and`, `not`, `any`, `if` and a chain of"
            " comparisons cannot take it: write `|`, `&` and `~`, and give the result to Model.add"
        )

    def __add__(self, other: Term) -> Linear:
        first, second = self._linear(), self._model._linear(other)
        addends = first._addends().followed_by(second._factors.items())
        return Linear(self._model, addends, first._constant + second._constant)

    def __radd__(self, other: int) -> Linear:
        return self + other

    def __neg__(self) -> Linear:
        return self * -1

    def __sub__(self, other: Term) -> Linear:
        return self + -self._model._linear(other)

    def __rsub__(self, other: int) -> Linear:
        return -self + other

    def __mul__(self, other: Term) -> Linear:
        if isinstance(other, Expression):
            return self._model.product(self, other)
        total, times = self._linear(), whole(other)
        factors = {var: factor * times for var, factor in total._factors.items()}
        return Linear(self._model, factors, total._constant * times)

    def __rmul__(self, other: int) -> Linear:
        return self * other

    def __abs__(self) -> Linear:
        return self._model.absolute(self)

    def __eq__(self, other: Term) -> Comparison:  # type: ignore[override]
        return Comparison(self - other, 0, 0)

    def __ne__(self, other: Term) -> Comparison:  # type: ignore[override]
        return ~(self == other)

    def __le__(self, other: Term) -> Comparison:
        return Comparison(self - other, None, 0)

    def __lt__(self, other: Term) -> Comparison:
        return Comparison(self - other, None, -1)

    def __ge__(self, other: Term) -> Comparison:
        return Comparison(self - other, 0, None)

    def __gt__(self, other: Term) -> Comparison:
        return Comparison(self - other, 1, None)

    def __and__(self, other: Expression) -> Condition:
        return Junction([self._condition(), self._other_condition(other)], needs_all=True)

    def __or__(self, other: Expression) -> Condition:
        return Junction([self._condition(), self._other_condition(other)], needs_all=False)

    def __xor__(self, other: Expression) -> Condition:
        return self._condition() != self._other_condition(other)

    def __rand__(self, other: Expression) -> Condition:
        return self & other

    def __ror__(self, other: Expression) -> Condition:
        return self | other

    def __rxor__(self, other: Expression) -> Condition:
        return self ^ other

    def __invert__(self) -> Condition:
        return ~self._condition()

    def implies(self, other: Expression) -> Condition:
        """The condition that `other` holds whenever this condition does."""
        return ~self | other

    def iff(self, other: Expression) -> Condition:
        """The condition that both conditions hold, or neither does."""
        return ~(self ^ other)


Term = Expression | int
Terms = Iterable[Term]
# Variables with their factors. A variable may come more than once.
Addends = Chain[tuple[int, int]]


class Linear(Expression):
    """A variable of a `Model`, or a weighted sum of its variables."""

    def __init__(
        self, model: Statement, terms: dict[int, int] | Addends, constant: int = 0
    ) -> None:
        self._model, self._terms, self._constant = model, terms, constant

    @property
    def _factors(self) -> dict[int, int]:
        """The factor of each variable. A sum is collected only when that is needed."""
        if isinstance(self._terms, Chain):
            factors: dict[int, int] = {}
            for var, factor in self._terms:
                factors[var] = factors.get(var, 0) + factor
            self._terms = factors
        return self._terms

    def _addends(self) -> Addends:
        return self._terms if isinstance(self._terms, Chain) else Chain(list(self._terms.items()))

    @property
    def name(self) -> str:
        """The name of a variable. One that was declared without a name is `_0`, `_1` and so on."""
        return self._model._texts[self._model._number(self)]

    def __str__(self) -> str:
        def text(var: int, factor: int) -> str:
            return {1: "", -1: "-"}.get(factor, f"{factor}*") + self._model._texts[var]

        terms = listed((text(*term) for term in self._factors.items() if term[1]), " + ")
        parts = [terms] * bool(terms) + [str(self._constant)] * (bool(self._constant) or not terms)
        return " + ".join(parts).replace(" + -", " - ")

    def _linear(self) -> Linear:
        return self

    def _condition(self) -> Condition:
        least, most = self._model._span(self)
        if least < 0 or most > 1:
            raise TypeError(f"`{self}` is not a condition, as it is not just 0 or 1: {PARENTHESES}")
        return self == 1


class Condition(Expression):
    """Something that is true or false of a model's variables. `Model.add` requires it to be true."""

    def _comparison(self) -> Comparison:
        raise NotImplementedError

    def _linear(self) -> Linear:
        return self._model.truth(self)

    def _condition(self) -> Condition:
        return self


class Comparison(Condition):
    """The condition that `total` is from `least` to `most`, or is not. An end that is None is open."""

    def __init__(
        self, total: Linear, least: int | None, most: int | None, is_within: bool = True
    ) -> None:
        self._model = total._model
        self.total, self.least, self.most, self.is_within = total, least, most, is_within

    def __invert__(self) -> Comparison:
        return Comparison(self.total, self.least, self.most, not self.is_within)

    def __str__(self) -> str:
        factors, constant = self.total._factors, self.total._constant
        left = Linear(self._model, {var: times for var, times in factors.items() if times > 0})
        right = Linear(self._model, {var: -times for var, times in factors.items() if times < 0})
        if self.least is not None and self.most is not None and self.least != self.most:
            return f"{self.total} {'' if self.is_within else 'not '}in {self.least}..{self.most}"
        if self.least is None:
            signs, end = (("<", ">="), 0) if self.most == -1 else (("<=", ">"), self.most)
        elif self.most is None:
            signs, end = ((">", "<="), 0) if self.least == 1 else ((">=", "<"), self.least)
        else:
            signs, end = ("==", "!="), self.least
        return f"{left} {signs[not self.is_within]} {right + ((end or 0) - constant)}"

    def _comparison(self) -> Comparison:
        return self

    def _holds_for(self, total: int) -> bool:
        is_low = self.least is not None and total < self.least
        is_high = self.most is not None and total > self.most
        return (not is_low and not is_high) == self.is_within


class Junction(Condition):
    """The condition that all of its parts hold, or that at least one does."""

    def __init__(self, parts: list[Condition], needs_all: bool) -> None:
        self._model, self._needs_all = parts[0]._model, needs_all
        first, *others = (
            part._parts
            if isinstance(part, Junction) and part._needs_all == needs_all
            else Chain([part])
            for part in parts
        )
        self._parts: Chain[Condition] = first.followed_by(part for more in others for part in more)
        texts, separator = (f"({part})" for part in self._parts), " & " if needs_all else " | "
        # Parts past those that are shown change nothing of the text.
        self._text = str(parts[0]) if len(first) > SHOWN_ITEMS else listed(texts, separator)
        # They are kept, so that a condition that is used twice is worked out once.
        self._sum: Comparison | None = None
        self._negation: Junction | None = None

    def __str__(self) -> str:
        return self._text

    def __invert__(self) -> Condition:
        if self._negation is None:
            self._negation = Junction([~part for part in self._parts], not self._needs_all)
            self._negation._negation = self
        return self._negation

    def _comparison(self) -> Comparison:
        if self._sum is None:
            needed = len(self._parts) if self._needs_all else 1
            self._sum = self._model.sum(self._parts) >= needed
        return self._sum


def describe(function: str, *arguments: object) -> str:
    """A call as text. Each argument is a term or a list of terms."""

    def text(argument: object) -> str:
        return f"[{listed(map(str, argument))}]" if isinstance(argument, list) else str(argument)

    return f"{function}({listed(map(text, arguments))})"
