"""Markov clustering of a whole graph."""

from functools import partial

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from lexweave.errors import UsageError
from lexweave.graph.arrays import (
    entry_rows,
    for_kernel,
    indicator,
    join_offsets,
    keep_entries,
    largest_first,
    structure,
)
from lexweave.tasks import run_blocks

CUTOFF = 1e-3
ROW_LIMIT = 1000
LINK_LIMIT = 4000


def markov_clusters(graph: csr_array, *, inflation: float = 2.0, cutoff: float = CUTOFF, threads: int = 1) -> csr_array:
    """Cluster a symmetric graph by simulated flow. Each row of the result marks one cluster's nodes, largest first.

    Van Dongen (2000); Dorow (2006), 4.2. As in `mcl`, each node gets a loop as heavy as its heaviest link, and as
    in `mcl -overlap keep`, a node that is torn evenly between clusters is in each. We prune after inflation, not
    before: a row drops what is under `cutoff` times its largest entry, and keeps `ROW_LIMIT` entries at most
    (`LINK_LIMIT` at the start). Equal entries stay or go together, so that node order never matters; a node with
    more equally strongest entries than fit keeps its flow to itself.

    >>> bow_tie = csr_array(([1.0] * 7, ([0, 0, 1, 2, 3, 3, 4], [1, 2, 2, 3, 4, 5, 5])), shape=(6, 6))
    >>> markov_clusters(bow_tie + bow_tie.T).toarray().tolist()
    [[1, 1, 1, 0, 0, 0], [0, 0, 0, 1, 1, 1]]
    """
    from lexweave.graph._markov_kernels import MOST_STEPS, SETTLED, first_flow, next_flow

    check_flow(graph, inflation)
    count = graph.shape[0]
    if count == 0:
        return csr_array((0, 0), dtype=np.int32)
    if not graph.has_canonical_format:
        graph = graph.tocoo().tocsr()
    flow = first_flow(*structure(graph), for_kernel(graph.data, np.float64), LINK_LIMIT)
    for _ in range(MOST_STEPS):
        step = partial(next_flow, flow, float(inflation), float(cutoff), ROW_LIMIT)
        parts = run_blocks(step, count, threads, step=max(512, count // 32))
        flow = (
            join_offsets(offsets for (offsets, _, _), _ in parts),
            np.concatenate([targets[: offsets[-1]] for (offsets, targets, _), _ in parts]),
            np.concatenate([amounts[: offsets[-1]] for (offsets, _, amounts), _ in parts]),
        )
        if max(unrest for _, unrest in parts) < SETTLED:
            break
    return _basins(csr_array(flow[::-1], shape=graph.shape))


def check_flow(graph: csr_array, inflation: float) -> None:
    """Refuse what the kernels cannot work on."""
    if not 1 < inflation <= 30:
        raise UsageError(f"Inflation must be over 1 and at most 30, not {inflation}. Try 2; more gives finer clusters.")
    if graph.shape[0] != graph.shape[1] or not np.all(np.isfinite(graph.data) & (graph.data >= 0)):
        raise UsageError("Markov clustering needs a square matrix of finite weights, none of them negative.")


def _basins(flow: csr_array) -> csr_array:
    """Attractors that flow into each other form a cluster, with every node that flows to them."""
    # A settled row is flat. Whatever is far under its top is a trickle that a further step would dry up.
    top = np.maximum.reduceat(flow.data, flow.indptr[:-1])
    flow = keep_entries(flow, flow.data >= top[entry_rows(flow)] // 100)
    attractors = np.unique(flow.indices)
    into = flow[:, attractors]
    count, system = connected_components(into[attractors], directed=False)
    ends = into.tocoo()
    return largest_first(indicator(system[ends.col], ends.row, (count, flow.shape[0])).sign())
