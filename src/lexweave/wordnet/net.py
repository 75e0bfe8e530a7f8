"""A wordnet in memory. Single look-ups need only Polars and NumPy; bulk work goes through `taxonomy`."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from lexweave.errors import WordnetError
from lexweave.wordnet.records import DOWNWARD, UPWARD, Lexicon, Synset, Tables, wordnet_pos

if TYPE_CHECKING:
    from lexweave.wordnet.taxonomy import Taxonomy

Strings = Sequence[str] | pl.Series


class Wordnet:
    """One lexicon, which never changes. A *word* is a lemma in lower case and a part of speech; names are nouns."""

    def __init__(self, lexicon: Lexicon, tables: Tables) -> None:
        self.lexicon = lexicon
        self.tables = tables

    def __len__(self) -> int:
        return self.tables.synsets.height

    def __contains__(self, synset_id: str) -> bool:
        return synset_id in self.tables.synsets["id"]

    def __repr__(self) -> str:
        return f"<Wordnet {self.lexicon.specifier}: {len(self):,} synsets>"

    @cached_property
    def words(self) -> pl.DataFrame:
        """`word, pos, synsets`, with synset numbers in the order of the senses. A row's position is its number."""
        entries, senses = self.tables.entries, self.tables.senses
        return (
            entries.select(word=pl.col("lemma").str.to_lowercase(), pos="pos")[senses["entry"]]
            .with_columns(synsets=senses["synset"])
            .unique(maintain_order=True)
            .group_by("word", "pos", maintain_order=True)
            .agg("synsets")
        )

    @cached_property
    def hierarchy(self) -> pl.DataFrame:
        """`child, parent` for every hypernym of a synset or an instance, whichever way the wordnet wrote it."""
        relations = self.tables.relations.filter(pl.col("source") != pl.col("target"), pl.col("source_sense").is_null())
        up = relations.filter(pl.col("type").is_in(UPWARD)).select(child="source", parent="target")
        down = relations.filter(pl.col("type").is_in(DOWNWARD)).select(child="target", parent="source")
        return pl.concat([up, down]).unique().sort("child", "parent")

    @property
    def has_hierarchy(self) -> bool:
        return not self.hierarchy.is_empty()

    @cached_property
    def taxonomy(self) -> "Taxonomy":
        """The wordnet as sparse matrices. This loads SciPy."""
        from lexweave.wordnet.taxonomy import Taxonomy

        return Taxonomy(self.tables, self.words, self.hierarchy)

    def word_numbers(self, words: Strings, pos: Strings | str, *, untagged: bool = False) -> np.ndarray:
        """Each word's row in `words`, or -1. With `untagged`, an entry with no known part of speech may stand in."""
        asked = pl.DataFrame({"word": pl.Series(words, dtype=pl.String).str.to_lowercase()})
        tags = pl.lit(pos) if isinstance(pos, str) else pl.lit(pl.Series(pos, dtype=pl.String))
        known = self.words.select("word", "pos").with_row_index("number")
        asked = asked.with_columns(pos=wordnet_pos(tags))
        numbers = asked.join(known, on=["word", "pos"], how="left", maintain_order="left")["number"]
        found = numbers.cast(pl.Int64).fill_null(-1).to_numpy()
        return np.where(found < 0, self.word_numbers(words, "X"), found) if untagged else found

    def synset_numbers(self, ids: Strings) -> np.ndarray:
        """Each synset's number, or -1."""
        asked = pl.DataFrame({"id": pl.Series(ids, dtype=pl.String)})
        known = self.tables.synsets.select("id").with_row_index("number")
        numbers = asked.join(known, on="id", how="left", maintain_order="left")["number"]
        return numbers.cast(pl.Int64).fill_null(-1).to_numpy()

    def synset(self, key: str | int) -> Synset:
        """A synset by its id or its number."""
        number = self.tables.synsets["id"].index_of(key) if isinstance(key, str) else int(key)
        if number is None or not 0 <= number < len(self):
            raise WordnetError(f"{self.lexicon.specifier} has no synset {key}. Search by lemma for its id.")
        row = self.tables.synsets.row(number, named=True)
        return Synset(number, row["id"], row["ili"], row["pos"], row["definition"], row["lexfile"], (*row["members"],))

    def synset_by_ili(self, ili: str) -> Synset | None:
        """The synset with this interlingual index, which outlasts a wordnet's own ids."""
        number = self.tables.synsets["ili"].index_of(ili)
        return None if number is None else self.synset(number)

    def synsets(self, lemma: str, pos: str | None = None) -> list[Synset]:
        """A lemma's synsets in any letter case, in the order of its senses. Untagged entries match any `pos`."""
        words = self.words.filter(word=lemma.lower())
        if pos is not None:
            words = words.filter(pl.col("pos").is_in([wordnet_pos(pos), "X"]))
        return self._listed(words)

    def search(self, text: str, limit: int = 20) -> list[Synset]:
        """Synsets of the lemma `text`, then of lemmas that have it as a form, start with it, or hold it."""
        text, word = text.strip().lower(), pl.col("word")
        if not text:
            return []
        inflected = self.tables.entries.filter(pl.col("forms").list.len() > 0).explode("forms")
        bases = inflected.filter(pl.col("forms").str.to_lowercase() == text)["lemma"].str.to_lowercase().to_list()
        words = self.words.filter(word.str.contains(text, literal=True) | word.is_in(bases))
        ranked = words.sort(
            word != text, ~word.is_in(bases), ~word.str.starts_with(text), word.str.len_chars(), word, "pos"
        )
        return self._listed(ranked, limit)

    def without(self, ids: Iterable[str]) -> "Wordnet":
        """A copy, of version "…-reduced", that lacks these leaf synsets and the entries left with no sense."""
        asked = list(ids)
        hidden = self.synset_numbers(asked)
        unfit = (hidden < 0) | np.isin(hidden, self.hierarchy["parent"].to_numpy())
        if unfit.any():
            raise WordnetError(f"{asked[unfit.argmax()]} is not a leaf of {self.lexicon.specifier}: hide only leaves.")
        synset_stays = ~np.isin(np.arange(len(self)), hidden)
        return self._reduced(self.tables, synset_stays, synset_stays[self.tables.senses["synset"].to_numpy()])

    def without_lemmas(self, lemmas: Strings) -> "Wordnet":
        """A copy, of version "…-reduced", that has every synset but lacks these lemmas in any letter case."""
        hidden = pl.Series(lemmas, dtype=pl.String).str.to_lowercase().implode()
        entries, senses, synsets, _ = self.tables
        stays = ~entries["lemma"].str.to_lowercase().is_in(hidden).to_numpy()
        members = pl.col("members").list.filter(~pl.element().str.to_lowercase().is_in(hidden))
        tables = self.tables._replace(synsets=synsets.with_columns(members))
        return self._reduced(tables, np.ones(len(self), np.bool_), stays[senses["entry"].to_numpy()])

    def _reduced(self, tables: Tables, synset_stays: np.ndarray, sense_stays: np.ndarray) -> "Wordnet":
        entries, senses, synsets, relations = tables
        entry_stays = np.isin(np.arange(entries.height), senses["entry"].to_numpy()[sense_stays])
        relations = relations.filter(synset_stays[relations.select("source", "target").to_numpy()].all(axis=1))
        ends = relations.select(pl.col("source_sense", "target_sense").cast(pl.Int64).fill_null(-1)).to_numpy()
        relations = relations.filter(np.append(sense_stays, True)[ends].all(axis=1))
        tables = Tables(
            entries.filter(entry_stays),
            _renumbered(senses.filter(sense_stays), entry=entry_stays, synset=synset_stays),
            synsets.filter(synset_stays),
            _renumbered(
                relations, source=synset_stays, target=synset_stays, source_sense=sense_stays, target_sense=sense_stays
            ),
        )
        return Wordnet(replace(self.lexicon, version=f"{self.lexicon.version}-reduced"), tables)

    def _listed(self, words: pl.DataFrame, limit: int | None = None) -> list[Synset]:
        numbers = dict.fromkeys(number for synsets in words["synsets"][:limit].to_list() for number in synsets)
        return list(map(self.synset, list(numbers)[:limit]))


def _renumbered(table: pl.DataFrame, **stays: np.ndarray) -> pl.DataFrame:
    return table.with_columns(
        pl.Series(name, np.cumsum(kept) - kept, dtype=pl.UInt32).gather(table[name]) for name, kept in stays.items()
    )
