"""Constraint models over integer variables."""

from __future__ import annotations

import copy
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from . import _native
from .errors import UsageError
from .linear import Comparison, Linear
from .names import Names
from .problem import Problem, Recipe, opened

Term = Linear | int
Terms = Iterable[Term]

# The least and the greatest that a term can be.
Span = tuple[int, int]

# The engine's numbers have 64 bits.
GREATEST = 2**63 - 1


@dataclass(frozen=True)
class Solution:
    """`solution[x]` is the value of a variable or a sum. `is_optimal` says if that was proved."""

    _model: Model
    _values: list[int]
    is_optimal: bool = False

    def __getitem__(self, term: Linear) -> int:
        total = self._model._linear(term)
        if any(var >= len(self._values) for var in total._factors):
            raise UsageError("the term was made after this solution was found")
        terms = (times * self._values[var] for var, times in total._factors.items())
        return total._constant + sum(terms)

    def __repr__(self) -> str:
        return f"<Solution {[self._values[var] for var in self._model._shown]}>"


class Model:
    """Variables and constraints. Wherever a variable is wanted, a sum or a number will do.

    >>> model = Model()
    >>> x, y = model.int_vars(2, range(10))
    >>> model.add(x + 2 * y == 9)
    >>> model.count()
    5
    """

    def __init__(self, threads: int | None = None, memory_limit: int | None = None) -> None:
        self._limits = threads, memory_limit
        self._native = _native.Model(threads, memory_limit)
        self._calls: list[tuple[str, tuple[object, ...]]] = []
        # The variables that the user declared. The others follow from them.
        self._shown: list[int] = []
        self._spans: list[Span] = []
        self._named: dict[str, int] = {}

    def __getstate__(self) -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if key != "_native"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        copies = {key: list(state[key]) for key in ("_calls", "_shown", "_spans")}
        vars(self).update(state, **copies)
        self._named = dict(state.get("_named", {}))
        self._native = _native.Model(*self._limits)
        for method, arguments in self._calls:
            getattr(self._native, method)(*arguments)

    def _call(self, method: str, *arguments: object) -> int:
        result = getattr(self._native, method)(*arguments)
        self._calls.append((method, arguments))
        return result

    def _linear(self, term: Term) -> Linear:
        return Linear(self, {})._alike(term)

    def _span(self, term: Term) -> Span:
        total = self._linear(term)
        least = most = total._constant
        for var, factor in total._factors.items():
            ends = [factor * end for end in self._spans[var]]
            least, most = least + min(ends), most + max(ends)
        return least, most

    def _size(self, term: Term) -> int:
        return max(map(abs, self._span(term)))

    def _hull(self, terms: list[Term]) -> Span:
        ends = [end for term in terms for end in self._span(term)]
        return min(ends, default=0), max(ends, default=0)

    def _helper(self, least: int, most: int) -> Linear:
        """It has room for every value, so it takes no solution away."""
        if max(-least, most) > GREATEST:
            raise UsageError("a term can pass 64 bits: narrow the values of its variables")
        var = self._call("var_between", (least, most))
        self._spans.append((least, most))
        return Linear(self, {var: 1})

    def _var(self, term: Term) -> int:
        total = self._linear(term)
        if total._constant or list(total._factors.values()) != [1]:
            helper = self._helper(*self._span(total))
            if total._factors:
                self.add(helper == total)
            total = helper
        return next(iter(total._factors))

    def _vars(self, terms: Terms) -> list[int]:
        return [self._var(term) for term in terms]

    def _post(self, name: str, *arguments: Terms) -> None:
        self._call("post", name, [self._vars(terms) for terms in arguments])

    def _function(self, name: str, span: Span, *arguments: Terms) -> Linear:
        lists = [self._vars(terms) for terms in arguments]
        result = self._helper(*span)
        self._call("post", name, [*lists, self._vars([result])])
        return result

    def _compare(self, comparison: Comparison, bit: Term | None, is_exact: bool) -> None:
        total = self._linear(comparison.total)
        terms = [(factor, var) for var, factor in total._factors.items()]
        ends = comparison.least, comparison.most
        bounds = tuple(None if end is None else end - total._constant for end in ends)
        var = None if bit is None else self._var(bit)
        self._call("sum", terms, bounds, comparison.is_within, var, is_exact)

    def int_var(self, values: Iterable[int], name: str | None = None) -> Linear:
        """A variable with these values. A `range` costs nothing for its length."""
        if name in self._named:
            raise UsageError(f"the model has a variable {name!r} already")
        if isinstance(values, range) and values.step == 1:
            ends = [values.start, values.stop - 1]
            var = self._call("var_between", tuple(ends))
        else:
            ends = list(values)
            var = self._call("var_among", ends)
        self._spans.append((min(ends, default=0), max(ends, default=0)))
        self._shown.append(var)
        if name is not None:
            self._named[name] = var
        return Linear(self, {var: 1})

    def int_vars(self, count: int, values: Iterable[int], name: str | None = None) -> list[Linear]:
        """So many variables with the same values. With a name, they are `name[0]` and so on."""
        values = values if isinstance(values, range) else list(values)
        return [self.int_var(values, name and f"{name}[{place}]") for place in range(count)]

    def bool_var(self, name: str | None = None) -> Linear:
        """A variable that is 0 or 1."""
        return self.int_var(range(2), name)

    def add(self, comparison: Comparison, only_if: Term | None = None) -> None:
        """Posts a comparison, or with `only_if` posts it for where that is 1."""
        if not isinstance(comparison, Comparison):
            raise TypeError("expected a comparison of variables, such as x + y <= 3")
        self._compare(comparison, only_if, False)

    def truth(self, comparison: Comparison) -> Linear:
        """What is 1 where the comparison holds, and else 0."""
        bit = self._helper(0, 1)
        self._compare(comparison, bit, True)
        return bit

    def product(self, a: Term, b: Term) -> Linear:
        """`a * b`."""
        ends = [left * right for left in self._span(a) for right in self._span(b)]
        return self._function("product", (min(ends), max(ends)), [a], [b])

    def quotient(self, a: Term, b: Term) -> Linear:
        """`a / b`, rounded towards 0 and not as by `//`. It rules out that `b` is 0."""
        return self._function("quotient", (-self._size(a), self._size(a)), [a], [b])

    def remainder(self, a: Term, b: Term) -> Linear:
        """What `quotient` leaves, with the sign of `a`."""
        return self._function("remainder", (-self._size(a), self._size(a)), [a], [b])

    def power(self, a: Term, b: Term) -> Linear:
        """`a` to the power of `b`."""
        most = max(1, self._size(a) ** min(max(self._span(b)[1], 0), 64))
        return self._function("power", (-most if self._span(a)[0] < 0 else 0, most), [a], [b])

    def absolute(self, a: Term) -> Linear:
        """`abs(a)`."""
        return self._function("absolute", (0, self._size(a)), [a])

    def minimum(self, items: Terms) -> Linear:
        """The least of the items."""
        items = list(items)
        return self._function("minimum", self._hull(items), items)

    def maximum(self, items: Terms) -> Linear:
        """The greatest of the items."""
        items = list(items)
        return self._function("maximum", self._hull(items), items)

    def element(self, items: Terms, index: Term) -> Linear:
        """The item at `index`, which is kept from 0 to the last."""
        items = list(items)
        return self._function("element", self._hull(items), items, [index])

    def inverse(self, forward: Terms, back: Terms) -> None:
        """`forward[i]` is `j` just where `back[j]` is `i`."""
        self._post("inverse", forward, back)

    def circuit(self, successors: Terms) -> None:
        """From each place to its successor is one tour through all places."""
        self._post("circuit", successors)

    def subcircuit(self, successors: Terms) -> None:
        """Like `circuit`, but a place that is its own successor is left out."""
        self._post("subcircuit", successors)

    def disjunctive(self, starts: Terms, durations: Terms) -> None:
        """No two tasks overlap."""
        self._post("disjunctive", starts, durations)

    def cumulative(self, starts: Terms, durations: Terms, demands: Terms, capacity: Term) -> None:
        """The tasks that run at one time demand at most the capacity."""
        self._post("cumulative", starts, durations, demands, [capacity])

    def all_different(self, items: Terms, except_for: Iterable[int] = ()) -> None:
        """No two items are equal, unless they have one of the values `except_for`."""
        if spared := list(except_for):
            self._call("all_different_except", self._vars(items), spared)
        else:
            self._post("all_different", items)

    def lexicographic(self, a: Terms, b: Terms, strict: bool = False) -> None:
        """`a` comes before `b` as in a dictionary, or equals it unless `strict`."""
        self._post("less" if strict else "less_or_equal", a, b)

    def global_cardinality(self, items: Terms, counts: Mapping[int, Term]) -> None:
        """Each key of `counts` is the value of so many items."""
        pairs = [(value, self._var(count)) for value, count in counts.items()]
        self._call("global_cardinality", self._vars(items), pairs)

    def sliding_sum(self, items: Terms, length: int, least: int, most: int) -> None:
        """Each run of `length` items adds up to between `least` and `most`."""
        self._call("sliding_sum", self._vars(items), length, least, most)

    def table(self, items: Terms, rows: Iterable[Sequence[int]]) -> None:
        """The items are one of the rows."""
        self._call("table", self._vars(items), [list(row) for row in rows])

    def automaton(
        self,
        items: Terms,
        start: int,
        transitions: Iterable[tuple[int, int, int]],
        accepting: Iterable[int],
    ) -> None:
        """The items lead from `start` to an accepting state, by `(state, value, next state)`."""
        self._call("automaton", self._vars(items), start, list(transitions), list(accepting))

    def post(self, diagram: _native.Diagram, terms: Mapping[Any, Term]) -> None:
        """The terms are a solution of a diagram, each in place of one of its variables."""
        given = {diagram.manager._variable(key): self._var(term) for key, term in terms.items()}
        if missing := [var for var in diagram.convert(_native.Mdd).support() if var not in given]:
            raise UsageError(f"the diagram depends on {missing[0]!r}, which has no term")
        pairs = []
        for var, number in given.items():
            value = self._helper(0, var.size - 1)
            self.add(value == Linear(self, {number: 1}))
            pairs.append((var, self._var(value)))
        self._call("diagram", diagram.convert(_native.Mdd), pairs)

    def problem(self, minimize: Term | None = None, maximize: Term | None = None) -> Problem:
        """The model as it is now, with every question of a `Problem`, and perhaps an objective.

        A variable with no name is `_0`, `_1` and so on, by its place among all that were declared.
        """
        objective = None
        for term, is_maximum in (minimize, False), (maximize, True):
            if term is not None and objective is not None:
                raise UsageError("give only one of `minimize` and `maximize`")
            if term is not None:
                objective = self._objective(term), is_maximum
        names = {var: name for name, var in self._named.items()}
        variables = [(names.get(var, f"_{place}"), var) for place, var in enumerate(self._shown)]
        options = dict(zip(("threads", "memory_limit"), self._limits, strict=True))
        source = "of_model", (copy.copy(self), variables, objective)
        return opened(Recipe("the model", options, Names(), in_memory=source))

    def count(self, over: Terms | None = None, time_limit: float | None = None) -> int:
        """The exact number of solutions, or of their different values of `over`."""
        return self._native.count(self._shown if over is None else self._vars(over), time_limit)

    def solve(self, time_limit: float | None = None) -> Solution | None:
        """One solution, if there is any."""
        values = self._native.solve(time_limit)
        return None if values is None else Solution(self, values)

    def solutions(
        self, limit: int | None = None, time_limit: float | None = None
    ) -> list[Solution]:
        """All solutions, or the first `limit`."""
        return [Solution(self, values) for values in self._native.solutions(limit, time_limit)]

    def minimize(self, objective: Term, time_limit: float | None = None) -> Solution | None:
        """The solution with the least objective, or the best that was found in the time."""
        return self._optimize(objective, 1, time_limit)

    def _objective(self, term: Term, sign: int = 1) -> int:
        if isinstance(term, Comparison):
            raise UsageError("an objective is a sum: Model.truth makes one of a comparison")
        return self._var(term * sign)

    def _optimize(self, objective: Term, sign: int, time_limit: float | None) -> Solution | None:
        found = self._native.minimize(self._objective(objective, sign), time_limit)
        return None if found is None else Solution(self, *found)

    def maximize(self, objective: Term, time_limit: float | None = None) -> Solution | None:
        """Like `minimize`, with the greatest."""
        return self._optimize(objective, -1, time_limit)
