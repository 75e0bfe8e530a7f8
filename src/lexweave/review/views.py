"""One proposal in full, a synset in its surroundings, and the tree of what has been accepted."""

from dataclasses import dataclass

import polars as pl

from lexweave.errors import DecisionError
from lexweave.review.editing import place_link, proposed
from lexweave.review.growth import Growth, SynsetView
from lexweave.review.records import INVERSES, PENDING, Decision, Link, Quotation
from lexweave.review.state import State
from lexweave.wordnet.records import UPWARD

_HYPONYMS_SHOWN = 100
_TREE_SCHEMA = pl.Schema(
    {
        "depth": pl.Int32(),
        **dict.fromkeys(("synset", "parent"), pl.String()),
        "lemmas": pl.List(pl.String),
        "definition": pl.String(),
        "new": pl.Boolean(),
        "key": pl.String(),
    }
)


@dataclass(frozen=True)
class Surroundings:
    synset: SynsetView
    path: list[SynsetView]  # from a root down to its hypernym
    hyponyms: list[SynsetView]  # the first hundred, the accepted ones first
    hyponym_count: int
    related: list[tuple[str, SynsetView]]  # accepted relations outside the hierarchy


@dataclass(frozen=True)
class Place:
    """`synset` is None while `lemmas` is a term that is not yet a concept, and once the synset has gone."""

    relation: str
    lemmas: tuple[str, ...]
    synset: SynsetView | None
    rank: int | None = None  # None for the reviewer's own choice
    confidence: float | None = None
    reason: str | None = None
    witness: str | None = None  # a word whose sentences with the entry speak for this place


@dataclass(frozen=True)
class Proposal:
    """An item of the queue. `lemma`, `labels`, `chosen`, `definition` and `examples` are what accepting records."""

    key: str
    kind: str
    status: str
    revision: int
    word: str
    pos: str
    frequency: int
    worth: float | None
    flags: tuple[str, ...]
    members: tuple[str, ...]
    source: SynsetView | None  # of a new relation
    places: list[Place]  # as proposed
    suggested_definition: Quotation | None
    lemma: str
    labels: tuple[str, ...]
    chosen: list[Place]
    definition: Quotation | None
    examples: tuple[Quotation, ...]
    target: Surroundings | None  # of the first chosen place
    existing: list[SynsetView]  # the synsets that the lemma has already
    problem: str | None
    author: str | None
    time: str | None
    note: str | None


def proposal(state: State, key: str) -> Proposal:
    key, growth = state.subject(key), state.growth
    rows, decided = state.places([key])[key], state.ledger.decisions.get(key)
    decision = decided or proposed(rows, PENDING)
    head, change = rows[0] if rows else {}, state.ledger.changes[key] if decided else None
    places = {
        link: _place(growth, decision, link, row["rank"], row["confidence"], row["reason"], row["witness"])
        for row in rows
        if (link := place_link(row))
    }
    chosen = [places.get(link) or _place(growth, decision, link) for link in decision.links]
    source = decision.source and growth.find(decision.source, decision.pos)
    return Proposal(
        key=key,
        kind=decision.kind,
        status=decided.status if decided else state.listing.select("key", "status").filter(key=key)["status"][0],
        revision=state.ledger.revision(key),
        word=decision.word,
        pos=decision.pos,
        frequency=head.get("frequency") or decision.frequency,
        worth=head.get("worth"),
        flags=tuple(head.get("flags") or ()),
        members=decision.members,
        source=growth.view(source) if source else None,
        places=list(places.values()),
        suggested_definition=Quotation(head["definition"], head["definition_source"])
        if head.get("definition")
        else None,
        lemma=decision.lemma,
        labels=decision.labels,
        chosen=chosen,
        definition=decision.definition,
        examples=decision.examples,
        target=surroundings(growth, chosen[0].synset.id) if chosen and chosen[0].synset else None,
        existing=[growth.view(synset) for synset in growth.senses(decision.lemma, decision.pos)],
        problem=state.problems([decided]).get(key) if decided else None,
        author=change and change.author,
        time=change and change.time,
        note=change and change.note,
    )


def _place(growth: Growth, decision: Decision, link: Link, *proposal: object) -> Place:
    synset = growth.find(link.target, decision.pos)
    view = growth.view(synset) if synset else None
    return Place(link.relation, (view or link.target).lemmas, view, *proposal)  # type: ignore[arg-type]


def surroundings(growth: Growth, synset: str) -> Surroundings:
    if synset not in growth:
        raise DecisionError(f"There is no synset {synset[:100]!r}. Search for one by its lemma.")
    below = growth.neighbours(synset, "down")
    related = [
        (relation, growth.view(target)) if source == synset else (INVERSES[relation], growth.view(source))
        for source, relation, target in growth.links
        if synset in (source, target) and relation not in UPWARD
    ]
    path = [growth.view(step) for step in growth.path(synset)[:0:-1]]
    return Surroundings(growth.view(synset), path, list(map(growth.view, below[:_HYPONYMS_SHOWN])), len(below), related)


def search(growth: Growth, text: str, limit: int) -> list[SynsetView]:
    """By id or ILI, or else by lemma: exact matches first, and accepted ones before those of the base."""
    if not (text := text.strip()):
        return []
    if synset := text if text in growth else growth.base.by_ili(text):
        return [growth.view(synset)]
    found = growth.search(text)[:limit] + [synset.id for synset in growth.base.wordnet.search(text, limit)]
    views = map(growth.view, dict.fromkeys(found))
    return sorted(views, key=lambda view: text.lower() not in map(str.lower, view.lemmas))[:limit]


def tree(growth: Growth, offset: int, limit: int | None) -> tuple[pl.DataFrame, int]:
    """Accepted work in outline, and its number of rows. What is under several parents is unfolded only once."""
    linked = {end for source, relation, target in growth.links if relation in UPWARD for end in (source, target)}
    names = {synset: growth.name(synset).lower() for synset in linked | growth.additions.keys()}

    def backwards(synsets: list[str]) -> list[str]:
        return sorted(synsets, key=lambda synset: (names[synset], synset), reverse=True)

    roots = [synset for synset in names if not growth.added_neighbours(synset, "up")]
    waiting: list[tuple[int, str, str | None]] = [(0, root, None) for root in backwards(roots)]
    outline, unfolded = [], set()
    while waiting:
        outline.append(waiting.pop())
        depth, synset, _ = outline[-1]
        if synset not in unfolded:
            unfolded.add(synset)
            waiting += [(depth + 1, child, synset) for child in backwards(growth.added_neighbours(synset, "down"))]
    rows = [
        (*row, list((view := growth.view(row[1])).lemmas), view.definition, view.new, view.key)
        for row in outline[offset:][:limit]
    ]
    return pl.DataFrame(rows, schema=_TREE_SCHEMA, orient="row"), len(outline)
