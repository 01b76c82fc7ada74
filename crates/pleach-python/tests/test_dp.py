"""Dynamic programs, against brute force."""

import itertools
import operator
import pickle
import random
import time
from collections import Counter

import pleach
import pytest
from pleach import dp


def tours(n, seed, slack=25, wrong=""):
    """The model of the guide, and the length of each tour by its order."""
    rng = random.Random(seed)
    travel = [[rng.randint(1, 15) * (i != j) for j in range(n)] for i in range(n)]
    opens = [0] + [rng.randint(0, 5 * n) for _ in range(n - 1)]
    closes = [10**6] + [start + slack for start in opens[1:]]
    shortest = [list(row) for row in travel]
    for k, i, j in itertools.product(range(n), repeat=3):
        shortest[i][j] = min(shortest[i][j], shortest[i][k] + shortest[k][j])
    cheapest = [min(travel[i][j] for i in range(n) if i != j) for j in range(n)]
    d, near, a, b, enter = map(dp.table, (travel, shortest, opens, closes, cheapest))
    prefer = "more" if wrong == "prefer" else "less"
    m = dp.Model(todo=dp.Set(n, range(1, n)), at=dp.Index(n, 0), time=dp.Int(0, prefer=prefer))

    @m.move(over=lambda s: s.todo, forced=wrong == "forced")
    def visit(s, j):
        t = dp.max(s.time + d[s.at, j], a[j])
        return dp.to(todo=s.todo - {j}, at=j, time=t, cost=d[s.at, j], when=t <= b[j])

    m.require(lambda s: s.todo.all(lambda k: s.time + near[s.at, k] <= b[k]))
    m.finish(lambda s: s.todo.is_empty(), cost=lambda s: d[s.at, 0])
    m.bound(lambda s: s.todo.sum(enter) + enter[0] + 9 * (wrong == "bound"))

    def lengths():
        for order in itertools.permutations(range(1, n)):
            now, trips = 0, list(itertools.pairwise((0, *order, 0)))
            if all((now := max(now + travel[i][j], opens[j])) <= closes[j] for i, j in trips):
                yield order, sum(travel[i][j] for i, j in trips)

    return m, lengths


def order_of(solution):
    return tuple(step.member for step in solution.steps)


@pytest.mark.parametrize("seed", range(12))
def test_tours_have_their_optimum_their_best_few_and_all_that_are_near(seed):
    m, lengths = tours(7, seed, slack=5 + 3 * seed)
    lengths = dict(lengths())
    m.check("min")
    best, least = m.minimize(), min(lengths.values(), default=None)
    assert (best.cost, best.bound, best.is_optimal, best.is_infeasible) == (
        least,
        least,
        bool(lengths),
        not lengths,
    )
    assert not lengths or lengths[order_of(best)] == least == m.replay(best.steps)
    few = m.best("min", 9)
    assert [found.cost for found in few] == sorted(lengths.values())[:9]
    assert len({order_of(found) for found in few if lengths[order_of(found)] == found.cost}) == len(
        few
    )
    near, close = (
        m.within("min", 6),
        {order: cost for order, cost in lengths.items() if cost <= least + 6},
    )
    assert (near.optimum, near.count()) == (least, len(close))
    assert {order_of(found): found.cost for found in near.solutions()} == close
    assert all(close[order_of(found)] == found.cost for found in near.samples(5, seed=1))
    firsts = Counter(f"visit({order[0]})" for order in close)
    problem = pickle.loads(pickle.dumps(near.problem()))
    assert {
        move: count for move, count in problem.marginals()["step[1]"].items() if count
    } == firsts


@pytest.mark.parametrize(
    ("wrong", "words"),
    [("bound", "the bound after"), ("prefer", "dominates"), ("forced", "leaves out")],
)
def test_a_check_names_a_wrong_rule(wrong, words):
    with pytest.raises(pleach.UsageError, match=words):
        tours(7, 3, slack=30, wrong=wrong)[0].check("min")


