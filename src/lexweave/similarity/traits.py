"""What the model may know of a word by itself: how it is spread and inflected, and the shape of its spelling."""

from pathlib import Path

import numpy as np
import polars as pl

from lexweave.corpus.shard import offsets, spread
from lexweave.extraction.hashes import hash_strings
from lexweave.extraction.lexicon import lexicon_of
from lexweave.store.snapshot import Snapshot

TRAITS = (
    "frequency",
    "burstiness",
    "inflected",
    "in compounds",
    "compound",
    "listed",
    "curvature",
    "length",
    "capitals",
)
SPELLING = ("prefix", "suffix", "letters", "same head", "is head", "has head", "ends in", "is ending", "starts with")
_FRONT, _BACK, _LETTERS, _WHOLE, _HEAD, _LENGTH = range(6)


def save_traits(snapshot: Snapshot, folder: Path) -> None:
    words = lexicon_of(snapshot).words.filter("known")
    words = words.join(snapshot.table("links/nodes"), on="id", how="left", maintain_order="left")
    frequency, word = pl.col("frequency"), pl.col("word")
    traits = words.select(
        pl.col("alone").log().clip(0, 10) / 2 - 2.5,
        (frequency / pl.col("documents").clip(1)).log().clip(0, 3),
        (pl.col("inflected") / frequency).fill_null(0.2).sqrt().alias("inflected"),
        (1 - pl.col("alone") / frequency).alias("inside"),
        "compound",
        (pl.col("degree").fill_null(0) / pl.col("alone")).sqrt().clip(0, 1.5),
        pl.col("curvature").fill_null(0),
        word.str.len_chars().clip(0, 20) / 8,
        word.str.contains(r"^\p{Lu}{2}").alias("capitals"),
    )
    np.save(folder / "traits.npy", traits.cast(pl.Float32).to_numpy().T.copy())
    spelled = words["word"].str.to_lowercase()
    np.save(folder / "shapes.npy", _shapes(spelled.str.replace_all("[ -]", ""), spelled.str.extract(r"([^ -]*)$")))


def _shapes(letters: pl.Series, heads: pl.Series) -> np.ndarray:
    """For each word, 64-bit digests that can be compared in bulk."""
    lengths = letters.str.len_chars().to_numpy().astype(np.int32)
    starts = offsets(lengths)
    codes = np.frombuffer((letters.str.join("").item() + " ").encode("utf-32-le"), np.uint32).astype(np.uint64)
    shapes = np.zeros((6, len(letters)), np.uint64)
    for step in range(8):
        for end, at in (_FRONT, starts[:-1] + step), (_BACK, starts[1:] - 1 - step):
            shapes[end] |= (codes.take(at, mode="clip") % 255 + 1) * (step < lengths) << np.uint64(8 * step)
    at, owner = spread(starts[:-1], np.maximum(starts[1:] - 1, starts[:-1]))
    pairs = (codes[at] * np.uint64(1021) + codes[at + 1]) * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(58)
    np.bitwise_or.at(shapes[_LETTERS], owner, np.uint64(1) << pairs)
    shapes[_WHOLE], shapes[_HEAD], shapes[_LENGTH] = hash_strings(letters), hash_strings(heads), lengths
    return shapes


def compare_spellings(word: np.ndarray, other: np.ndarray) -> list[np.ndarray]:
    """The signals of `SPELLING`, from the shapes of pairs of words."""
    length, other_length = (side[_LENGTH].astype(np.uint8) for side in (word, other))
    shorter = np.minimum(np.minimum(length, other_length), 8).clip(1)

    def shared(end: int) -> np.ndarray:
        differing = word[end] ^ other[end]
        return np.asarray(np.minimum(np.bitwise_count(~differing & (differing - np.uint64(1))) >> 3, shorter))

    prefix, suffix = shared(_FRONT), shared(_BACK)
    either = np.bitwise_count(word[_LETTERS] | other[_LETTERS]).clip(1)
    ending = (suffix == shorter) & (shorter > 2)
    return [
        prefix / np.float32(4),
        suffix / np.float32(4),
        np.bitwise_count(word[_LETTERS] & other[_LETTERS]) / either.astype(np.float32),
        word[_HEAD] == other[_HEAD],
        word[_HEAD] == other[_WHOLE],
        word[_WHOLE] == other[_HEAD],
        ending & (length > other_length),
        ending & (length < other_length),
        (prefix == shorter) & (shorter > 2),
    ]
