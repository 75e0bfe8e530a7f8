"""The graphs that the default senses are found in, as vectors over the known words."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from lexweave.corpus.shard import offsets
from lexweave.corpus.tags import PROPN
from lexweave.extraction.lexicon import Lexicon, lexicon_of
from lexweave.graph.arrays import entry_places, entry_rows, keep_entries
from lexweave.graph.tally import prune, sparse
from lexweave.graph.vectors import Vectors
from lexweave.senses.clues import context_vectors
from lexweave.similarity.relations import STEPS
from lexweave.store.snapshot import Snapshot

_LINKS, _LISTED_LINKS = 50, 20  # of a word inside a neighbourhood
_LISTED, _LISTED_NAMES, _REVERSED, _MOST = 120, 40, 80, 250  # in a word's own
_CLASSES = 12
_GLOSS = {"synonym": 200, "hypernym": 100, "antonym": -300}
_LEAST_SCORE = 0.2  # as a share of the nearest word's
_NAMES = ("graph", "around", "listed", "classes", "glosses", "contexts")


@dataclass(frozen=True)
class Neighbourhoods:
    graph: Vectors  # each word's most similar words: the links inside any neighbourhood
    around: Vectors  # each word's neighbourhood, heaviest first: similar words, and those it is listed with
    listed: Vectors  # the part of that weight that comes from lists, where rare senses show
    classes: Vectors  # what each word is said to be a kind of
    glosses: Vectors  # how well another word would stand for it: a synonym does, and an antonym does not
    contexts: Vectors

    @classmethod
    def load(cls, folder: Path) -> "Neighbourhoods":
        return cls(*(Vectors.load(folder / f"{name}.npy") for name in _NAMES))


def _matrix(lexicon: Lexicon, pairs: pl.DataFrame, values: np.ndarray) -> csr_array:
    """From pairs that are sorted by `id`."""
    rows, columns = (lexicon.rows.take(pairs[side].to_numpy()) for side in ("id", "other"))
    kept, size = (rows >= 0) & (columns >= 0), len(lexicon.known)
    return sparse(
        values[kept].astype(np.float32), columns[kept], offsets(np.bincount(rows[kept], minlength=size)), size
    )


def save_graphs(snapshot: Snapshot, folder: Path) -> None:
    lexicon = lexicon_of(snapshot)
    pairs = snapshot.table("thesaurus/similar", lambda rows: rows.select("id", "other", "score"))
    similar = _matrix(lexicon, pairs, pairs["score"].to_numpy() * np.float32(120 / STEPS["score"]))
    # In a small vocabulary, a fixed number of nearest words would tie everything to everything.
    tags = lexicon.tags[lexicon.known]
    reach = np.sqrt(np.bincount(tags))[tags]
    rows = entry_rows(similar)
    close = similar.data >= _LEAST_SCORE * similar.data[similar.indptr[rows]]
    similar = keep_entries(similar, close & (entry_places(similar) < (10 + reach)[rows]))
    links = snapshot.table("links/links")
    listed = prune(_matrix(lexicon, links, 12 * np.log1p(links["weight"].to_numpy())), _LISTED)
    named = (tags == PROPN)[entry_rows(listed)]
    listed = keep_entries(listed, ~named | (entry_places(listed) < _LISTED_NAMES))
    Vectors.pack(listed).save(folder / "listed.npy")

    closest = keep_entries(listed, entry_places(listed) < _LISTED_LINKS)
    closest.data = 40 / (1 + entry_places(closest).astype(np.float32) / 8)
    nearest = keep_entries(similar, entry_places(similar) < np.minimum(3 + reach / 4, _LINKS)[entry_rows(similar)])
    Vectors.pack(nearest * (5 / 3) + closest).save(folder / "graph.npy")
    # A word of a rare sense is not among this word's nearest, but may have it among its own.
    around = similar.maximum(prune(similar.T.tocsr(), _REVERSED)) + listed
    Vectors.pack(prune(around + _through_compounds(lexicon, similar + listed), _MOST)).save(folder / "around.npy")


def _through_compounds(lexicon: Lexicon, neighbours: csr_array) -> csr_array:
    """The simple neighbours of the compounds that each noun heads. Some senses hardly occur alone: "fuel tank"."""
    words = lexicon.words.filter("known")
    nouns = words.filter(pos="NOUN")
    compounds = nouns.filter("compound").select("alone", other="id", word=pl.col("word").str.extract(r"(\S+)$"))
    heads = compounds.join(nouns.select("id", "word", "frequency"), on="word").sort("id", "other")
    kinds = _matrix(lexicon, heads, (heads["alone"] / heads["frequency"]).to_numpy() ** 0.25)
    compound = words["compound"].to_numpy()
    found = kinds @ prune(
        keep_entries(neighbours, compound[entry_rows(neighbours)] & ~compound[neighbours.indices]), 15
    )
    found = prune(keep_entries(found, found.indices != entry_rows(found)), 50)
    found.data = 1.75 * np.minimum(found.data, 40)
    return found


def save_evidence(snapshot: Snapshot, folder: Path) -> None:
    lexicon, stated = lexicon_of(snapshot), pl.col("kind").is_in(["hypernym", "definition"])
    pairs = snapshot.table("thesaurus/statements", lambda rows: rows.filter(stated).group_by("id", "other").len())
    pairs = pairs.sort("id", "other")
    classes = _matrix(lexicon, pairs, np.log1p(pairs["len"].to_numpy()))
    # "Thing" and "example" are said of everything.
    spread = np.bincount(classes.indices, minlength=classes.shape[1])
    classes.data *= 8 * np.log(2 + classes.shape[0] / spread.clip(30))[classes.indices].astype(np.float32)
    Vectors.pack(prune(classes, _CLASSES)).save(folder / "classes.npy")
    gloss = sum(pl.col(name) * (weight / STEPS[name]) for name, weight in _GLOSS.items())
    pairs = snapshot.table("thesaurus/similar", lambda rows: rows.select("id", "other", gloss=pl.lit(0) + gloss))
    pairs = pairs.filter(pl.col("gloss") >= 5)
    Vectors.pack(_matrix(lexicon, pairs, pairs["gloss"].to_numpy())).save(folder / "glosses.npy")
    context_vectors(lexicon, snapshot.table("thesaurus/contexts")).save(folder / "contexts.npy")
