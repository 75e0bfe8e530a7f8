"""Candidate senses: the clusters of a word's neighbourhood, with those that do not contrast merged."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from lexweave.graph.arrays import entry_places, keep_entries
from lexweave.graph.lsa import unit
from lexweave.graph.tally import prune
from lexweave.graph.vectors import Vectors
from lexweave.graph.whispers import cluster_neighbourhoods
from lexweave.senses.neighbourhoods import Neighbourhoods

MOST, FEWEST_MEMBERS, MEMBERS, CORE = 12, 3, 25, 12
_SAME = 0.9  # clusters at least this `alike` are one


@dataclass(frozen=True)
class Clusters:
    """Up to `MOST` clusters for each of some words. A *slot* is a word's index times `MOST` plus a cluster's."""

    rows: np.ndarray  # the words
    slots: np.ndarray  # for each neighbour that is in a cluster
    neighbours: np.ndarray
    weights: np.ndarray  # of its tie to the word
    listed: np.ndarray  # the part of that which comes from lists
    fits: np.ndarray  # how typical a member it is
    between: np.ndarray  # words × MOST × MOST: the weight of links
    origins: np.ndarray  # words × MOST: each cluster's number before the last regrouping
    space: np.ndarray

    def total(self, values: np.ndarray | None = None) -> np.ndarray:
        """Words × MOST: a value for each neighbour summed by cluster, or else their number."""
        return np.bincount(self.slots, values, len(self.rows) * MOST).reshape(-1, MOST)

    @cached_property
    def members(self) -> csr_array:
        """Slots × known words, the most typical first."""
        shape = len(self.rows) * MOST, len(self.space)
        return prune(csr_array((self.fits, (self.slots, self.neighbours)), shape=shape), MEMBERS)

    @cached_property
    def core(self) -> csr_array:
        return keep_entries(self.members, entry_places(self.members) < CORE)

    @cached_property
    def vectors(self) -> np.ndarray:
        """Each slot's direction in the LSA space."""
        return unit(self.core.sqrt() @ self.space)

    @cached_property
    def cosines(self) -> np.ndarray:
        vectors = self.vectors.reshape(len(self.rows), MOST, self.space.shape[1])
        return np.asarray(vectors @ vectors.transpose(0, 2, 1))

    @cached_property
    def leaks(self) -> np.ndarray:
        """The links between two clusters, as a share of all that the smaller one has."""
        volume = self.between.sum(axis=2)
        return np.asarray(self.between / (np.minimum(volume[:, :, None], volume[:, None, :]) + 100))

    @cached_property
    def alike(self) -> np.ndarray:
        """Two clusters contrast (Dorow 2006, 6.6) if their topics differ and few links join them. 0 on the diagonal."""
        return np.asarray((self.cosines + np.sqrt(self.leaks)) * ~np.eye(MOST, dtype=np.bool_))

    def regrouped(self, targets: np.ndarray, discount: float = 1.0) -> "Clusters":
        """With each cluster moved into the one that `targets` names, or dropped for -1, and strongest first again.

        The members of a cluster that moves count for `discount` of what they did.
        """
        moves = (targets[:, :, None] == np.arange(MOST)).astype(np.float32)
        strength = self.total(self.weights**3)  # a few close words outweigh many distant ones
        order = np.argsort(-np.einsum("wc,wct->wt", strength, moves), axis=1, kind="stable")
        moves = np.take_along_axis(moves, order[:, None, :], axis=2)
        kept = targets.ravel().take(self.slots) >= 0
        slots = (moves.argmax(axis=2) + MOST * np.arange(len(self.rows))[:, None]).ravel().take(self.slots)
        fits = self.fits * np.where(targets == np.arange(MOST), 1, discount).astype(np.float32).ravel().take(self.slots)
        between = moves.transpose(0, 2, 1) @ self.between @ moves
        ties = self.weights[kept], self.listed[kept], fits[kept]
        return Clusters(self.rows, slots[kept], self.neighbours[kept], *ties, between, order, self.space)


def find_clusters(near: Neighbourhoods, space: np.ndarray, rows: np.ndarray) -> Clusters:
    around = near.around.take(rows)
    sizes = np.diff(around.starts).astype(np.int32)
    owner = np.repeat(np.arange(len(rows), dtype=np.int32), sizes)
    labels, inner, between = cluster_neighbourhoods(near.graph, around, MOST, FEWEST_MEMBERS)
    # Neighbours that form no cluster at all are still the best that is known of a word.
    loose = (np.bincount(owner, labels >= 0, len(rows)) == 0) & (sizes >= FEWEST_MEMBERS)
    labels[loose.take(owner)] = 0
    kept = np.flatnonzero(labels >= 0)
    owner, entries = owner.take(kept), around.entries.take(kept)
    neighbours, weights = (entries >> 8).astype(np.int32), (entries & 255).astype(np.float32)
    listed = near.listed.overlaps(Vectors.identity(len(space)), rows.take(owner), neighbours)[0]
    fits = (weights - listed / 2) * (inner.take(kept) + np.float32(20)).astype(np.float32) ** 0.3
    slots = owner * MOST + labels.take(kept)
    origins = np.tile(np.arange(MOST), (len(rows), 1))
    found = Clusters(rows, slots, neighbours, weights, listed, fits, between.astype(np.float32), origins, space)
    return _merged(_merged(found))  # merged clusters have new centres, which may be alike in turn


def _merged(clusters: Clusters) -> Clusters:
    """Join the two most alike clusters of each word, again and again, by average linkage."""
    alike, mass = clusters.alike.copy(), np.sqrt(clusters.total(clusters.weights))
    targets = np.tile(np.arange(MOST), (len(clusters.rows), 1))
    while len(words := np.flatnonzero(alike.max(axis=(1, 2), initial=0) >= _SAME)):
        pair = np.divmod(alike[words].reshape(len(words), -1).argmax(axis=1), MOST)
        first, second = np.minimum(*pair), np.maximum(*pair)
        share = (mass[words, first] / (mass[words, first] + mass[words, second]))[:, None]
        alike[words, first] = alike[words, :, first] = share * alike[words, first] + (1 - share) * alike[words, second]
        alike[words, second] = alike[words, :, second] = alike[words, first, first] = 0
        mass[words, first] += mass[words, second]
        targets[words] = np.where(targets[words] == second[:, None], first[:, None], targets[words])
    return clusters.regrouped(targets, 0.9)
