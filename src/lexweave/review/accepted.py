"""Accepted concepts, as the base for further proposals."""

from pathlib import Path

from lexweave.review import store
from lexweave.review.base import Base
from lexweave.review.growth import Growth
from lexweave.review.ledger import Ledger
from lexweave.review.records import lmf_name
from lexweave.wordnet.concepts import Concept


def accepted_concepts(root: Path) -> list[Concept]:
    """Every synset that decisions have made, with the relations among them, in the order of their ids."""
    with store.reading(root) as database:
        growth = Growth(Base(None), Ledger().updated(database).accepted())
    relations: dict[str, list[tuple[str, str]]] = {synset: [] for synset in sorted(growth.additions)}
    for source, relation, target in growth.links:
        relations[source].append((lmf_name(relation), target))
    views = map(growth.view, relations)
    return [Concept(view.id, view.lemmas, view.pos, view.definition, relations[view.id]) for view in views]
