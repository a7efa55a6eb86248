"""The ways in which NetworkX, NumPy, SciPy, pandas and R save a graph."""

import csv
import json
from collections import namedtuple

import networkx as nx
import numpy as np
import pandas as pd
import scipy.io
import scipy.sparse

# `keeps` lists what the file records besides the edges: names, isolated vertices, direction and
# weights. `usual` says that a graph of ordinary size must be read without naming the format.
Writer = namedtuple("Writer", "write suffix format keeps usual", defaults=[True])
ALL = "names isolated direction weights"


def lines(generate):
    return lambda graph, path: path.write_text("".join(line + "\n" for line in generate(graph)))


def dumped(convert):
    return lambda graph, path: path.write_text(json.dumps(convert(graph)))


def matrix(nonedge=0.0, **options):
    return lambda graph, path: np.savetxt(
        path, nx.to_numpy_array(graph, nonedge=nonedge), **options
    )


def table(frame, **options):
    return lambda graph, path: frame(graph).to_csv(path, **options)


def from_r(frame, heading, **options):
    """write.table, or with a comma write.csv: quoted names, and rows numbered from 1."""

    def write(graph, path):
        data = frame(graph)
        data.index = [str(i + 1) for i in range(len(data))]
        if heading:
            data.columns = [f"{heading}{i + 1}" for i in range(data.shape[1])]
        data.to_csv(path, quoting=csv.QUOTE_NONNUMERIC, **options)

    return write


def pairs(graph):
    return pd.DataFrame(list(graph.edges()))


def entries(graph):
    return nx.to_pandas_adjacency(graph, dtype=int)


def sparse(graph, path):
    with open(path, "wb") as file:
        scipy.io.mmwrite(file, scipy.sparse.coo_matrix(nx.to_numpy_array(graph)))


def edge_list(**options):
    return lambda graph, path: nx.write_edgelist(graph, path, **options)


R_TABLE = {"sep": " ", "index_label": False}
LISTS, MULTILINE = "adjacency-list", "multiline-adjacency-list"
UNNAMED = "isolated direction weights"
WRITERS = {
    "write_edgelist": Writer(edge_list(), "edgelist", "edge-list", "names weights"),
    "bare edges": Writer(edge_list(data=False), "txt", "edge-list", "names"),
    "edges with commas": Writer(edge_list(delimiter=","), "csv", "edge-list", "names weights"),
    "weighted edges": Writer(nx.write_weighted_edgelist, "txt", "edge-list", "names weights"),
    "write_adjlist": Writer(nx.write_adjlist, "adjlist", LISTS, "names isolated"),
    "generate_adjlist": Writer(lines(nx.generate_adjlist), "txt", LISTS, "names isolated", False),
    "write_multiline_adjlist": Writer(
        nx.write_multiline_adjlist, "adjlist", MULTILINE, "names isolated weights"
    ),
    "generate_multiline_adjlist": Writer(
        lines(nx.generate_multiline_adjlist), "txt", MULTILINE, "names isolated weights"
    ),
    "write_gml": Writer(nx.write_gml, "gml", "gml", ALL),
    "write_graphml": Writer(nx.write_graphml, "graphml", "graphml", ALL),
    "write_pajek": Writer(nx.write_pajek, "net", "pajek", "names isolated direction"),
    "write_dot": Writer(nx.nx_pydot.write_dot, "dot", "dot", ALL),
    "write_gexf": Writer(nx.write_gexf, "gexf", None, ALL, False),
    "node_link_data": Writer(dumped(nx.node_link_data), "json", "json", ALL),
    "adjacency_data": Writer(dumped(nx.adjacency_data), "json", "json", ALL),
    "cytoscape_data": Writer(dumped(nx.cytoscape_data), "json", None, ALL, False),
    "to_dict_of_lists": Writer(
        dumped(nx.to_dict_of_lists), "json", "json", "names isolated direction"
    ),
    "to_dict_of_dicts": Writer(dumped(nx.to_dict_of_dicts), "json", "json", ALL),
    "mmwrite": Writer(sparse, "mtx", "matrix-market", UNNAMED),
    "savetxt": Writer(matrix(), "txt", "matrix", UNNAMED),
    "savetxt of integers": Writer(matrix(fmt="%d"), "mat", "matrix", UNNAMED),
    "savetxt with a header": Writer(
        matrix(fmt="%d", delimiter=",", header="a,b"), "csv", "matrix", UNNAMED
    ),
    "savetxt with inf": Writer(matrix(np.inf, fmt="%g", delimiter="\t"), "tsv", "matrix", UNNAMED),
    "to_pandas_adjacency": Writer(table(nx.to_pandas_adjacency), "csv", "matrix", ALL),
    "adjacency without index": Writer(table(entries, index=False), "csv", "matrix", ALL),
    "adjacency without header": Writer(table(entries, header=False), "csv", "matrix", ALL),
    "adjacency with blanks": Writer(
        table(lambda graph: nx.to_pandas_adjacency(graph, nonedge=np.nan)), "csv", "matrix", ALL
    ),
    "to_pandas_edgelist": Writer(table(nx.to_pandas_edgelist), "csv", "csv", "names weights"),
    "edgelist without index": Writer(
        table(nx.to_pandas_edgelist, index=False), "csv", "csv", "names weights"
    ),
    "a frame of pairs": Writer(table(pairs), "csv", "csv", "names"),
    "R's table of a matrix": Writer(from_r(entries, "V", **R_TABLE), "txt", "matrix", UNNAMED),
    "R's CSV of a matrix": Writer(from_r(entries, "X"), "csv", "matrix", UNNAMED),
    "R's table of pairs": Writer(from_r(pairs, "V", **R_TABLE), "txt", "csv", "names"),
    "R's CSV of pairs": Writer(from_r(pairs, "X"), "csv", "csv", "names"),
    "R's table of edges": Writer(
        from_r(nx.to_pandas_edgelist, None, **R_TABLE), "txt", "csv", "names weights"
    ),
}
