"""Finding a word's synonym among nine distractors: Dorow (2006), 8.3."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from lexweave.errors import TooLittleEvidenceError
from lexweave.evaluation.similar import choose_words, in_blocks, percent
from lexweave.extraction.lexicon import lexicon_of
from lexweave.similarity.classic.wordgraph import word_graph
from lexweave.similarity.methods import Method
from lexweave.similarity.space import space_of
from lexweave.store.snapshot import Snapshot
from lexweave.tasks import blocks
from lexweave.wordnet import Wordnet

DISTRACTORS = 9
_ATTESTED = 0.2  # the LSA cosine from which the corpus is taken to bear a pair out


def pair_scores(snapshot: Snapshot, method: Method, pairs: pl.DataFrame) -> pl.Series:
    """The method's score for each row of `id, other`, or null where it has none."""
    pairs = pairs.select("id", "other").cast(pl.Int32)
    found = in_blocks(
        f"Testing {method.name}",
        pairs["id"],
        lambda ids: method.scores(snapshot, ids).join(pairs, on=["id", "other"], how="semi"),
    )
    return pairs.join(found, on=["id", "other"], how="left", maintain_order="left")["score"]


def score_distractors(
    snapshot: Snapshot, wordnet: Wordnet, methods: Sequence[Method], pos: str, sample: int
) -> pl.DataFrame:
    """How often, in percent, a synonym comes `first` alone, and the `mean_rank` of the best one; ties share a rank.

    Problems are a sample of the wordnet's synonym pairs within the list graph: `all`, or those that are `attested` by
    their topics. Distractors are `random` words of the graph, or those `close` to the problem word in topic.
    """
    lexicon = lexicon_of(snapshot)
    words = choose_words(snapshot, wordnet, None, lexicon.size).filter(pos=pos).sort("id")
    words = words.filter(np.diff(word_graph(snapshot).starts)[words["id"].to_numpy()] > 0)
    senses = wordnet.taxonomy.senses[wordnet.word_numbers(words["word"], pos)]
    synonyms = (senses @ senses.T).sorted_indices()
    pairs = np.column_stack(synonyms.nonzero())
    pairs, random = pairs[pairs[:, 0] != pairs[:, 1]], np.random.default_rng(0)
    if not len(pairs) or words.height < DISTRACTORS + 2:
        raise TooLittleEvidenceError(f"Too few of the wordnet's {pos} synonyms are in the list graph. Add more text.")
    problem, target = random.permutation(pairs)[:sample].T
    ids = words["id"].to_numpy()
    vectors = space_of(snapshot)[lexicon.rows[ids]]
    attested = (vectors[problem] * vectors[target]).sum(axis=1) >= _ATTESTED

    def best(span: tuple[int, int], kind: str) -> np.ndarray:
        own, sought = problem[slice(*span)], target[slice(*span)]
        merit = vectors[own] @ vectors.T if kind == "close" else random.random((len(own), len(ids)), np.float32)
        merit[np.arange(len(own)), own] = merit[np.arange(len(own)), sought] = -np.inf
        return np.column_stack([sought, np.argpartition(merit, -DISTRACTORS)[:, -DISTRACTORS:]])

    trials = []
    for kind in "random", "close":
        choices = np.concatenate([best(span, kind) for span in blocks(len(problem), 256)]).ravel()
        number = np.repeat(np.arange(len(problem)), DISTRACTORS + 1)
        columns = {"number": number, "id": ids[problem[number]], "other": ids[choices], "attested": attested[number]}
        right = synonyms[problem[number], choices] > 0
        trials.append(pl.DataFrame(columns).with_columns(distractors=pl.lit(kind), right=right))
    return pl.concat(_figures(snapshot, method, pl.concat(trials)) for method in methods)


def _figures(snapshot: Snapshot, method: Method, trials: pl.DataFrame) -> pl.DataFrame:
    rank = pl.col("score").rank(descending=True).filter("right").min()
    trials = trials.with_columns(score=pair_scores(snapshot, method, trials).fill_null(0))
    ranks = trials.group_by("distractors", "number", "attested", maintain_order=True).agg(rank=rank)
    sets = ranks.with_columns(pairs=pl.lit("all")), ranks.filter("attested").with_columns(pairs=pl.lit("attested"))
    figures = (
        pl.concat(sets)
        .group_by("pairs", "distractors", maintain_order=True)
        .agg(problems=pl.len(), first=percent((pl.col("rank") == 1).mean()), mean_rank=pl.col("rank").mean().round(2))
    )
    return figures.select(pl.lit(method.name).alias("method"), pl.all())
