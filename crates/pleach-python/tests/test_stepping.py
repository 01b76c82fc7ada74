"""Conditions, regular expressions, hints, callbacks and the stepping of models."""

import itertools
import operator
import pickle
import random
import re

import pleach
import pytest


def condition(rng, x, flag, depth):
    """A condition, and the same as a function of the values."""
    if depth == 0:
        if rng.random() < 0.2:
            return flag, lambda row: row[3] == 1
        i, j, shift = rng.randrange(3), rng.randrange(3), rng.randrange(-1, 2)
        op = rng.choice(
            [operator.eq, operator.ne, operator.le, operator.lt, operator.ge, operator.gt]
        )
        if rng.random() < 0.5:
            return op(x[i], shift), lambda row: op(row[i], shift)
        return op(x[i], x[j] + shift), lambda row: op(row[i], row[j] + shift)
    (a, f), (b, g) = (condition(rng, x, flag, rng.randrange(depth)) for _ in range(2))
    return rng.choice(
        [
            lambda: (a & b, lambda row: f(row) and g(row)),
            lambda: (a | b, lambda row: f(row) or g(row)),
            lambda: (a ^ b, lambda row: f(row) != g(row)),
            lambda: (~a, lambda row: not f(row)),
            lambda: (a.implies(b), lambda row: g(row) or not f(row)),
            lambda: (a.iff(b), lambda row: f(row) == g(row)),
            lambda: (2 * a - b >= x[0], lambda row: 2 * f(row) - g(row) >= row[0]),
        ]
    )()


def test_conditions_are_those_of_python():
    rng = random.Random(1)
    for _ in range(150):
        model = pleach.Model(threads=1)
        x, flag = model.int_vars(3, range(-1, 2), "x"), model.bool_var("flag")
        (posted, holds), (other, other_holds) = (condition(rng, x, flag, 3) for _ in range(2))
        model.add(posted)
        wanted = [row for row in itertools.product(*[range(-1, 2)] * 3, (0, 1)) if holds(row)]
        assert model.count() == model.problem().count() == model.solver().count() == len(wanted)
        found = {tuple(dict(each).values()): each[other] for each in model.solutions()}
        assert found == {row: other_holds(row) for row in wanted}
        best = model.maximize(other)
        assert (best and best.objective) == max(map(other_holds, wanted), default=None)


def test_the_example_of_the_design():
    model = pleach.Model()
    a, b = model.bool_var("a"), model.bool_var("b")
    model.add((a == 1) | (b == 1))
    assert model.problem().marginals()["a"][True] == 2
    assert model.problem().count(assume={a: 0}) == 1
    for slip in lambda: a or b, lambda: a == 1 | b == 1, lambda: ~(a + b), lambda: model.add(True):
        with pytest.raises(TypeError):
            slip()


def test_a_regular_expression_with_names():
    model = pleach.Model()
    days = model.int_vars(8, range(3))
    model.regex(days, "(off | day{2,3} night?)* .", {"off": 0, "day": 1, "night": 2})
    words = map("".join, itertools.product("012", repeat=8))
    assert model.count() == sum(bool(re.fullmatch("(0|1{2,3}2?)*.", word)) for word in words)
    with pytest.raises(pleach.UsageError, match="character 5"):
        model.regex(days, "0 1 dy")


def test_a_spec_gets_the_values_of_the_items():
    class Rising:
        def root(self):
            return -9

        def child(self, position, last, value):
            return value if value > last else None

    model = pleach.Model()
    x = model.int_vars(3, [-2, 3, 4, 10])
    model.post_spec(Rising(), x)
    assert pickle.loads(pickle.dumps(model)).count() == 4


def knapsack():
    model = pleach.Model()
    x = model.bool_vars(12, "x")
    model.add(sum((3 + i) * take for i, take in enumerate(x)) <= 40)
    return model, x, sum((i * i % 7 + 1) * take for i, take in enumerate(x))


def test_a_callback_gets_each_better_solution_and_can_stop():
    (model, _, worth), seen = knapsack(), []
    best = model.maximize(worth, on_solution=lambda found: seen.append(found.objective))
    assert (
        best.is_optimal and len(seen) > 1 and seen == sorted(set(seen)) and seen[-1] == best[worth]
    )
    first = model.maximize(worth, on_solution=lambda found: False)
    assert not first.is_optimal and first.objective == seen[0]
    with pytest.raises(ZeroDivisionError):
        model.maximize(worth, on_solution=lambda found: 1 / 0)


def test_the_bounds_close_in_on_the_optimum_and_can_stop_the_search():
    (model, _, worth), seen, gaps = knapsack(), [], []
    best = model.maximize(worth, on_bounds=seen.append, on_solution=lambda it: gaps.append(it.gap))
    assert seen[-1] == (best.objective, best.bound, best.gap) == (best[worth], best[worth], 0)
    assert all(it.best <= best[worth] <= it.bound for it in seen if it.best is not None)
    assert gaps == sorted(gaps, reverse=True) and gaps[0] > 0
    early = model.maximize(worth, on_bounds=lambda it: False)
    assert early.objective <= best.objective <= early.bound
    with pytest.raises(ZeroDivisionError):
        model.maximize(worth, on_bounds=lambda it: 1 / 0)


def test_hints_come_first_and_change_no_answer():
    model, x, worth = knapsack()
    count, best = model.count(), model.maximize(worth)
    model.hint(best)
    seen = []
    assert (
        model.solve() == best == model.maximize(worth, on_solution=seen.append) and len(seen) == 1
    )
    model.hint(dict.fromkeys(x, 1))
    assert model.count() == count and model.maximize(worth).objective == best.objective


def test_a_solver_says_which_constraint_removed_a_value():
    model = pleach.Model()
    a, b, c = (model.int_var(range(1, 4), name) for name in "abc")
    model.all_different([a, b], name="row")
    model.add(b < c)
    model.add((c == 2).implies(a == 3))
    solver = model.solver()
    assert (
        str(solver.why_not(b, 3)) == "b < c" and str(solver.why_not(b, 9)) == "the declared values"
    )
    assert solver.assign("a", 1) and solver.domain(b) == [2] and solver.count() == 1
    assert str(solver.why_not(b, 1)) == "row, given a = 1" and solver.why_not(b, 2) is None
    assert not solver.exclude(c, 3) and solver.domain(a) == [] and solver.solve() is None
    reason = solver.explain()
    assert [str(choice) for choice in reason.choices] == ["a = 1", "c != 3"] and reason.constraints
    assert str(solver.undo()) == "c != 3" and solver.explain() is None
    assert dict(solver.solve()) == {"a": 1, "b": 2, "c": 3}
    solver.undo()
    assert solver.domain(a) == [1, 2, 3] and solver.count() == model.count()
    with pytest.raises(pleach.UsageError):
        solver.undo()


def test_a_model_without_solutions_names_the_constraints_that_clash():
    model = pleach.Model()
    x = model.int_vars(4, range(5), "x")
    model.add(x[3] != 2)
    with model.named("rising"):
        for first, second in itertools.pairwise(x[:3]):
            model.add(first < second)
    model.add(x[3] <= x[0] + 3)
    assert model.explain() is None
    model.add(x[0] + 2 * x[1] >= 9)
    assert model.explain().constraints == ["rising", "x[0] + 2*x[1] >= 9"]