def test_a_replay_names_the_step_that_fails():
    m = tours(4, 1, slack=99)[0]
    with pytest.raises(
        pleach.UsageError, match=r"step 2, visit\(1\), cannot .* todo=\{2, 3\}, at=1"
    ):
        m.replay([("visit", 1), ("visit", 1)])
    with pytest.raises(pleach.UsageError, match="not finished"):
        m.minimize(start=[("visit", 1)])
    with pytest.raises(pleach.UsageError, match=r"step 1, visit\(-1\)"):
        m.replay([("visit", -1)])
    with pytest.raises(pleach.UnknownNameError, match="step 1 is `go`"):
        m.replay(["go"])
    assert [state["todo"] for state in m.states([("visit", 2)])] == [{1, 2, 3}, {1, 3}]


def test_a_limit_or_a_listener_ends_the_search_with_the_best_so_far():
    m, heard = tours(40, 1, slack=900)[0], []
    start = time.monotonic()
    best = m.minimize(time_limit=0.3, on_progress=heard.append)
    assert time.monotonic() - start < 10 and not best.is_optimal
    assert best == heard[-1] and best.bound <= best.cost == m.replay(best.steps)
    assert m.minimize(time_limit=0, start=best.steps).cost == best.cost
    assert not m.minimize(on_progress=lambda outcome: False).is_optimal
    with pytest.raises(ZeroDivisionError):
        m.minimize(on_progress=lambda outcome: 1 / 0)
    with pytest.raises(pleach.TimeLimitError):
        m.within("min", time_limit=0.1)


@pytest.mark.parametrize("threads", [1, 2])
def test_a_move_past_the_last_item_needs_no_guard(threads):
    rng = random.Random(1)
    items = [(rng.randint(1, 30), rng.randint(0, 30)) for _ in range(12)]
    weight, profit = map(dp.table, zip(*items, strict=True))
    m = dp.Model(item=dp.Index(13), room=dp.Int(70, prefer="more"), threads=threads)
    m.move(lambda s: dp.to(item=s.item + 1), name="skip")

    @m.move
    def take(s):
        return dp.to(
            item=s.item + 1,
            room=s.room - weight[s.item],
            cost=profit[s.item],
            when=weight[s.item] <= s.room,
        )

    m.finish(lambda s: s.item == 12)
    sets = (chosen for size in range(13) for chosen in itertools.combinations(items, size))
    profits = [sum(p for _, p in chosen) for chosen in sets if sum(w for w, _ in chosen) <= 70]
    assert m.maximize().cost == max(profits)
    assert m.within("max", 10**30).count() == len(profits)


def test_the_greatest_cost_counts_and_a_solution_may_go_on_from_a_finish():
    m = dp.Model(at=dp.Int(), combine="max")
    m.move(
        lambda s, j: dp.to(at=s.at + j + 1, cost=(s.at + j) % 5 + j, when=s.at < 9),
        over=range(3),
        name="jump",
    )
    m.finish(lambda s: s.at >= 3, cost=lambda s: 12 - s.at)

    def costs(at, worst):
        yield from [max(worst, 12 - at)] * (at >= 3)
        for j in range(3 * (at < 9)):
            yield from costs(at + j + 1, max(worst, (at + j) % 5 + j))

    assert [found.cost for found in m.best("min", 1000)] == sorted(costs(0, 0))
    assert m.maximize().cost == max(costs(0, 0))


class Plain(frozenset):
    """The methods of a set of symbols, on numbers."""

    contains = frozenset.__contains__
    size = frozenset.__len__

    def sum(self, body):
        return sum(map(body, self))

    def min(self, body, default):
        return min(map(body, self), default=default)

    def max(self, body, default):
        return max(map(body, self), default=default)

    def all(self, body):
        return all(map(body, self))

    def any(self, body):
        return any(map(body, self))

    def union(self, body):
        return frozenset().union(*map(body, self))

    def filter(self, body):
        return frozenset(filter(body, self))


