"""Fit a model to labelled tokens."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
import polars as pl

from lexweave.corpus.document import Document
from lexweave.corpus.tags import OPENING

from .examples import SENTENCE, as_typed, class_bits, make_examples
from .model import Lookup, Model, describe_forms
from .rules import WordLists
from .tokenizer import Scan, Tokenizer

PASSES = 5
RATE = 0.12
MOST_ROW_BITS = 18  # tagging waits on the cache, and a larger table gains next to nothing
SURE_COUNT, SURE_SHARE = 60, 0.997
SETTLED_COUNT, SETTLED_SHARE, DISPUTED_SHARE = 25, 0.995, 0.96
USUAL_COUNT, USUAL_SHARE = 4, 0.08
STEPS_PER_UNIT = 24  # of a weight, when it is rounded to a byte


def fit(
    tokens: pl.DataFrame, lang: str, lists: WordLists, untagged: Iterable[list[Document]] = (), seed: int = 0
) -> Model:
    """Learn from `form`, `tag` and `before`, and from a lower-cased copy of part of them.

    An optional `label` column has a bit for each class that counts as right, and an optional `repeats` column says how
    often a sentence is seen in each pass. With batches of `untagged` text, a first model tags those, and the final
    one knows the usual tags of their words too, and skips the forms that always got the same tag.
    """
    from . import _scoring

    if "label" not in tokens.columns:
        tokens = tokens.with_columns(label=class_bits(tokens["tag"].to_numpy()))
    if "repeats" not in tokens.columns:
        tokens = tokens.with_columns(repeats=1)
    hasty = as_typed(tokens.filter((SENTENCE // 30 % 3 == 0) | (pl.col("repeats") > 1)), seed)
    written = len(tokens)
    tokens = pl.concat([tokens, hasty.with_columns(repeats=pl.lit(1, tokens["repeats"].dtype))])
    tokenizer = Tokenizer(lists)
    examples = make_examples(tokens, tokenizer)
    scan, labels = examples.scan, examples.labels
    traits, own = describe_forms(scan)
    openings = np.flatnonzero(scan.before == OPENING)
    sentences = np.repeat(openings, tokens["repeats"].to_numpy()[examples.sources[openings]])

    labelled = _shares(_count(traits[:, _scoring.EXACT], scan, labels))
    sure = _lookup(_dominant(labelled, SURE_COUNT, SURE_SHARE), np.uint8)
    traits[:-1, _scoring.SURE] = sure.find(traits[:-1, _scoring.EXACT], _scoring.UNDECIDED)

    def train(usual: Lookup, passes: int) -> Model:
        traits[:-1, _scoring.USUAL] = usual.find(traits[:-1, _scoring.WORD], 1)
        rows = 1 << min(max(len(labels).bit_length() + 1, 14), MOST_ROW_BITS)
        weights, mean = (np.zeros((rows, _scoring.CLASSES), np.float32) for _ in range(2))
        squares, guesses = np.full_like(weights, 0.3), np.zeros(len(labels), np.uint8)
        random = np.random.default_rng(seed)
        for done in range(passes):
            order = random.permutation(sentences)
            _scoring.learn(scan.ids, scan.before, traits, own, labels, order, RATE, done, weights, squares, guesses)
            mean += (weights - mean) * (1 if done < 2 else 0.5)
        return Model(lang, lists, np.round(mean * STEPS_PER_UNIT).clip(-127, 127).astype(np.int8), usual, sure)

    counts = [_count(traits[:, _scoring.WORD], scan, np.where(examples.sources < written, labels, 0))]
    first, seen = None, []
    for documents in untagged:
        first = first or train(_usual_tags(counts[0]), 1)
        more = tokenizer.scan(documents)
        keys, guessed = describe_forms(more)[0], class_bits(first.tag(more))
        counts.append(_count(keys[:, _scoring.WORD], more, guessed))
        seen.append(_count(keys[:, _scoring.EXACT], more, guessed))
    # Small treebanks need more passes, and can afford them.
    model = train(_usual_tags(pl.concat(counts)), PASSES if written > 500_000 else 2 * PASSES)
    # These forms are skipped only now, since in training they teach what unknown words look like.
    return replace(model, sure=_settled_tags(labelled, _shares(pl.concat(seen)))) if seen else model


def _count(keys: np.ndarray, scan: Scan, labels: np.ndarray) -> pl.DataFrame:
    """How often each form's key has each label."""
    counts = pl.DataFrame({"id": scan.ids, "label": labels}).filter(pl.col("label") > 0).group_by("id", "label").len()
    return counts.select("label", "len", key=keys[counts["id"].to_numpy()])


def _shares(counts: pl.DataFrame) -> pl.DataFrame:
    merged = (
        counts.group_by("key", "label").agg(pl.col("len").sum()).with_columns(total=pl.col("len").sum().over("key"))
    )
    return merged.with_columns(share=pl.col("len") / pl.col("total"), tag=pl.col("label").bitwise_trailing_zeros())


def _lookup(rows: pl.DataFrame, dtype: type) -> Lookup:
    rows = pl.concat([rows.select("key", pl.col("value").cast(pl.Int64)), pl.DataFrame({"key": [0], "value": [0]})])
    rows = rows.sort("key")
    return Lookup(rows["key"].to_numpy(), rows["value"].to_numpy().astype(dtype))


def _dominant(shares: pl.DataFrame, count: int, share: float) -> pl.DataFrame:
    plain = pl.col("label").bitwise_count_ones() == 1
    return shares.filter(plain, pl.col("total") >= count, pl.col("share") >= share).select("key", value="tag")


def _settled_tags(labelled: pl.DataFrame, guessed: pl.DataFrame) -> Lookup:
    """The forms that are sure by their labels, and those that are by a model's guesses unless the labels object."""
    settled = _dominant(guessed, SETTLED_COUNT, SETTLED_SHARE)
    allowed = pl.col("label") & pl.lit(2).pow("value").cast(pl.Int32) > 0
    support = settled.join(labelled, on="key").group_by("key").agg(pl.col("share").filter(allowed).sum())
    settled = settled.join(support.filter(pl.col("share") < DISPUTED_SHARE), on="key", how="anti")
    return _lookup(
        pl.concat([_dominant(labelled, SURE_COUNT, SURE_SHARE), settled]).unique("key", keep="first"), np.uint8
    )


def _usual_tags(counts: pl.DataFrame) -> Lookup:
    """Code each word's commonest tag, its runner-up, and whether that is close. Codes 0 and 1 stay free."""
    shares = _shares(counts.filter(pl.col("label").bitwise_count_ones() == 1))
    common = shares.filter(pl.col("total") >= USUAL_COUNT, pl.col("share") >= USUAL_SHARE)
    ranked = common.sort("len", "tag", descending=[True, False]).group_by("key").agg("tag", "share")
    best, second = (pl.col("tag").list.get(rank, null_on_oob=True).fill_null(16) for rank in (0, 1))
    close = pl.col("share").list.first() < 0.7
    return _lookup(ranked.select("key", value=2 + (best * 17 + second) * 2 + close.cast(pl.UInt32)), np.uint16)
