"""The constraints of a model."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from types import SimpleNamespace
from typing import Any

from . import _native
from .errors import UsageError
from .spec import Walk
from .statement import Statement
from .terms import Expression, Junction, Linear, Term, Terms, describe


class Constraints(Statement):
    """The part of `Model` that posts constraints."""

    def named(self, name: str) -> AbstractContextManager[None]:
        """Names the constraints of a block, as in `with model.named("row 1"):`.

        A `Reason` lists constraints by their names, and all constraints of one name count as one.
        Every constraint also takes `name=`. A constraint without a name is listed as its own text.
        """
        if name not in self._places:
            self._places[name] = self._new_constraint(name)
        return self._posting(self._places[name])

    def _named(self, name: str | None, text: str) -> AbstractContextManager[None]:
        if name is not None:
            return self.named(name)
        return self._posting(self._new_constraint(text) if self._place is None else self._place)

    def _post(self, name: str | None, kind: str, *arguments: Terms) -> None:
        lists = [list(terms) for terms in arguments]
        with self._named(name, describe(kind, *lists)):
            self._call("post", kind, [self._vars(terms) for terms in lists])

    def _post_on(self, name: str | None, kind: str, items: Terms, *arguments: object) -> None:
        items = list(items)
        with self._named(name, describe(kind, items)):
            self._call(kind, self._vars(items), *arguments)

    def add(
        self, comparison: Expression, only_if: Term | None = None, *, name: str | None = None
    ) -> None:
        """Requires a condition to hold, such as `x + y <= 3` or `(x == 1) | b`.

        With `only_if`, a condition or a Boolean, it has to hold only when that is true.
        """
        if not isinstance(comparison, Expression):
            advice = " (for a list that may be empty, use model.sum)" * isinstance(comparison, bool)
            raise TypeError(
                f"expected a condition on variables, such as x + y <= 3, found {comparison!r}{advice}"
            )
        condition = self._own(comparison)._condition()
        parts = (
            condition._parts
            if isinstance(condition, Junction) and condition._needs_all
            else [condition]
        )
        if isinstance(only_if, str) and only_if not in self._declared:
            raise TypeError(f"`only_if` takes a condition: for a name, write name={only_if!r}")
        bit = None if only_if is None else self._var(only_if)
        with self._named(name, str(condition) + ("" if only_if is None else f" if {only_if}")):
            for part in parts:
                self._compare(part._comparison(), bit)

    def all_different(
        self, items: Terms, except_for: Iterable[int] = (), *, name: str | None = None
    ) -> None:
        """No two items are equal. The values in `except_for` may repeat."""
        if spared := list(except_for):
            self._post_on(name, "all_different_except", items, spared)
        else:
            self._post(name, "all_different", items)

    def inverse(self, forward: Terms, back: Terms, *, name: str | None = None) -> None:
        """`forward[i]` is `j` exactly when `back[j]` is `i`."""
        self._post(name, "inverse", forward, back)

    def circuit(self, successors: Terms, *, name: str | None = None) -> None:
        """Going from each place `i` to `successors[i]` makes one tour through all places."""
        self._post(name, "circuit", successors)

    def subcircuit(self, successors: Terms, *, name: str | None = None) -> None:
        """Like `circuit`, but the tour leaves out each place that is its own successor."""
        self._post(name, "subcircuit", successors)

    def disjunctive(
        self,
        starts: Terms,
        durations: Terms,
        *,
        present: Terms | None = None,
        name: str | None = None,
    ) -> None:
        """No two tasks overlap. Task `i` runs from `starts[i]` for `durations[i]`.

        With `present`, tasks are optional: task `i` counts only if the Boolean or condition
        `present[i]` is true.
        """
        if present is None:
            self._post(name, "disjunctive", starts, durations)
        else:
            self._post(name, "optional_disjunctive", starts, durations, present)

    def cumulative(
        self,
        starts: Terms,
        durations: Terms,
        demands: Terms,
        capacity: Term,
        *,
        present: Terms | None = None,
        name: str | None = None,
    ) -> None:
        """At every time, the demands of the running tasks add up to at most `capacity`.

        `present` makes tasks optional, as in `disjunctive`.
        """
        if present is None:
            self._post(name, "cumulative", starts, durations, demands, [capacity])
        else:
            self._post(name, "optional_cumulative", starts, durations, demands, present, [capacity])

    def rectangles(
        self, xs: Terms, ys: Terms, widths: Terms, heights: Terms, *, name: str | None = None
    ) -> None:
        """No two rectangles overlap. Rectangle `i` has its least corner at `xs[i]` and `ys[i]`.

        They may touch, and one with no area may be anywhere.
        """
        self._post(name, "rectangles", xs, ys, widths, heights)

    def bin_packing(
        self, bins: Terms, sizes: Iterable[int], loads: Terms, *, name: str | None = None
    ) -> None:
        """Item `i` goes into bin `bins[i]`, and `loads[b]` is the sum of the sizes in bin `b`.

        Bins are numbered from 0, and no size may be negative. To give a bin a capacity, declare its
        load with that as its greatest value.
        """
        self._post_on(name, "bin_packing", bins, list(sizes), self._vars(loads))

    def lexicographic(
        self, a: Terms, b: Terms, strict: bool = False, *, name: str | None = None
    ) -> None:
        """`a <= b` as Python compares lists, or with `strict`, `a < b`."""
        self._post(name, "less" if strict else "less_or_equal", a, b)

    def parity(self, bits: Terms, *, name: str | None = None) -> None:
        """An odd number of these Booleans or conditions is true."""
        self._post(name, "parity", bits)

    def global_cardinality(
        self, items: Terms, counts: Mapping[int, Term], *, name: str | None = None
    ) -> None:
        """For each key of `counts`, exactly `counts[key]` of the items have that value."""
        pairs = [(value, self._var(count)) for value, count in counts.items()]
        self._post_on(name, "global_cardinality", items, pairs)

    def sliding_sum(
        self, items: Terms, length: int, least: int, most: int, *, name: str | None = None
    ) -> None:
        """Any `length` items in a row add up to at least `least` and at most `most`."""
        self._post_on(name, "sliding_sum", items, length, least, most)

    def table(
        self, items: Terms, rows: Iterable[Sequence[int]], *, name: str | None = None
    ) -> None:
        """The values of the items are one of the rows."""
        self._post_on(name, "table", items, [list(row) for row in rows])

    def automaton(
        self,
        items: Terms,
        start: int,
        transitions: Iterable[tuple[int, int, int]],
        accepting: Iterable[int],
        *,
        name: str | None = None,
    ) -> None:
        """The items' values, in turn, lead a finite automaton from `start` to an accepting state.

        A transition is `(state, value, next state)`. A value without a transition is not allowed.
        """
        self._post_on(name, "automaton", items, start, list(transitions), list(accepting))

    def regex(
        self,
        items: Terms,
        pattern: str,
        symbols: Mapping[str, int] | None = None,
        *,
        name: str | None = None,
    ) -> None:
        """The whole sequence of the items' values matches a regular expression, such as `0* 1{2,4} 0*`.

        A value is a number, or a key of `symbols`, with spaces between values, so `12` is twelve.
        `.` is any value, `[1 3-5]` one of those listed, and `[^2]` any other.
        `|`, parentheses, `*`, `+`, `?`, `{3}`, `{3,}` and `{3,5}` mean what they do in Python's `re`.
        """
        if not isinstance(symbols or {}, Mapping):
            raise TypeError("`symbols` must be a dict from names to values")
        self._post_on(name, "regex", items, pattern, list((symbols or {}).items()))

    def post(
        self, diagram: _native.Diagram, terms: Mapping[Any, Term], *, name: str | None = None
    ) -> None:
        """The terms are a solution of a diagram.

        `terms` is a dict from each variable of the diagram, or its name, to a term, as in
        `model.post(rule, {"a": x, "b": y + 1})`. If a variable's values are names, the term is the
        place of the value, from 0.
        """
        if not isinstance(terms, Mapping):
            raise TypeError("`terms` must be a dict from the diagram's variables to terms")
        given = {diagram.manager._variable(key): self._linear(term) for key, term in terms.items()}
        mdd = diagram.convert(_native.Mdd)
        if missing := [var for var in mdd.support() if var not in given]:
            raise UsageError(f"the diagram depends on {missing[0]!r}, which has no term")
        with self._named(name, describe("post", list(given.values()))):
            pairs = [(var, self._index_in(var, term)) for var, term in given.items()]
            self._call("diagram", mdd, pairs)

    def _index_in(self, var: _native.Var, term: Linear) -> int:
        """A helper for the place of the term's value among those of a diagram's variable."""
        index, values = self._helper((0, var.size - 1), var.name), var.values
        if isinstance(values[0], str):
            self.add(index == term)
        elif isinstance(values, range):
            self.add(index + values.start == term)
        else:
            self._post_on(None, "table", [index, term], [list(row) for row in enumerate(values)])
        return self._var(index)

    def post_spec(self, spec: Walk[Any], items: Terms, *, name: str | None = None) -> None:
        """A constraint of your own on the items. `spec` has the `root` and the `child` of a `Spec`."""
        numbers, dd = self._vars(items), _native.Manager(*self._limits)
        variables = [dd.add_var(values=self._values[var] or [0]) for var in numbers]
        walk: Any = SimpleNamespace(variables=variables, root=spec.root, child=spec.child)
        terms = {
            var: Linear(self, {number: 1}) for var, number in zip(variables, numbers, strict=True)
        }
        self.post(_native.Mdd.build(dd, walk), terms, name=name)
