"""Entries and pairs that a reviewer adds by hand."""

from itertools import count

from lexweave.errors import DecisionError
from lexweave.extraction.lookup import parse_pos
from lexweave.proposals.table import CONCEPT, NEW_SENSE, NEW_WORD, proposal_key
from lexweave.review.editing import Edit, edited
from lexweave.review.records import ACCEPTED, PAIR, Decision
from lexweave.review.state import State
from lexweave.review.text import checked
from lexweave.wordnet.records import POS_LETTERS


def new_entry(state: State, lemma: str, pos: str, edit: Edit) -> Decision:
    """An entry under the key that its proposal would have, so that it answers one. A known word gets a new sense."""
    lemma, tag, growth = checked(lemma, "lemma"), parse_pos(pos), state.growth
    if tag is None or tag not in POS_LETTERS:
        raise DecisionError(f"A wordnet has no {tag} entries. Give one of: {', '.join(POS_LETTERS)}.")
    kind = NEW_WORD if growth.base.specifier else CONCEPT
    key, senses = proposal_key(kind, lemma, tag), growth.senses(lemma, tag)
    if senses or (key in state.ledger.decisions and state.ledger.decisions[key].status == ACCEPTED):
        kind = NEW_SENSE
        keys = (proposal_key(NEW_SENSE, lemma, tag, f"#{number}") for number in count(1))
        key = next(key for key in keys if key not in state.ledger.decisions)
    entry = Decision(key, kind, ACCEPTED, lemma, tag, lemma)
    places = {growth.find(link.target, tag) for link in edited(entry, edit, [], growth, {}).links[:1]}
    for synset in senses:
        if places & {synset, *growth.neighbours(synset, "up")} or not (places or edit.definition):
            raise DecisionError(f"{lemma!r} is there already, as {synset}. Edit that, or give another place.")
    return entry


def pair(word: str, other: str) -> Decision:
    first, second = sorted((checked(word, "word"), checked(other, "word")), key=str.lower)
    if not first or first.lower() == second.lower():
        raise DecisionError("A pair is two different words. Give both.")
    return Decision(f"{PAIR}|{first.lower()}|{second.lower()}", PAIR, ACCEPTED, first, "X", first, (second,))
