"""A node's senses, found one at a time in the graph around it: Dorow (2006), 4.3 and 4.4."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, vstack

from lexweave.graph.arrays import entry_places, entry_rows, indicator, join_offsets, keep_entries, structure
from lexweave.graph.markov import check_flow
from lexweave.graph.tally import prune
from lexweave.tasks import run_blocks

# Given some nodes and the members of their senses so far (a row a node), each node's weights to its neighbours now.
Reweigh = Callable[[np.ndarray, csr_array], csr_array]

_LINKS_READ = 40  # of each node in a local graph, so that a hub costs no more than another node
_CUTOFF, _ROW_LIMIT = 0.02, 24


@dataclass(frozen=True)
class Discovery:
    """How senses are looked for. Every threshold is a rank or a share, so none depends on the size of the corpus."""

    neighbours: int = 20
    their_neighbours: int = 10
    inflation: float = 2.0
    most_senses: int = 6
    fewest_members: int = 3
    fewest_ties: int = 2  # members that are linked to the node itself
    overlap: float = 0.1  # a neighbour is set aside once more than this share of its weight leads into earlier senses
    floor: float = 0.05  # the least strength of a sense, as a share of the node's strongest


class Senses(NamedTuple):
    """One row a sense, by node and then strongest first."""

    node: np.ndarray
    strength: np.ndarray  # the summed weight between the node and the members
    members: csr_array  # senses × nodes; the higher a member's score, the more typical it is


class SenseFinder:
    """Finds senses in one symmetric weighted graph. Making it ranks every node's links, once.

    Dorow sets aside every word with any link into an earlier sense. In a large corpus that is nearly every word,
    so we allow a share of a word's weight, `overlap`; 0 is her rule.

    >>> links = csr_array(([1.0] * 6, ([0, 0, 1, 0, 0, 3], [1, 2, 2, 3, 4, 4])), shape=(5, 5))
    >>> finder = SenseFinder(links + links.T, Discovery(fewest_members=2))
    >>> finder.senses(np.array([0])).members.sign().toarray().tolist()
    [[0.0, 1.0, 1.0, 0.0, 0.0], [0.0, 0.0, 0.0, 1.0, 1.0]]
    """

    def __init__(self, graph: csr_array, settings: Discovery | None = None) -> None:
        self.settings = settings or Discovery()
        check_flow(graph, self.settings.inflation)
        self._ranked = _strongest_first(graph)
        read = entry_places(self._ranked) < max(_LINKS_READ, self.settings.their_neighbours)
        self._near = _rows(keep_entries(self._ranked, read))

    def senses(self, nodes: np.ndarray, *, reweigh: Reweigh | None = None, threads: int = 1) -> Senses:
        """The senses of `nodes`; one node's do not depend on which others are asked for.

        With `reweigh`, each round after the first asks it for the nodes' neighbours. Section 4.4 uses that to
        compare words again without the features of the senses found so far.
        """
        settings, count = self.settings, self._ranked.shape[0]
        nodes = np.unique(nodes).astype(np.int64)
        taken = csr_array((len(nodes), count), dtype=np.int32)
        strongest = np.zeros(len(nodes))
        found = [Senses(nodes[:0], strongest[:0], csr_array((0, count)))]
        for turn in range(settings.most_senses):
            if not len(nodes):
                break
            candidates = _strongest_first(reweigh(nodes, taken)) if reweigh and turn else self._ranked[nodes]
            members, strength, ties = self._round(nodes, candidates, taken, threads)
            strongest = np.maximum(strongest, strength)
            going = (strength > 0) & (strength >= settings.floor * strongest)
            sound = (ties >= settings.fewest_ties) & (np.diff(members.indptr) >= settings.fewest_members)
            found.append(Senses(nodes[going & sound], strength[going & sound], members[going & sound]))
            taken = taken + indicator(entry_rows(members), members.indices, members.shape)
            nodes, taken, strongest = nodes[going], taken[going], strongest[going]
        node, strength = np.concatenate([f.node for f in found]), np.concatenate([f.strength for f in found])
        order = np.lexsort((-strength, node))
        members = vstack([f.members for f in found], format="csr")[order]
        return Senses(node[order], strength[order], members.sorted_indices())

    def _round(
        self, nodes: np.ndarray, candidates: csr_array, taken: csr_array, threads: int
    ) -> tuple[csr_array, np.ndarray, np.ndarray]:
        """Each node's next cluster, its strength, and how many of its members are linked to the node."""
        from lexweave.graph._markov_kernels import strongest_clusters

        settings = self.settings
        sizes = settings.neighbours, settings.their_neighbours, _ROW_LIMIT
        shares = float(settings.inflation), _CUTOFF, float(settings.overlap)
        work = partial(strongest_clusters, self._near, nodes, _rows(candidates), structure(taken), sizes, shares)
        offsets, *columns = zip(*run_blocks(work, len(nodes), threads, step=256), strict=True)
        member, to_node, to_cluster = map(np.concatenate, columns)
        indptr = join_offsets(offsets)
        row = np.repeat(np.arange(len(nodes)), np.diff(indptr))
        strength = np.bincount(row, to_node, len(nodes))
        cohesion = np.bincount(row, to_cluster, len(nodes))
        score = to_node / strength[row] + 0.25 * to_cluster / np.maximum(cohesion[row], np.finfo(float).tiny)
        members = csr_array((score, member, indptr), shape=taken.shape)
        return members, strength, np.bincount(row, to_node > 0, len(nodes))


def _strongest_first(graph: csr_array) -> csr_array:
    """A copy whose rows are in order of falling weight, and then of column."""
    ranked = prune(graph, graph.shape[1])
    # Not `astype`, which would sort the rows by column again.
    return csr_array((ranked.data.astype(np.float64), ranked.indices, ranked.indptr), shape=graph.shape)


def _rows(graph: csr_array) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    return *structure(graph), graph.data
