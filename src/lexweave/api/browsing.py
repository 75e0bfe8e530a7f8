"""What a program that answers many questions needs beside the rest: completion, sources, pictures and readiness."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, replace
from importlib import import_module

import polars as pl

from lexweave.api.inventory import exact_entry, senses_of_many
from lexweave.api.neighbourhood import Neighbourhood, neighbourhood
from lexweave.api.sense import Sense
from lexweave.api.sense_methods import SenseMethods
from lexweave.api.tagging import TaggedText
from lexweave.api.thesaurus import ThesaurusMethods
from lexweave.api.word import Word
from lexweave.corpus.shard import kept_shard
from lexweave.errors import UsageError
from lexweave.extraction import lookup
from lexweave.extraction.hits import field_names, hold_text
from lexweave.extraction.quoting import Evidence, passage
from lexweave.phrases.lookup import phrase_rows
from lexweave.review import views
from lexweave.review.desk import Desk
from lexweave.review.growth import SynsetView
from lexweave.store.snapshot import Snapshot
from lexweave.wordnet import Wordnet
from lexweave.wordnet.matching import THRESHOLD, match_senses

_LIKELY = 0.16  # the idiom score below which nearly all phrases are free combinations
# In the order in which the first page is likely to need them.
_HELD = (
    "words/words",
    "words/spellings",
    "senses/senses",
    "thesaurus/contexts",
    "thesaurus/similar",
    "links/links",
    "thesaurus/statements",
    "links/pairs",
)


@dataclass(frozen=True)
class WordnetSense:
    synset: SynsetView
    senses: list[int]  # the numbers of the corpus senses that match it


@dataclass(frozen=True)
class WordnetEntry:
    wordnet: str | None  # None where a thesaurus grows from nothing
    synsets: list[WordnetSense]
    unmatched: list[int]  # corpus senses that match no synset


class Browsing(SenseMethods, ThesaurusMethods):
    def prepare(self) -> None:
        """Read into memory what look-ups need. That takes a few seconds, and makes each several times faster."""
        snapshot = self.snapshot
        state = Desk.of(snapshot).state()
        for name in _HELD:
            snapshot.hold(name)
        import_module("networkx")
        # Each of these builds its indexes when it is first asked, whatever the question.
        _likely_phrases(snapshot)
        _narrowed(state.growth.base.wordnet, [])
        state.growth.senses("", "NOUN")
        for key in state.listing["key"].head(1):
            views.proposal(state, key)
        hold_text(snapshot)

    def complete(self, prefix: str, limit: int = 10) -> pl.DataFrame:
        """The commonest words that start so: `word`, `pos` and `frequency`."""
        return lookup.complete(self.snapshot, prefix, limit).select("word", pl.col("pos").cast(pl.String), "frequency")

    def has_word(self, spelling: str) -> bool:
        """Whether a lemma or a form is spelled so."""
        return bool(lookup.find_entries(self.snapshot, spelling))

    def pair(self, word: str, other: str, pos: str | None = None) -> tuple[Word, Word]:
        """Two different words. `pos` is the first one's, and the second has the same if it can."""
        chosen = self.words_alike([self.word(word, pos) if pos else word, other])
        if len(chosen) < 2:
            raise UsageError(f"Both are the word {chosen[0]}. Give two different words.")
        return chosen[0], chosen[1]

    def with_sense_counts(self, tagged: TaggedText) -> TaggedText:
        """With the column `senses`: how many each word has to choose from."""
        snapshot, words = self.snapshot, tagged.table.select("word", "pos").unique()
        ids = pl.Series("id", [entry and entry.id for entry in (exact_entry(snapshot, *row) for row in words.rows())])
        words = words.with_columns(ids.cast(pl.Int32))
        counts = senses_of_many(snapshot, words["id"]).group_by("id").agg(senses=pl.col("sense").n_unique())
        counts = words.join(counts, on="id").drop("id")
        table = tagged.table.join(counts, on=["word", "pos"], how="left", maintain_order="left")
        return TaggedText(tagged.text, table.with_columns(pl.col("senses").fill_null(0)))

    def neighbourhood(
        self, word: str | Word, *, pos: str | None = None, method: str = "default", apart: bool = False
    ) -> Neighbourhood:
        """The graph of a word and the members of its senses, which a notebook draws; `apart`, without the word."""
        chosen = self.word(word, pos) if isinstance(word, str) else word
        return replace(neighbourhood(chosen, self.senses(chosen, method=method)), apart=apart)

    def fixed_phrases(self, word: Word, limit: int = 10) -> pl.DataFrame:
        """The likeliest idioms of any kind with a word in them: `phrase`, `count`, `score` and `kind`."""
        held = pl.any_horizontal(pl.col("first", "middle", "last") == word.entry.id)
        return _likely_phrases(word.snapshot).filter(held).select("phrase", "count", "score", "kind").head(limit)

    def document_fields(self) -> list[str]:
        """The fields by which `where` can choose documents."""
        return field_names(self.snapshot)

    def passage(self, shard: int | str, sentence: int, reach: int = 5) -> list[Evidence]:
        """The sentences around an `Evidence.place`, within its document.

        A shard's number holds until the next build; its name in the manifest for as long as its text is kept.
        """
        snapshot = self.snapshot
        names = snapshot.manifest.shards
        number = next((at for at, name in enumerate(names) if str(shard) in (name, str(at))), None)
        if number is None or not 0 <= sentence < len(kept_shard(snapshot, number).sentences) - 1:
            raise UsageError("The corpus has no such sentence: it may have been built again. Search for it anew.")
        return passage(snapshot, (number, sentence), reach)

    def wordnet_entry(self, word: Word, senses: Sequence[Sense]) -> WordnetEntry:
        """The word's synsets in the wordnet of `propose`, accepted ones included, and the senses that match each."""
        growth = Desk.of(word.snapshot).state().growth
        wordnet, synsets = growth.base.wordnet, growth.senses(word.word, word.pos)
        matches: dict[int, str] = {}
        if synsets and senses and wordnet.has_hierarchy:
            rows = pl.DataFrame({"word": word.word, "pos": word.pos, "members": [sense.members for sense in senses]})
            names = [word.word, *(member for sense in senses for member in sense.members)]
            for sense, (synset, resemblance) in zip(
                senses, match_senses(_narrowed(wordnet, names), rows).iter_rows(), strict=True
            ):
                if synset is not None and resemblance >= THRESHOLD:
                    matches[sense.number] = wordnet.synset(synset).id
        found = [WordnetSense(growth.view(id), [n for n, match in matches.items() if match == id]) for id in synsets]
        found.sort(key=lambda row: word.word not in row.synset.lemmas)  # the bird before the poet Crane
        return WordnetEntry(growth.base.specifier, found, [s.number for s in senses if s.number not in matches])


def _narrowed(wordnet: Wordnet, lemmas: Sequence[str]) -> Wordnet:
    """The same synsets and hierarchy, but only these words. Matching joins with every word, which suits bulk work."""
    narrow = copy(wordnet)
    narrow.words = wordnet.words.filter(pl.col("word").is_in([lemma.lower() for lemma in lemmas]))
    if wordnet.has_hierarchy:
        narrow.taxonomy = wordnet.taxonomy
    return narrow


def _likely_phrases(snapshot: Snapshot) -> pl.DataFrame:
    def read() -> pl.DataFrame:
        rows = pl.concat([phrase_rows(snapshot, kind) for kind in ("idioms", "phrases")], how="diagonal_relaxed")
        rows = rows.filter(pl.col("score") >= _LIKELY, pl.col("mark").is_null())
        rows = rows.select("phrase", "count", "score", "kind", "first", "middle", "last")
        return rows.sort("score", descending=True, maintain_order=True)

    return snapshot.keep("likely phrases", read)
