"""Measuring senses against a wordnet."""

from collections.abc import Sequence

import polars as pl

from lexweave.api.sense_methods import SenseMethods
from lexweave.api.word_lists import PathLike, read_word_list
from lexweave.errors import TooLittleEvidenceError, UsageError
from lexweave.extraction.lookup import parse_pos
from lexweave.senses.classic.methods import SENSE_METHODS, SenseMethod


class SenseEvaluation(SenseMethods):
    """A `wordnet` is a WN-LMF file or a lexicon installed in `wn`."""

    def evaluate_senses(
        self,
        wordnet: PathLike,
        *,
        methods: str | Sequence[str] = "default",
        pos: str = "NOUN",
        words: PathLike | None = None,
        sample: int = 3000,
        similarities: Sequence[float] = (0.25,),
        thresholds: Sequence[float] = (),
    ) -> pl.DataFrame:
        """Strict and relaxed precision, recall and F of each method (or "all"), in percent: Dorow (2006), 5.4 and 6.5.

        A sense is right if its members' mean similarity to one of the word's synsets reaches a level; there is a row
        for each of these `similarities`, and for each of the method's own `thresholds`. The test is on a file of
        `words`, or else on a fixed `sample`.
        """
        from lexweave.evaluation.senses import score_senses
        from lexweave.evaluation.similar import choose_words
        from lexweave.wordnet.labels import load_hierarchy

        names = [methods] if isinstance(methods, str) else methods
        cuts: Sequence[float | None] = thresholds or (None,)
        chosen = [
            SenseMethod(name, threshold)
            for name in (SENSE_METHODS if "all" in names else dict.fromkeys(names))
            for threshold in cuts
        ]
        if not chosen or not similarities or not all(0 <= level <= 1 for level in similarities):
            raise UsageError("Give at least one method, and similarities from 0 to 1, such as 0.25.")
        tag, lang = parse_pos(pos), self.snapshot.settings.lang
        listed = None if words is None else read_word_list(words, lang)
        net = load_hierarchy(wordnet, lang)
        tested = choose_words(self.snapshot, net, listed, sample).filter(pos=tag)
        if not tested["id"].count():
            raise TooLittleEvidenceError(
                f"No {tag} to test is both in the wordnet and frequent in the corpus. "
                "Give other words or another wordnet, or add more text."
            )
        return pl.concat(
            score_senses(net, tested, self.sense_table(how.name, threshold=how.threshold), similarities).select(
                pl.lit(how.name).alias("method"), pl.lit(how.threshold, pl.Float64).alias("threshold"), pl.all()
            )
            for how in chosen
        )

    def evaluate_polysemy(self, wordnet: PathLike, *, pos: str = "NOUN") -> pl.DataFrame:
        """Rank correlations among a word's number of synsets, frequency, degree and curvature: Dorow (2006), 5.2."""
        from lexweave.evaluation.senses import polysemy_correlations
        from lexweave.wordnet import load_wordnet

        snapshot, tag = self.snapshot, parse_pos(pos) or "NOUN"
        return polysemy_correlations(snapshot, load_wordnet(wordnet, snapshot.settings.lang), tag)
