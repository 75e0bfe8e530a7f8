"""Tagging new text with a project's senses."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from lexweave.api.base import ProjectBase
from lexweave.api.inventory import senses_of_many
from lexweave.corpus.document import Document
from lexweave.corpus.shard import offsets
from lexweave.corpus.tokens import Tokens
from lexweave.errors import InputError
from lexweave.extraction.lookup import words_by_id
from lexweave.progress import progress
from lexweave.store.snapshot import Snapshot
from lexweave.tasks import blocks

KWIC = ("left", "target", "right")
_ROWS, _CHARACTERS = 20_000, 2_000_000  # tagged at a time


@dataclass(frozen=True)
class TaggedText:
    """`table` has `start` and `stop` (in characters of `text`), `target, word, pos, sense, label, confidence`."""

    text: str
    table: pl.DataFrame

    def pieces(self) -> list[tuple[str, dict[str, Any] | None]]:
        """The text in runs, each with its row of `table` if it has one."""
        pieces: list[tuple[str, dict[str, Any] | None]] = []
        at = 0
        for row in self.table.iter_rows(named=True):
            pieces += [(self.text[at : row["start"]], None), (row["target"], row)]
            at = row["stop"]
        return [piece for piece in (*pieces, (self.text[at:], None)) if piece[0]]


class Tagging(ProjectBase):
    def disambiguate(self, text: str) -> TaggedText:
        """Tag each word that has senses. `sense` is null where the context says nothing."""
        from lexweave.readers.clean import clean_text

        text = clean_text(text)
        return TaggedText(text, _tag_documents(self.snapshot, [Document(text)]).drop("document"))

    def disambiguate_rows(self, rows: pl.DataFrame | Iterable[Mapping[str, Any]]) -> pl.DataFrame:
        """Tag the `target` of rows of `id, word, left, target, right`. Gives `id, pos, sense, confidence, word, label`.

        The senses of every word with that spelling compete, and each row is judged by itself.
        """
        frame = rows if isinstance(rows, pl.DataFrame) else pl.DataFrame(list(rows), infer_schema_length=None)
        frame = frame.rename(str.lower)
        if frame.height and "target" not in frame and "word" not in frame:
            raise InputError("The rows have no target. Give each the fields id, word, left, target and right.")
        frame = frame.with_row_index("id") if "id" not in frame else frame
        missing = [pl.lit(None).alias(name) for name in ("word", *KWIC) if name not in frame]
        frame = frame.with_columns(missing).with_columns(pl.col("word", *KWIC).cast(pl.String))
        frame = frame.with_columns(pl.col("target").fill_null(pl.col("word"))).with_columns(pl.col(KWIC).fill_null(""))
        snapshot, parts = self.snapshot, []
        with progress("Tagging", frame.height, "rows") as advance:
            for start, stop in blocks(frame.height, _ROWS) or [(0, 0)]:
                parts.append(_tag_rows(snapshot, frame[start:stop]))
                advance(stop - start)
        return pl.concat(parts)

    def disambiguate_file(self, path: str | os.PathLike[str]) -> pl.DataFrame:
        """`disambiguate_rows` for a JSON Lines, CSV or TSV file of such rows, and otherwise all words of its text."""
        from lexweave.api.tagging_input import read_documents, read_rows

        snapshot = self.snapshot
        if (rows := read_rows(Path(path), snapshot.settings.lang)) is not None:
            return self.disambiguate_rows(rows)
        return pl.concat(_tag_documents(snapshot, batch) for batch in read_documents(path, snapshot, _CHARACTERS))


def _tokens(snapshot: Snapshot, documents: list[Document]) -> tuple[Tokens, np.ndarray]:
    """Also gives, for each token, how many characters other than spaces stand before it."""
    from lexweave.pipeline.kept_files import tagger_of

    tokens = tagger_of(snapshot).tag(documents)
    return tokens, offsets(_solid(tokens.types["form"]).take(tokens.ids))


def _solid(texts: pl.Series) -> np.ndarray:
    return (texts.str.len_chars() - texts.str.count_matches(r"\s")).to_numpy().astype(np.int32)


def _named(snapshot: Snapshot, answers: pl.DataFrame) -> pl.DataFrame:
    """Answers with their word and label, and their senses numbered as people's edits have left them."""
    edited = senses_of_many(snapshot, answers["id"].unique())
    answers = answers.rename({"sense": "part"}).join(edited, on=["id", "part"], how="left", maintain_order="left")
    words = words_by_id(snapshot, answers["id"]).select("word", pl.col("pos").cast(pl.String))
    return (
        answers.hstack(words).with_columns(pl.when(pl.col("sense").is_not_null()).then("confidence")).drop("id", "part")
    )


def _tag_rows(snapshot: Snapshot, rows: pl.DataFrame) -> pl.DataFrame:
    from lexweave.readers.clean import clean_text
    from lexweave.senses.disambiguation import read_tokens, tag_targets

    left, target, right = (pl.Series([clean_text(text) for text in rows[side]], dtype=pl.String) for side in KWIC)
    lines = (left + " " + target + " " + right).str.replace_all(r"\s+", " ")
    tokens, before = _tokens(snapshot, [Document(line) for line in lines])
    first = before[tokens.sentences[tokens.documents[:-1]]] + _solid(left)
    asked = np.flatnonzero(_solid(target))
    starts = np.searchsorted(before, first[asked], "right") - 1
    stops = np.searchsorted(before, (first + _solid(target))[asked])
    answers = _named(snapshot, tag_targets(snapshot, read_tokens(snapshot, tokens), starts, stops, rows["word"][asked]))
    answers = answers.with_columns(target=asked[answers["target"].to_numpy()])
    numbered = rows.select("id", target=pl.int_range(pl.len()))
    return numbered.join(answers, on="target", how="left", maintain_order="left").select(
        "id", "pos", "sense", "confidence", "word", "label"
    )


def _tag_documents(snapshot: Snapshot, documents: list[Document]) -> pl.DataFrame:
    from lexweave.senses.disambiguation import read_tokens, tag_text

    tokens, before = _tokens(snapshot, documents)
    answers = _named(snapshot, tag_text(snapshot, read_tokens(snapshot, tokens)))
    whole = "".join(document.text for document in documents)
    codes = np.frombuffer(whole.encode("utf-32-le"), np.uint32)
    solid = np.flatnonzero(~np.isin(codes, [ord(space) for space in set(whole) if space.isspace()]))
    starts, stops = solid[before[answers["start"].to_numpy()]], solid[before[answers["stop"].to_numpy()] - 1] + 1
    firsts = offsets(np.array([len(document.text) for document in documents], np.int32))
    number = np.searchsorted(firsts, starts, "right") - 1
    return answers.select(
        pl.Series("document", [document.id for document in documents], pl.String).gather(number),
        pl.Series("start", starts - firsts[number]),
        pl.Series("stop", stops - firsts[number]),
        pl.Series("target", [whole[a:b] for a, b in zip(starts.tolist(), stops.tolist(), strict=True)], pl.String),
        *("word", "pos", "sense", "label", "confidence"),
    )
