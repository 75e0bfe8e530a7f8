"""Classes of words from the whole list graph: Dorow (2006), 5.3 and 6.4.

A table of classes has `members` (ids, the most typical first) and `ties`, each member's links inside the class.
"""

import numpy as np
import polars as pl
from scipy.sparse import csr_array, vstack

from lexweave.corpus.tags import TAGS
from lexweave.extraction.lexicon import lexicon_of
from lexweave.extraction.links import load_graph
from lexweave.extraction.lookup import as_lists
from lexweave.graph.arrays import keep_entries, largest_first
from lexweave.graph.contrast import coherent
from lexweave.graph.linkgraph import MOST_LINKS, fitting_threshold, link_clusters, link_graph_size
from lexweave.graph.markov import markov_clusters
from lexweave.graph.percolation import curvature_clusters, percolation_sweep, percolation_threshold, with_neighbours
from lexweave.graph.tally import prune
from lexweave.progress import progress
from lexweave.store.snapshot import Snapshot
from lexweave.tasks import available_cores

THRESHOLD = 7.0  # the G² at which Dorow's F-score peaks; a level of significance, so it suits any size of corpus


def _list_graph(snapshot: Snapshot) -> csr_array:
    return snapshot.keep("list graph", lambda: load_graph(snapshot))


def cut_graph(snapshot: Snapshot, threshold: float) -> csr_array:
    """The links whose G² is over `threshold`."""
    graph = _list_graph(snapshot)
    return keep_entries(graph, graph.data > threshold)


def markov_classes(snapshot: Snapshot, threshold: float | None, inflation: float) -> pl.DataFrame:
    graph = cut_graph(snapshot, THRESHOLD if threshold is None else threshold)
    linked = np.flatnonzero(np.diff(graph.indptr))
    with progress("Clustering the list graph"):
        found = markov_clusters(graph[linked][:, linked], inflation=inflation, threads=available_cores())
    found = csr_array((found.data, linked[found.indices], found.indptr), shape=(found.shape[0], graph.shape[0]))
    found = largest_first(found, fewest=2)
    return _frame((found @ graph.sign()).multiply(found).maximum(found))


def link_classes(snapshot: Snapshot, threshold: float | None, inflation: float) -> pl.DataFrame:
    """With each class's `transitivity`, and whether it is `mixed`. With no threshold given, one that fits is taken."""
    threads = available_cores()
    graph = cut_graph(snapshot, THRESHOLD if threshold is None else threshold)
    if threshold is None and link_graph_size(graph, threads=threads) > MOST_LINKS:
        graph = cut_graph(snapshot, fitting_threshold(graph, MOST_LINKS, threads=threads))
    with progress("Clustering the link graph"):
        found = link_clusters(graph, inflation=inflation, most_links=MOST_LINKS, threads=threads)
    return _frame(found.members).with_columns(transitivity=found.transitivity, mixed=~coherent(found))


def curvature_classes(snapshot: Snapshot, thresholds: dict[str, float]) -> pl.DataFrame:
    """With a threshold for each part of speech. The first `core` members reach it; the others are their neighbours."""
    graph, (curvature, tags) = _list_graph(snapshot), _nodes(snapshot)
    cores = vstack(
        [csr_array((0, graph.shape[0]), dtype=np.int32)]
        + [
            curvature_clusters(graph, np.where(tags == TAGS.index(pos), curvature, np.nan), threshold)
            for pos, threshold in thresholds.items()
        ],
        format="csr",
    )
    members = with_neighbours(graph, cores)
    return _frame(members, first=cores).with_columns(core=np.diff(cores.indptr).astype(np.int32))


def sweep_curvature(snapshot: Snapshot, pos: str) -> pl.DataFrame:
    """The columns of `percolation.Sweep` for one part of speech, and which row is `chosen`."""
    curvature, tags = _nodes(snapshot)
    nodes = np.flatnonzero((tags == TAGS.index(pos)) & (curvature >= 0))
    with progress("Sweeping the curvature threshold"):
        sweep = percolation_sweep(_list_graph(snapshot)[nodes][:, nodes], curvature[nodes])
    return pl.DataFrame(sweep._asdict()).with_columns(chosen=pl.col("threshold") == percolation_threshold(sweep))


def _nodes(snapshot: Snapshot) -> tuple[np.ndarray, np.ndarray]:
    """Each word's curvature, or NaN, and its tag."""
    lexicon, nodes = lexicon_of(snapshot), snapshot.table("links/nodes")
    curvature = np.full(lexicon.size, np.nan)
    curvature[nodes["id"].to_numpy()] = nodes["curvature"].to_numpy()
    return curvature, lexicon.tags[:-1]


def _frame(ties: csr_array, first: csr_array | None = None) -> pl.DataFrame:
    """The members that `first` marks go before all others."""
    width, lead = ties.shape[1], int(ties.data.max(initial=0)) + 1
    ranked = prune(ties if first is None else ties + lead * first, width)
    counts = (ranked.data % lead).astype(np.int32)
    return pl.DataFrame({"members": as_lists(ranked.indices, ranked.indptr), "ties": as_lists(counts, ranked.indptr)})
