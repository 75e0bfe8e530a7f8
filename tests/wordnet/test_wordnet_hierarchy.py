import math

import networkx as nx
import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from toy_wordnet import synset_id, toy_wordnet

from lexweave.errors import WordnetError
from lexweave.wordnet import Concept, Lexicon, wordnet_from_concepts
from lexweave.wordnet.labels import class_labels
from lexweave.wordnet.pairs import pair_relations

NET, SIZE = toy_wordnet(), 7
EDGES = st.lists(st.tuples(st.integers(0, SIZE - 1), st.integers(0, SIZE - 1)), max_size=12)


def of_edges(edges):
    relations = [[("hypernym", f"s{b}") for a, b in edges if a == n] for n in range(SIZE)]
    synsets = [Concept(f"s{n}", [f"w{n}"], relations=relations[n]) for n in range(SIZE)]
    return wordnet_from_concepts(Lexicon("any", "1", "Any", "en"), synsets)


@given(EDGES)
def test_ancestors_and_lin_agree_with_networkx_even_in_cycles(edges):
    graph = nx.DiGraph(edges)
    graph.add_nodes_from(range(SIZE))
    up, net = dict(nx.all_pairs_shortest_path_length(graph)), of_edges(edges)
    content = [-math.log(sum(n in up[m] for m in up) / SIZE) for n in range(SIZE)]
    first, second = np.divmod(np.arange(SIZE * SIZE), SIZE)
    taxonomy = net.taxonomy
    for a, b, lin in zip(first, second, taxonomy.lin(first, second), strict=True):
        common = up[a].keys() & up[b].keys()
        assert taxonomy.ancestors[a, b] == up[a].get(b, -1) + 1
        assert lin == pytest.approx(2 * max((content[c] for c in common), default=0) / (content[a] + content[b] or 1))


def test_look_ups():
    assert NET.synset_by_ili(NET.synset(synset_id("dog")).ili).members == ("dog", "hound")
    assert NET.word_numbers(["Dog", "dog", "ferret"], ["PROPN", "VERB", "NOUN"]).clip(max=0).tolist() == [0, -1, -1]
    with pytest.raises(WordnetError, match="has no synset toy-ferret-n"):
        NET.synset(synset_id("ferret"))


def test_hiding_synsets_keeps_the_rest_whole():
    reduced = NET.without([synset_id("mouse"), synset_id("dog")])
    assert [s.id for s in reduced.synsets("mouse")] == [synset_id("mouse.2")]
    assert not reduced.synsets("hound")
    kept, whole = ({(net.synset(a).id, net.synset(b).id) for a, b in net.hierarchy.rows()} for net in (reduced, NET))
    assert whole - kept == {(synset_id(name), synset_id("animal")) for name in ("mouse", "dog")} and kept < whole
    with pytest.raises(WordnetError, match="not a leaf"):
        NET.without([synset_id("animal")])


def test_hiding_lemmas_keeps_their_synsets():
    reduced = NET.without_lemmas(["Hound"])
    assert not reduced.synsets("hound")
    assert reduced.synsets("dog")[0].members == ("dog",)
    assert reduced.hierarchy.equals(NET.hierarchy)


def test_pair_relations():
    others = ["hound", "animal", "cat", "apple", "ferret"]
    assert pair_relations(NET, ["dog"] * 5, others, "NOUN").to_list() == [
        "synonym",
        "hypernym",
        "co-hyponym",
        "none",
        None,
    ]
    assert pair_relations(NET, ["organism"], ["dog"], "NOUN").item() == "hyponym"


def test_class_labels():
    members = [["cat", "dog", "mouse", "ferret"], ["cat", "heron"], ["animal", "cat"], ["cat", "apple"]]
    labels = class_labels(NET, pl.DataFrame({"pos": "NOUN", "members": members}))
    assert dict(labels.select("row", "label").iter_rows()) == {0: "animal", 1: "organism", 2: "organism"}
