"""Whatever the usual libraries write is read as the same graph or refused, never as another."""

import os
import random
import warnings

import h5py
import networkx as nx

from graph_writers import WRITERS
from harness import ProgramTest

ROUNDS = int(os.environ.get("SPRAGUE_WRITER_ROUNDS", 1))


def random_graph(rng, size, density, loops=False):
    shape = nx.gnp_random_graph(size, density, rng.randrange(2**32), directed=rng.random() < 0.3)
    names = rng.choice([range(size), range(1, size + 1), rng.sample(range(30), size),
                        [f"n{v}" for v in range(size)], "abcdefghijklmnop"])
    graph = nx.relabel_nodes(shape, dict(enumerate(names)))
    weighted = rng.random() < 0.5
    if loops and (size > 4 or not weighted):  # a smaller one's matrix can be any list of edges
        graph.add_edges_from((v, v) for v in list(graph) if rng.random() < 0.3)
    if weighted:
        nx.set_edge_attributes(graph, {edge: rng.randint(1, 9) for edge in graph.edges}, "weight")
    return graph


def is_a_plain_list_of_edges(title, graph):
    """Files like "a 0", "b 0", which nothing tells from the edges of another graph."""
    if title.startswith("adjacency without"):
        return len(graph) == 1 or (len(graph) == 2 and nx.number_of_selfloops(graph) > 0)
    return title == "generate_multiline_adjlist" and not graph.edges


def arcs_of(graph, name):
    return {(name[u], name[v]): weight for u, v, weight in graph.to_directed().edges(data="weight")}


class Writers(ProgramTest):
    def read(self, path, *words):
        """The names and the weighted arcs that the program stores, or else its refusal."""
        done = self.sprague("solve", "digraph", "--graph", path, "-o", "g.h5", "--force",
                            "--threads", 1, *words, code=None)
        if done.returncode != 0:
            if "cannot read DOT" in done.stderr:
                self.skipTest("built without cgraph")
            self.assertEqual(done.returncode, 2, done.stderr)
            return done.stderr
        with h5py.File(self.folder / "g.h5") as file:
            names, arcs = list(file["graph/labels"].asstr()), file["graph/arcs"][()]
            weights = file["graph"].get("weights", [None] * len(arcs))[:]
        return names, {(names[u], names[v]): w for (u, v), w in zip(arcs, weights)}

    def check(self, writer, graph, name, must_be_read):
        path = self.folder / name
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            writer.write(graph, path)
        words = ["--directed"] * (graph.is_directed() and "direction" not in writer.keeps)
        found = self.read(path, *words)
        if isinstance(found, str):
            self.assertFalse(must_be_read, f"{found}{path.read_text()}")
            if not writer.format or not graph.edges:
                return
            found = self.read(path, *words, "--graph-format", writer.format)
            self.assertNotIsInstance(found, str, path.read_text())
        names, arcs = found
        kept = [v for v in graph if "isolated" in writer.keeps or graph.degree(v) > 0]
        given = list(map(str, kept)) if "names" in writer.keeps else names
        self.assertCountEqual(names, given, path.read_text())
        self.assertEqual(len(names), len(kept), path.read_text())
        expected = arcs_of(graph, dict(zip(kept, given)))
        self.assertCountEqual(arcs, expected, path.read_text())
        if "weights" in writer.keeps and nx.is_weighted(graph):
            self.assertEqual(arcs, expected, path.read_text())

    def check_writers(self, make_graphs, usual):
        for title, writer in WRITERS.items():
            rng = random.Random(title)
            for _ in range(ROUNDS):
                for graph in make_graphs(rng):
                    if is_a_plain_list_of_edges(title, graph):
                        continue
                    name = rng.choice([f"graph.{writer.suffix}", "data"])
                    with self.subTest(title):
                        self.check(writer, graph, name, usual and writer.usual)

    def test_graphs_of_ordinary_size_are_read(self):
        self.check_writers(lambda rng: [random_graph(rng, n, 0.5) for n in (7, 12)], usual=True)

    def test_small_and_odd_graphs_are_read_rightly_or_else_once_the_format_is_named(self):
        def make_graphs(rng):
            for size in 1, 2, 3, 3, 4, 5:
                yield random_graph(rng, size, rng.choice([0.2, 0.5, 1]), loops=rng.random() < 0.3)
            yield rng.choice([nx.cycle_graph, nx.star_graph, nx.empty_graph])(rng.randint(3, 6))

        self.check_writers(make_graphs, usual=False)