class Formula:
    """A random function, which is the same on symbols and on numbers for one seed."""

    def __init__(self, size, tables, is_traced):
        self.size, self.is_traced = size, is_traced
        self.numbers, self.grid, self.sets = map(dp.table, tables) if is_traced else tables

    def where(self, condition, a, b):
        return dp.where(condition, a, b) if self.is_traced else a if condition else b

    def body(self, kind, rng, names, depth):
        seed, (x, sets, indices) = rng.random(), names
        return lambda k: kind(random.Random(seed), (x, sets, [*indices, k, k]), depth)

    def set(self, rng, names, depth):
        kind, deeper = rng.randrange(6) if depth else 0, (rng, names, depth - 1)
        if kind < 2:
            index = rng.choice(names[2])
            found = rng.choice([names[1], names[1], self.sets[index], {index}])
        elif kind == 2:
            found = rng.choice([operator.or_, operator.and_, operator.sub])(
                self.set(*deeper), self.set(*deeper)
            )
        elif kind == 3:
            found = self.set(*deeper).union(self.body(self.set, *deeper))
        elif kind == 4:
            found = self.set(*deeper).filter(self.body(self.condition, *deeper))
        else:
            found = self.where(self.condition(*deeper), self.set(*deeper), self.set(*deeper))
        return (
            dp.members(found)
            if self.is_traced and not isinstance(found, dp.Members)
            else found
            if self.is_traced
            else Plain(found)
        )

    def condition(self, rng, names, depth):
        kind, deeper = rng.randrange(8) if depth else 0, (rng, names, max(depth - 1, 0))
        if kind < 3:
            compare = rng.choice(
                [operator.lt, operator.le, operator.gt, operator.ge, operator.eq, operator.ne]
            )
            return compare(self.number(*deeper) + self.number(*deeper), self.number(*deeper))
        if kind == 3:
            return rng.choice([operator.and_, operator.or_])(
                self.condition(*deeper), self.condition(*deeper)
            )
        if kind == 4:
            return self.set(*deeper).contains(self.number(*deeper))
        if kind == 5:
            return rng.choice([operator.le, operator.eq])(self.set(*deeper), self.set(*deeper))
        return getattr(self.set(*deeper), rng.choice(["all", "any"]))(
            self.body(self.condition, *deeper)
        )

    def number(self, rng, names, depth):
        kind, deeper = rng.randrange(8) if depth else 0, (rng, names, depth - 1)
        if kind == 0:
            i, j = rng.choice(names[2]), rng.choice(names[2])
            return rng.choice([names[0], i, self.numbers[j], self.grid[i][j], self.grid[j][i] - 2])
        if kind == 1:
            return rng.choice([operator.add, operator.sub, operator.mul])(
                self.number(*deeper), self.number(*deeper)
            )
        if kind == 2:
            a, b, divide = (
                self.number(*deeper),
                self.number(*deeper),
                rng.choice([operator.floordiv, operator.mod]),
            )
            return self.where(b != 0, divide(a, b), abs(a)) if self.is_traced or b else abs(a)
        if kind == 3:
            return self.where(self.condition(*deeper), self.number(*deeper), self.number(*deeper))
        if kind == 4:
            return self.set(*deeper).size() + self.condition(*deeper)
        if kind == 5:
            return getattr(self.set(*deeper), rng.choice(["min", "max"]))(
                self.body(self.number, *deeper), -7
            )
        if kind == 6:
            return self.condition(rng, names, depth) * 1
        return self.set(*deeper).sum(self.body(self.number, *deeper))


