"""Senses and classes of words by any method, and the measures of ambiguity."""

import os
from dataclasses import replace
from typing import TYPE_CHECKING, TypedDict, Unpack

import polars as pl

from lexweave.api.base import ProjectBase
from lexweave.api.classic_sense import classic_senses
from lexweave.api.inventory import senses_table
from lexweave.api.sense import Sense
from lexweave.api.word import Word
from lexweave.drawing.percolation import percolation_svg
from lexweave.errors import UsageError
from lexweave.extraction.lookup import parse_pos, spell, with_words, words_by_id
from lexweave.senses.classic import lookup
from lexweave.senses.classic.methods import CLASS_METHODS, SENSE_METHODS, SenseMethod
from lexweave.store.snapshot import Snapshot

if TYPE_CHECKING:
    from lexweave.wordnet import Wordnet

WordnetName = str | os.PathLike[str]
_LABELLED_MEMBERS = 12  # the tail of a class is its least typical part


class Tuning(TypedDict, total=False):
    """The settings of `SenseMethod`."""

    threshold: float | None
    inflation: float | None
    overlap: bool | None
    mixed: bool | None


class SenseMethods(ProjectBase):
    """`method` is a name from `sense_methods`. All but the default are computed when first asked for, and kept.

    Settings: `threshold` (curvature for `curvature`, else G²), `inflation`, `overlap` (whether curvature classes take
    in their neighbours) and `mixed` (whether link classes with few triangles are kept). `wordnet` is a WN-LMF file or
    a lexicon installed in `wn`; its hypernyms then give the labels.
    """

    def sense_methods(self) -> dict[str, str]:
        """Each method's name, with a line on what it does."""
        return dict(SENSE_METHODS)

    def senses(
        self,
        word: str | Word,
        *,
        pos: str | None = None,
        method: str = "default",
        wordnet: WordnetName | None = None,
        **tuning: Unpack[Tuning],
    ) -> list[Sense]:
        """A word's senses, the commonest or strongest first. A method that finds none gives an empty list."""
        how, chosen = SenseMethod(method, **tuning), self._attested_word(word, pos)
        net = _hierarchy(chosen.snapshot, wordnet)
        senses = chosen.senses() if method == "default" else classic_senses(chosen.snapshot, chosen.entry, how)
        if net is None or not senses:
            return senses
        rows = pl.DataFrame([{"pos": each.pos, "label": each.label, "members": each.members} for each in senses])
        labels = _labelled(rows, net)["label"]
        return [replace(each, record=replace(each.record, label=new)) for each, new in zip(senses, labels, strict=True)]

    def sense_table(
        self, method: str = "default", *, wordnet: WordnetName | None = None, **tuning: Unpack[Tuning]
    ) -> pl.DataFrame:
        """Every word's senses: `word, pos, sense, label, members`, and what else the method knows of them."""
        how, snapshot = SenseMethod(method, **tuning), self.snapshot
        net = _hierarchy(snapshot, wordnet)
        if method == "default":
            return _labelled(senses_table(snapshot), net)
        rows = with_words(snapshot, lookup.sense_rows(snapshot, how).drop("slots", "fillers", strict=False), "members")
        return _labelled(rows.insert_column(3, pl.col("members").list.first().alias("label")), net)

    def classes(
        self,
        method: str = "curvature",
        *,
        pos: str | None = None,
        word: str | Word | None = None,
        limit: int | None = None,
        wordnet: WordnetName | None = None,
        **tuning: Unpack[Tuning],
    ) -> pl.DataFrame:
        """Classes of like words, the largest first: `class, pos, label, size, members`; with `word`, only its own.

        `curvature` adds `core`, how many of the first members reach the threshold. `link-graph` adds `transitivity`
        and whether the class is `mixed`.
        """
        if method not in CLASS_METHODS:
            raise UsageError(f"There is no method {method!r} for classes. Choose one of: {', '.join(CLASS_METHODS)}.")
        how, tag = SenseMethod(method, **tuning), parse_pos(pos)
        chosen = self.word(word, pos) if isinstance(word, str) else word
        snapshot = chosen.snapshot if chosen else self.snapshot
        net, found = _hierarchy(snapshot, wordnet), lookup.class_rows(snapshot, how).drop("ties")
        rows = (found.filter(pl.col("members").list.contains(chosen.entry.id)) if chosen else found).collect()
        first = words_by_id(snapshot, rows["members"].list.first())
        rows = rows.select(
            "class",
            first["pos"].cast(pl.String),
            first["word"].alias("label"),
            pl.col("members").list.len().alias("size"),
            pl.exclude("class"),
        )
        rows = (rows.filter(pos=tag) if tag else rows).sort("size", "class", descending=[True, False])[:limit]
        return _labelled(rows.with_columns(spell(snapshot, rows["members"])), net)

    def contrasts(
        self, word: str | Word, *, pos: str | None = None, limit: int | None = 10, **tuning: Unpack[Tuning]
    ) -> pl.DataFrame:
        """Pairs of a word's link classes, the likeliest to be different senses first (Dorow 2006, 6.6).

        Each side has its `members` and the word's `affinity` to it; `contrast` is the product of the affinities over
        the sides' `similarity`. Mixed classes are left out unless `mixed` is true.
        """
        how, chosen = SenseMethod("link-graph", **tuning), self._attested_word(word, pos)
        rows = lookup.contrast_rows(chosen.snapshot, replace(how, mixed=bool(how.mixed)), chosen.entry.id)[:limit]
        return rows.with_columns(spell(chosen.snapshot, rows[side]) for side in ("members", "other_members"))

    def ambiguous(self, pos: str = "NOUN", *, limit: int | None = 30, min_degree: int = 2) -> pl.DataFrame:
        """Words by rising curvature, the likeliest to have several meanings first: `word, pos, curvature, degree,
        frequency`. Curvature is the share of a word's pairs of list neighbours that are linked (Dorow 2006, 5.2).
        """
        snapshot = self.snapshot
        nodes = snapshot.table("links/nodes").filter(pl.col("degree") >= min_degree).drop_nulls("curvature")
        words = snapshot.table(
            "words/words",
            lambda rows: rows.filter("known", pos=parse_pos(pos or "NOUN")).select("id", "word", "pos", "frequency"),
        )
        rows = words.join(nodes, on="id").sort("curvature", "id")[:limit]
        return rows.select("word", pl.col("pos").cast(pl.String), "curvature", "degree", "frequency")

    def percolation(self, pos: str = "NOUN") -> pl.DataFrame:
        """How the list graph falls apart as words of low curvature are taken out (Dorow 2006, 5.3.1).

        For each `threshold`: the `nodes` left, the `largest` and `second` component, the `clusters` of five or more,
        the `random_largest` when as many words are left by chance, and whether `curvature` classes have `chosen` it.
        """
        return lookup.sweep_rows(self.snapshot, parse_pos(pos) or "NOUN")

    def percolation_svg(self, pos: str = "NOUN") -> str:
        """A plot of `percolation`."""
        return percolation_svg(self.percolation(pos))

    def _attested_word(self, word: str | Word, pos: str | None) -> Word:
        chosen = self.word(word, pos) if isinstance(word, str) else word
        chosen.require_evidence("senses")
        return chosen


def _hierarchy(snapshot: Snapshot, wordnet: WordnetName | None) -> "Wordnet | None":
    if wordnet is None:
        return None
    from lexweave.wordnet.labels import load_hierarchy

    return snapshot.keep(("hierarchy", os.fspath(wordnet)), lambda: load_hierarchy(wordnet, snapshot.settings.lang))


def _labelled(rows: pl.DataFrame, wordnet: "Wordnet | None") -> pl.DataFrame:
    """With the `label` and `synset` of the hypernym that covers the members best, where there is one."""
    if wordnet is None:
        return rows
    from lexweave.wordnet.labels import class_labels

    found = class_labels(wordnet, rows.select("pos", pl.col("members").list.head(_LABELLED_MEMBERS)))
    rows = rows.with_row_index("row").join(
        found.select("row", "synset", hypernym="label"), on="row", how="left", maintain_order="left"
    )
    return rows.with_columns(label=pl.coalesce("hypernym", "label")).drop("row", "hypernym")
