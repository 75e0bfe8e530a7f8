"""The order in which words are listed."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import polars as pl

from lexweave.drawing.hierarchy import Arrow, hierarchy_svg
from lexweave.errors import LimitError, UsageError
from lexweave.export.tables import EXTENSIONS, export_table, output_file
from lexweave.extraction.lookup import Entry, require_entries, with_words
from lexweave.phrases.lookup import phrase_rows
from lexweave.phrases.order import among, directed_pairs, hierarchy, tested, touching
from lexweave.store.snapshot import Snapshot

MOST_WORDS = 200


@dataclass(frozen=True, repr=False)
class Order:
    """Some `words`, and the `pairs` among them that share a list.

    `pairs` has each in its commoner order, the surest first: `word`, `pos`, `other`, the counts `forward` and
    `backward`, `chi_square`, and whether that is `significant`.
    """

    words: list[str]
    asked: list[str]
    pairs: pl.DataFrame

    @cached_property
    def _hierarchy(self) -> tuple[list[list[str]], list[str]]:
        return hierarchy(self.words, self.pairs.filter("significant").select("word", "other").rows())

    @property
    def levels(self) -> list[list[str]]:
        """The words that have a significant order, from those that come first to those that come last."""
        unordered = set(self.unordered)
        levels = ([word for word in level if word not in unordered] for level in self._hierarchy[0])
        return list(filter(None, levels))

    @property
    def unordered(self) -> list[str]:
        linked = {*self.links["word"], *self.links["other"]}
        return [word for word in self.words if word not in linked]

    @property
    def links(self) -> pl.DataFrame:
        """The significant pairs. A `role` is "step", "implied" by steps, or "cycle" if surer links contradict it."""
        roles = pl.Series("role", self._hierarchy[1], pl.String)
        return self.pairs.filter("significant").drop("significant").with_columns(roles)

    def svg(self) -> str:
        """The hierarchy, less unordered words and implied links. A word's surest link against it is dashed."""
        links = self.links.filter(pl.col("role") != "implied").filter(
            pl.col("word").is_first_distinct().over("role") | (pl.col("role") == "step")
        )
        arrows = [
            Arrow(word, other, f"{word} before {other}: {forward:,} to {backward:,}", role == "cycle")
            for word, other, forward, backward, role in links.select(
                "word", "other", "forward", "backward", "role"
            ).rows()
        ]
        return hierarchy_svg(self.levels or [self.unordered], arrows, self.asked if len(self.asked) == 1 else ())

    _repr_svg_ = svg

    def export(self, path: str | os.PathLike[str]) -> None:
        """The extension picks a drawing (`.svg`), a directed graph (`.graphml`) or a table of the pairs."""
        target = Path(path)
        extension = target.suffix.lower()
        if extension in EXTENSIONS:
            roles = self.links.select("word", "other", "role")
            export_table(self.pairs.join(roles, on=["word", "other"], how="left", maintain_order="left"), target)
        elif extension == ".svg":
            with output_file(target) as draft:
                draft.write_text(self.svg(), encoding="utf-8")
        elif extension == ".graphml":
            import networkx as nx

            graph = nx.DiGraph()
            graph.add_nodes_from(
                (word, {"level": depth}) for depth, level in enumerate(self._hierarchy[0]) for word in level
            )
            graph.add_edges_from((link.pop("word"), link.pop("other"), link) for link in self.links.to_dicts())
            with output_file(target) as draft:
                nx.write_graphml(graph, draft)
        else:
            known = ", ".join((".svg", ".graphml", *EXTENSIONS))
            raise UsageError(f"Cannot tell the format of {target.name}. End its name in one of: {known}.")

    def to_dict(self) -> dict[str, Any]:
        return {
            "words": self.words,
            "pairs": self.pairs,
            "links": self.links,
            "levels": self.levels,
            "unordered": self.unordered,
        }

    def __repr__(self) -> str:
        return f"Order({' > '.join(', '.join(level) for level in self.levels)})"


