"""Python's graphs as text for the library, and its vertex names as Python's again."""

from __future__ import annotations

import json
import numbers
import re
import sys
from collections.abc import Hashable, Iterable, Mapping, Set
from typing import Any, NamedTuple
from urllib.parse import unquote

from ._errors import InputError
from ._words import is_collection, items, refusal, word

_WANTED = "a NetworkX graph, a square matrix, a list of edges or a dict of neighbours"


class Vertices:
    """The caller's vertices, by the names that the library knows them by."""

    def __init__(self, vertices: Iterable[Hashable]) -> None:
        self.names = {vertex: str(vertex) for vertex in vertices}
        self.named = {name: vertex for vertex, name in self.names.items()}
        for vertex, name in self.names.items():
            if self.named[name] is not vertex:
                raise InputError(f"graph has two vertices that are written {name}; rename one")

    def _has(self, value: object) -> bool:
        try:
            return value in self.names
        except TypeError:
            return False

    def _escaped(self, what: str, part: Any) -> str:
        if not self._has(part):
            return word(what, part)
        return re.sub(r"[%,()= ]", lambda found: f"%{ord(found[0]):02X}", self.names[part])

    def write(self, what: str, position: Any) -> str:
        """A vertex, or a tuple of vertices and whatever else the game's positions have."""
        if self._has(position) or not is_collection(position):
            return self._escaped(what, position)
        return ",".join(self._escaped(what, part) for part in items(what, position))

    def read(self, position: Any) -> Any:
        """The reverse, also for a list of positions."""
        if not isinstance(position, str):
            return (
                [self.read(part) for part in position] if isinstance(position, list) else position
            )
        parts, depth = [""], 0
        for character in position:
            depth += (character == "(") - (character == ")")
            if character == "," and depth == 0:
                parts.append("")
            else:
                parts[-1] += character
        found = [
            self.named.get(p, int(p) if p.isdecimal() else p) for p in map(unquote, parts) if p
        ]
        return found[0] if len(found) == 1 else tuple(found)


class _Graph(NamedTuple):
    vertices: dict[Any, Any]  # each with its weight, or None
    edges: list[Any]  # two ends, and perhaps a weight
    directed: bool


def _is_networkx(graph: object) -> bool:
    return "networkx" in sys.modules and isinstance(graph, sys.modules["networkx"].Graph)


def _is_edge_view(graph: object) -> bool:
    """Such as G.edges, which is a mapping too, but not of neighbours."""
    return type(graph).__module__.startswith("networkx") and "Edge" in type(graph).__name__


def _of_networkx(graph: Any) -> _Graph:
    weights = dict(graph.nodes(data="weight"))
    return _Graph(weights, list(graph.edges(data="weight")), graph.is_directed())


def _of_arcs(vertices: Iterable[Any], arcs: dict[tuple[Any, Any], Any]) -> _Graph:
    """It is undirected if every arc has its reverse."""
    directed = any(arcs.get((v, u), ()) != weight for (u, v), weight in arcs.items())
    return _Graph(dict.fromkeys(vertices), [(*arc, w) for arc, w in arcs.items()], directed)


def _of_matrix(matrix: Any) -> _Graph:
    import numpy

    if matrix.dtype.kind not in "biuf":
        raise refusal("graph", "a matrix of real numbers", matrix.dtype)
    if hasattr(matrix, "tocoo"):
        sparse = matrix.tocoo(copy=True)
        sparse.sum_duplicates()
        rows, columns, entries = sparse.row, sparse.col, sparse.data
    else:
        dense = numpy.asarray(matrix.filled(0) if hasattr(matrix, "filled") else matrix)
        rows, columns = numpy.nonzero(dense)
        entries = dense[rows, columns]
    kept = numpy.isfinite(entries) & (entries != 0)
    arcs = list(zip(rows[kept].tolist(), columns[kept].tolist()))
    weights = [None] * len(arcs) if (entries[kept] == 1).all() else entries[kept].tolist()
    return _of_arcs(range(matrix.shape[0]), dict(zip(arcs, weights)))


