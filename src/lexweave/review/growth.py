"""Accepted decisions laid over the base wordnet. Review pages, cycle checks and exports all read this one picture."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass

from lexweave.review.base import Base, same_pos
from lexweave.review.records import CONCEPT_ID, INVERSES, PAIR, Decision, Quotation, Reference, lmf_name
from lexweave.wordnet.records import UPWARD, wordnet_pos

_DIRECT = {inverse: name for name, inverse in INVERSES.items() if inverse != name}


@dataclass(frozen=True)
class SynsetView:
    """A synset of the base, or a `new` one, with what has been accepted into it."""

    id: str
    ili: str | None
    pos: str
    lemmas: tuple[str, ...]
    definition: str | None
    new: bool
    key: str | None  # of the decision that made it

    @property
    def name(self) -> str:
        return self.lemmas[0] if self.lemmas else self.id

    @property
    def reference(self) -> Reference:
        return Reference(self.id, self.ili, self.lemmas)


@dataclass(frozen=True)
class Addition:
    """What decisions put into one synset. The first decision of a `new` synset is the one that made it."""

    new: bool
    decisions: tuple[Decision, ...]

    @property
    def lemmas(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for decision in self.decisions for name in (decision.lemma, *decision.labels)))

    @property
    def definition(self) -> Quotation | None:
        return next((decision.definition for decision in self.decisions if decision.definition), None)


class Growth:
    """What cannot be laid over the base, because a synset has gone or a cycle would close, is kept in `problems`."""

    def __init__(self, base: Base, accepted: Sequence[Decision]) -> None:
        self.base = base
        self.accepted: list[Decision] = []
        self.additions: dict[str, Addition] = {}
        self.homes: dict[str, str] = {}  # the synset of each decision's concept id
        self.links: dict[tuple[str, str, str], Decision] = {}  # source, a key of INVERSES, target
        self.problems: dict[str, str] = {}
        self.cycles: dict[str, str] = {}
        self._steps: dict[tuple[str, str], tuple[str, ...]] = {}  # from a synset, "up" or "down"
        self._terms: dict[str, tuple[tuple[str, str], ...]] = {}  # each accepted lemma's synsets, with its tag
        self._entries: dict[str, Decision] = {}
        self._missed: set[str] = set()  # the terms and ids that decisions lead to in vain
        self._add(accepted)

    def following(self, accepted: list[Decision]) -> "Growth":
        """The picture for other decisions. It is built on this one if they only add what nothing here depends on."""
        more = accepted[len(self.accepted) :]
        names = {name for decision in more for name in (decision.concept, *_names(decision))}
        if accepted[: len(self.accepted)] != self.accepted or names & self._missed or names & self._terms.keys():
            return Growth(self.base, accepted)
        if not more:
            return self
        grown = copy(self)
        vars(grown).update((name, part.copy()) for name, part in vars(self).items() if part is not self.base)
        grown._add(more)
        return grown

    def _add(self, accepted: Sequence[Decision]) -> None:
        self.accepted += accepted
        decisions = [decision for decision in accepted if decision.kind != PAIR]
        entries = [decision for decision in decisions if not decision.source]
        self._entries.update((decision.concept, decision) for decision in entries)
        for decision in sorted(entries, key=lambda decision: decision.joins is not None):
            self._enter(decision)
        for decision in decisions:
            if not decision.joins:
                self._relate(decision)

    def __contains__(self, synset: str) -> bool:
        return synset in self.additions or synset in self.base

    def find(self, reference: Reference, pos: str) -> str | None:
        """The synset that a reference means today."""
        if reference.id is None:
            homes = self._terms.get(reference.lemmas[0].lower(), ())
            return next((home for home, tag in homes if same_pos(pos, tag)), None)
        return self.homes.get(reference.id) if _is_concept(reference) else self.base.find(reference, pos)

    def view(self, synset: str) -> SynsetView:
        added = self.additions.get(synset)
        if added and added.new:
            first, definition = added.decisions[0], added.definition
            pos = wordnet_pos(first.pos)
            return SynsetView(synset, None, pos, added.lemmas, definition.text if definition else None, True, first.key)
        old = self.base.synset(synset)
        lemmas = tuple(dict.fromkeys(old.members + added.lemmas)) if added else old.members
        return SynsetView(synset, old.ili, old.pos, lemmas, old.definition, False, None)

    def name(self, synset: str) -> str:
        added = self.additions.get(synset)
        return added.decisions[0].lemma if added and added.new else self.view(synset).name

    def senses(self, lemma: str, pos: str) -> list[str]:
        """A lemma's synsets: those of the base, and then those that it was accepted into."""
        added = [home for home, tag in self._terms.get(lemma.lower(), ()) if same_pos(pos, tag)]
        return list(dict.fromkeys(self.base.senses(lemma, pos) + added))

    def search(self, text: str) -> list[str]:
        """The synsets with an accepted lemma that holds `text`, the closest first."""
        text = text.strip().lower()
        names = sorted((name for name in self._terms if text in name), key=lambda n: (n.find(text), len(n), n))
        return list(dict.fromkeys(home for name in names for home, _ in self._terms[name]))

    def added_neighbours(self, synset: str, way: str) -> list[str]:
        return list(self._steps.get((synset, way), ()))

    def neighbours(self, synset: str, way: str) -> list[str]:
        """One step "up" or "down", the accepted ones first."""
        return [*self.added_neighbours(synset, way), *self.base.neighbours(synset, way)]

    def ancestors(self, synset: str) -> dict[str, str]:
        """Everything above a synset, the nearest first, each with the synset through which it is reached."""
        reached: dict[str, str] = {}
        frontier = [synset]
        for child in frontier:
            for parent in self.neighbours(child, "up"):
                if parent not in reached and parent != synset:
                    reached[parent] = child
                    frontier.append(parent)
        return reached

    def path(self, synset: str, top: str | None = None) -> list[str]:
        """The shortest way from a synset up to `top`, or to a root. It is empty if `top` is not above it."""
        above = self.ancestors(synset)
        path = [top or next((other for other in above if not self.neighbours(other, "up")), synset)]
        while path[-1] in above:
            path.append(above[path[-1]])
        return path[::-1] if path[-1] == synset else []

    def _enter(self, decision: Decision) -> None:
        chain = [decision]
        while (target := chain[-1].joins) and target.id in self._entries:  # concepts may be merged in turn
            if (following := self._entries[target.id]) in chain:
                self._refuse(decision, [step.lemma for step in (*chain, following)], "synonym")
                return
            chain.append(following)
        last = chain[-1]
        home = self.find(target, last.pos) if target else self.base.adopted(last) or last.concept
        if home is None:
            self._miss(decision, target)
            return
        self.homes[decision.concept] = home
        earlier = self.additions[home].decisions if home in self.additions else ()
        self.additions[home] = Addition(home == last.concept, (*earlier, decision))
        for name in _names(decision):
            self._terms[name] = (*self._terms.get(name, ()), (home, decision.pos))

    def _relate(self, decision: Decision) -> None:
        source = self.find(decision.source, decision.pos) if decision.source else self.homes[decision.concept]
        if source is None:
            self._miss(decision, decision.source)
            return
        for link in decision.links:
            if (target := self.find(link.target, decision.pos)) is None:
                self._miss(decision, link.target)
            elif target != source or link.target.id == source:  # a link between two that were merged has no point
                if link.relation in _DIRECT:
                    self._link(decision, target, _DIRECT[link.relation], source)
                else:
                    self._link(decision, source, link.relation, target)

    def _link(self, decision: Decision, source: str, relation: str, target: str) -> None:
        if relation in UPWARD:
            if target in self.neighbours(source, "up"):
                return
            if (source == target or self.neighbours(source, "down")) and (back := self.path(target, source)):
                self._refuse(decision, [self.name(step) for step in (source, *back)], "hypernym")
                return
            for step, end in ((source, "up"), target), ((target, "down"), source):
                self._steps[step] = (*self._steps.get(step, ()), end)
        elif self.base.relates(source, lmf_name(relation), target):
            return
        if source != target and (target, INVERSES[relation], source) not in self.links:
            self.links.setdefault((source, relation, target), decision)

    def _refuse(self, decision: Decision, names: list[str], relation: str) -> None:
        self.cycles[decision.key] = f"a {relation} cycle: {' → '.join(names)}"
        self.problems[decision.key] = f"It is set aside, since it makes {self.cycles[decision.key]}."

    def _miss(self, decision: Decision, reference: Reference | None) -> None:
        if reference:
            self._missed.add(reference.id or reference.lemmas[0].lower())
        if reference and reference.id is None:
            self.problems.setdefault(decision.key, f"Its link waits until “{reference}” is accepted.")
        else:
            self.problems[decision.key] = f"The synset “{reference}” has gone. Choose another."


def _names(decision: Decision) -> list[str]:
    return list(dict.fromkeys(name.lower() for name in (decision.lemma, decision.word, *decision.labels)))


def _is_concept(reference: Reference) -> bool:
    return reference.id is not None and CONCEPT_ID.fullmatch(reference.id) is not None