def order_table(snapshot: Snapshot) -> pl.DataFrame:
    """Every significant order of the corpus."""
    pairs = directed_pairs(snapshot, pl.col("count") > 6).filter("significant").drop("significant")
    return with_words(snapshot, pairs, "other")


def find_order(snapshot: Snapshot, words: Sequence[str], pos: str | None, limit: int) -> Order:
    if not words:
        raise UsageError("There is nothing to put in order. Give a word, a pair or a set of words.")
    if max(len(words), limit) > MOST_WORDS:
        raise LimitError(f"A hierarchy holds at most {MOST_WORDS} words. Ask for fewer, or export the table order.")
    readings = [require_entries(snapshot, word, pos) for word in dict.fromkeys(words)]
    ids = [entry.id for entries in readings for entry in entries]
    pairs = directed_pairs(snapshot, touching(ids) if len(words) == 1 else among(ids))
    asked = _choose(readings, pairs)
    ids = [entry.id for entry in asked]
    if len(words) == 1:
        ids = _neighbourhood(snapshot, ids, limit)
        pairs = directed_pairs(snapshot, among(ids))
    else:
        pairs = pairs.filter(among(ids))
    pairs, names = with_words(snapshot, pairs, "other"), list(dict.fromkeys(entry.word for entry in asked))
    if pairs.is_empty() and len(names) == 2:
        pairs = _joined(snapshot, asked).select(pairs.columns)
    return Order(list(dict.fromkeys([*names, *pairs["word"], *pairs["other"]])), names, pairs)


def _neighbourhood(snapshot: Snapshot, ids: list[int], limit: int) -> list[int]:
    """A word and those with the surest order to it; then, while there is room, its neighbours with an order to them."""
    listed = directed_pairs(snapshot, touching(ids) & (pl.col("count") > 2))
    pairs = directed_pairs(snapshot, among([*listed["id"], *listed["other"]])).filter("significant")
    for _ in range(2):
        ends = pairs.filter(touching(ids)).select("id", "other").to_numpy().ravel().tolist()
        ids = list(dict.fromkeys([*ids, *ends]))[: limit + 1]
    return ids


def _choose(readings: list[list[Entry]], pairs: pl.DataFrame) -> list[Entry]:
    """Of each spelling, the word that is listed most with the others: beside April, "march" is the month."""
    ends = pairs.with_columns(count=pl.col("forward") + pl.col("backward")).unpivot(["id", "other"], index="count")
    listed = dict(ends.group_by("value").agg(pl.col("count").sum()).rows())
    if len(readings) == 1:
        return [next((entry for entry in readings[0] if entry.id in listed), readings[0][0])]
    return [max(entries, key=lambda entry: listed.get(entry.id, 0)) for entries in readings]


def _joined(snapshot: Snapshot, asked: list[Entry]) -> pl.DataFrame:
    """The list graph lacks pairs such as "in" and "out", but the table of idioms has their counts."""
    one, other = asked[0], asked[-1]
    rows = phrase_rows(snapshot, "pair", one.word).with_columns(ends=pl.col("phrase").str.to_lowercase().str.split(" "))
    first, last = pl.col("ends").list.first(), pl.col("ends").list.last()
    texts = [one.word.lower(), other.word.lower()]
    rows = rows.filter(first.is_in(texts), last.is_in(texts), first != last, 2 * pl.col("reversed") <= pl.col("total"))
    ahead = first == texts[0]
    pair = rows.head(1).select(
        word=pl.when(ahead).then(pl.lit(one.word)).otherwise(pl.lit(other.word)),
        pos=pl.when(ahead).then(pl.lit(one.pos)).otherwise(pl.lit(other.pos)),
        other=pl.when(ahead).then(pl.lit(other.word)).otherwise(pl.lit(one.word)),
        forward=pl.col("total") - pl.col("reversed"),
        backward="reversed",
    )
    return tested(pair)
