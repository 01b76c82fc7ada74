"""Graphs of NetworkX as sources."""

import json
import re
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from decimal import Decimal
from numbers import Real
from typing import Any, Protocol
from urllib.parse import quote

from .errors import UnknownNameError
from .names import GraphNames
from .problem import Problem, Recipe, opened

OF_VERTICES = {"independent-sets", "vertex-covers", "dominating-sets", "cliques", "colourings"}

# The keys that node-link JSON has a use for.
RESERVED = {"id", "label", "name", "source", "target"}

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


def _numbers(attributes: Mapping[object, object]) -> dict[str, object]:
    """What is no number stays as text, so that it is refused as a weight."""
    return {
        key: float(value) if isinstance(value, Real | Decimal) else "text"
        for key, value in attributes.items()
        if isinstance(key, str) and key.lower() not in RESERVED and value is not None
    }


def _without_opposites(edges: dict[Any, dict[str, object]]) -> dict[Any, dict[str, object]]:
    """Two opposite arcs are one edge, as in NetworkX. A number in which they differ is no weight."""
    merged: dict[Any, dict[str, object]] = {}
    for (a, b, *key), numbers in edges.items():
        if (first := merged.get((b, a, *key))) is None:
            merged[(a, b, *key)] = numbers
            continue
        for name, number in numbers.items():
            if first.setdefault(name, number) != number:
                first[name] = "text"
    return merged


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
    is_directed = not options.pop("undirected", False) and graph.is_directed()
    if graph.is_directed() and not is_directed and not options.get("multigraph"):
        edges = _without_opposites(edges)
    document = {
        "directed": is_directed,
        "multigraph": True,
        "nodes": [{"id": text, **_numbers(graph.nodes[vertex])} for vertex, text in ids.items()],
        "edges": [
            {"source": ids[edge[0]], "target": ids[edge[1]], **numbers}
            for edge, numbers in edges.items()
        ],
    }
    if family.lower().replace("_", "-") in OF_VERTICES:
        names = GraphNames({text: vertex for vertex, text in ids.items()}, ids)
    else:
        names = _edge_names(list(edges), ids, is_directed or bool(options.get("directed")))
    options.update(family=family, format="json", content=json.dumps(document).encode())
    return opened(Recipe("the graph", options, names))
