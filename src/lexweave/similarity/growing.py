"""Growing a category from seed words: by the thesaurus, or by the three methods of Dorow (2006), 9.2.1."""

from collections.abc import Callable, Sequence

import numpy as np
import polars as pl

from lexweave.errors import UsageError
from lexweave.extraction.lexicon import lexicon_of
from lexweave.extraction.lookup import Entry, words_by_id
from lexweave.graph.significance import log_likelihood
from lexweave.similarity.classic.scanning import beside, sentences_with
from lexweave.similarity.classic.wordgraph import WordGraph, word_graph
from lexweave.similarity.lookup import similar_rows
from lexweave.store.snapshot import Snapshot

MOST_GROWN = 1000
_ROUNDS, _LEAST_STEP = 10, 3
_STRONGEST_LINKS = 20
_LEAST_FREQUENT = 3  # times the project's min_count: the ratios of 9.1 and 9.2 favour rare words
_LEAST_SHARE = 0.25  # of the first member's affinity, below which the default stops

# Each candidate `other` with its `score`, given the seeds and all members so far, the seeds among them.
Affinity = Callable[[Snapshot, list[int], list[int]], pl.DataFrame]


def _by_thesaurus(snapshot: Snapshot, seeds: list[int], members: list[int]) -> pl.DataFrame:
    """The mean similarity to the members, in which the seeds keep half of the weight. Roots favour broad support."""
    later = len(members) - len(seeds)
    weight = pl.when(pl.col("id").is_in(seeds)).then(1 / len(seeds)).otherwise(1 / max(later, 1)) / (1 + (later > 0))
    rows = similar_rows(snapshot, members)
    # A class is similar to each of its members without being one.
    fit = (pl.col("score") * (1 - pl.col("hypernym")) ** 3).sqrt()
    return rows.group_by("other").agg(score=(weight * fit).sum())


def _strongest(graph: WordGraph, words: np.ndarray) -> pl.DataFrame:
    at, owner = graph.links(words)
    links = pl.DataFrame({"id": words[owner], "other": graph.others[at], "weight": graph.weights[at]})
    return links.filter(pl.col("weight").rank("ordinal", descending=True).over("id") <= _STRONGEST_LINKS)


def _widdows_dorow(snapshot: Snapshot, _: list[int], members: list[int]) -> pl.DataFrame:
    """|N(w) ∩ N(S)| / |N(w)|, equation 9.3.

    In a large graph a seed's neighbourhood is nearly everything and a word with two links scores 1, so N is a word's
    20 strongest links, and |N(w)| is 20 for all.
    """
    graph = word_graph(snapshot)
    around = _strongest(graph, np.array(members))["other"].unique()
    inside = pl.col("other").is_in([*around, *members]).sum()
    return _strongest(graph, around.to_numpy()).group_by(other="id").agg(score=inside / _STRONGEST_LINKS)


def _list_counts(snapshot: Snapshot, members: list[int]) -> pl.DataFrame:
    graph = word_graph(snapshot)
    at = graph.links(np.array(members))[0]
    found = pl.DataFrame({"other": graph.others[at], "count": graph.counts[at]}).group_by("other").sum()
    return found.with_columns(total=graph.totals[found["other"].to_numpy()])


def _frequent(snapshot: Snapshot, rows: pl.DataFrame) -> pl.DataFrame:
    least = _LEAST_FREQUENT * snapshot.facts("words")["min_count"]
    return rows.filter(words_by_id(snapshot, rows["other"])["alone"] >= least, pl.col("count") > 1)


def _roark_charniak(snapshot: Snapshot, _: list[int], members: list[int]) -> pl.DataFrame:
    """The share of a word's list partners that are members, equation 9.2."""
    return _frequent(snapshot, _list_counts(snapshot, members)).select("other", score=pl.col("count") / pl.col("total"))


def _by_log_likelihood(snapshot: Snapshot, members: list[int]) -> pl.DataFrame:
    graph, counts = word_graph(snapshot), _list_counts(snapshot, members)
    surprise = log_likelihood(counts["count"], counts["total"], graph.totals[members].sum(), graph.totals.sum())
    return counts.select("other", score=surprise)


def _riloff_shepherd(snapshot: Snapshot, _: list[int], members: list[int]) -> pl.DataFrame:
    """The share of a word's occurrences as the nearest of its part of speech to a member, equation 9.1."""
    lexicon = lexicon_of(snapshot)
    text = sentences_with(snapshot, [Entry(**row) for row in words_by_id(snapshot, members).iter_rows(named=True)])
    text = text.filter(lexicon.tags[text["id"].to_numpy()] == lexicon.tags[members[0]])
    counts = pl.concat(beside(text, members, step) for step in (-1, 1)).group_by(other="id").agg(count=pl.len())
    counts = _frequent(snapshot, counts)
    return counts.select("other", score=counts["count"] / lexicon.alone[counts["other"].to_numpy()])


AFFINITIES: dict[str, Affinity] = {
    "default": _by_thesaurus,
    "widdows-dorow": _widdows_dorow,
    "roark-charniak": _roark_charniak,
    "riloff-shepherd": _riloff_shepherd,
}


def grow(snapshot: Snapshot, seeds: Sequence[int], excluded: Sequence[int], size: int, method: str) -> pl.DataFrame:
    """Up to `size` further members as `other, score`, in the order in which they joined; a few join in each round.

    No word joins that is excluded, or that has as much affinity to the excluded words as to the seeds.
    """
    if method not in AFFINITIES:
        raise UsageError(f"There is no method {method!r} to grow by. Choose one of: {', '.join(AFFINITIES)}.")
    if not 1 <= size <= MOST_GROWN:
        raise UsageError(f"A category grows by 1 to {MOST_GROWN} words, not {size}. Give another limit.")
    affinity, seeds, excluded, score = AFFINITIES[method], list(seeds), list(excluded), pl.col("score")
    grown = pl.DataFrame(schema={"other": pl.Int32, "score": pl.Float64})
    if excluded:
        against, towards = (affinity(snapshot, words, words) for words in (excluded, seeds))
        rivals = against.join(towards, on="other", how="left").filter(score >= pl.col("score_right").fill_null(0))
        excluded += rivals["other"].to_list()
    pos = words_by_id(snapshot, seeds)["pos"].implode()
    while grown.height < size:
        members = [*seeds, *grown["other"]]
        found = affinity(snapshot, seeds, members).cast(grown.schema)
        words = words_by_id(snapshot, found["other"])
        floor = _LEAST_SHARE * grown["score"][0] if method == "default" and grown.height else 0
        found = found.filter(
            words["known"] & words["pos"].is_in(pos),
            ~pl.col("other").is_in(members + excluded),
            score > floor,
        )
        if found.is_empty():
            break
        best = found.sort(score.round(9), "other", descending=[True, False]).select(grown.columns)
        grown = pl.concat([grown, best.head(max(_LEAST_STEP, size // _ROUNDS))]).head(size)
    if method == "roark-charniak":  # they choose members by one measure, and rank them by another
        ranks = _by_log_likelihood(snapshot, [*seeds, *grown["other"]])
        return ranks.join(grown, on="other", how="semi").sort("score", "other", descending=[True, False])
    return grown
