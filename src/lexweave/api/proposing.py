"""Making proposals, reading them, and measuring how well words are placed."""

from typing import TYPE_CHECKING

import polars as pl

from lexweave.api.base import ProjectBase
from lexweave.api.word_lists import PathLike, read_word_list
from lexweave.errors import ProjectError, UsageError
from lexweave.extraction.lookup import folded, parse_pos
from lexweave.proposals.table import KINDS, base_wordnet, read_origin, read_proposals, write_proposals
from lexweave.store.snapshot import Snapshot
from lexweave.tasks import available_cores
from lexweave.wordnet import Wordnet, load_wordnet

if TYPE_CHECKING:
    from lexweave.evaluation.placement import PlacementFigures


def proposals_table(snapshot: Snapshot) -> pl.DataFrame:
    """All places of all proposals, flagged ones too."""
    _require_proposals(snapshot)
    return read_proposals(snapshot)


def _require_proposals(snapshot: Snapshot) -> None:
    if read_origin(snapshot) is None:
        raise ProjectError(
            f"{snapshot.root} has no proposals yet. Run: lexweave propose {snapshot.root} --wordnet FILE"
        )


def _threads(workers: int | None) -> int:
    if workers is not None and workers < 1:
        raise UsageError(f"--workers is {workers}. Give a number of 1 or more.")
    return workers or available_cores()


class Proposing(ProjectBase):
    """A `wordnet` is a WN-LMF file, a lexicon installed in `wn`, or one that is already open."""

    def _open_wordnet(self, wordnet: PathLike | Wordnet) -> Wordnet:
        return wordnet if isinstance(wordnet, Wordnet) else load_wordnet(wordnet, self.snapshot.settings.lang)

    def propose(
        self, wordnet: PathLike | Wordnet | None = None, *, method: str = "default", workers: int | None = None
    ) -> pl.DataFrame:
        """Replace the proposals; decisions stay. With no wordnet, propose concepts for a thesaurus from nothing.

        `method` is "default" or "cluster-label". The result has, for each `kind`, the numbers `queued` and `flagged`.
        """
        from lexweave.proposals.making import make_proposals
        from lexweave.review.accepted import accepted_concepts

        snapshot, threads = self.snapshot, _threads(workers)
        base = None if wordnet is None else self._open_wordnet(wordnet)
        rows = make_proposals(snapshot, base, accepted_concepts(self.path) if base is None else [], method, threads)
        write_proposals(snapshot, rows, method, base)
        flagged = pl.col("flags").list.len() > 0
        counts = rows.filter(rank=1).group_by("kind").agg(queued=(~flagged).sum(), flagged=flagged.sum())
        return counts.sort(pl.col("kind").cast(pl.Enum(KINDS)))

    def base_wordnet(self) -> Wordnet | None:
        """The project's own copy of the wordnet that the proposals were made against, if they were."""
        return base_wordnet(self.snapshot)

    def proposals_are_current(self) -> bool:
        """False if there are none, or if the project has been built again since. They can be reviewed either way."""
        origin = read_origin(snapshot := self.snapshot)
        return origin is not None and origin.build == snapshot.version

    def proposals(self, word: str | None = None, *, pos: str | None = None, synset: str | None = None) -> pl.DataFrame:
        """Rows of the table `proposals`, flagged or not: those about a word or label, or those that touch a synset."""
        snapshot, chosen = self.snapshot, [pl.lit(True)]
        _require_proposals(snapshot)
        if word is not None:
            labels = pl.col("labels").list.eval(pl.element().str.to_lowercase())
            chosen.append((pl.col("word").str.to_lowercase() == folded(word)) | labels.list.contains(folded(word)))
        if pos is not None:
            chosen.append(pl.col("pos") == parse_pos(pos))
        if synset is not None:
            chosen.append(pl.any_horizontal(pl.col("synset", "ili", "source", "source_ili") == synset))
        return read_proposals(snapshot, lambda rows: rows.filter(chosen))

    def expand_synset(self, synset: str, limit: int = 20) -> pl.DataFrame:
        """The fuzzy intersection of the similar words of a synset's members, whether proposed or not.

        The columns are `word`, `score`, `shared` (by how many members), the likeliest `relation` of the word to the
        synset with its `confidence`, and whether the wordnet has the word: `known`.
        """
        from lexweave.proposals.expanding import expand
        from lexweave.review.accepted import accepted_concepts
        from lexweave.wordnet import Lexicon, wordnet_from_concepts

        snapshot = self.snapshot
        _require_proposals(snapshot)
        wordnet = base_wordnet(snapshot) or wordnet_from_concepts(
            Lexicon("thesaurus", "1", "Thesaurus", snapshot.settings.lang), accepted_concepts(self.path)
        )
        return expand(snapshot, wordnet, wordnet.synset_by_ili(synset) or wordnet.synset(synset)).head(limit)

    def evaluate_placement(
        self,
        wordnet: PathLike | Wordnet,
        *,
        newer: PathLike | Wordnet | None = None,
        words: PathLike | None = None,
        sample: int = 600,
        method: str = "default",
        workers: int | None = None,
    ) -> "PlacementFigures":
        """Hide `sample` nouns of the wordnet, or the `words` in a file, and score the places proposed for them.

        With a `newer` release nothing is hidden, and the test is on the nouns that it adds. The project is not changed.
        """
        from lexweave.evaluation.placement import evaluate_placement

        snapshot = self.snapshot
        listed = None if words is None else read_word_list(words, snapshot.settings.lang)["word"]
        releases = self._open_wordnet(wordnet), None if newer is None else self._open_wordnet(newer)
        return evaluate_placement(snapshot, *releases, listed, sample, method, _threads(workers))
