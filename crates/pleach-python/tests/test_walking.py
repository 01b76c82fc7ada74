"""Walks, cubes, substitution, images and copies, and the names and values of a source in its diagram."""

import itertools
import pickle
import random
from xml.etree import ElementTree

import pleach
import pytest
from pleach import Bdd, Mdd, Zdd


def rows(diagram):
    return {tuple(row) for row in diagram.solutions()}


def some(rng, kind, dd):
    every = itertools.product(*(var.values for var in dd.variables))
    chosen, diagram = {row for row in every if rng.random() < 0.4}, kind.empty(dd)
    for row in chosen:
        diagram |= kind.cube(dd, dict(zip(dd.variables, row, strict=True)))
    return chosen, diagram


def reaches_true(node, row):
    untested = set(range(len(row)))
    while (var := node.top_var) is not None:
        untested.remove(var.index)
        node = node.children()[var.values.index(row[var.index])]
    assert node.children() == []
    return bool(node) and not (isinstance(node, Zdd) and any(row[index] for index in untested))


@pytest.mark.parametrize("kind", [Bdd, Zdd, Mdd])
def test_a_walk_finds_the_solutions_and_each_node(kind):
    rng, dd = random.Random(1), pleach.Manager()
    many = [range(1, 4), [-5, 0, 7], ["day", "night"], range(2)]
    variables = [dd.add_var(values=values if kind is Mdd else range(2)) for values in many]
    for _ in range(10):
        chosen, diagram = some(rng, kind, dd)
        assert rows(diagram) == chosen
        for row in itertools.product(*(var.values for var in variables)):
            assert reaches_true(diagram, row) == diagram.evaluate(row) == (row in chosen)
        nodes, unvisited = set(), [diagram]
        while unvisited:
            if (node := unvisited.pop()).top_var is not None and node not in nodes:
                nodes.add(node)
                unvisited += node.children()
        assert len(nodes) == diagram.node_count()


def test_cubes_substitution_and_images():
    rng, dd = random.Random(2), pleach.Manager()
    dd.bool_vars(["a", "b", "A", "B"])
    for _ in range(10):
        (f, first), (g, second) = some(rng, Bdd, dd), some(rng, Bdd, dd)
        assert sum(Bdd.cube(dd, cube).count() for cube in first.cubes()) == len(f)
        for cubes in first.cubes(), first.cover():
            assert set().union(*(rows(Bdd.cube(dd, cube)) for cube in cubes)) == f
        substituted = first.substitute({"a": second, "b": ~second})
        every = itertools.product((0, 1), repeat=4)
        assert rows(substituted) == {
            row for row in every if (row in g, row not in g, *row[2:]) in f
        }
        start, pairs = Bdd.cube(dd, {"a": 0, "b": 1}), {"a": "A", "b": "B"}
        assert {row[:2] for row in rows(start.image(first, pairs))} == {
            row[2:] for row in f if row[:2] == (0, 1)
        }
        assert {row[:2] for row in rows(start.preimage(first, pairs))} == {
            row[:2] for row in f if row[2:] == (0, 1)
        }


def test_a_copy_goes_by_names():
    dd, other = pleach.Manager(), pleach.Manager()
    (a, b, c), (c2, z, a2, b2) = (
        dd.bool_vars(["a", "b", "c"]),
        other.bool_vars(["c", "z", "a", "b"]),
    )
    assert a.ite(b, c).copy_to(other) == a2.ite(b2, c2)
    assert a.ite(b, c).copy_to(other, {"a": "z"}) == z.ite(b2, c2)
    assert (a & b).exists("a") == b
    with pytest.raises(pleach.Error, match="z"):
        z.copy_to(dd)
    dd.add_var(name="n", values=[1, 2]), other.add_var(name="n", values=[2, 3])
    with pytest.raises(pleach.UsageError, match="different values"):
        Mdd.cube(dd, {"n": 2}).copy_to(other)


@pytest.mark.parametrize("source", ["alldiff:4", "latin:3", "bicycle.cnf"])
def test_a_diagram_has_the_values_of_its_source(source):
    problem = pleach.open(source)
    for diagram in problem.compile(), pickle.loads(pickle.dumps(problem.compile())):
        dd, wanted = diagram.manager, list(problem.solutions())
        found = [dd.by_name(row) for row in diagram.solutions()]
        assert len(found) == len(wanted) and all(row in wanted for row in found)
        assert list(found[0]) == problem.names and diagram.evaluate(wanted[0])
        for name, counts in problem.marginals().items():
            for value, count in counts.items():
                assert diagram.assume({name: value}).count() == count
                assert diagram.marginals()[dd.var(name).index][value] == count


def test_costs_ranges_and_models_take_the_values_of_the_source():
    diagram = pleach.open("alldiff:4").compile()
    dd, first = diagram.manager, diagram.manager.variables[0]
    assert list(first.values) == [1, 2, 3, 4]
    assert (diagram & Mdd.between(dd, first, 3, 4)).count() == 12
    assert next(diagram.cheapest({first: {4: -1.0}}))[1][first.index] == 4
    with pytest.raises(pleach.UsageError, match="no value"):
        diagram.assume({first: 0})
    model = pleach.Model()
    x = model.int_vars(4, range(6))
    model.post(diagram, dict(zip(dd.variables, x, strict=True)))
    assert {tuple(dict(found).values()) for found in model.solutions()} == set(
        itertools.permutations([1, 2, 3, 4])
    )
    bits = pleach.open("alldiff:4").compile("bdd")
    assert bits.assume({f"{first.name}=4": 1}).count() == 6


def test_a_compiled_diagram_is_kept_until_its_manager_changes():
    problem = pleach.open("queens:6")
    first = problem.compile()
    assert problem.compile() is first and problem.compile("mdd") is not first
    first.manager.add_var(3)
    assert problem.compile().count() == 4 and first.count() == 12


def texts(svg):
    return [text.text for text in ElementTree.fromstring(svg).iterfind(".//{*}text")]


def test_pictures_have_names_roots_and_on_request_the_false_terminal(tmp_path):
    a, b = pleach.Manager().bool_vars(["a", "b"])
    assert sorted(texts((a & b).to_svg())) == ["1", "a", "b"]
    picture = pleach.draw({"both": a & b, "<b>": b}, false_terminal=True)
    assert sorted(texts(picture._repr_svg_())) == ["0", "1", "<b>", "a", "b", "both"]
    picture.save(tmp_path / "both.dot")
    assert (tmp_path / "both.dot").read_text() == picture.to_dot()
    with pytest.raises(pleach.UsageError):
        pleach.draw({"a": a, "other": pleach.Manager().bool_vars(1)[0]}).to_svg()


@pytest.mark.parametrize("kind", [Bdd, Zdd, Mdd])
def test_inclusion_and_picks_agree_with_sets(kind):
    rng, dd = random.Random(2), pleach.Manager()
    dd.bool_vars(2)
    for _ in range(60):
        (a, f), (b, g) = some(rng, kind, dd), some(rng, kind, dd)
        assert (f.is_subset(g), f.is_disjoint(g)) == (a <= b, a.isdisjoint(b))
        picked = rows(f.pick(dd.variables))
        assert picked <= a and len(picked) == min(len(a), 1)
