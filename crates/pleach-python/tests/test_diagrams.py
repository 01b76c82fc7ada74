"""Diagrams against Python's own sets."""

import itertools
import math
import operator
import pickle
import random

import pleach
import pytest
from pleach import Bdd, Mdd, Zdd


def rows(diagram):
    return {tuple(row) for row in diagram.solutions()}


@pytest.mark.parametrize(("kind", "sizes"), [(Bdd, [2] * 4), (Zdd, [2] * 4), (Mdd, [2, 3, 4])])
def test_operators_are_those_of_sets(kind, sizes):
    rng, dd = random.Random(1), pleach.Manager()
    variables, every = dd.add_vars(sizes), set(itertools.product(*map(range, sizes)))

    def some():
        chosen, diagram = {row for row in sorted(every) if rng.random() < 0.4}, kind.empty(dd)
        for row in chosen:
            diagram |= kind.cube(dd, dict(zip(variables, row, strict=True)))
        return chosen, diagram

    for _ in range(20):
        (a, first), (b, second) = some(), some()
        for op in (operator.and_, operator.or_, operator.xor, operator.sub):
            assert type(op(first, second)) is kind and rows(op(first, second)) == op(a, b)
        assert rows(~first) == every - a and rows(first.implies(second)) == every - (a - b)
        assert rows(first.iff(second)) == every - (a ^ b)
        assert rows(first.assume({variables[1]: 1})) == {row for row in a if row[1] == 1}
        assert (first.count(), bool(first), first == second) == (len(a), bool(a), a == b)
        assert first.marginals()[0][1] == sum(row[0] for row in a)
        assert first.probability({}) == pytest.approx(len(a) / len(every))
        assert {tuple(row) for row in first.samples(20, seed=1)} <= a
        costs = [cost for cost, _ in first.cheapest({variables[0]: 2.5})]
        assert costs == sorted(2.5 * row[0] for row in a)
        assert rows(first.convert(Mdd)) == a


def test_the_example_of_the_design():
    dd = pleach.Manager()
    x, y, z = dd.bool_vars(3)
    assert (x & (y | ~z)).count() == 3
    assert (x & y).exists([x]) == y == (x & y).compose(x, dd.constant(True))
    assert x.ite(y, z).rename({x: y, y: x}) == y.ite(x, z)
    dd.bool_vars(200)
    assert x.count() == 2**202


def test_families_of_sets():
    dd = pleach.Manager()
    a, b, c = dd.add_vars([2, 2, 2])
    family = Zdd.from_sets(dd, [{a, b}, {a, c}, {a, b, c}])
    assert family.quotient(Zdd.from_sets(dd, [{a}])).minimal() == Zdd.from_sets(dd, [{b}, {c}])
    assert family.minimal_hitting_sets() == Zdd.from_sets(dd, [{a}, {b, c}])
    assert family.with_sizes(3, 3) == family.maximal()


class Choose:
    def __init__(self, variables, wanted):
        self.variables, self.wanted = variables, wanted

    def root(self):
        return (0,)

    def child(self, position, state, value):
        chosen = state[0] + value
        is_short = position + 1 == len(self.variables) and chosen < self.wanted
        return None if is_short or chosen > self.wanted else (chosen,)


@pytest.mark.parametrize("kind", [Bdd, Zdd, Mdd])
def test_a_spec_in_python(kind):
    dd = pleach.Manager()
    variables = dd.add_vars([2] * 80)
    assert kind.build(dd, Choose(variables, 40)).count() == math.comb(80, 40)
    assert kind.build(dd, Choose(variables[5:0:-1], 2)).count(over=variables[1:6]) == 10
    with pytest.raises(TypeError):
        kind.build(dd, Choose(variables, "three"))


def test_pickles_keep_names_order_and_one_manager():
    dd = pleach.Manager()
    x, y = dd.bool_vars(["x", "<y>"])
    gear = dd.add_var(5, "gear")
    dd.reorder(dd.variables[::-1])
    rule = Mdd.parse(dd, "x -> gear in {1..3}")
    x2, y2, rule2, gear2 = pickle.loads(pickle.dumps((x, y, rule, gear)))
    assert (x2 & y2).count() == 5 and rows(rule2) == rows(rule)
    assert x2.manager.var("gear") == gear2 == x2.manager.variables[0]
    assert "&lt;y&gt;" in y2._repr_svg_()


def test_a_pickle_keeps_what_the_source_calls_its_values():
    queens = pleach.open("queens:8").compile("mdd")
    extra = queens.manager.add_var(3)
    again = pickle.loads(pickle.dumps(queens))
    # Of the 92 solutions, so many have the first queen in each column.
    for column, count in enumerate([4, 8, 16, 18, 18, 16, 8, 4], 1):
        placed = Mdd.parse(again.manager, f"q[1] = {column}")
        assert (again & placed).count() == count * extra.size
    assert again.to_dot() == queens.to_dot()
    assert pickle.loads(pickle.dumps(pleach.Manager())).variables == []


@pytest.mark.parametrize("kind", ["bdd", "zdd"])
def test_a_pickle_keeps_a_source_in_the_order_that_was_found(kind):
    for source in (pleach.open("bicycle.cnf"), pleach.open("grid:3x4", family="cycles")):
        whole = source.compile(kind)
        again = pickle.loads(pickle.dumps(whole))
        assert again.to_dot() == whole.to_dot() and rows(again) == rows(whole)
        assert all(again.manager.var(name) == whole.manager.var(name) for name in source.names)


def test_misuse_is_an_error_of_its_kind():
    dd = pleach.Manager()
    x, y = dd.bool_vars(2)
    for misuse in (
        lambda: x & x.convert(Zdd),
        lambda: x & pleach.Manager().bool_vars(1)[0],
        lambda: x.exists([x & y]),
        lambda: x.assume({x: 2}),
        lambda: x.evaluate([1]),
        lambda: x.probability({x: [1.0]}),
    ):
        with pytest.raises(pleach.UsageError):
            misuse()
    with pytest.raises(pleach.ExpressionError, match="column"):
        Bdd.parse(dd, "a &")
    with pytest.raises(TypeError):
        x & 1


def test_only_its_own_positive_literal_stands_for_a_variable():
    (x, y), (other,) = pleach.Manager().bool_vars(2), pleach.Manager().bool_vars(1)
    assert (x & y).exists([x]) == y
    for wrong in (~x, other, x & y):
        with pytest.raises(pleach.UsageError):
            (x & y).exists([wrong])


def test_an_expression_needs_only_its_own_variables_to_be_boolean():
    dd = pleach.Manager()
    (a, b), _ = dd.bool_vars(["a", "b"]), dd.add_var(3)
    assert pleach.Bdd.parse(dd, "a & !b") == a & ~b
    bicycles = pleach.open("bicycle.cnf")
    whole = bicycles.compile()
    assert (whole & pleach.Bdd.parse(whole.manager, "motor")).count() == bicycles.count(
        where="motor"
    )
