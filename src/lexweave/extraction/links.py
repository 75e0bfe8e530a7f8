"""The stage that builds the list graph (Dorow 2006, chapter 3).

It writes each shard's `lists`; `pairs`, every two words that share a list, with how often each comes first; `links`,
those that lie in a triangle, in both directions; and `nodes`, each word's degree and curvature.
"""

from functools import partial
from itertools import starmap
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from lexweave.corpus.shard import Shard, offsets
from lexweave.corpus.tags import NOUN, TAGS
from lexweave.extraction.counting import PairFiles
from lexweave.extraction.lexicon import lexicon_of
from lexweave.extraction.lists import find_lists, member_pairs
from lexweave.extraction.rules import language_of
from lexweave.extraction.stream import load_stream
from lexweave.graph.arrays import entry_rows, keep_entries
from lexweave.graph.significance import log_likelihood
from lexweave.graph.tally import sparse, tally
from lexweave.graph.triangles import curvature, link_triangles
from lexweave.store.job import Job
from lexweave.store.snapshot import Snapshot, write_table
from lexweave.tasks import blocks

_FORWARD, _BACKWARD, _DOCUMENTS = range(3)  # the three counts of a pair lie in neighbouring columns


def find_links(job: Job) -> dict[str, Any]:
    lexicon = lexicon_of(job.snapshot)
    files = PairFiles(job.scratch, "pairs", (lexicon.size, 3 * lexicon.size), len(job.shards))
    _split_compounds(lexicon.words).write_ipc(job.scratch / "halves.arrow")
    lists = job.workers.map("Finding lists", partial(_shard_lists, job.snapshot, files, job.out), job.shards)
    pairs = pl.concat(job.workers.stream(partial(_sum_pairs, files), files.blocks(job)), rechunk=True)

    word, other, count = (pairs[column].to_numpy() for column in ("id", "other", "count"))
    held = np.bincount(word, count, lexicon.size) + np.bincount(other, count, lexicon.size)
    totals = np.bincount(lexicon.tags[word], count, len(TAGS))
    weights = np.empty(pairs.height, np.float32)
    for block in starmap(slice, blocks(pairs.height, 1 << 18)):
        first, second = word[block], other[block]
        weights[block] = log_likelihood(count[block], held[first], held[second], totals[lexicon.tags[first]])
    pairs = pairs.with_columns(weight=weights)
    numbered = sparse(
        np.arange(1, pairs.height + 1, dtype=np.int32),
        other,
        offsets(np.bincount(word, minlength=lexicon.size)),
        lexicon.size,
    )
    found = numbered + numbered.T
    found.sort_indices()
    triangles = link_triangles(found, threads=job.workers.count)
    on_pair = np.zeros(pairs.height, np.int32)
    on_pair[found.data - 1] = triangles
    write_table(pairs.with_columns(triangles=on_pair).drop("weight"), job.out / "pairs.parquet")

    kept = triangles > 0
    graph = keep_entries(found, kept)
    links = pairs.select("count", "weight", "documents")[graph.data - 1]
    write_table(
        links.select(pl.Series("id", entry_rows(graph)), pl.Series("other", graph.indices), pl.all()),
        job.out / "links.parquet",
    )
    nodes = pl.DataFrame({"degree": np.diff(graph.indptr), "curvature": curvature(graph, triangles[kept])})
    nodes = nodes.with_row_index("id").with_columns(pl.col("id").cast(pl.Int32), pl.col("curvature").fill_nan(None))
    write_table(nodes.filter(pl.col("degree") > 0), job.out / "nodes.parquet")
    steps = [
        *_describe("lists", found, triangles, lexicon.tags[:-1]),
        *_describe("triangle filter", graph, triangles[kept], lexicon.tags[:-1]),
    ]
    return {"lists": sum(lists), "graph": steps}


def load_graph(snapshot: Snapshot, column: str = "weight") -> csr_array:
    """The filtered list graph by word id, with `weight` or `count` on its links."""
    links, size = snapshot.table("links/links", lambda t: t.select("id", "other", column)), lexicon_of(snapshot).size
    starts = offsets(np.bincount(links["id"].to_numpy(), minlength=size))
    return sparse(links[column].to_numpy().astype(np.float32), links["other"].to_numpy(writable=True), starts, size)


