"""A word's classes as its senses, and the contrasts between them: Dorow (2006), 6.6 and 6.7."""

import numpy as np
import polars as pl
from scipy.sparse import csr_array, vstack

from lexweave.extraction.lexicon import lexicon_of
from lexweave.extraction.links import load_graph
from lexweave.graph.arrays import entry_rows, keep_entries
from lexweave.graph.contrast import affinity, contrast, merge_clusters
from lexweave.graph.discovery import Senses
from lexweave.graph.lsa import unit
from lexweave.graph.tally import prune
from lexweave.senses.classic.frames import MEMBERS, as_matrix, sense_frame
from lexweave.similarity.space import space_of
from lexweave.store.snapshot import Snapshot
from lexweave.tasks import available_cores, blocks

_BLOCK = 8192


def class_senses(snapshot: Snapshot, classes: pl.DataFrame) -> pl.DataFrame:
    """A sense for each `class` that a known word is in, with its `affinity`. Its strength is its ties in the class."""
    lexicon = lexicon_of(snapshot)
    ties = as_matrix(classes, "ties", lexicon.size)
    known = lexicon.rows[ties.indices] >= 0
    words, rows = ties.indices[known], entry_rows(ties)[known]
    members = _for_words(snapshot, ties, words, rows)
    columns = {"class": classes["class"].gather(rows), "affinity": affinity(ties).data[known]}
    return sense_frame(Senses(words, ties.data[known], members), **columns)


def merged_senses(snapshot: Snapshot, classes: pl.DataFrame) -> pl.DataFrame:
    """Each known word's link classes, with those that do not contrast made one."""
    lexicon = lexicon_of(snapshot)
    ties = as_matrix(classes, "ties", lexicon.size)
    found = merge_clusters(ties, _vectors(snapshot, ties), threads=available_cores())
    known = np.flatnonzero(lexicon.rows[found.node] >= 0)
    members = _for_words(snapshot, found.members, found.node[known], known)
    return sense_frame(Senses(found.node[known], found.strength[known], members))


def contrasting_pairs(snapshot: Snapshot, senses: pl.DataFrame, classes: pl.DataFrame) -> pl.DataFrame:
    """Every two of one word's `class_senses`, the highest `contrast` first. `classes` has a row for each of them."""
    vectors = _vectors(snapshot, as_matrix(classes, "ties", lexicon_of(snapshot).size))
    first, second = np.triu_indices(senses.height, 1)
    sides = senses.select("sense", "members", "affinity")
    pairs = sides[first].hstack(sides[second].select(pl.all().name.prefix("other_")))
    pairs = pairs.with_columns(
        similarity=(vectors @ vectors.T)[first, second].astype(np.float64),
        contrast=contrast(senses["affinity"].to_numpy(), vectors)[first, second],
    )
    return pairs.sort("contrast", descending=True, maintain_order=True)


def _vectors(snapshot: Snapshot, ties: csr_array) -> np.ndarray:
    """Each class's direction in the LSA space: the sum of its known members'."""
    return unit(ties[:, lexicon_of(snapshot).known].sign().astype(np.float32) @ space_of(snapshot))


def _for_words(snapshot: Snapshot, classes: csr_array, words: np.ndarray, rows: np.ndarray) -> csr_array:
    """Each row's class as one word sees it: first those most often listed with it, then the most typical."""
    graph, typical = load_graph(snapshot, "count"), prune(classes, MEMBERS + 1).astype(np.float32)
    typical.data /= 1 + typical.data.max(initial=0)
    inside, parts = classes.sign().astype(np.float32), []
    for start, stop in blocks(len(words), _BLOCK) or [(0, 0)]:
        own, chosen = words[start:stop], rows[start:stop]
        scores = graph[own].multiply(inside[chosen]) + typical[chosen]
        parts.append(prune(keep_entries(scores, scores.indices != own[entry_rows(scores)]), MEMBERS))
    return vstack(parts, format="csr")
