import networkx as nx
from hypothesis import given, settings
from hypothesis import strategies as st
from reviewing import SYNSETS, mini

from lexweave.review.base import Base
from lexweave.review.growth import Growth
from lexweave.review.records import Decision, Link, Reference

BASE = Base(mini())
WORDS = "abcde"


def entry(word, links=(), labels=()):
    return Decision(word, "concept", "accepted", word, "NOUN", word, tuple(labels), tuple(links), wordnet="mini:1")


synsets = st.sampled_from(
    [Reference(entry(word).concept, None, (word,)) for word in WORDS]
    + [Reference(f"mini-{name}", None, (name,)) for name in ("animal", "rodent", "rat")]
)
terms = st.sampled_from([Reference(None, None, (word,)) for word in WORDS + "x"])
relations = st.builds(Link, st.sampled_from(["hypernym", "hyponym", "related"]), synsets | terms)
links = st.lists(relations, max_size=3) | st.tuples(st.builds(Link, st.just("synonym"), synsets))
entries = st.builds(entry, st.sampled_from(WORDS), links, st.lists(st.just("x"), max_size=1))
decisions = st.lists(entries, unique_by=lambda decision: decision.key)


@settings(max_examples=200)
@given(decisions)
def test_growing_step_by_step_gives_the_same_picture_and_no_cycle(accepted):
    growth = empty = Growth(BASE, [])
    for count in range(len(accepted) + 1):
        growth, fresh = growth.following(accepted[:count]), Growth(BASE, accepted[:count])
        for part in "additions", "links", "problems", "cycles":
            assert getattr(growth, part) == getattr(fresh, part)
    assert not empty.additions
    everything = [*growth.additions, *(f"mini-{name}" for name in SYNSETS)]
    assert nx.is_directed_acyclic_graph(nx.DiGraph({synset: growth.neighbours(synset, "up") for synset in everything}))
    assert all(decision.concept in growth.homes or decision.key in growth.problems for decision in accepted)
