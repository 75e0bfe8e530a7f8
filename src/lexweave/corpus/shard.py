"""Shards: a few million tagged tokens in one folder, readable at any position without unpacking."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from pathlib import Path

import numpy as np
import orjson
import polars as pl

from lexweave.corpus.document import Document
from lexweave.corpus.tags import GLUED
from lexweave.corpus.tokens import Tokens
from lexweave.errors import ProjectError
from lexweave.npy import load_array
from lexweave.store.files import new_folder
from lexweave.store.snapshot import Snapshot

# The commonest types take two bytes a token. This value stands for any other, whose id is the next one in rare.npy.
RARE = 0xFFFF
DOCUMENT_SCHEMA = pl.Schema(dict.fromkeys(("source", "id", "title", "fields"), pl.String) | {"tagged": pl.Boolean})


def describe_documents(documents: Sequence[Document], *, tagged: bool) -> pl.DataFrame:
    """What a shard keeps about each document. `tagged` says that they came with their own tags."""
    rows = [(d.source, d.id, d.title, orjson.dumps(d.fields).decode(), tagged) for d in documents]
    return pl.DataFrame(rows, schema=DOCUMENT_SCHEMA, orient="row")


def write_shard(folder: Path, tokens: Tokens, documents: pl.DataFrame) -> None:
    """Store tokens with their documents' descriptions. Types that no token uses are left out."""
    types = (
        tokens.types.with_row_index("old")
        .with_columns(count=np.bincount(tokens.ids, minlength=tokens.types.height))
        .filter(pl.col("count") > 0)
        .with_columns(rare=pl.col("count").rank("ordinal", descending=True) > RARE)
        .sort("rare", pl.col("lemma").str.to_lowercase(), maintain_order=True)  # a word's forms stay together
    )
    renumber = np.zeros(tokens.types.height, np.int32)
    renumber[types["old"].to_numpy()] = np.arange(types.height)
    ids = renumber.take(tokens.ids)
    sentences = {"length": np.diff(tokens.sentences)} | ({} if tokens.pages is None else {"page": tokens.pages})
    with new_folder(folder) as draft:
        np.save(draft / "tokens.npy", np.minimum(ids, RARE).astype("<u2"))
        np.save(draft / "rare.npy", ids[ids >= RARE].astype("<i4"))
        lemma = pl.when(pl.col("lemma") != pl.col("form")).then("lemma")
        types.select("form", lemma, "tag", "before").write_parquet(draft / "types.parquet")
        pl.DataFrame(sentences).write_parquet(draft / "sentences.parquet")
        documents.with_columns(sentences=np.diff(tokens.documents)).write_parquet(draft / "documents.parquet")
        if tokens.heads is not None:
            pl.DataFrame({"head": tokens.heads, "dependency": tokens.dependencies}).write_parquet(
                draft / "parse.parquet"
            )


def offsets(lengths: np.ndarray) -> np.ndarray:
    """Where runs of these lengths start, and where the last one ends."""
    return np.concatenate([np.zeros(1, np.int32), np.cumsum(lengths, dtype=np.int32)])


