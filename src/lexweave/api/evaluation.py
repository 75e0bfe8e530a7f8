"""Measuring the thesaurus against a wordnet, or against people's ratings."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import polars as pl

from lexweave.api.base import ProjectBase
from lexweave.api.word_lists import PathLike, read_ratings, read_word_list
from lexweave.errors import TooLittleEvidenceError
from lexweave.extraction.lookup import parse_pos
from lexweave.similarity.methods import METHODS, WALKS, Method

if TYPE_CHECKING:
    from lexweave.wordnet import Wordnet


def _methods(names: str | Sequence[str], order: int, measure: str) -> list[Method]:
    names = [names] if isinstance(names, str) else names
    return [Method(name, order, measure) for name in (METHODS if "all" in names else dict.fromkeys(names))]


class ThesaurusEvaluation(ProjectBase):
    """A `wordnet` is a WN-LMF file or a lexicon installed in `wn`. `methods` are those of `similar`, or "all"."""

    def _gold(self, wordnet: PathLike, words: PathLike | None, sample: int) -> tuple["Wordnet", pl.DataFrame]:
        from lexweave.evaluation.similar import choose_words
        from lexweave.wordnet import load_wordnet

        lang = self.snapshot.settings.lang
        listed = None if words is None else read_word_list(words, lang)
        net = load_wordnet(wordnet, lang)
        chosen = choose_words(self.snapshot, net, listed, sample)
        if not chosen["id"].count():
            raise TooLittleEvidenceError(
                "No noun, adjective or verb to test is both in the wordnet and frequent in the corpus. "
                "Give other words or another wordnet, or add more text."
            )
        return net, chosen

    def evaluate_similar(
        self,
        wordnet: PathLike,
        *,
        methods: str | Sequence[str] = ("default", "synonyms"),
        words: PathLike | None = None,
        sample: int = 1000,
        order: int = 2,
        measure: str = "poisson",
    ) -> pl.DataFrame:
        """For each method and part of speech, in percent: related at 5, synonym at 1, and that for the surest tenth.

        The test is on a file of `words`, or else on a fixed `sample` for each part of speech.
        """
        from lexweave.evaluation.similar import score_similar

        chosen, gold = _methods(methods, order, measure), self._gold(wordnet, words, sample)
        return pl.concat(score_similar(self.snapshot, *gold, method) for method in chosen)

    def evaluate_relations(
        self, wordnet: PathLike, *, words: PathLike | None = None, sample: int = 1000
    ) -> dict[str, Any]:
        """F1 for each relation, and balanced accuracy of co-hyponym against hypernym beside the rule of orders."""
        from lexweave.evaluation.relations import score_relations

        return score_relations(self.snapshot, *self._gold(wordnet, words, sample))

    def evaluate_distractors(
        self,
        wordnet: PathLike,
        *,
        methods: str | Sequence[str] = ("synonyms", *WALKS),
        pos: str = "NOUN",
        sample: int = 2000,
        order: int = 2,
        measure: str = "poisson",
    ) -> pl.DataFrame:
        """How often each method picks a word's synonym from among nine random words, and from nine close ones."""
        from lexweave.evaluation.distractors import score_distractors
        from lexweave.wordnet import load_wordnet

        chosen, tag = _methods(methods, order, measure), parse_pos(pos) or "NOUN"
        return score_distractors(self.snapshot, load_wordnet(wordnet, self.snapshot.settings.lang), chosen, tag, sample)

    def evaluate_ratings(
        self, ratings: PathLike, *, methods: str | Sequence[str] = "default", order: int = 2, measure: str = "poisson"
    ) -> pl.DataFrame:
        """Each method's correlation with a file that has two words and a rating on each line."""
        from lexweave.evaluation.ratings import score_ratings

        chosen = _methods(methods, order, measure)
        return score_ratings(self.snapshot, read_ratings(ratings, self.snapshot.settings.lang), chosen)
