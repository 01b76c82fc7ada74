"""What would give a wrong answer raises, and the interpreter outlives every limit."""

import subprocess
import sys
from decimal import Decimal

import networkx
import pleach
import pytest


def run(script):
    ran = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, timeout=200, check=False
    )
    assert (ran.returncode, ran.stderr) == (0, "")
    return ran.stdout.split()


@pytest.mark.parametrize(
    "misuse",
    [
        lambda a, b: a or b,
        lambda a, b: a and b,
        lambda a, b: not a,
        lambda a, b: any([a, b]),
        lambda a, b: all([a + b]),
        lambda a, b: max(a, b),
        lambda a, b: 0 <= a <= b,
    ],
)
def test_a_variable_is_no_truth_value(misuse):
    model = pleach.Model()
    with pytest.raises(TypeError, match="no truth value"):
        misuse(model.bool_var(), model.bool_var())


def test_weights_are_used_or_refused():
    either = pleach.open("f.cnf", content="p cnf 2 1\n1 2 0\n")
    weights = {"1": 0.25, "2": 0.5}
    for verb in ["count", "count_by_size", "solve", "solutions", "marginals", "explain", "compile"]:
        with pytest.raises(pleach.UsageError, match="weights"):
            getattr(either, verb)(weights=weights)
    for ask in (lambda p, **given: p.samples(1, **given), pleach.Problem.marginals):
        with pytest.raises(pleach.UsageError, match="weights"):
            ask(either, weights=weights)
        with pytest.raises(pleach.UsageError, match="weights"):
            ask(either.narrowed(weights=weights))
    assert either.count(weights=weights, max_cost=0.5) == 2
    assert either.marginals(weights=weights, max_cost=0.25)["1"] == {False: 0, True: 1}


def test_a_weighted_file_is_not_counted_without_its_weights():
    text = "c t wmc\np cnf 1 0\nc p weight 1 0.25 0\n"
    with pytest.raises(pleach.UsageError, match="unweighted"):
        pleach.open("f.cnf", content=text).count()
    assert pleach.open("f.cnf", content=text).weighted_count() == 1
    assert pleach.open("f.cnf", content=text, unweighted=True).count() == 2


def test_a_chance_does_not_underflow():
    both = pleach.open("f.cnf", content="p cnf 2 2\n1 0\n2 0\n")
    assert both.probability(1e-300) == Decimal("1e-600")
    assert both.probability(0.5) == 0.25 and both.probability(0) == 0
    same = pleach.open("f.cnf", content="p cnf 2 2\n1 -2 0\n-1 2 0\n")
    assert same.weighted_marginals(1e-300)["1"][True] == Decimal("1e-600")
    x, y = pleach.Manager().bool_vars(2)
    assert (x & y).probability({x: 1e-300, y: 1e-300}) == Decimal("1e-600")
    assert (~x).probability({x: 0.999999999}) == 1e-9


def test_opposite_arcs_are_one_edge_as_in_networkx():
    streets = networkx.MultiDiGraph(networkx.complete_graph(3))
    streets.add_edge(0, 1)
    trees = pleach.subgraphs(streets, "spanning-trees", undirected=True)
    assert (trees.count(), len(trees.names)) == (5, streets.to_undirected().number_of_edges())
    assert trees.count(assume={(1, 0, 0): True}) == 2
    kept = pleach.subgraphs(streets, "spanning-trees", undirected=True, multigraph=True)
    assert kept.count() == 16


def test_an_edge_with_no_cost_is_refused():
    roads = networkx.Graph([("a", "b", {"km": 3}), ("b", "c", {"km": 4}), ("a", "c")])
    paths = pleach.subgraphs(roads, "paths", source="a", target="c")
    with pytest.raises(pleach.UsageError, match="a--c"):
        paths.best(weights="km")
    assert next(paths.best(weights="km", missing_cost=9))[0] == 7


def test_names_are_decoded_as_asked():
    content = b"c 1 caf\xe9\np cnf 1 0\n"
    assert pleach.open("f.cnf", content=content).count() == 2
    with pytest.raises(pleach.ReadError, match="charset"):
        pleach.open("f.cnf", content=content).solve()
    assert pleach.open("f.cnf", content=content, charset="windows-1252").names == ["café"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has a default limit")
@pytest.mark.parametrize(
    "job",
    [
        "pleach.open('queens:16').compile()",
        "pleach.open('grid:30x30', family='paths').count()",
        "pleach.Manager().bool_vars(10**7)",
        "model = pleach.Model(); model.int_vars(40, range(40)); model.solutions()",
    ],
)
def test_a_limit_on_addresses_raises_and_does_not_abort(job):
    script = f"""
import resource, pleach
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + (64 << 20),) * 2)
try:
    {job}
except MemoryError:
    print(pleach.open("queens:6").count())
"""
    assert run(script) == ["4"]


@pytest.mark.skipif(sys.platform != "linux", reason="it needs fork")
def test_a_forked_child_uses_and_drops_what_its_parent_made():
    script = """
import os, warnings, pleach
warnings.simplefilter("ignore", DeprecationWarning)
paths = pleach.open("grid:11x11", family="paths", source=1, target=121, threads=2)
unused = pleach.open("grid:11x11", family="paths", source=1, target=121, threads=2)
first = paths.compile().count()
unused.compile()
assert len(os.listdir("/proc/self/task")) > 2
if (child := os.fork()) == 0:
    print(paths.compile().count() == first, flush=True)
    del paths, unused
    os._exit(0)
print(os.waitpid(child, 0)[1], paths.compile().count() == first)
"""
    assert run(script) == ["True", "0", "True"]


def test_a_number_that_a_float_would_change_is_refused():
    free = pleach.open("f.cnf", content="p cnf 1 0\n")
    with pytest.raises(pleach.UsageError, match="cannot hold"):
        free.probability(Decimal("1e-400"))
    with pytest.raises(pleach.UsageError, match="cannot hold"):
        free.count(weights={"1": 2**53 + 1}, max_cost=2**53)
    assert free.count(weights={"1": 10**30}, max_cost=Decimal("0.1")) == 1
