"""Our default clustering of a word's neighbourhood beside the `chinese-whispers` package, and senses one at a time.

    python bench/senses.py PROJECT [--words 300] [--peer-senses FILE.jsonl --peer-words words.tsv]

Both get the same neighbours and weighted links for the same sample of nouns, on one thread. The peer is timed on its
finished NetworkX graphs, while our time includes cutting each graph out, ranking members and merging alike clusters.
With --peer-senses, its clusters (five words or more, and a twentieth of the weight) are written as a senses table.
"""

import argparse
import csv
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import networkx as nx
import numpy as np
import polars as pl
from chinese_whispers import aggregate_clusters, chinese_whispers
from scipy.sparse import csr_array

import lexweave
from lexweave.extraction.lexicon import lexicon_of
from lexweave.senses.classic.local import listed_senses
from lexweave.senses.clusters import find_clusters
from lexweave.senses.neighbourhoods import Neighbourhoods, save_evidence, save_graphs
from lexweave.similarity.space import space_of

REPEATS = 5  # of our side, which is too quick to time once


def neighbourhood(graph: csr_array, around: csr_array, row: int) -> tuple[nx.Graph, np.ndarray, np.ndarray]:
    """A word's graph, and for its nodes their rows and their weights to the word."""
    span = slice(around.indptr[row], around.indptr[row + 1])
    rows, weights = around.indices[span], around.data[span]
    links = graph[rows][:, rows].astype(np.float64)
    return nx.from_scipy_sparse_array(links.maximum(links.T)), rows, weights


def peer_senses(graph: csr_array, around: csr_array, words: pl.DataFrame, asked: np.ndarray) -> pl.DataFrame:
    senses = []
    for row in asked.tolist():
        local, rows, weights = neighbourhood(graph, around, row)
        clusters = [sorted(nodes) for nodes in aggregate_clusters(chinese_whispers(local, seed=0)).values()]
        kept = [nodes for nodes in clusters if len(nodes) >= 5 and weights[nodes].sum() >= weights.sum() / 20]
        for number, nodes in enumerate(sorted(kept, key=lambda nodes: -weights[nodes].sum()), 1):
            members = words["word"].gather(rows[nodes][np.argsort(-weights[nodes], kind="stable")]).to_list()
            senses.append({"word": words["word"][row], "pos": words["pos"][row], "sense": number, "members": members})
    return pl.DataFrame(senses)


def listed_words(paths: list[Path]) -> list[str]:
    tables = (csv.DictReader(path.read_text(encoding="utf-8").splitlines(), delimiter="\t") for path in paths)
    return [row["word"] for table in tables for row in table if row.get("pos", "NOUN") == "NOUN"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("project", type=Path)
    parser.add_argument("--words", type=int, default=300, help="how many nouns to time")
    parser.add_argument("--peer-senses", type=Path)
    parser.add_argument("--peer-words", type=Path, nargs="+", default=[], help="TSV files with a column `word`")
    arguments = parser.parse_args()
    snapshot = lexweave.open(arguments.project).snapshot
    lexicon, space = lexicon_of(snapshot), space_of(snapshot)
    words = lexicon.words.filter("known")
    nouns = np.flatnonzero(words["pos"] == "NOUN")
    sample = np.sort(np.random.default_rng(0).permutation(nouns)[: arguments.words])
    with TemporaryDirectory() as scratch:
        save_graphs(snapshot, Path(scratch))
        save_evidence(snapshot, Path(scratch))
        near = Neighbourhoods.load(Path(scratch))
        graph, around = near.graph.unpack(), near.around.unpack()

        find_clusters(near, space, sample[:2])  # loads the kernels
        start = time.process_time()
        for _ in range(REPEATS):
            find_clusters(near, space, sample)
        ours = (time.process_time() - start) / REPEATS / len(sample)

    theirs = 0.0
    for row in sample:
        local = neighbourhood(graph, around, row)[0]
        start = time.process_time()
        chinese_whispers(local, seed=0)
        theirs += (time.process_time() - start) / len(sample)
    print(
        f"CPU time a word, on {len(sample)} nouns: chinese-whispers {1000 * theirs:.2f} ms, "
        f"ours {1000 * ours:.3f} ms; {theirs / ours:.0f} times less"
    )

    if arguments.peer_senses:
        asked = nouns[words["word"].gather(nouns).str.to_lowercase().is_in(listed_words(arguments.peer_words))]
        peer_senses(graph, around, words, asked).write_ndjson(arguments.peer_senses)
        return
    wall, cpu = time.perf_counter(), time.process_time()
    found = listed_senses(snapshot, (0, lexicon.size), 2.0)
    print(
        f"The method discovery on all {found['id'].n_unique():,} words that it covers, not only nouns: "
        f"{time.perf_counter() - wall:.0f} s, {time.process_time() - cpu:.0f} CPU-seconds"
    )


if __name__ == "__main__":
    main()
