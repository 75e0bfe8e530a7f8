"""A decision about an entry, as it is stored. It stands alone: it needs neither the proposal nor the build."""

import re
from dataclasses import dataclass
from functools import cached_property

import orjson

from lexweave.store.files import digest

PENDING, ACCEPTED, REJECTED, DEFERRED = VERDICTS = "pending", "accepted", "rejected", "deferred"
PAIR = "pair"  # the kind of a decision that two words are, or are not, synonyms for search
SYNONYM, HYPERNYM, RELATED = "synonym", "hypernym", "related"

# What a synset may be to an entry, and the inverse. All but "related", which is `also`, are WN-LMF's own names.
INVERSES = {
    HYPERNYM: "hyponym",
    "instance_hypernym": "instance_hyponym",
    "holo_part": "mero_part",
    "holo_member": "mero_member",
    "holo_substance": "mero_substance",
    "domain_topic": "has_domain_topic",
    RELATED: RELATED,
    "similar": "similar",
    "antonym": "antonym",
}
CONCEPT_ID = re.compile("c[0-9a-f]{12}")
RELATIONS = tuple(dict.fromkeys((SYNONYM, *(name for pair in INVERSES.items() for name in pair))))


def lmf_name(relation: str) -> str:
    return "also" if relation == RELATED else relation


@dataclass(frozen=True)
class Reference:
    """A synset, named in three ways so that a newer wordnet can find it. With no `id`, a term that is to become one."""

    id: str | None
    ili: str | None
    lemmas: tuple[str, ...]

    def __str__(self) -> str:
        return ", ".join(self.lemmas[:4]) or str(self.id)


@dataclass(frozen=True)
class Link:
    relation: str  # what the target is to the entry
    target: Reference


@dataclass(frozen=True)
class Quotation:
    text: str
    source: str | None = None


@dataclass(frozen=True)
class Decision:
    key: str
    kind: str
    status: str
    word: str  # as proposed
    pos: str
    lemma: str  # as it is to be entered
    labels: tuple[str, ...] = ()
    links: tuple[Link, ...] = ()  # either one synset to join as a synonym, or the relations of a new one
    source: Reference | None = None  # the synset from which a new relation leads
    definition: Quotation | None = None
    examples: tuple[Quotation, ...] = ()
    members: tuple[str, ...] = ()  # of the corpus sense, for a new sense
    confidence: float | None = None
    frequency: int = 0
    wordnet: str | None = None  # the base at the time

    @cached_property
    def concept(self) -> str:
        """The id of the synset that it makes, which outlasts every edit."""
        return f"c{digest(self.key)[:12]}"

    @property
    def joins(self) -> Reference | None:
        return self.links[0].target if self.links and self.links[0].relation == SYNONYM else None


def encode(decision: Decision) -> str:
    return orjson.dumps({name: getattr(decision, name) for name in Decision.__dataclass_fields__}).decode()


def decode(state: str) -> Decision:
    data = orjson.loads(state)

    def reference(fields: dict[str, str]) -> Reference:
        return Reference(fields["id"], fields["ili"], tuple(fields["lemmas"]))

    data.update(
        labels=tuple(data["labels"]),
        members=tuple(data["members"]),
        links=tuple(Link(link["relation"], reference(link["target"])) for link in data["links"]),
        source=data["source"] and reference(data["source"]),
        definition=data["definition"] and Quotation(**data["definition"]),
        examples=tuple(Quotation(**example) for example in data["examples"]),
    )
    return Decision(**data)
