"""A wordnet made from concepts in memory."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from lexweave.errors import WordnetError
from lexweave.wordnet.net import Wordnet
from lexweave.wordnet.records import POS_LETTERS, Draft, Lexicon


@dataclass(frozen=True)
class Concept:
    id: str
    members: Sequence[str]  # the preferred label first
    pos: str = "NOUN"
    definition: str | None = None
    relations: Sequence[tuple[str, str]] = ()  # a WN-LMF relation type, and the id of another concept
    ili: str | None = None
    lexfile: str | None = None


def wordnet_from_concepts(lexicon: Lexicon, concepts: Iterable[Concept]) -> Wordnet:
    """One synset for each concept; there may be none. Ids of entries and senses are made up, and are not for export.

    >>> dog = Concept("c2", ["dog", "hound"], relations=[("hypernym", "c1")])
    >>> net = wordnet_from_concepts(Lexicon("pets", "1", "Pets", "en"), [Concept("c1", ["animal"]), dog])
    >>> net.synsets("hound")[0].id, net.hierarchy.rows()
    ('c2', [(1, 0)])
    """
    draft = Draft()
    entries: dict[tuple[str, str], list[tuple[str, str]]] = {}
    for number, concept in enumerate(concepts):
        letter = POS_LETTERS.get(concept.pos, "u")
        senses = {member: f"{lexicon.id}-sense-{number}-{place}" for place, member in enumerate(concept.members)}
        for member, sense_id in senses.items():
            entries.setdefault((member, letter), []).append((sense_id, concept.id))
        order = " ".join(senses.values())
        draft.synsets.append((concept.id, concept.ili, letter, concept.definition, concept.lexfile, order))
        draft.relations += [(concept.id, kind, target) for kind, target in concept.relations]
    for number, ((lemma, letter), meanings) in enumerate(entries.items()):
        entry_id = f"{lexicon.id}-entry-{number}"
        draft.entries.append((entry_id, lemma, letter))
        draft.senses += [(sense_id, entry_id, synset_id) for sense_id, synset_id in meanings]
    try:
        return Wordnet(lexicon, draft.tables())
    except WordnetError as error:
        raise WordnetError(f"These concepts make no wordnet: {error}.") from error
