"""Each verb, on files and on graphs of NetworkX."""

import pickle
from collections import Counter
from decimal import Decimal

import networkx as nx
import pleach
import pytest

CNF = "c 1 a\nc 2 b\nc 3 b\np cnf 3 2\n1 2 0\n-1 3 0\n"


def test_the_example_of_the_design():
    problem = pleach.open("bicycle.cnf")
    assert problem.count(assume={"motor": True}) <= problem.count() == 126
    rows = list(problem.samples(10, seed=1))
    assert len(rows) == 10 and rows == list(problem.samples(10, seed=1))
    assert all(problem.count(assume=row) == 1 for row in rows)
    paths = pleach.subgraphs(nx.grid_2d_graph(7, 7), "paths", source=(0, 0), target=(6, 6))
    assert paths.count() == 575780564


def test_every_verb_on_a_formula(tmp_path):
    problem = pleach.open("f.cnf", content=CNF)
    assert problem.names == ["a", "b", "b#2"]
    rows = list(problem.solutions())
    assert len(rows) == 4 and problem.solve() in rows
    assert problem.marginals()["b"] == Counter(row["b"] for row in rows)
    assert problem.weighted_marginals(0.5)["b"][True] == 0.75
    assert problem.probability(0.5, weights={"a": 1.0}) == 0.5
    assert [cost for cost, _ in problem.best(2, maximize=True, weights={"a": 5})] == [5, 5]
    assert problem.count_by_size() == {1: 1, 2: 2, 3: 1}
    assert problem.count_by_cost(weights={("a", 0): 0.5}) == {0: 2, 0.5: 2}
    assert (problem.count(where="!a"), problem.count(over=["a"])) == (2, 2)
    assert problem.explain() is None
    clash = problem.explain(assume={"a": True, "#2": False, "#3": False})
    assert clash == pleach.Explanation({"a": True, "#3": False}, {2: [("a", False), ("b", True)]})
    assert sum(part.count() for part in problem.split(3)) == 4
    assert problem.compile("zdd").count() == 4
    for as_dnnf in (False, True):
        problem.save(tmp_path / "saved.pleach", as_dnnf)
        assert pleach.open(tmp_path / "saved.pleach").count() == 4
    tiny = "p cnf 2 2\nc p weight 1 1e-300 0\nc p weight 2 1e-300 0\n1 0\n2 0\n"
    weight = pleach.open("f.cnf", content=tiny)
    assert abs(weight.weighted_count() / Decimal("1e-600") - 1) < 1e-9


def test_circuits():
    good, bad = pleach.open("ripple.blif"), pleach.open("faulty.bench")
    assert good.equivalent(pleach.open("lookahead.bench"))
    found = good.difference(bad)
    counts = [pleach.open(name, root=found.output) for name in ("ripple.blif", "faulty.bench")]
    assert sorted(own.count(assume=found.assignment) for own in counts) == [0, 1]
    states, _ = pleach.open("ring.bench").reach()
    assert pickle.loads(pickle.dumps(states)).count() == states.count() > 1


@pytest.mark.parametrize("vertices", [range(5), [1, "1", "a--b", (0, -1), frozenset("x")]])
@pytest.mark.parametrize("sort", [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph])
def test_paths_are_those_of_networkx(sort, vertices):
    graph, names = sort(), list(vertices)
    for km, (a, b) in enumerate(["01", "12", "21", "02", "23", "13", "34", "24", "24"]):
        graph.add_edge(names[int(a)], names[int(b)], km=km, name="road")
    expected = list(nx.all_simple_edge_paths(graph, names[0], names[4]))
    paths = pleach.subgraphs(graph, "paths", source=names[0], target=names[4])
    paths = pickle.loads(pickle.dumps(paths))
    lengths = sorted(sum(graph.edges[edge]["km"] for edge in path) for path in expected)
    assert [cost for cost, _ in paths.best(None, weights="km")] == lengths
    assert paths.count(weights="km", max_cost=lengths[1]) == sum(n <= lengths[1] for n in lengths)
    assert list(paths.solve()) == list(graph.edges)
    for edge in expected[0]:
        assert paths.count(assume={edge: True}) >= sum(edge in path for path in expected) > 0


def test_families_of_vertices():
    graph = nx.petersen_graph()
    assert pleach.subgraphs(graph, "colourings", colours=3).count() == 120
    assert next(pleach.subgraphs(graph, "independent_sets").best(maximize=True))[0] == 4
    nx.set_node_attributes(graph, {vertex: 2 for vertex in graph}, "people")
    halves = {"parts": 2, "part_size": (10, 10), "vertex_weights": "people"}
    by_size = pleach.subgraphs(graph, "partitions", parts=2, part_size=(5, 5))
    assert pleach.subgraphs(graph, "partitions", **halves).count() == by_size.count() > 0


