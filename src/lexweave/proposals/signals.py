"""A short list of synsets for each subject, and everything that speaks for or against each of them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import polars as pl
from scipy.sparse import csr_array, hstack

from lexweave.graph.arrays import entry_rows
from lexweave.graph.tally import sparse
from lexweave.proposals.glosses import WordnetTies
from lexweave.proposals.lemmas import Lemmas, word_numbers
from lexweave.proposals.matrices import best_columns, shared_out, weighted
from lexweave.proposals.profiles import Profiles
from lexweave.proposals.spelling import SpellingTies
from lexweave.proposals.subjects import Veil
from lexweave.proposals.ties import CorpusTies, variant_ties
from lexweave.proposals.voting import STANDS, Electorate, corpus_shares
from lexweave.tasks import run_blocks

SHORT_LIST = 48
# What a channel's vote counts for the short list, if the voter is in a synset, under it, or two steps under it.
_NOMINATING = {
    "similar": (0.5, 1, 0.4),
    "nearest": (0.2, 0.4, 0),
    "hypernym": (0.5, 0.1, 0),
    "synonym": (0.2, 0.2, 0),
    "listed": (0.1, 0.4, 0.15),
    "example": (0.4, 0.05, 0),
    "defined": (0.6, 0.1, 0),
    "alias": (0.3, 0.2, 0),
    "variant": (1, 0.5, 0),
    "their class": (0.6, 0, 0),
    "topic": (0.1, 0.05, 0),
    "head": (1, 0.2, 0),
    "ending": (0.5, 0.1, 0),
    "suffix": (0, 0.3, 0.1),
    "stem": (0.1, 0.05, 0),
    "gloss": (0.1, 0.1, 0),
    "derived": (0.1, 0.1, 0),
    "derived alike": (0.1, 0.2, 0),
}


@dataclass(frozen=True)
class ShortLists:
    """Arrays of subjects × their synsets."""

    synsets: np.ndarray  # padded with the wordnet's size
    listed: np.ndarray  # false for padding
    above: np.ndarray  # whether it is a hypernym of the subject's own synset
    names: list[str]
    signals: np.ndarray  # by name first
    ties: dict[str, csr_array]  # subjects × voters, by channel

    def signal(self, name: str) -> np.ndarray:
        return np.asarray(self.signals[self.names.index(name)])


class Signals:
    """Made once for a corpus and a wordnet, and then asked a block of subjects at a time, from any thread."""

    def __init__(self, lemmas: Lemmas, threads: int) -> None:
        self.lemmas, _ = lemmas, lemmas.voters  # found once, before both threads need them
        # Finding the corpus's variants takes about as long as all the rest.
        steps: list[Callable[[], Any]] = [partial(variant_ties, lemmas), self._prepare]
        self._variants: csr_array = run_blocks(lambda number, _: steps[number](), len(steps), threads, 1)[0]

    def _prepare(self) -> None:
        lemmas, wordnet, taxonomy = self.lemmas, self.lemmas.wordnet, self.lemmas.wordnet.taxonomy
        shares, self._corpus, self._spelling = corpus_shares(lemmas), CorpusTies(lemmas), SpellingTies(lemmas)
        self.shares: csr_array = shares
        # Flatter than the shares themselves, since a subject's neighbours are often near it by a minor sense.
        self.electorate = Electorate(wordnet, shares.power(0.75))
        self._wordnet = WordnetTies(lemmas, self.electorate.shares)
        self._profiles = Profiles(lemmas, self.electorate.shares, self._corpus.close, self._wordnet.uses)
        speakers = lemmas.words.filter("speaks")
        spoken = self.electorate.shares[speakers["voter"].to_numpy()].T
        attested = spoken @ np.ones(speakers.height)
        traits = {
            "hyponyms": np.bincount(taxonomy.hypernyms.indices, minlength=len(wordnet)),
            "descendants": taxonomy.descendants,
            "depth": np.diff(taxonomy.ancestors.indptr),
            "members": np.bincount(shares.indices, minlength=len(wordnet)),
            "attested": attested,
            "attested hyponyms": taxonomy.hypernyms.T @ attested,
            "frequency": spoken @ speakers["alone"].to_numpy(),
            "named": wordnet.tables.synsets["members"].list.first().str.contains(r"^\p{Lu}").fill_null(False),
        }
        self._traits = {name: np.append(values, 0).astype(np.float32) for name, values in traits.items()}

    def short_lists(self, subjects: pl.DataFrame) -> ShortLists:
        veil, members = Veil(self.lemmas, subjects), self._members(subjects)
        variants = shared_out(veil.voters(self._variants[subjects["number"].to_numpy()]), 0.3)
        spelled = self._spelling.of(subjects, veil) | {"variant": variants}
        if members is not None:  # spelling speaks for the senses that the wordnet has already
            spelled = {name: csr_array(matrix.shape, dtype=np.float32) for name, matrix in spelled.items()}
        ties = self._corpus.of(subjects, veil, members) | spelled
        ties |= self._wordnet.of(subjects, veil, ties["stem"])
        synsets, votes = self._nominated(subjects, veil, ties)
        parents = self.lemmas.wordnet.taxonomy.hypernyms[veil.own.clip(0)]
        above = (synsets[:, :, None] == best_columns(parents, 3, -1)[0][:, None]).any(axis=2) & (veil.own >= 0)[:, None]
        others = (
            {"votes": np.log(votes + 1e-3)}
            | self._synset_traits(subjects, veil, synsets, above)
            | self._profiles.of(subjects, veil, synsets, above, members)
            | {trait.name: trait.to_numpy()[:, None] for trait in _word_traits(subjects)}
        )
        names = [f"{channel} {stand}" for channel in ties for stand in STANDS] + list(others)
        signals, boxes = np.empty((len(names), *synsets.shape), np.float32), self.electorate.boxes(synsets)
        for number, matrix in enumerate(ties.values()):
            counted = self.electorate.count(matrix, boxes)[0]
            np.sqrt(counted.swapaxes(0, 1), out=signals[number * len(STANDS) : (number + 1) * len(STANDS)])
        for name, values in others.items():
            signals[names.index(name)] = values
        return ShortLists(synsets, votes > 0, above, names, signals, ties)

    def gloss_likeness(self, subjects: pl.DataFrame, synsets: np.ndarray) -> np.ndarray:
        """For subjects × `synsets`: the cosine between the subject's topic and the synset's definition."""
        veil, above = Veil(self.lemmas, subjects), np.zeros(synsets.shape, np.bool_)
        return self._profiles.of(subjects, veil, synsets, above, self._members(subjects))["gloss profile in"]

    def _members(self, subjects: pl.DataFrame) -> csr_array | None:
        """Subjects × the words of their sense, weighed as similar words of those ranks would be."""
        if "members" not in subjects:
            return None
        rows = subjects.with_row_index("at").select("at", "members", rank=pl.int_ranges(pl.col("members").list.len()))
        rows = rows.explode("members", "rank").drop_nulls()
        numbers = word_numbers(self.lemmas.snapshot, rows["members"])
        return weighted(rows["at"], numbers, (rows["rank"] + 4.0) ** -0.5, (subjects.height, self.lemmas.words.height))

    def _nominated(
        self, subjects: pl.DataFrame, veil: Veil, ties: dict[str, csr_array]
    ) -> tuple[np.ndarray, np.ndarray]:
        wordnet, near = self.lemmas.wordnet, self.electorate.near
        width = near.shape[0] // 3
        parts = [(name, steps, w) for name, weights in _NOMINATING.items() for steps, w in enumerate(weights) if w]
        # Side by side, and then with each column moved to its voter's row in `near`: no sum has to be sorted.
        wide = hstack([weight * ties[name] for name, _, weight in parts], format="csr")
        shifts = np.array([(steps - number) * width for number, (_, steps, _) in enumerate(parts)], wide.indices.dtype)
        votes = sparse(wide.data, wide.indices + shifts[wide.indices // width], wide.indptr, 3 * width) @ near
        rows = entry_rows(votes)
        votes.data *= self.lemmas.fit(subjects["pos"], rows, wordnet.tables.synsets, votes.indices)
        votes.data *= votes.indices != veil.gone[rows]
        return best_columns(votes, SHORT_LIST, len(wordnet))

    def _synset_traits(
        self, subjects: pl.DataFrame, veil: Veil, synsets: np.ndarray, above: np.ndarray
    ) -> dict[str, np.ndarray]:
        """As they would be without what is hidden."""
        traits = {name: values[synsets] for name, values in self._traits.items()}
        whole, own = (veil.gone >= 0)[:, None], synsets == veil.own[:, None]
        ancestors = self.lemmas.wordnet.taxonomy.ancestors[veil.own.clip(0)]
        higher = (synsets[:, :, None] == best_columns(ancestors, 20, -1)[0][:, None]).any(axis=2)
        hidden = {
            "hyponyms": above & whole,
            "descendants": higher & whole,
            "members": own,
            "attested": own,
            "attested hyponyms": above * np.where(whole, self._traits["attested"][veil.own][:, None], 1),
            "frequency": own * subjects["alone"].to_numpy()[:, None],
        }
        for name, amount in hidden.items():
            traits[name] = np.log1p((traits[name] - amount).clip(0))
        return traits | {"childless": traits["hyponyms"] == 0}


def _word_traits(subjects: pl.DataFrame) -> pl.DataFrame:
    return subjects.select(
        pl.col("alone").log1p(),
        (pl.col("inflected") / pl.col("frequency")).fill_null(0).sqrt(),
        "compound",
        *((pl.col("pos") == pos).alias(pos) for pos in ("PROPN", "VERB", "ADJ")),
        length=pl.col("key").str.len_chars().clip(0, 20),
        capitals=pl.col("word").str.contains(r"\p{Lu}{2}"),
    )
