"""Where a corpus and a wordnet meet: which words of the one are lemmas of the other."""

from functools import cached_property

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from lexweave.extraction.lexicon import lexicon_of
from lexweave.proposals.matrices import weighted
from lexweave.similarity.lookup import similar_rows
from lexweave.similarity.spelling import same_wording
from lexweave.similarity.variants import all_variants
from lexweave.store.snapshot import Snapshot
from lexweave.wordnet.net import Wordnet
from lexweave.wordnet.records import wordnet_pos

_RARE = 3  # a word seen less often than this is of no use even as a witness
KIND = wordnet_pos(pl.col("pos"))


def corpus_words(snapshot: Snapshot) -> pl.DataFrame:
    """The content words that proposals work with. A row's position is its `number`.

    Beside the vocabulary's columns are `key`, the lower-case spelling; `stem`, the part of it that ends in its head
    (*cancer* of *cancer of the lung*); `row`, the word's row in the thesaurus or -1; and whether it is frequent
    enough to be a `candidate` for an entry.
    """

    def read() -> pl.DataFrame:
        lexicon = lexicon_of(snapshot)
        words = lexicon.words.with_columns(pl.col("pos").cast(pl.String), row=lexicon.rows[:-1])
        joints = words.filter(pl.col("pos") == "ADP", pl.col("word").str.contains(r"^\w+$"))["word"].head(12)
        words = words.filter("content", pl.col("known") | (pl.col("frequency") >= _RARE))
        enough = (pl.col("frequency") >= snapshot.facts("words")["min_count"]) & (pl.col("pos") == "NOUN")
        words = words.with_columns(candidate=pl.col("known") | enough & ~pl.col("compound"))
        key = pl.col("word").str.to_lowercase()
        stem = key.str.replace(f" ({'|'.join(joints)}) .*", "")
        return words.with_columns(key=key, stem=stem).with_row_index("number").cast({"number": pl.Int32})

    return snapshot.keep("proposal words", read)


def word_numbers(snapshot: Snapshot, ids: pl.Series) -> np.ndarray:
    """Ids as numbers in `corpus_words`, or -1."""
    table = snapshot.keep(
        "proposal numbers", lambda: lexicon_of(snapshot).positions(corpus_words(snapshot)["id"].to_numpy())
    )
    return table.take(ids.to_numpy())


def usual_words(snapshot: Snapshot, spellings: pl.Series) -> pl.DataFrame:
    """Each `spelling` that the corpus has, with the `id` of the word that it most often stands for."""
    forms = snapshot.table("words/spellings", lambda rows: rows.filter(pl.col("spelling").is_in(spellings.implode())))
    return forms.sort("count", "id", descending=[True, False]).unique("spelling", keep="first").drop("count")


def numbered(snapshot: Snapshot, pairs: pl.DataFrame) -> pl.DataFrame:
    """A table of `id` and `other`, with both as numbers, and with `id` renamed `number`."""
    sides = {"number": word_numbers(snapshot, pairs["id"]), "other": word_numbers(snapshot, pairs["other"])}
    return pairs.drop("id").with_columns(**sides).filter(pl.col("number") >= 0, pl.col("other") >= 0)


def similar_pairs(snapshot: Snapshot) -> pl.DataFrame:
    """`similar_rows`, numbered."""

    def read() -> pl.DataFrame:
        rows = similar_rows(snapshot).drop("relation", "confidence", "closeness")
        return numbered(snapshot, rows.cast({pl.Float64: pl.Float32}))

    return snapshot.keep("proposal pairs", read)


