"""Graphs of NetworkX as sources."""

import math
import re
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from decimal import Decimal
from numbers import Real
from typing import Any, Protocol
from urllib.parse import quote

from .errors import UnknownNameError, UsageError
from .names import GraphNames
from .problem import Problem, Recipe, opened

OF_VERTICES = {"independent-sets", "vertex-covers", "dominating-sets", "cliques", "colourings"}

Numbers = dict[str, float]

# What could be taken for a part of an edge's name, of a value, or of an escaped name.
UNSAFE = re.compile(r"--|->|-$|#|=|^%")


class Graph(Protocol):
    """What is needed of a graph. All four classes of NetworkX have it."""

    @property
    def nodes(self) -> Any: ...  # noqa: ANN401

    @property
    def edges(self) -> Any: ...  # noqa: ANN401

    def is_directed(self) -> bool: ...

    def is_multigraph(self) -> bool: ...


def _ids(vertices: list[Hashable]) -> dict[Hashable, str]:
    """A vertex goes by its text if that is safe and its own, and else by `%` and its escaped `repr`."""
    times = Counter(str(vertex) for vertex in vertices)
    escaped: Counter[str] = Counter()
    ids = {}
    for vertex in vertices:
        text = str(vertex)
        is_plain = text.isprintable() and text and text == text.strip() and not UNSAFE.search(text)
        if not is_plain or (times[text] > 1 and type(vertex) is not str):
            text = "%" + quote(repr(vertex), safe="", errors="replace").replace("-", "%2D")
            escaped[text] += 1
            text += "'" * (escaped[text] - 1)
        ids[vertex] = text
    return ids


def _numbers(attributes: Mapping[object, object]) -> Numbers:
    """What is no number becomes NaN, so that it is refused as a weight."""
    return {
        key: float(value) if isinstance(value, Real | Decimal) else math.nan
        for key, value in attributes.items()
        if isinstance(key, str) and value is not None
    }


def _merged(edges: dict[Any, Numbers], is_directed: bool, keeps_keys: bool) -> dict[Any, Numbers]:
    """Edges with the same ends as one, as in NetworkX. A number in which they differ is no weight."""
    merged: dict[Any, Numbers] = {}
    firsts: dict[Hashable, Numbers] = {}
    for edge, numbers in edges.items():
        ends = edge[:2] if is_directed else frozenset(edge[:2])
        first = firsts.setdefault((ends, edge[2:] if keeps_keys else ()), numbers)
        if first is numbers:
            merged[edge] = numbers
        for name, number in numbers.items():
            if first.setdefault(name, number) != number:
                first[name] = math.nan
    return merged


def _columns(rows: Iterable[Numbers]) -> list[tuple[str, list[tuple[int, float]]]]:
    """Each attribute, with the places of the rows that have it."""
    columns: dict[str, list[tuple[int, float]]] = {}
    for place, numbers in enumerate(rows):
        for name, number in numbers.items():
            columns.setdefault(name, []).append((place, number))
    return list(columns.items())


def _edge_names(edges: list[Any], ids: dict[Hashable, str], is_directed: bool) -> GraphNames:
    keys: dict[str, Hashable] = {}
    texts: dict[Hashable, str] = {}
    times: Counter[Hashable] = Counter()
    for a, b, *key in edges:
        ends = (a, b) if is_directed else frozenset((a, b))
        times[ends] += 1
        suffix = f"#{times[ends]}" if times[ends] > 1 else ""
        text = f"{ids[a]}{'->' if is_directed else '--'}{ids[b]}{suffix}"
        keys[text] = (a, b, *key)
        texts[(a, b, *key)] = text
        if not is_directed:
            texts.setdefault((b, a, *key), text)
    return GraphNames(keys, texts)


def subgraphs(
    graph: Graph,
    family: str,
    *,
    source: Hashable = None,
    target: Hashable = None,
    roots: Iterable[Hashable] = (),
    terminals: Iterable[Hashable] = (),
    through: Iterable[Hashable] = (),
    avoid: Iterable[Hashable] = (),
    **options: object,
) -> Problem:
    """A family of the command line on a graph, such as `"paths"` or `"colourings"`.

    The variables are the edges as the graph lists them, `(u, v)` or `(u, v, key)`, or for some
    families the vertices. Numeric attributes serve as `weights` and `vertex_weights`. The other
    options are those of `pleach.open`, such as `max_edges`, `parts` and `colours`.
    """
    ids = _ids(list(graph.nodes))
    edges = {edge: _numbers(graph.edges[edge]) for edge in graph.edges}

    def id_of(vertex: Hashable) -> str:
        if vertex not in ids:
            raise UnknownNameError(f"the graph has no vertex {vertex!r}")
        return ids[vertex]

    for key, end in {"source": source, "target": target}.items():
        options[key] = None if end is None else id_of(end)
    lists = {"roots": roots, "terminals": terminals, "through": through, "avoid": avoid}
    for key, vertices in lists.items():
        options[key] = [id_of(vertex) for vertex in vertices]
    undirected, directed, multigraph, simple = (
        bool(options.pop(key, False)) for key in ("undirected", "directed", "multigraph", "simple")
    )
    if (undirected and directed) or (multigraph and simple):
        pair = "`simple` and `multigraph`" if simple else "`directed` and `undirected`"
        raise UsageError(f"give only one of {pair}")
    is_directed = directed or (graph.is_directed() and not undirected)
    if simple:
        edges = {edge: numbers for edge, numbers in edges.items() if edge[0] != edge[1]}
    if simple or (graph.is_directed() and undirected and not multigraph):
        edges = _merged(edges, is_directed, keeps_keys=not simple)
    if family.lower().replace("_", "-") in OF_VERTICES:
        names = GraphNames({text: vertex for vertex, text in ids.items()}, ids)
    else:
        names = _edge_names(list(edges), ids, is_directed)
    places = {vertex: place for place, vertex in enumerate(ids)}
    ends = [(places[edge[0]], places[edge[1]]) for edge in edges]
    attributes = [_columns(edges.values()), _columns(_numbers(graph.nodes[key]) for key in ids)]
    in_memory = "of_graph", (list(ids.values()), ends, is_directed, attributes)
    return opened(Recipe("the graph", options | {"family": family}, names, in_memory=in_memory))