def spread(starts: np.ndarray, stops: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Every position of several ranges, and the range that each belongs to.

    >>> [part.tolist() for part in spread(np.array([2, 7]), np.array([4, 8]))]
    [[2, 3, 7], [0, 0, 1]]
    """
    lengths = stops - starts
    owner = np.repeat(np.arange(len(lengths), dtype=np.int32), lengths)
    return np.arange(len(owner), dtype=np.int32) + np.repeat(starts - offsets(lengths)[:-1], lengths), owner


class Shard:
    """A stored shard. Each part is read when first used."""

    def __init__(self, snapshot: Snapshot, number: int) -> None:
        self._root = snapshot.root
        self.folder = snapshot.text_path(snapshot.manifest.shards[number])

    def _damaged(self, error: Exception) -> ProjectError:
        return ProjectError(f"Cannot read the text in {self.folder} ({error}). Run: lexweave check {self._root}")

    def _table(self, name: str, *columns: str) -> pl.DataFrame:
        try:
            return pl.read_parquet(self.folder / f"{name}.parquet", columns=list(columns) or None, glob=False)
        except (OSError, pl.exceptions.ComputeError) as error:
            raise self._damaged(error) from error

    def _array(self, name: str) -> np.ndarray:
        try:
            return load_array(self.folder / f"{name}.npy", "r")
        except (OSError, ValueError, EOFError) as error:
            raise self._damaged(error) from error

    @cached_property
    def types(self) -> pl.DataFrame:
        return self._table("types").with_columns(pl.col("lemma").fill_null(pl.col("form")))

    @cached_property
    def forms(self) -> pl.DataFrame:
        """The part of `types` that gives the text back."""
        return self._table("types", "form", "before")

    @cached_property
    def documents(self) -> pl.DataFrame:
        return self._table("documents")

    @cached_property
    def _sentence_table(self) -> pl.DataFrame:
        return self._table("sentences")

    @cached_property
    def sentences(self) -> np.ndarray:
        """The first token of each sentence, and then the number of tokens."""
        return offsets(self._sentence_table["length"].to_numpy())

    @cached_property
    def pages(self) -> np.ndarray | None:
        return self._sentence_table["page"].to_numpy() if "page" in self._sentence_table else None

    @cached_property
    def first_sentences(self) -> np.ndarray:
        """The first sentence of each document, and then the number of sentences."""
        return offsets(self.documents["sentences"].to_numpy())

    @cached_property
    def _short(self) -> np.ndarray:
        return self._array("tokens")

    @cached_property
    def _rare(self) -> np.ndarray:
        return self._array("rare")

    @cached_property
    def _rare_positions(self) -> np.ndarray:
        return np.flatnonzero(self._short == RARE).astype(np.int32)

    def ids(self) -> np.ndarray:
        """The type of every token."""
        ids = self._short.astype(np.int32)
        ids[self._rare_positions] = self._rare
        return ids

    def ids_at(self, positions: np.ndarray) -> np.ndarray:
        """The types at some positions."""
        ids: np.ndarray = self._short[positions].astype(np.int32)
        if (rare := ids == RARE).any():
            ids[rare] = self._rare[np.searchsorted(self._rare_positions, positions[rare].astype(np.int32))]
        return ids

    def find(self, wanted: np.ndarray) -> np.ndarray:
        """The positions, in order, of the types for which `wanted` is true."""
        types, found = np.flatnonzero(wanted), [np.zeros(0, np.int32)]
        if len(common := types[types < RARE]):
            # A word's types are neighbours, and testing a range is much faster than looking each token up.
            near = np.flatnonzero(self._short - np.uint16(common[0]) <= int(common[-1] - common[0]))
            found.append(near[wanted[self._short[near]]].astype(np.int32))
        if len(common) < len(types):
            found.append(self._rare_positions[wanted.take(self._rare)])
        return np.sort(np.concatenate(found), kind="stable")

    def sentence_of(self, positions: np.ndarray) -> np.ndarray:
        return np.searchsorted(self.sentences, positions.astype(np.int32), "right") - 1

    def document_of(self, sentences: np.ndarray) -> np.ndarray:
        return np.searchsorted(self.first_sentences, sentences.astype(np.int32), "right") - 1

    def _written(self, starts: np.ndarray, stops: np.ndarray) -> tuple[pl.Series, np.ndarray]:
        positions, owner = spread(starts, stops)
        ids = pl.Series(self.ids_at(positions))
        forms = self.forms["form"].gather(ids)
        return forms.zip_with(self.forms["before"].gather(ids) == GLUED, " " + forms), owner

    def texts(self, starts: np.ndarray, stops: np.ndarray) -> pl.Series:
        """Spans of tokens as written. Each starts with a space if one stood before it."""
        tokens, owner = self._written(starts, stops)
        spans = pl.DataFrame({"text": tokens, "owner": owner}).group_by("owner").agg(pl.col("text").str.join(""))
        return pl.repeat("", len(starts), eager=True).alias("text").scatter(spans["owner"], spans["text"])

    def written(self, sentences: np.ndarray) -> list[list[str]]:
        """The tokens of a few sentences, each with the space that stood before it."""
        starts, stops = self.sentences[sentences], self.sentences[sentences + 1]
        tokens = self._written(starts, stops)[0].to_list()
        return [tokens[start:stop] for start, stop in pairwise(offsets(stops - starts).tolist())]

    def parse(self) -> tuple[np.ndarray, np.ndarray] | None:
        """Each token's head and dependency, if the input had them."""
        if not (self.folder / "parse.parquet").is_file():
            return None
        parse = self._table("parse")
        return parse["head"].to_numpy(), parse["dependency"].to_numpy()

    def tokens(self) -> Tokens:
        """Everything, unpacked."""
        heads, dependencies = self.parse() or (None, None)
        return Tokens(self.types, self.ids(), self.sentences, self.first_sentences, self.pages, heads, dependencies)


def kept_shard(snapshot: Snapshot, number: int) -> Shard:
    """A shard that remembers what it has read, for look-ups. Build tasks use `Shard` and let it go."""
    return snapshot.keep(("shard", number), lambda: Shard(snapshot, number))
