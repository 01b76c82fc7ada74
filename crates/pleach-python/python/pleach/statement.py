"""A model's variables, and the terms that are made of them."""

from __future__ import annotations

import builtins
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from . import _native
from .errors import UnknownNameError, UsageError
from .terms import Comparison, Expression, Linear, Term, Terms, describe, whole

Own = TypeVar("Own", bound=Expression)

# A variable, or its name.
Variable = Expression | str

# The least and the greatest that a term can be.
Span = tuple[int, int]

# A comparison without its model: the factors, the constant, the two ends, and whether it is within.
Test = tuple[tuple[tuple[int, int], ...], int, int | None, int | None, bool]

# The engine's numbers have 64 bits.
GREATEST = 2**63 - 1


class Statement:
    """The part of `Model` that declares variables and makes terms. Each variable has a number."""

    def __init__(self, threads: int | None = None, memory_limit: int | None = None) -> None:
        self._limits = threads, memory_limit
        self._native = _native.Model(threads, memory_limit)
        self._calls: list[tuple[str, tuple[object, ...]]] = []
        # The variables that the user declared, by name. The others are helpers that follow from them.
        self._declared: dict[str, int] = {}
        self._texts: list[str] = []
        self._values: list[Sequence[int]] = []
        # The helper that says whether a test holds, and the other way round.
        self._truths: dict[Test, int] = {}
        self._tests: dict[int, Test] = {}
        # The engine knows a constraint by its place in this list.
        self._constraints: list[str] = []
        self._places: dict[str, int] = {}
        self._place: int | None = None

    def __getstate__(self) -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if key != "_native"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        for key, value in state.items():
            setattr(self, key, value.copy() if isinstance(value, list | dict) else value)
        self._native = _native.Model(*self._limits)
        for method, arguments in self._calls:
            getattr(self._native, method)(*arguments)

    def _call(self, method: str, *arguments: object) -> int:
        result = getattr(self._native, method)(*arguments)
        self._calls.append((method, arguments))
        return result

    @contextmanager
    def _posting(self, place: int | None) -> Iterator[None]:
        """What is posted meanwhile is part of the constraint at a place, or else defines a helper."""

        def enter(place: int | None) -> None:
            if place != self._place:
                self._place = place
                self._call("set_name", None if place is None else str(place))

        outer = self._place
        enter(place)
        try:
            yield
        finally:
            enter(outer)

    def _new_constraint(self, text: str) -> int:
        self._constraints.append(text)
        return len(self._constraints) - 1

    def _own(self, expression: Own) -> Own:
        if expression._model is not self:
            raise UsageError("the variables belong to different models")
        return expression

    def _linear(self, term: Term) -> Linear:
        if isinstance(term, Expression):
            return self._own(term)._linear()
        if isinstance(term, str):
            return self[term]
        return Linear(self, {}, whole(term))

    def _number(self, variable: Variable) -> int:
        """That of a variable that there is already."""
        if isinstance(variable, str):
            if variable not in self._declared:
                raise UnknownNameError(f"the model has no variable {variable!r}")
            return self._declared[variable]
        total = self._linear(variable)
        if total._constant or list(total._factors.values()) != [1]:
            raise UsageError(f"expected a variable, found `{variable}`")
        return next(iter(total._factors))

    def _span(self, term: Term) -> Span:
        total = self._linear(term)
        least = most = total._constant
        for var, factor in total._factors.items():
            values = self._values[var] or [0]
            ends = factor * values[0], factor * values[-1]
            least, most = least + min(ends), most + max(ends)
        return least, most

    def _size(self, term: Term) -> int:
        return max(map(abs, self._span(term)))

    def _hull(self, terms: list[Term]) -> Span:
        ends = [end for term in terms for end in self._span(term)]
        return min(ends, default=0), max(ends, default=0)

    def _declare(self, values: Sequence[int], text: str) -> int:
        if isinstance(values, range):
            var = self._call("var_between", (values.start, values.stop - 1))
        else:
            var = self._call("var_among", values)
        self._values.append(values)
        self._texts.append(text)
        return var

    def _helper(self, span: Span, text: str) -> Linear:
        """It has room for every value, so it takes no solution away."""
        if max(-span[0], span[1]) > GREATEST:
            raise UsageError("a term can pass 64 bits: narrow the values of its variables")
        return Linear(self, {self._declare(range(span[0], span[1] + 1), text): 1})

    def _var(self, term: Term) -> int:
        total = self._linear(term)
        if total._constant or list(total._factors.values()) != [1]:
            helper = self._helper(self._span(total), f"({total})")
            if total._factors:
                with self._posting(None):
                    self._compare(helper == total)
            total = helper
        return next(iter(total._factors))

    def _vars(self, terms: Terms) -> list[int]:
        return [self._var(term) for term in terms]

    def _function(self, name: str, span: Span, *arguments: Term | list[Term]) -> Linear:
        lists = [self._vars(each if isinstance(each, list) else [each]) for each in arguments]
        result = self._helper(span, describe(name, *arguments))
        with self._posting(self._new_constraint(str(result))):
            self._call("post", name, [*lists, self._vars([result])])
        return result

    def _compare(self, comparison: Comparison, bit: int | None = None, iff: bool = False) -> None:
        total = comparison.total
        terms = [(factor, var) for var, factor in total._factors.items()]
        ends = comparison.least, comparison.most
        bounds = tuple(None if end is None else end - total._constant for end in ends)
        self._call("sum", terms, bounds, comparison.is_within, bit, iff)

    def int_var(self, values: Iterable[int], name: str | None = None) -> Linear:
        """Declares a variable with these values. A `range` takes no memory for its length."""
        if not isinstance(values, Iterable):
            raise TypeError(f"expected the values, such as range(1, 10), found {values!r}")
        name = f"_{len(self._declared)}" if name is None else name
        if name in self._declared:
            raise UsageError(f"the model has a variable {name!r} already")
        if not isinstance(values, range) or values.step != 1:
            values = sorted({whole(value) for value in values})
        self._declared[name] = self._declare(values, name)
        return self[name]

    def int_vars(self, count: int, values: Iterable[int], name: str | None = None) -> list[Linear]:
        """Declares `count` variables with the same values. With a name, they are `name[0]` and so on."""
        values = values if isinstance(values, range) else list(values)
        names = (None if name is None else f"{name}[{place}]" for place in range(count))
        return [self.int_var(values, each) for each in names]

    def bool_var(self, name: str | None = None) -> Linear:
        """Declares a variable that is 0 or 1. It serves as a number and as a condition."""
        return self.int_var(range(2), name)

    def bool_vars(self, count: int, name: str | None = None) -> list[Linear]:
        """Declares `count` variables that are 0 or 1, named as by `int_vars`."""
        return self.int_vars(count, range(2), name)

    def __getitem__(self, name: str) -> Linear:
        return Linear(self, {self._number(name): 1})

    @property
    def variables(self) -> list[Linear]:
        """The variables, in the order of their declaration. `model["x"]` finds one by its name."""
        return [self[name] for name in self._declared]

    def sum(self, terms: Terms) -> Linear:
        """The sum of the terms. Unlike Python's `sum`, it is a `Linear` even if there are none."""
        return builtins.sum(map(self._linear, terms), start=Linear(self, {}))

    def truth(self, comparison: Expression) -> Linear:
        """A variable that is 1 if the condition holds, and else 0. A condition in a sum becomes this."""
        text, plain = str(comparison), self._own(comparison)._condition()._comparison()
        total = plain.total
        factors = tuple(sorted(total._factors.items()))
        is_bit = [(factor, self._values[var]) for var, factor in factors] == [(1, range(2))]
        if is_bit and [plain._holds_for(total._constant + bit) for bit in (0, 1)] == [False, True]:
            return Linear(self, dict(factors))
        test = factors, total._constant, plain.least, plain.most, plain.is_within
        if test not in self._truths:
            bit = self._var(self._helper((0, 1), f"({text})"))
            with self._posting(None):
                self._compare(plain, bit, iff=True)
            self._truths[test], self._tests[bit] = bit, test
        return Linear(self, {self._truths[test]: 1})

    def occurrences(self, items: Terms, value: int) -> Linear:
        """How many of the items have this value."""
        return self.sum(self._linear(item) == value for item in items)

    def product(self, a: Term, b: Term) -> Linear:
        """`a * b`."""
        ends = [left * right for left in self._span(a) for right in self._span(b)]
        return self._function("product", (min(ends), max(ends)), a, b)

    def quotient(self, a: Term, b: Term) -> Linear:
        """`a / b`, rounded towards 0, unlike `//`. It also requires that `b` is not 0."""
        return self._function("quotient", (-self._size(a), self._size(a)), a, b)

    def remainder(self, a: Term, b: Term) -> Linear:
        """The remainder of `quotient(a, b)`, which has the sign of `a`. It also requires that `b` is not 0."""
        return self._function("remainder", (-self._size(a), self._size(a)), a, b)

    def power(self, a: Term, b: Term) -> Linear:
        """`a` to the power of `b`."""
        most = max(1, self._size(a) ** min(max(self._span(b)[1], 0), 64))
        return self._function("power", (-most if self._span(a)[0] < 0 else 0, most), a, b)

    def absolute(self, a: Term) -> Linear:
        """`abs(a)`."""
        return self._function("absolute", (0, self._size(a)), a)

    def minimum(self, items: Terms) -> Linear:
        """The least of the items."""
        items = list(items)
        return self._function("minimum", self._hull(items), items)

    def maximum(self, items: Terms) -> Linear:
        """The greatest of the items."""
        items = list(items)
        return self._function("maximum", self._hull(items), items)

    def element(self, items: Terms, index: Term) -> Linear:
        """`items[index]`. It also requires that `index` is from 0 to `len(items) - 1`."""
        items = list(items)
        return self._function("element", self._hull(items), items, index)