def _split_compounds(words: pl.DataFrame) -> pl.DataFrame:
    """Each compound noun (`id`) whose first word is a noun: that noun's id (`first`), and a number for the `rest`."""
    nouns = words.filter(pl.col("pos") == TAGS[NOUN]).select("id", "word")
    halves = nouns.select("id", pl.col("word").str.splitn(" ", 2).struct.rename_fields(["word", "rest"])).unnest("word")
    halves = halves.drop_nulls().join(nouns.rename({"id": "first"}), on="word")
    return halves.select("id", "first", pl.col("rest").rank("dense")).unique("id")


def _shared_head(halves: pl.DataFrame, words: np.ndarray, compounds: np.ndarray) -> np.ndarray:
    """In "film and television series", `film series` is a compound too; in "salt and olive oil", `salt oil` is not."""
    asked = pl.DataFrame({"word": words, "id": compounds}).join(halves, on="id", how="left", maintain_order="left")
    swapped = halves.select("rest", word="first", fits=True).unique()
    answers = asked.join(swapped, on=["word", "rest"], how="left", maintain_order="left")
    return answers.select(pl.when("fits").then("first").otherwise(-1)).to_series().to_numpy()


def _shard_lists(snapshot: Snapshot, files: PairFiles, out: Path, number: int) -> int:
    shard, lexicon = Shard(snapshot, number), lexicon_of(snapshot)
    stream = load_stream(snapshot, number, shard)
    shared_head = partial(_shared_head, pl.read_ipc(files.folder / "halves.arrow"))
    members = find_lists(stream, language_of(snapshot), np.where(lexicon.content, lexicon.tags, 255), shared_head)
    lists, places, words = (column.to_numpy() for column in members)
    starts = stream.starts[places]
    members.select(
        "id",
        opens=pl.col("list").is_first_distinct(),
        gap=np.diff(starts, prepend=np.int32(0)),
        length=(stream.starts[places + 1] - starts).astype(np.uint8),
    ).write_parquet(out / f"lists-{number}.parquet")

    earlier, later = member_pairs(lists)
    low, high = np.minimum(words[earlier], words[later]), np.maximum(words[earlier], words[later])
    document = shard.document_of(stream.sentences[stream.sentence_at[places]])[earlier]
    new = pl.DataFrame([low, high, document]).select(pl.struct(pl.all()).is_first_distinct()).to_series().to_numpy()
    columns = [3 * high + np.where(words[earlier] == low, _FORWARD, _BACKWARD), 3 * high[new] + _DOCUMENTS]
    files.save(number, tally(np.concatenate([low, low[new]]), np.concatenate(columns), files.shape))
    return members["list"].n_unique()


def _sum_pairs(files: PairFiles, block: tuple[int, int]) -> pl.DataFrame:
    """Pairs with `id` below `other`; `first` counts the lists in which `id` comes first."""
    counts = files.load(block)
    counts.sort_indices()
    rows, (others, kind) = entry_rows(counts) + block[0], np.divmod(counts.indices, 3)
    closing = kind == _DOCUMENTS
    pair = offsets(closing)[:-1]
    sums = np.zeros((3, int(closing.sum())), np.int64)
    sums[kind, pair] = counts.data
    count, first, documents = sums[_FORWARD] + sums[_BACKWARD], sums[_FORWARD], sums[_DOCUMENTS]
    return pl.DataFrame(
        {"id": rows[closing], "other": others[closing], "count": count, "first": first, "documents": documents}
    )


def _describe(step: str, graph: csr_array, triangles: np.ndarray, tags: np.ndarray) -> list[dict[str, Any]]:
    linked = np.diff(graph.indptr) > 0
    component = connected_components(graph, connection="strong")[1]  # the same as weak here, and needs no transpose
    on_link = tags[graph.indices]
    return [
        {
            "step": step,
            "pos": TAGS[tag],
            "nodes": int((linked & (tags == tag)).sum()),
            "links": int((on_link == tag).sum()) // 2,
            "triangles": int(triangles[on_link == tag].sum(dtype=np.int64)) // 6,
            "components": pl.Series(component[linked & (tags == tag)]).n_unique(),
        }
        for tag in np.flatnonzero(np.bincount(tags[linked]))
    ]
