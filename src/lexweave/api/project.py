"""An open project. Its methods are grouped by subject in the classes that it inherits from."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import polars as pl

from lexweave.api import status, tables
from lexweave.api.base import ProjectBase
from lexweave.api.browsing import Browsing
from lexweave.api.concordance import Concordance, Query, by_sense, concordance
from lexweave.api.evaluation import ThesaurusEvaluation
from lexweave.api.exports import Exports
from lexweave.api.phrases import Phrases
from lexweave.api.proposing import Proposing
from lexweave.api.review import Review
from lexweave.api.sense_evaluation import SenseEvaluation
from lexweave.api.tagging import Tagging
from lexweave.api.terminology import TerminologyMethods
from lexweave.api.thesaurus import ThesaurusMethods
from lexweave.api.word import Word
from lexweave.extraction.lookup import Entry
from lexweave.senses.ambiguity import clearest_ambiguous
from lexweave.store.manifest import read_manifest

_LIKELY_IDIOM = 0.1


class Project(
    Browsing,
    Phrases,
    SenseEvaluation,
    Tagging,
    ThesaurusMethods,
    TerminologyMethods,
    ThesaurusEvaluation,
    Proposing,
    Review,
    Exports,
    ProjectBase,
):
    """A corpus, the tables built from it, and people's decisions about them."""

    def info(self, *, files: bool = False) -> dict[str, Any]:
        """What was read, skipped and dropped, and what was found; with `files`, input by input."""
        return status.info(self.snapshot, files=files)

    def check(self) -> list[status.Problem]:
        """Whatever is damaged, with its remedy."""
        return status.check(self.path)

    def table(self, name: str) -> pl.DataFrame:
        """A whole table, such as `words`, `senses`, `similar`, `sense-synonyms`, `idioms` or `proposals`."""
        return tables.table(self.snapshot, name)

    def evidence(
        self,
        text: str,
        other: str | None = None,
        *,
        pos: str | None = None,
        where: Mapping[str, str] | None = None,
        in_list: bool = False,
        within: int | None = None,
        exact: bool = False,
        sense: int | None = None,
    ) -> Concordance:
        """The sentences that hold a word in any form, or a phrase; if `exact`, only in the form given.

        With `other`, those that hold both: anywhere, at most `within` tokens apart, or `in_list` together.
        `where` chooses documents by their fields, and `sense` the occurrences that have that sense of the word.
        """
        chosen = None if sense is None else self.word(text, pos).sense(sense)
        query = Query(text, other, chosen.pos if chosen else pos, tuple((where or {}).items()), in_list, within, exact)
        found = concordance(chosen.snapshot if chosen else self.snapshot, query)
        return by_sense(found, chosen.entry, chosen.record.parts) if chosen else found

    def profile(self, spelling: str, pos: str | None = None) -> dict[str, Any]:
        """A word's senses, similar words, synonyms, commonest collocations and idioms, as `show` prints them."""
        word = self.word(spelling, pos)
        senses, collocations = word.senses(), word.collocations(3)
        return {
            "word": word.word,
            "pos": word.pos,
            "frequency": word.frequency,
            "documents": word.documents,
            "senses": [sense.to_dict(1) for sense in senses],
            "similar": word.similar(25),
            "synonyms": word.synonyms(),
            "collocations": collocations.sort("log_dice", descending=True, maintain_order=True).head(10),
            "idioms": self.idioms(word.word, limit=4, marked=False).filter(pl.col("score") >= _LIKELY_IDIOM),
        }

    def clearest_ambiguous(self, limit: int = 10) -> list[Word]:
        """Common nouns whose second sense is surest and far from rare."""
        snapshot = self.snapshot
        return [Word(snapshot, Entry(**row)) for row in clearest_ambiguous(snapshot, limit).iter_rows(named=True)]


def open(path: str | os.PathLike[str]) -> Project:
    """The project in a folder."""
    root = Path(path).expanduser().absolute()
    read_manifest(root)
    return Project(root)
