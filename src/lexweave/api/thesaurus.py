"""Similar words, co-occurrences and categories, by the default thesaurus or by a method of the papers."""

import os
from collections.abc import Iterable, Sequence

import polars as pl

from lexweave.api.base import ProjectBase
from lexweave.api.word import Word
from lexweave.api.word_lists import word_classes
from lexweave.errors import UsageError
from lexweave.extraction.lookup import parse_pos, words_by_id
from lexweave.similarity import growing
from lexweave.similarity.classic import cooccurrence
from lexweave.similarity.classic.fuzzy import FUZZINESS, check_fuzziness, intersect
from lexweave.similarity.classic.measures import Cooccurrence
from lexweave.similarity.classic.suffixes import classify
from lexweave.similarity.classic.wordgraph import is_untagged
from lexweave.similarity.methods import WALKS, Method
from lexweave.similarity.relations import CONFIDENT

MOST_WORDS = 200  # in one question


class ThesaurusMethods(ProjectBase):
    """Words are given as spellings, or as `Word` objects."""

    def words_alike(self, words: Sequence[str | Word], pos: str | None = None) -> list[Word]:
        """A word for each spelling, of one part of speech if they have one in common: in "bear, lion", the noun."""
        if not 1 <= len(words) <= MOST_WORDS:
            raise UsageError(f"{len(words)} words were given. Give from 1 to {MOST_WORDS}.")
        readings = [[word] if isinstance(word, Word) else self.words(word, pos) for word in words]
        ranks = [{word.pos: rank for rank, word in enumerate(each) if word.entry.known} for each in readings]
        common = [tag for tag in ranks[0] if all(tag in each for each in ranks)]
        options = [[each[rank[tag]] for each, rank in zip(readings, ranks, strict=True)] for tag in common]

        def unlikeliness(option: list[Word]) -> tuple[int, int]:
            return sum(rank[option[0].pos] for rank in ranks), -min(word.frequency for word in option)

        chosen = min(options, key=unlikeliness, default=[each[0] for each in readings])
        return list({word.entry.id: word for word in chosen}.values())

    def similar(
        self,
        *words: str | Word,
        method: str = "default",
        pos: str | None = None,
        limit: int | None = 20,
        relation: str | None = None,
        fuzziness: float = FUZZINESS,
        order: int = 2,
        measure: str = "poisson",
        pos_from: str | os.PathLike[str] | None = None,
    ) -> pl.DataFrame:
        """Words like these, of their part of speech: `other`, `rank` and `score`, best first.

        For one word the default adds `relation` and `confidence`. For several the result is their fuzzy intersection,
        and `shared` counts the words that each is similar to: `fuzziness` 0 demands all, and 1 any.
        `method` is `default`, `neighbours` or `sentence` (co-occurrences of this `order`, by this `measure`), `lists`,
        `t2` or `t2-minus-t`. Where the corpus has no tags, `pos_from` names a wordnet or word list from which parts of
        speech are guessed.
        """
        how = Method(method, order, measure)
        check_fuzziness(fuzziness)
        if pos and not pos_from and parse_pos(pos) != "X" and is_untagged(self.snapshot):
            raise UsageError("This project has no parts of speech. Name a wordnet or word list with --pos-from.")
        chosen = self._attested(words, None if pos_from else pos, "similar words")
        ids, plain = [word.entry.id for word in chosen], len(chosen) == 1 and method == "default"
        if relation and not plain:
            raise UsageError("Relations are known for one word and the default method. Leave out the relation.")
        if plain:
            rows = chosen[0].similar(None, relation)
        else:
            rows = how.similar(self.snapshot, ids, mutual=True)
            rows = self._spelled(intersect(rows, ids, fuzziness) if len(ids) > 1 else rows)
        if pos_from:
            rows = self._of_class(rows, chosen, parse_pos(pos), pos_from)
        return rows[:limit]

    def _of_class(
        self, rows: pl.DataFrame, words: list[Word], pos: str | None, source: str | os.PathLike[str]
    ) -> pl.DataFrame:
        spellings = pl.concat([pl.Series([word.word for word in words]), rows["other"]])
        classes = classify(word_classes(source, self.snapshot.settings.lang), spellings)
        own = classes.head(len(words)).to_list()
        wanted = pos or max(own[0], key=lambda tag: sum(tag in each for each in own))
        return _ranked(rows.filter(classes.slice(len(words)).list.contains(wanted)).drop("rank"))

    def synonyms(
        self,
        word: str | Word,
        *,
        method: str = "default",
        pos: str | None = None,
        limit: int | None = 20,
        min_score: float | None = None,
    ) -> pl.DataFrame:
        """A word's likely synonyms: `other`, `rank` and `score`. The default gives only those it is confident of.

        `t2` and `t2-minus-t` are Dorow's sym(T²) and sym(T² − T).
        """
        if method not in ("default", *WALKS):
            raise UsageError(f"There is no method {method!r} for synonyms. Choose one of: default, {', '.join(WALKS)}.")
        if method == "default":
            return self.words_alike([word], pos)[0].synonyms(CONFIDENT if min_score is None else min_score)[:limit]
        rows = self.similar(word, method=method, pos=pos, limit=limit)
        return rows.filter(pl.col("score") >= (min_score or 0))

    def cooccurrences(
        self,
        word: str | Word,
        unit: str = "sentence",
        *,
        order: int = 1,
        measure: str = "poisson",
        pos: str | None = None,
        other_pos: str | None = None,
        limit: int | None = 20,
    ) -> pl.DataFrame:
        """Significant co-occurrences: `other, pos, count, poisson, log_likelihood, log_dice`, best by `measure` first.

        `unit` is `sentence`, `left`, `right`, or `neighbours` for both sides. In a higher `order`, `count` is the
        number of sets of the order below that hold both words.
        """
        kind, chosen = Cooccurrence(unit, order, measure), self.words_alike([word], pos)[0]
        if order > 1 and chosen.entry.content:
            chosen.require_evidence("higher-order co-occurrences")
        rows = cooccurrence.cooccurrences(self.snapshot, chosen.entry, kind)
        others = words_by_id(self.snapshot, rows["other"]).select(other="word", pos=pl.col("pos").cast(pl.String))
        rows = others.hstack(rows.drop("id", "other", "score"))
        return (rows.filter(pos=parse_pos(other_pos)) if other_pos else rows)[:limit]

    def orders(
        self,
        word: str | Word,
        *,
        pos: str | None = None,
        limit: int | None = 40,
        first: float = cooccurrence.FIRST_THRESHOLD,
        second: float = cooccurrence.SECOND_THRESHOLD,
    ) -> pl.DataFrame:
        """The points of Biemann, Bordag and Quasthoff's plot: `other, first, second, relation`.

        They are the word's strongest second-order co-occurrences of its part of speech, with their significance in
        each order. `relation` is by their rule, with the thresholds `first` and `second`.
        """
        ids = [word.entry.id for word in self._attested([word], pos, "co-occurrences")]
        pairs = Method("neighbours").similar(self.snapshot, ids).select("id", "other")[:limit]
        rows = cooccurrence.order_significances(self.snapshot, pairs)
        return self._spelled(rows.with_columns(cooccurrence.rule(first, second))).drop("rank")

    def relations(
        self, word: str | Word, *, method: str = "default", pos: str | None = None, limit: int | None = 20
    ) -> pl.DataFrame:
        """`relation` for each of the word's most similar words."""
        _check_relation_method(method)
        if method == "orders":
            return self.orders(word, pos=pos, limit=limit)
        return self.similar(word, pos=pos, limit=limit).select("other", "relation", "confidence")

    def relation(
        self, word: str | Word, other: str | Word, *, method: str = "default", pos: str | None = None
    ) -> dict[str, str | float | None]:
        """What `other` is to `word`. `relation` is None if they are not similar enough to say.

        The default gives its `confidence`. The method `orders` gives the `first`- and `second`-order significance.
        """
        _check_relation_method(method)
        pair = self._attested([word, other], pos, "relations")
        if len(pair) < 2:
            raise UsageError(f"Both are the word {pair[0]}. Give two different words.")
        named = {"word": pair[0].word, "other": pair[1].word}
        if method == "default":
            forward, backward = pair[0].compare(pair[1]), pair[1].compare(pair[0])
            if forward.relation or not backward.relation:
                return {**named, "relation": forward.relation, "confidence": forward.confidence}
            inverse = {"hypernym": "hyponym", "hyponym": "hypernym"}.get(backward.relation, backward.relation)
            return {**named, "relation": inverse, "confidence": backward.confidence}
        ids = pl.DataFrame({"id": pair[0].entry.id, "other": pair[1].entry.id}).cast(pl.Int32)
        rows = cooccurrence.order_significances(self.snapshot, ids)
        return {**named, **rows.select(cooccurrence.rule(), "first", "second").row(0, named=True)}

    def grow(
        self,
        *seeds: str | Word,
        exclude: str | Iterable[str | Word] = (),
        method: str = "default",
        pos: str | None = None,
        limit: int = 20,
    ) -> pl.DataFrame:
        """More members of the seeds' category, as `other`, `rank` and `score`, in the order in which they joined.

        Words to `exclude` keep out those that are nearer to them, too. `method` is `default`, `widdows-dorow`,
        `roark-charniak` or `riloff-shepherd`.
        """
        chosen = self._attested(seeds, pos, "category")
        unwanted = [exclude] if isinstance(exclude, str) else exclude
        excluded = [self.words_alike([chosen[0], word])[-1].entry.id for word in unwanted]
        if both := [word for word in chosen if word.entry.id in excluded]:
            raise UsageError(f"{both[0]} is both a seed and excluded. Leave out one of the two.")
        return self._spelled(growing.grow(self.snapshot, [word.entry.id for word in chosen], excluded, limit, method))

    def _attested(self, words: Sequence[str | Word], pos: str | None, purpose: str) -> list[Word]:
        chosen = self.words_alike(words, pos)
        for word in chosen:
            word.require_evidence(purpose)
        return chosen

    def _spelled(self, rows: pl.DataFrame) -> pl.DataFrame:
        return _ranked(
            rows.drop("id", strict=False).with_columns(other=words_by_id(self.snapshot, rows["other"])["word"])
        )


def _check_relation_method(method: str) -> None:
    if method not in ("default", "orders"):
        raise UsageError(f"There is no method {method!r} for relations. Choose default or orders.")


def _ranked(rows: pl.DataFrame) -> pl.DataFrame:
    return rows.select("other", pl.int_range(1, pl.len() + 1, dtype=pl.Int32).alias("rank"), pl.exclude("other"))
