"""Systems of events, against a search of their states one by one."""

import pickle
import random
import time

import pleach
import pytest
from conftest import ROOT


def random_net(seed):
    """Each transition keeps the number of tokens."""
    rng, net, names = random.Random(seed), pleach.System(), [f"p{i}" for i in range(5)]
    start = tuple(rng.randrange(3) for _ in names)
    for name, tokens in zip(names, start, strict=True):
        net.add_variable(name, tokens)
    events = {f"t{i}": [rng.choices(names, k=1 + i % 2) for _ in "io"] for i in range(5)}
    for name, (take, give) in events.items():
        net.add_event(name, take=take, give=give)

    def steps(state):
        for name, (take, give) in events.items():
            left = [tokens - take.count(place) for place, tokens in zip(names, state, strict=True)]
            if min(left) >= 0:
                yield (
                    name,
                    tuple(n + give.count(place) for place, n in zip(names, left, strict=True)),
                )

    distances, waiting = {start: 0}, [start]
    for state in waiting:
        for _, after in steps(state):
            if after not in distances:
                distances[after] = distances[state] + 1
                waiting.append(after)
    return net, steps, distances


@pytest.mark.parametrize("seed", range(25))
def test_counts_deadlocks_and_traces_are_those_of_a_search(seed):
    net, steps, distances = random_net(seed)
    dead = {state for state in distances if not any(steps(state))}
    space = net.explore()
    assert net.count() == space.reachable.count() == net.problem().count() == len(distances)
    assert {tuple(row.values()) for row in net.problem(deadlocks=True).solutions()} == dead
    assert space.reachable.deadlocks().problem().count() == len(dead)
    assert net.problem().reach_figures().transitions == sum(len([*steps(s)]) for s in distances)
    for trace in (
        space.initial.run_to(space.reachable.deadlocks()),
        net.problem(deadlocks=True).trace(),
    ):
        assert (trace and len(trace.events)) == min(map(distances.get, dead), default=None)
        states = [tuple(state.values()) for state in trace.states] if trace else []
        for place, after in enumerate(states[1:]):
            assert (trace.events[place], after) in steps(states[place])


def test_guards_assignments_and_relations():
    clock = pleach.System()
    hour, lap = clock.add_variable("hour"), clock.add_variable("lap")
    clock.add_event("tick", give=hour, require={hour: range(-3, 11)})
    clock.add_event("wrap", set={hour: 0}, give=lap, require={hour: 11, lap: (None, 1)})
    clock.add_relation("skip", [hour, lap], [((3, 0), (-3, 0))])
    space = clock.explore(time_limit=0.5)
    time.sleep(0.5)  # The limit is not that of later questions.
    early = space.reachable.having({hour: (None, 2)})
    assert (space.reachable.count(), early.count()) == (39, 12)
    assert space.initial.forward(within=early).count() == 3
    assert space.state({hour: 2}).backward(within=early).count() == 6
    assert space.initial.successors() == space.state({hour: 1}) <= early
    assert space.initial.predecessors(space.reachable).any() == {hour: -1, lap: 0}
    assert not early - space.reachable
    assert pickle.loads(pickle.dumps(clock.problem())).count() == 39


def test_a_file_gives_a_system():
    net = pleach.System.read(ROOT / "examples/data/philosophers.pnml")
    assert net.count() == 14
    net.add_variable("meals")
    net.add_event("order", give="meals")
    with pytest.raises(pleach.UsageError, match='"meals" is unbounded'):
        net.count()
    with pytest.raises(pleach.UnknownNameError, match="no variable 'x'"):
        net.add_event("t", take=["x"])