class Lemmas:
    """A wordnet's lemmas with their letter case kept, so that the name Turkey does not vote for the bird."""

    def __init__(self, snapshot: Snapshot, wordnet: Wordnet) -> None:
        self.snapshot, self.wordnet = snapshot, wordnet
        entries, senses = wordnet.tables.entries, wordnet.tables.senses
        meanings = entries.select("lemma", "pos")[senses["entry"]].with_columns(senses["synset"])
        meanings = meanings.unique(maintain_order=True)
        self.table = (
            meanings.unique(["lemma", "pos"], maintain_order=True)
            .select("lemma", "pos", key=pl.col("lemma").str.to_lowercase())
            .with_row_index("voter")
            .cast({"voter": pl.Int32})
        )
        """`voter` (the row's position), `lemma`, `pos` and `key`."""
        meanings = meanings.join(self.table, on=["lemma", "pos"], maintain_order="left")
        order = meanings.select(1 / pl.int_range(1, pl.len() + 1).over("voter")).to_series()
        self.senses: csr_array = weighted(meanings["voter"], meanings["synset"], order, (len(self), len(wordnet)))
        """Lemmas × synsets: 1 for the first sense, 1/2 for the second, and so on."""

    def __len__(self) -> int:
        return self.table.height

    @cached_property
    def names(self) -> pl.Series:
        """What each lemma and then each synset is called, and last a null."""
        firsts = self.wordnet.tables.synsets["members"].list.first()
        return pl.concat([self.table["lemma"], firsts]).extend_constant(None, 1).rechunk()

    def find(self, spellings: pl.Series, pos: pl.Series) -> np.ndarray:
        """Each word's lemma, or -1: as it is written, else in any letter case, else among the untagged entries."""
        asked = pl.DataFrame({"lemma": spellings, "pos": pos}).lazy()
        asked = asked.with_columns(KIND, key=pl.col("lemma").str.to_lowercase())
        table = self.table.filter(pl.col("key").is_in(spellings.str.to_lowercase().implode()))
        tagged, untagged = table.lazy(), table.filter(pos="X").lazy()
        tries = (tagged, ["lemma", "pos"]), (tagged, ["key", "pos"]), (untagged, ["lemma"]), (untagged, ["key"])
        for number, (lemmas, on) in enumerate(tries):
            found = lemmas.group_by(on).agg(pl.col("voter").min().alias(f"voter{number}"))
            asked = asked.join(found, on=on, how="left", maintain_order="left")
        return asked.select(pl.coalesce(pl.col(r"^voter\d$"), -1)).collect().to_series().cast(pl.Int32).to_numpy()

    @cached_property
    def words(self) -> pl.DataFrame:
        """`corpus_words` with each one's `voter` or -1, and whether it is the one word that `speaks` for that lemma."""
        words = corpus_words(self.snapshot)
        words = words.with_columns(voter=self.find(words["word"], words["pos"]))
        known = words.filter("known", pl.col("voter") >= 0)
        inexact = known["word"] != self.table["lemma"].gather(known["voter"])
        speakers = known.sort(inexact, "number").unique("voter", keep="first")["number"]
        return words.with_columns(speaks=pl.col("number").is_in(speakers.implode()))

    @cached_property
    def voters(self) -> np.ndarray:
        return self.words["voter"].to_numpy()

    @cached_property
    def endings(self) -> pl.DataFrame:
        """The lemmas of three letters or more that each candidate's `stem` ends in, the longest first.

        The columns are `number`, `voter`, that `ending`, the `front` before it, whether it stands `apart` as words of
        its own, and whether the word is made of `two lemmas`.
        """
        stem, cut, keys = pl.col("stem"), pl.col("cut"), self.table["key"].implode()
        first, last = (stem == pl.col("key")).cast(pl.Int64), stem.str.len_chars().cast(pl.Int64) - 2
        cuts = self.words.filter("candidate").select("number", "pos", "stem", cut=pl.int_ranges(first, last))
        cuts = cuts.filter(cut.list.len() > 0).explode("cut").with_columns(ending=stem.str.slice(cut))
        cuts = cuts.filter(pl.col("ending").is_in(keys)).with_columns(front=stem.str.slice(0, cut))
        cuts = cuts.with_columns(
            pl.col("front").is_in(keys).alias("two lemmas"),
            apart=pl.col("front").str.contains("(^|[ -])$"),
            voter=self.find(cuts["ending"], cuts["pos"]),
        )
        return cuts.filter(pl.col("voter") >= 0, pl.col("apart") | ~pl.col("ending").str.contains("[ -]"))

    @cached_property
    def false_friends(self) -> pl.DataFrame:
        """Each word's `number`, with the `voter` that its abbreviation spells by chance: Alzheimer disease, ad."""
        pairs = numbered(self.snapshot, all_variants(self.snapshot).filter(kind="abbreviation"))
        pairs = pairs.select("number", voter=self.voters[pairs["other"].to_numpy()]).filter(pl.col("voter") >= 0)
        senses = self.senses[pairs["voter"].to_numpy()].tocoo()
        names = pairs[senses.row].with_columns(name=self.wordnet.tables.synsets["members"].gather(senses.col))
        names = names.explode("name").drop_nulls()
        full, name = self.words["key"].gather(names["number"]), names["name"].str.to_lowercase()
        meant = names.filter(same_wording(full, name) & (2 * name.str.len_chars() > full.str.len_chars()))
        return pairs.join(meant, on=["number", "voter"], how="anti")

    def meanings(self, voters: np.ndarray) -> csr_array:
        """Some lemmas × the synsets that they have in any letter case."""
        return self.wordnet.taxonomy.senses[self._spellings[voters]]

    @cached_property
    def _spellings(self) -> np.ndarray:
        return self.wordnet.word_numbers(self.table["lemma"], self.table["pos"])

    def fit(self, pos: pl.Series, rows: np.ndarray, table: pl.DataFrame, others: np.ndarray) -> np.ndarray:
        """Whether words `pos[rows]` may share a part of speech with rows `others` of the lemmas or the synsets."""
        kinds = pl.Enum(["X", "NOUN", "VERB", "ADJ", "ADV"])
        ours = wordnet_pos(pos).cast(kinds).to_physical().to_numpy().take(rows)
        theirs = table["pos"].cast(kinds).to_physical().to_numpy().take(others)
        return np.asarray((ours == theirs) | (theirs == 0))
