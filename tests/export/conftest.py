import pytest
from reviewing import HOSTILE, propose, propose_concepts

from lexweave.api.review import Edit, Filter


def _add_hostile(project, synset):
    for word in HOSTILE:
        edit = Edit(synset=synset, labels=[f"{word} too"], definition=f"means {word}", examples=[word])
        project.add_entry(word, edit=edit, author="Ann Example")


@pytest.fixture
def extended(toy_copy):
    """Every kind of proposal accepted against the miniature wordnet, and words that might break a format."""
    project = propose(toy_copy)
    project.decide_all(Filter(), "accept", author="Ann Example")
    project.decide("new word|heron|NOUN", "accept", Edit(links=[("related", "crane"), ("related", "animal")]))
    _add_hostile(project, "hamster")
    return project


@pytest.fixture
def thesaurus(toy_copy):
    project = propose_concepts(toy_copy)
    project.decide_all(Filter(), "accept")
    project.decide("concept|heron|NOUN", "accept", Edit(places=[1, 2]))
    _add_hostile(project, "animal")
    return project
