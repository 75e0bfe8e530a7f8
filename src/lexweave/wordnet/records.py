"""The records of a wordnet, and the tables that hold them once ids have become row numbers."""

from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

import polars as pl

from lexweave.errors import WordnetError

# WN-LMF's parts of speech as Universal Dependencies tags. Any other, such as "u" for unknown, is "X".
POS_TAGS = {"n": "NOUN", "v": "VERB", "a": "ADJ", "s": "ADJ", "r": "ADV"}
POS_LETTERS = {"NOUN": "n", "PROPN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}
UPWARD, DOWNWARD = ("hypernym", "instance_hypernym"), ("hyponym", "instance_hyponym")
Tags = TypeVar("Tags", str, pl.Series, pl.Expr)


def wordnet_pos(pos: Tags) -> Tags:
    """A corpus's part of speech as a wordnet has it: names are nouns."""
    return pos.replace("PROPN", "NOUN")


@dataclass(frozen=True)
class Lexicon:
    id: str
    version: str
    label: str
    language: str
    license: str = ""
    url: str = ""
    email: str = ""

    @property
    def specifier(self) -> str:
        return f"{self.id}:{self.version}"


@dataclass(frozen=True)
class Synset:
    number: int  # its row in the tables and arrays of the wordnet that it came from
    id: str
    ili: str | None
    pos: str
    definition: str | None
    lexfile: str | None
    members: tuple[str, ...]


class Tables(NamedTuple):
    """A row's position is its number. `pos` is a Universal Dependencies tag, and `letter` the wordnet's own."""

    entries: pl.DataFrame  # id, lemma, pos, letter, forms
    senses: pl.DataFrame  # id, entry, synset; an entry's senses are together, in the wordnet's order
    synsets: pl.DataFrame  # id, ili, pos, letter, definition, lexfile, members (lemmas, in order)
    relations: pl.DataFrame  # source, type, target (synsets); source_sense, target_sense (null between synsets)


@dataclass
class Draft:
    """A wordnet as it is gathered, with things referring to each other by id."""

    entries: list[tuple[str | None, ...]] = field(default_factory=list)  # id, lemma, letter
    forms: list[tuple[str | None, ...]] = field(default_factory=list)  # entry, form
    senses: list[tuple[str | None, ...]] = field(default_factory=list)  # id, entry, synset
    synsets: list[tuple[str | None, ...]] = field(default_factory=list)  # id, ili, letter, definition, lexfile, senses
    relations: list[tuple[str | None, ...]] = field(default_factory=list)  # source, type, target

    def tables(self) -> Tables:
        """Number everything. Relations that lead out of the lexicon are dropped."""
        entries = _identified(_frame(self.entries, "id lemma letter"), "entry")
        senses = _identified(_frame(self.senses, "id entry synset"), "sense")
        synsets = _identified(_frame(self.synsets, "id ili letter definition lexfile order"), "synset")
        if (blank := entries.filter(pl.col("lemma").is_null())).height:
            raise WordnetError(f"the entry {blank['id'][0]} has no lemma")
        senses = senses.with_columns(entry=_number("entry", entries), synset=_number("synset", synsets))
        if (lost := senses.filter(pl.col("synset").is_null())).height:
            raise WordnetError(f"the sense {lost['id'][0]} belongs to a synset that is not there")

        tag = pl.col("letter").replace_strict(POS_TAGS, default="X", return_dtype=pl.String).alias("pos")
        forms = _frame(self.forms, "id forms").drop_nulls().group_by("id").agg("forms")
        entries = entries.join(forms, on="id", how="left", maintain_order="left")
        entries = entries.select("id", "lemma", tag, "letter", pl.col("forms").fill_null([]))
        synsets = (
            synsets.with_row_index("synset")
            .join(_members(entries, senses, synsets), on="synset", how="left", maintain_order="left")
            .with_columns(pl.col("members").fill_null([]), letter=pl.coalesce("letter", "their_letter"))
            .select("id", pl.col("ili").replace(["", "in"], None), tag, "letter", "definition", "lexfile", "members")
        )
        return Tables(
            entries, senses, synsets, _relations(_frame(self.relations, "source type target"), senses, synsets)
        )


def _frame(rows: list[tuple[str | None, ...]], names: str) -> pl.DataFrame:
    columns = {name: [row[i] for row in rows] for i, name in enumerate(names.split())}
    return pl.DataFrame(columns, schema=dict.fromkeys(columns, pl.String))


def _identified(frame: pl.DataFrame, kind: str) -> pl.DataFrame:
    if frame["id"].has_nulls():
        raise WordnetError(f"one {kind} has no id")
    if frame["id"].n_unique() < frame.height:
        raise WordnetError(f"more than one {kind} has the id {frame.filter(pl.col('id').is_duplicated())['id'][0]}")
    return frame


def _number(column: str, table: pl.DataFrame) -> pl.Expr:
    numbers = pl.int_range(table.height, dtype=pl.UInt32, eager=True)
    return pl.col(column).replace_strict(table["id"], numbers, default=None, return_dtype=pl.UInt32)


def _members(entries: pl.DataFrame, senses: pl.DataFrame, synsets: pl.DataFrame) -> pl.DataFrame:
    """Each synset's lemmas in its stated order, which wordnets give as ids of senses or of entries."""
    listed = synsets.select(key=pl.col("order").str.extract_all(r"\S+")).with_row_index("synset")
    listed = listed.explode("key").with_row_index("place").unique(["synset", "key"], keep="first")
    return (
        senses.hstack(entries.select("lemma", "letter", entry_id="id")[senses["entry"]])
        .join(listed, left_on=["synset", "id"], right_on=["synset", "key"], how="left")
        .join(listed, left_on=["synset", "entry_id"], right_on=["synset", "key"], how="left")
        .sort(pl.coalesce("place", "place_right"), "entry", nulls_last=True)
        .group_by("synset")
        .agg(members=pl.col("lemma"), their_letter=pl.col("letter").first())
    )


def _relations(relations: pl.DataFrame, senses: pl.DataFrame, synsets: pl.DataFrame) -> pl.DataFrame:
    for end in "source", "target":
        relations = relations.with_columns(_number(end, senses).alias(f"{end}_sense"), _number(end, synsets))
        relations = relations.with_columns(pl.col(end).fill_null(senses["synset"].gather(relations[f"{end}_sense"])))
    return relations.drop_nulls(["source", "type", "target"])
