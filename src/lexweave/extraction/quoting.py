"""From hits to the sentences that hold them, as written and with their source."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import orjson
import polars as pl

from lexweave.corpus.shard import kept_shard
from lexweave.store.snapshot import Snapshot

_SPANS = ("start", "stop", "other_start", "other_stop")


@dataclass(frozen=True)
class Evidence:
    """A sentence of the corpus, and where it comes from."""

    text: str
    marks: tuple[tuple[int, int], ...]  # the characters of the word asked for, and then of a second one
    document: str
    title: str
    source: str
    page: int | None
    fields: dict[str, str]
    place: tuple[int, int]  # shard and sentence, which hold until the next build

    @property
    def left(self) -> str:
        """The text before the word."""
        return self.text[: self.marks[0][0]]

    @property
    def target(self) -> str:
        """The word as it is written here."""
        return self.text[slice(*self.marks[0])]

    @property
    def right(self) -> str:
        """The text after the word."""
        return self.text[self.marks[0][1] :]

    @property
    def file(self) -> str:
        """The name of its input, without folders."""
        return self.source.replace("\\", "/").rpartition("/")[2]

    @property
    def citation(self) -> str:
        """Such as "Acid, wiki.jsonl" or "report.pdf, p. 3"."""
        name = self.title or ("" if self.file in self.document else self.document)
        return ", ".join(filter(None, (name, self.file, f"p. {self.page}" if self.page else "")))

    def pieces(self) -> list[tuple[str, bool]]:
        """The text in runs, each with whether it is marked."""
        cuts = sorted({0, len(self.text), *(end for mark in self.marks for end in mark)})
        return [(self.text[a:b], any(start <= a < stop for start, stop in self.marks)) for a, b in pairwise(cuts)]

    def __str__(self) -> str:
        return self.text


def quote(snapshot: Snapshot, hits: pl.DataFrame) -> list[Evidence]:
    """The evidence for each hit, in the same order."""
    found: dict[int, Evidence] = {}
    for (number,), part in hits.with_row_index("row").partition_by("shard", as_dict=True).items():
        shard = kept_shard(snapshot, number)
        sentences = shard.sentence_of(part["start"].to_numpy())
        documents = shard.documents[shard.document_of(sentences)].iter_rows(named=True)
        pages = np.zeros_like(sentences) if shard.pages is None else shard.pages[sentences]
        written = shard.written(sentences)
        spans = part.select(column for column in _SPANS if column in part).iter_rows()
        for row, sentence, page, document, tokens, ends in zip(
            part["row"], sentences.tolist(), pages.tolist(), documents, written, spans, strict=True
        ):
            tokens[0] = tokens[0].lstrip(" ")
            first, marks = int(shard.sentences[sentence]), []
            for start, stop in zip(ends[::2], ends[1::2], strict=True):
                before = sum(map(len, tokens[: start - first]))
                marks.append((before + tokens[start - first].startswith(" "), sum(map(len, tokens[: stop - first]))))
            found[row] = Evidence(
                "".join(tokens),
                tuple(marks),
                document["id"],
                document["title"],
                document["source"],
                page or None,
                orjson.loads(document["fields"]),
                (number, sentence),
            )
    return [found[row] for row in range(hits.height)]


def passage(snapshot: Snapshot, place: tuple[int, int], reach: int = 5) -> list[Evidence]:
    """The sentences around one, within its document. Nothing is marked but the first word of each."""
    number, sentence = place
    shard = kept_shard(snapshot, number)
    document = int(shard.document_of(np.array([sentence]))[0])
    first, stop = shard.first_sentences[document : document + 2]
    starts = shard.sentences[max(first, sentence - reach) : min(stop, sentence + reach + 1)]
    return quote(snapshot, pl.DataFrame({"shard": number, "start": starts, "stop": starts + 1}))