@pytest.mark.parametrize("size", [5, 70, 150, 330])
def test_random_expressions_mean_what_they_do_in_python(size):
    rng = random.Random(size)

    def some():
        return Plain(rng.sample(range(size), rng.randint(0, 5)))

    grid = [[rng.randint(-4, 4) for _ in range(size)] for _ in range(size)]
    tables = [rng.randint(-4, 4) for _ in range(size)], grid, [some() for _ in range(size)]
    traced, plain = Formula(size, tables, True), Formula(size, tables, False)
    cases = [(rng.randint(-5, 5), some(), rng.randrange(size)) for _ in range(20)]
    xs, sets, places = map(dp.table, zip(*cases, strict=True))
    for seed in range(1500 // int(size**0.6)):
        m = dp.Model(x=dp.Int(), some=dp.Set(size), at=dp.Index(size), stage=dp.Index(3), threads=1)
        m.move(
            lambda s, j: dp.to(x=xs[j], some=sets[j], at=places[j], stage=1, when=s.stage == 0),
            over=range(20),
            name="set",
        )

        def value(s, seed=seed):
            return traced.number(random.Random(seed), (s.x, s.some, [s.at]), 3)

        m.move(lambda s: dp.to(stage=2, cost=value(s), when=s.stage == 1), name="evaluate")
        m.finish(lambda s: s.stage == 2)
        found = {solution.steps[0].member: solution.cost for solution in m.best("min", 20)}
        assert found == {
            j: plain.number(random.Random(seed), (x, members, [at]), 3)
            for j, (x, members, at) in enumerate(cases)
        }, seed


def test_a_loop_over_many_members_is_taken_in_parts():
    m = dp.Model(at=dp.Index(3000), is_done=dp.Bool())
    m.move(
        lambda s, j: dp.to(at=j, is_done=True, when=~s.is_done & (j % 500 == 1)),
        over=range(3000),
        name="go",
    )
    m.finish(
        lambda s: s.is_done, cost=lambda s: dp.members(range(3000)).sum(lambda k: abs(k - s.at))
    )
    assert m.minimize().cost == sum(abs(k - 1501) for k in range(3000))


@pytest.mark.parametrize(
    ("function", "error", "words"),
    [
        (lambda s: max(s.x, 1), TypeError, "dp.max"),
        (lambda s: 1 if s.x > 0 else 0, TypeError, "dp.where"),
        (lambda s: s.x > 0 & s.x < 4, TypeError, "brackets"),
        (lambda s: [1, 2][s.x], TypeError, "dp.table"),
        (lambda s: 1 in s.some, TypeError, "contains"),
        (lambda s: sum(s.some), TypeError, "methods"),
        (lambda s: s.x / 2, TypeError, "ceil_div"),
        (lambda s: s.x * 0.5, pleach.UsageError, "scale"),
        (lambda s: s.y, AttributeError, "only x, some"),
        (
            lambda s: dp.table([1, 2])[s.x - 4],
            pleach.UsageError,
            "in the move `go`: a table is read at -1",
        ),
        (lambda s: s.x in {3, 4}, TypeError, "looked up in a set"),
        (lambda s: {3: 1}.get(s.x, 99), TypeError, "looked up in a set"),
        (lambda s: 1 // (s.x - 3), pleach.UsageError, "divided by 0"),
        (lambda s: s.x * 2**62, pleach.UsageError, "64 bits"),
        (lambda s: s.x * 2**59, pleach.LimitError, "bits in a cost"),
        (lambda s: s.some.max(lambda k: k), pleach.UsageError, "default"),
        (lambda s: sum([s.x] * 2000), pleach.UsageError, "inside each other"),
        (lambda s: dp.Model(z=dp.Int())._state.z, pleach.UsageError, "another model"),
    ],
)
def test_a_mistake_says_what_to_write(function, error, words):
    m = dp.Model(x=dp.Int(3), some=dp.Set(4))
    with pytest.raises(error, match=words):
        m.move(lambda s: dp.to(x=0, cost=function(s), when=s.x > 0), name="go")
        m.finish(lambda s: s.x == 0)
        m.minimize()


def test_the_deepest_expression_fits_on_the_stack_of_every_thread():
    m = dp.Model(x=dp.Int(), depth=dp.Index(4), threads=2)

    def nested(s, j):
        x = s.x * 40 + j
        for _ in range(240):
            x = dp.where(s.depth < 9, x, 0)
        return dp.to(x=x, depth=s.depth + 1, cost=-j, when=s.depth < 3)

    m.move(nested, over=range(20))
    m.finish(lambda s: s.depth == 3)
    assert m.minimize().cost == -57


def test_a_plain_entry_of_a_table_of_conditions_is_a_condition():
    truths = dp.table([0, 1])
    assert [~truths[0], ~truths[1], ~(truths[0] | truths[1]), ~(truths[0] & 1)] == [1, 0, 0, 1]


def test_a_printed_step_can_be_replayed():
    m = dp.Model(at=dp.Index(3))
    m.move(lambda s, j: dp.to(at=j, cost=j), over=range(3), name="go")
    m.finish(lambda s: s.at == 2)
    assert m.replay(["go(1)", ("go", 2)]) == 3