def test_errors_have_kinds_and_warnings_come_once():
    with pytest.raises(pleach.ReadError) as caught:
        pleach.open("f.cnf", content="p cnf 1 1\nwhat 0\n")
    assert pickle.loads(pickle.dumps(caught.value)).line == 2
    with pytest.raises(pleach.UnknownNameError, match="motor"):
        pleach.open("bicycle.cnf").count(assume={"moter": True})
    with pytest.raises(pleach.UnknownNameError):
        pleach.subgraphs(nx.path_graph(3), "paths", source=7)
    with pytest.raises(pleach.UsageError):
        pleach.open("grid:3x3", family="pats")
    with pytest.raises(TypeError):
        pleach.open("queens:4").count(asume={})
    with pytest.raises(TimeoutError):
        pleach.open("queens:18").count(time_limit=0.05)
    with pytest.raises(pleach.MemoryLimitError):
        pleach.open("queens:18", memory_limit=1 << 20).count()
    with pytest.warns(pleach.SourceWarning, match="no edge") as heard:
        assert pleach.open("g.txt", content="# none\n", family="paths").count() == 0
    assert len(heard) == 1 and heard[0].filename == __file__


def test_a_vertex_keeps_its_name_whatever_the_others_are_called():
    def sets(*edges):
        return pleach.subgraphs(nx.Graph(edges), "independent-sets")

    assert sets((-1, 0), (0, 1)).count(where='"0"') == 1
    assert sets(("a--b", "Boston"), (1, "1")).count(where="Boston") == 3
    assert sets((-1, 0), (0, 1)).equivalent(sets((0, 1), (0, -1)))
    assert not sets(("a=", "b")).equivalent(sets(("c=", "b")))
    found = sets(("a=", 1), (1, 2)).difference(sets(("a=", 2), (1, 2)))
    assert found.assignment.keys() == {"a=", 1, 2}


def test_opposite_arcs_that_are_read_as_edges_stay_two_in_a_multigraph():
    graph, weights = nx.DiGraph([(0, 1), (1, 0)]), {(0, 1): 1, (1, 0): 5}
    trees = pleach.subgraphs(graph, "spanning-trees", undirected=True, multigraph=True)
    assert [cost for cost, _ in trees.best(None, weights=weights)] == [1, 5]
    with pytest.raises(pleach.UsageError, match="two numbers"):
        pleach.subgraphs(graph, "spanning-trees", undirected=True).best(weights=weights)


def test_forced_variables_do_not_keep_a_split_from_the_free_ones():
    text = "p cnf 1002 1000\n" + "".join(f"{var} 0\n" for var in range(1, 1001))
    parts = pleach.open("forced.cnf", content=text).split(4)
    assert [part.count() for part in parts] == [1] * 4


def test_clauses_and_models_in_memory_answer_every_question_and_pickle():
    either = pleach.cnf([[1, 2]], variables=3)
    model = pleach.Model()
    a, dice = model.bool_var("a"), model.int_vars(2, [1, 3, 6], "die")
    model.add(dice[0] + dice[1] >= 7, only_if=a)
    rolls, highest = model.problem(), model.problem(maximize=dice[0] - dice[1] + a)
    model.add(a == 0)
    for again in (lambda problem: problem), (lambda problem: pickle.loads(pickle.dumps(problem))):
        assert again(either).marginals()["1"] == {False: 2, True: 4}
        assert again(rolls).marginals()["a"] == {False: 9, True: 5}
        assert next(again(highest).best()) == (6, {"a": True, "die[0]": 6, "die[1]": 1})
    afresh = pleach.cnf([[1, 2]])
    assert afresh.count() == 3
    assert afresh.plan.startswith("candidate: component search (100% of the work, won)")


def test_an_error_names_options_as_keywords():
    with pytest.raises(pleach.ReadError, match="`ignore_header=True`"):
        pleach.open("cut.cnf", content="p cnf 2 2\n1 2 0\n")
    with pytest.raises(pleach.UsageError, match='`source` has no meaning for `family="cycles"`'):
        pleach.open("grid:2x2", family="cycles", source=1)


def test_a_repeated_name_never_takes_the_name_of_another():
    text = "c 1 a\nc 2 a\nc 3 a#2\np cnf 3 3\n1 0\n2 0\n-3 0\n"
    problem = pleach.open("f.cnf", content=text)
    assert problem.solve() == {"a": True, "a#3": True, "a#2": False}
    assert list(problem.core()) == ["a", "a#3"]


def test_save_refuses_the_extension_of_another_format(tmp_path):
    with pytest.raises(pleach.UsageError, match="dddmp"):
        pleach.cnf([[1]]).save(tmp_path / "f.dddmp")
    assert not list(tmp_path.iterdir())


def test_a_file_that_does_not_fit_in_the_memory_limit_is_not_read(tmp_path, monkeypatch):
    path = tmp_path / "long.cnf"
    path.write_text("c a comment\n" * 200_000 + CNF)
    assert pleach.open(path, memory_limit=1 << 26).count() == 4
    monkeypatch.setattr("pathlib.Path.read_bytes", None)
    with pytest.raises(pleach.MemoryLimitError):
        pleach.open(path, memory_limit=1 << 22)
