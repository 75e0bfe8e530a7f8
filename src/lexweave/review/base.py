"""Finding, in today's wordnet, the synsets that decisions name."""

from functools import cached_property

import numpy as np

from lexweave.review.records import Decision, Reference
from lexweave.wordnet.concepts import wordnet_from_concepts
from lexweave.wordnet.net import Wordnet
from lexweave.wordnet.records import UPWARD, Lexicon, Synset, wordnet_pos


def same_pos(one: str, other: str) -> bool:
    """Names are nouns, and an untagged synset is anything."""
    return len({wordnet_pos(one), wordnet_pos(other)} - {"X"}) < 2


class Base:
    """The wordnet that is being extended, or an empty one. It remembers its answers, since every step asks again."""

    def __init__(self, wordnet: Wordnet | None) -> None:
        self.specifier = None if wordnet is None else wordnet.lexicon.specifier
        self.wordnet = wordnet_from_concepts(Lexicon("", "", "", ""), []) if wordnet is None else wordnet
        self._found: dict[tuple[Reference, str], str | None] = {}
        self._related: dict[tuple[str, str, str], bool] = {}
        self._synsets: dict[str, Synset] = {}

    @cached_property
    def _ids(self) -> list[str]:
        return self.wordnet.tables.synsets["id"].to_list()

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return dict(zip(self._ids, range(len(self._ids)), strict=True))

    @cached_property
    def _by_ili(self) -> dict[str, str]:
        return dict(zip(self.wordnet.tables.synsets["ili"].to_list(), self._ids, strict=True))

    @cached_property
    def _words(self) -> dict[tuple[str, str], int]:
        words = self.wordnet.words
        return dict(zip(words.select("word", "pos").iter_rows(), range(words.height), strict=True))

    @cached_property
    def _steps(self) -> dict[str, np.ndarray]:
        """The hierarchy as two rows, sorted by the first."""
        ways = {"up": ["child", "parent"], "down": ["parent", "child"]}
        return {
            way: np.array(self.wordnet.hierarchy.select(ends).sort(ends).to_numpy().T, np.int64, order="C")
            for way, ends in ways.items()
        }

    def __contains__(self, synset: str) -> bool:
        return synset in self._numbers

    def synset(self, synset: str) -> Synset:
        if synset not in self._synsets:
            self._synsets[synset] = self.wordnet.synset(self._numbers[synset])
        return self._synsets[synset]

    def by_ili(self, ili: str | None) -> str | None:
        return self._by_ili.get(ili) if ili else None

    def senses(self, lemma: str, pos: str) -> list[str]:
        """A lemma's synsets, in the wordnet's order."""
        rows = (self._words.get((lemma.lower(), tag)) for tag in dict.fromkeys((wordnet_pos(pos), "X")))
        return [self._ids[n] for row in rows if row is not None for n in self.wordnet.words["synsets"][row]]

    def neighbours(self, synset: str, way: str) -> list[str]:
        """One step "up" or "down"."""
        if synset not in self:
            return []
        starts, ends = self._steps[way]
        first, stop = starts.searchsorted((self._numbers[synset], self._numbers[synset] + 1))
        return [self._ids[number] for number in ends[first:stop]]

    def relates(self, source: str, relation: str, target: str) -> bool:
        link = source, relation, target
        if link not in self._related and source in self and target in self:
            ends = {"source": self._numbers[source], "target": self._numbers[target]}
            self._related[link] = not self.wordnet.tables.relations.filter(type=relation, **ends).is_empty()
        return self._related.get(link, False)

    def find(self, reference: Reference, pos: str) -> str | None:
        """By ILI; by id, if a lemma confirms it; or else the one synset that has most of the same lemmas."""
        if (reference, pos) not in self._found:
            self._found[reference, pos] = self._search(reference, pos)
        return self._found[reference, pos]

    def _search(self, reference: Reference, pos: str) -> str | None:
        lemmas = set(reference.lemmas)
        if reference.id in self._numbers:
            synset = self.synset(reference.id)
            if synset.ili == reference.ili if synset.ili and reference.ili else lemmas.intersection(synset.members):
                return synset.id
        if found := self.by_ili(reference.ili):
            return found
        candidates = map(self.synset, {synset for lemma in lemmas for synset in self.senses(lemma, pos)})
        alike = [
            synset.id
            for synset in candidates
            if not (synset.ili and reference.ili)  # two different ILIs are two concepts
            and len(lemmas.intersection(synset.members)) > len(lemmas.union(synset.members)) / 2
        ]
        return alike[0] if len(alike) == 1 else None

    def adopted(self, decision: Decision) -> str | None:
        """The synset, if a later release of the wordnet has itself entered the word in the same place."""
        if decision.wordnet == self.specifier:
            return None
        above = [link.target for link in decision.links if link.target.id and link.relation in UPWARD]
        places = {self.find(target, decision.pos) for target in above}
        senses = self.senses(decision.lemma, decision.pos)
        ours = (synset for synset in senses if synset.endswith(decision.concept))  # an export has become the base
        placed = (synset for synset in senses if places.intersection(self.neighbours(synset, "up")))
        return next(ours, None) or next(placed, None)
