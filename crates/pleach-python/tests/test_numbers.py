"""Diagrams with numeric leaves, against tables of Python's own numbers."""

import itertools
import math
import operator
import pickle
import random
from decimal import Decimal
from fractions import Fraction

import pleach
import pytest
from pleach import Bdd, Mdd, Mtdd, Zdd

VALUES = {"a": range(2), "b": [-5, 0, 7], "c": ["day", "night"]}
ROWS = list(itertools.product(*VALUES.values()))
EXACT = [0, 1, -3, 2**70, Fraction(2, 7), -(2**63)]


def manager():
    dd = pleach.Manager()
    for name, values in VALUES.items():
        dd.add_var(name=name, values=values)
    return dd


def table(diagram):
    return [diagram.evaluate(list(row)) for row in ROWS]


@pytest.mark.parametrize("numbers", [EXACT, [0.0, 1.0, -2.5, 1024.0]])
def test_each_operation_gives_its_table(numbers):
    rng, dd = random.Random(1), manager()
    for _ in range(20):
        a, b = (rng.choices(numbers, k=len(ROWS)) for _ in range(2))
        f = Mtdd.from_table(dd, list(VALUES), a)
        g = Mtdd.from_entries(dd, list(VALUES), dict(zip(ROWS, b, strict=True)))
        dd.reorder(rng.sample(list(VALUES), 3))
        for op in (operator.add, operator.sub, operator.mul):
            assert table(op(f, g)) == table(f.apply(g, op)) == list(map(op, a, b))
            assert table(op(3, f)) == [op(3, n) for n in a]
        assert table(f / 4) == [n * Fraction(1, 4) for n in a]
        assert table(1 / (abs(f) + 1)) == [Fraction(1) / (abs(n) + 1) for n in a]
        assert table(-f.minimum(g)) == [-n for n in map(min, a, b)]
        assert table(f.maximum(1).map(math.floor)) == [math.floor(max(n, 1)) for n in a]
        assert (f.sum(), f.min(), f.max(), f.values()) == (sum(a), min(a), max(a), sorted(set(a)))
        assert [f.evaluate(dict(zip(VALUES, row, strict=True))) for row in ROWS] == a
        assert table(f.restrict({"a": 1})) == 2 * a[6:]
        for out, join in ((f.sum_out, operator.add), (f.min_out, min), (f.max_out, max)):
            assert table(out("a")) == 2 * list(map(join, a[:6], a[6:]))
        assert f.sum_of_products(g, ["b", "c"]) == (f * g).sum_out(["b", "c"])
        tests = {"at_least": "ge", "at_most": "le", "above": "gt", "below": "lt", "equal_to": "eq"}
        for name, test in tests.items():
            assert table(getattr(f, name)(1)) == [getattr(operator, test)(n, 1) for n in a]
        assert table(Mtdd.ite(f.nonzero(), g, 9)) == [
            m if n else 9 for n, m in zip(a, b, strict=True)
        ]
        copy, same = pickle.loads(pickle.dumps((dd, f)))
        assert same.manager is copy and table(same) == a
        assert Mtdd.from_bytes(f.to_bytes()).copy_to(dd) == f


def test_numbers_keep_their_types():
    dd = manager()
    given = [
        (True, 1),
        (2**80, 2**80),
        (Fraction(4, 2), 2),
        (Decimal("0.1"), Fraction(1, 10)),
        (2.0, 2.0),
    ]
    for number, wanted in given:
        found = Mtdd.constant(dd, number).as_constant()
        assert (found, type(found)) == (wanted, type(wanted))
    b = Mtdd.value_of(dd, "b")
    assert [child.as_constant() for child in b.children()] == [-5, 0, 7]
    assert (b.top_var.name, b.support(), b.node_count(), b.sum(over="b")) == (
        "b",
        [b.top_var],
        1,
        2,
    )
    assert b.is_exact and b != b.to_float() and len({b, b + 0}) == 1
    assert isinstance(b.nonzero(), Mdd) and ">-5<" in pleach.draw({"b": b}).to_svg()


def test_huge_numbers_go_in_and_out():
    huge = 3**2**21
    assert (Mtdd.constant(manager(), huge) / -6).as_constant() == Fraction(-huge // 3, 2)


def test_matrices_multiply_and_sets_convert():
    dd = pleach.Manager()
    row, column = dd.bool_vars(["row", "column"])
    matrix = Mtdd.from_table(dd, [row, column], [1, 2, 3, 4])
    vector, pairs = Mtdd.from_entries(dd, row, {0: 10, 1: 1}), {row: column}
    assert matrix.times_vector(vector, pairs) == Mtdd.from_table(dd, row, [12, 34])
    assert vector.times_matrix(matrix, pairs) == Mtdd.from_table(dd, row, [13, 24])
    assert matrix.rename({row: column, column: row}).evaluate([0, 1]) == 3
    assert matrix.above(2) == row and Mtdd.indicator(matrix.above(2, Zdd)).nonzero(Bdd) == row


def test_mistakes_are_named():
    dd = manager()
    b = Mtdd.value_of(dd, "b")
    for call, error, part in [
        (lambda: 1 / b, pleach.UsageError, "divided by zero"),
        (lambda: b == 0, TypeError, "equal_to"),
        (lambda: bool(b), TypeError, "nonzero"),
        (lambda: b + "1", TypeError, "found str"),
        (lambda: b * b.nonzero(), TypeError, "indicator"),
        (lambda: b + Mtdd.constant(manager(), 1), pleach.UsageError, "manager"),
        (lambda: b.evaluate({"a": 0}), pleach.UsageError, '"b"'),
        (lambda: b.sum(over=["a"]), pleach.UsageError, '"b"'),
        (lambda: b.nonzero(Bdd), pleach.UsageError, '"b"'),
        (lambda: b.map(lambda n: 1 // n), ZeroDivisionError, "zero"),
        (lambda: Mtdd.value_of(dd, "c"), pleach.UsageError, "names"),
        (lambda: Mtdd.from_table(dd, ["a", "b"], [1]), pleach.UsageError, "6 assignments"),
        (lambda: Mtdd.from_entries(dd, ["a", "b"], {(0, 1): 1}), pleach.UsageError, "no value 1"),
        (lambda: Mtdd.from_entries(dd, ["a", "b"], {0: 1}), pleach.UsageError, "2 values"),
        (lambda: Mtdd.from_bytes(b.nonzero().to_bytes()), pleach.UsageError, "no diagram"),
        (lambda: Mtdd.from_bytes(b.to_bytes()[:-1]), pleach.ReadError, "cut"),
    ]:
        with pytest.raises(error, match=part):
            call()
