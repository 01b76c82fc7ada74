"""Each constraint against brute force."""

import itertools
import pickle

import pleach
import pytest

CASES = {
    "sum": (lambda m, x: m.add(x[0] - 2 * x[1] + 1 > 3 - x[2]), lambda a, b, c: a - 2 * b + c > 2),
    "differs": (lambda m, x: m.add(sum(x) != 2), lambda a, b, c: a + b + c != 2),
    "product": (lambda m, x: m.add(x[0] * (x[1] - 1) >= x[2]), lambda a, b, c: a * (b - 1) >= c),
    "absolute": (lambda m, x: m.add(abs(x[0] - x[1]) == x[2]), lambda a, b, c: abs(a - b) == c),
    "quotient": (
        lambda m, x: m.add(m.quotient(x[0], x[1]) == x[2]),
        lambda a, b, c: b != 0 and int(a / b) == c,
    ),
    "remainder": (
        lambda m, x: m.add(m.remainder(x[0], x[1]) == x[2]),
        lambda a, b, c: b != 0 and a - b * int(a / b) == c,
    ),
    "power": (
        lambda m, x: m.add(m.power(x[0], x[1] + 1) <= x[2]),
        lambda a, b, c: a ** (b + 1) <= c,
    ),
    "minimum": (lambda m, x: m.add(m.minimum(x) == 0), lambda *x: min(x) == 0),
    "element": (
        lambda m, x: m.add(m.element([2, x[0]], x[1]) == x[2]),
        lambda a, b, c: b in (0, 1) and [2, a][b] == c,
    ),
    "truth": (lambda m, x: m.add(m.truth(x[0] < x[1]) == x[2]), lambda a, b, c: (a < b) == c),
    "only if": (
        lambda m, x: m.add(x[0] == 1, only_if=m.truth(x[1] >= 1)),
        lambda a, b, c: b < 1 or a == 1,
    ),
    "all different": (
        lambda m, x: m.all_different(own + shift for shift, own in enumerate(x)),
        lambda a, b, c: len({a, b + 1, c + 2}) == 3,
    ),
    "except": (
        lambda m, x: m.all_different(x, except_for=[0]),
        lambda *x: all(x.count(own) == 1 for own in x if own),
    ),
    "circuit": (lambda m, x: m.circuit(x), lambda *x: x in ((1, 2, 0), (2, 0, 1))),
    "order": (lambda m, x: m.lexicographic(x[:2], x[1:], True), lambda *x: x[:2] < x[1:]),
    "cardinality": (lambda m, x: m.global_cardinality(x, {1: 2}), lambda *x: x.count(1) == 2),
    "sliding": (
        lambda m, x: m.sliding_sum(x, 2, 1, 2),
        lambda a, b, c: 1 <= a + b <= 2 and 1 <= b + c <= 2,
    ),
    "table": (lambda m, x: m.table(x[:2], [(-1, 2)]), lambda a, b, c: (a, b) == (-1, 2)),
    "automaton": (
        lambda m, x: m.automaton(x, 0, [(0, 0, 0), (0, 2, 1), (1, 0, 1)], [1]),
        lambda *x: sorted(x) == [0, 0, 2],
    ),
    "disjunctive": (lambda m, x: m.disjunctive(x[:2], [2, 2]), lambda a, b, c: abs(a - b) >= 2),
    "cumulative": (lambda m, x: m.cumulative(x, [1] * 3, [1] * 3, 2), lambda *x: len(set(x)) > 1),
    "optional tasks": (
        lambda m, x: m.disjunctive(x[:2], [2, 2], present=[1, x[2] > 0]),
        lambda a, b, c: c <= 0 or abs(a - b) >= 2,
    ),
    "optional demands": (
        lambda m, x: m.cumulative(x[:2], [2, 1], [2, 2], 3, present=[x[2] != 0, x[2] != 1]),
        lambda a, b, c: c in (0, 1) or b - a not in (0, 1),
    ),
    "rectangles": (
        lambda m, x: m.rectangles(x[:2], [0, x[2]], [2, 1], [1, 2]),
        lambda a, b, c: b - a not in (0, 1) or c > 0,
    ),
    "bin packing": (
        lambda m, x: m.bin_packing(x, [1, 2, 3], m.int_vars(3, range(4))),
        lambda a, b, c: min(a, b, c) >= 0 and c not in (a, b),
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_a_constraint(name):
    (post, holds), model = CASES[name], pleach.Model()
    x = model.int_vars(3, range(-1, 3))
    post(model, x)
    model, x = pickle.loads(pickle.dumps((model, x)))
    expected = [row for row in itertools.product(range(-1, 3), repeat=3) if holds(*row)]
    assert sorted(tuple(own[var] for var in x) for own in model.solutions()) == expected
    assert model.count() == len(expected)
    assert model.count(over=x[:1]) == len({row[0] for row in expected})
    best = model.maximize(x[0] - x[2])
    assert best.is_optimal and best[x[0] - x[2]] == max(a - c for a, _, c in expected)


def test_a_diagram_is_a_constraint():
    dd, model = pleach.Manager(), pleach.Model()
    own, x = dd.add_var(5), model.int_var(range(10**9))
    model.post(pleach.Mdd.between(dd, own, 2, 3), {own: x - 100})
    assert sorted(found[x] for found in model.solutions()) == [102, 103]


def test_slips_are_errors():
    model = pleach.Model()
    x = model.int_var([1, 5])
    with pytest.raises(TypeError):
        model.add(0 <= x <= 3)
    with pytest.raises(TypeError):
        model.add(x * 0.5 == 1)
    with pytest.raises(pleach.UsageError):
        model.add(x == pleach.Model().bool_var())


def test_a_term_that_may_pass_64_bits_is_refused_and_takes_no_solution_away():
    model = pleach.Model()
    x = model.int_var(range(10**10))
    for make in (lambda: model.maximize(10**9 * x), lambda: x * x, lambda: model.power(2, x)):
        with pytest.raises(pleach.UsageError, match="64 bits"):
            make()
    assert model.count() == 10**10


def test_a_boolean_term_is_a_condition():
    model = pleach.Model()
    x, a, b = model.int_var(range(3)), model.bool_var(), model.bool_var()
    model.add(x == 0, only_if=1 - a)
    model.add(x != 1, only_if=a * b)
    assert model.count() == 1 + 1 + 3 + 2


def test_a_bdd_is_a_constraint_on_its_own_variables():
    model, (x, y) = pleach.Model(), pleach.Manager().bool_vars(2)
    a, b = model.int_vars(2, range(4))
    with pytest.raises(pleach.UsageError):
        model.post(x ^ y, {x: a})
    assert model.count() == 16
    model.post(x ^ y, {x: a, y: b})
    assert model.count() == 2


def test_sums_and_junctions_that_share_a_start_stay_apart():
    model = pleach.Model()
    a, b, c, d = (model.bool_var(name) for name in "abcd")
    start, either = a + b, a | b
    assert [str(total) for total in (start + c, start + d + a, start)] == [
        "a + b + c",
        "2*a + b + d",
        "a + b",
    ]
    assert [str(parts).count("|") for parts in (either | c, either | c | d, either)] == [2, 3, 1]
    model.add(either | d)
    model.add(start + start + c == 2)
    assert model.count() == 4


def test_a_bad_limit_or_literal_is_explained():
    for make in [pleach.Manager, pleach.Model, lambda **limits: pleach.cnf([[1]], **limits)]:
        with pytest.raises(TypeError, match="whole number of bytes.*'1G'"):
            make(memory_limit="1G")
        with pytest.raises(pleach.UsageError, match="whole number of bytes.*-1"):
            make(memory_limit=-1)
    with pytest.raises(pleach.UsageError, match="variables count from 1"):
        pleach.cnf([[0]])