def _of_neighbours(lists: Mapping[Any, Any]) -> _Graph:
    arcs = {}
    for u, neighbours in lists.items():
        for v in neighbours if isinstance(neighbours, Mapping) else items("graph", neighbours):
            arcs[u, v] = neighbours[v] if isinstance(neighbours, Mapping) else None
    return _of_arcs([*lists, *(v for _, v in arcs)], arcs)


def _of_edges(rows: list[Any]) -> _Graph:
    edges = [items("an edge of graph", row) for row in rows]
    are_lists = bool(rows) and all(isinstance(row, list) for row in rows)
    if are_lists and any(len(row) != 2 for row in rows) or any(len(e) not in (2, 3) for e in edges):
        raise InputError(
            "graph has edges (u, v) or (u, v, weight); for adjacency lists write "
            "dict(enumerate(lists)), and for a matrix numpy.array(rows)"
        )
    if are_lists and all(
        v in range(len(rows)) and v != u and u in rows[int(v)]
        for u, row in enumerate(rows)
        for v in row
    ):
        raise InputError(
            "graph could be edges or adjacency lists; write the edges as tuples, or "
            "dict(enumerate(lists))"
        )
    return _Graph(dict.fromkeys(end for edge in edges for end in edge[:2]), edges, False)


def _weight(data: Any) -> float | None:
    data = data.get("weight") if isinstance(data, Mapping) else data
    return float(data) if isinstance(data, numbers.Real) and 0 <= float(data) < 2**31 else None


def _as_json(graph: _Graph, names: dict[Hashable, str]) -> str:
    nodes = [
        names[v] if weight is None else {"id": names[v], "weight": _weight(weight)}
        for v, weight in graph.vertices.items()
    ]
    links = [[names[u], names[v], *map(_weight, weight)] for u, v, *weight in graph.edges]
    return json.dumps({"directed": graph.directed, "nodes": nodes, "links": links})


def _as_lists(graph: Any) -> str:
    """One graph of a census. Its vertices are numbered in the order that they would have alone."""
    if not _is_networkx(graph):
        raise refusal("a census", "NetworkX graphs", graph)
    are_integers = all(isinstance(v, numbers.Integral) for v in graph)
    number = {v: str(i) for i, v in enumerate(sorted(graph, key=int if are_integers else str))}
    if not number:
        raise InputError("graph lists one without vertices; leave that out")
    return "".join(f"{number[u]}: {' '.join(number[v] for v in graph[u])}\n" for u in number)


def _read(graph: Any) -> _Graph:
    shape = getattr(graph, "shape", None)
    if _is_networkx(graph):
        return _of_networkx(graph)
    if _is_edge_view(graph):
        edges = graph(data="weight") if callable(graph) else graph
        return _of_edges(list(edges))._replace(
            directed=type(graph).__name__.startswith(("In", "Out"))
        )
    if isinstance(graph, Mapping) and not isinstance(graph, Set):
        return _of_neighbours(graph)
    if shape is None:
        return _of_edges(list(graph))
    if len(shape) == 2 and shape[0] == shape[1] and hasattr(graph, "dtype"):
        return _of_matrix(graph)
    if len(shape) == 2 and shape[1] == 2 and hasattr(graph, "tolist"):
        return _of_edges(list(map(tuple, graph.tolist())))
    raise InputError(f"graph takes {_WANTED}, not a {type(graph).__name__} of the shape {shape}")


def describe(graph: Any) -> tuple[str, Vertices | None]:
    """The text of a file that has this graph, or these graphs."""
    if not is_collection(graph):
        raise refusal("graph", _WANTED, graph)
    if not (
        _is_networkx(graph)
        or _is_edge_view(graph)
        or isinstance(graph, Mapping)
        or hasattr(graph, "shape")
    ):
        graph = items("graph", graph)
        if len(graph) == 1 and _is_networkx(graph[0]):  # as with a file, one graph is no census
            graph = graph[0]
        elif graph and _is_networkx(graph[0]):
            return "\n".join(map(_as_lists, graph)), None
    try:
        found = _read(graph)
    except TypeError as error:
        raise InputError(f"graph takes {_WANTED}: {error}") from None
    vertices = Vertices(found.vertices)
    return _as_json(found, vertices.names), vertices
