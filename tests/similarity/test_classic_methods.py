from collections import Counter, defaultdict
from itertools import pairwise, permutations

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexweave.errors import UsageError
from lexweave.extraction.lexicon import lexicon_of
from lexweave.extraction.stream import load_stream
from lexweave.similarity.classic.cooccurrence import cooccurrence_sets, cooccurrences
from lexweave.similarity.classic.fuzzy import intersect
from lexweave.similarity.classic.measures import COUNTS, Cooccurrence, counted_words, measured
from lexweave.similarity.classic.suffixes import classify
from lexweave.similarity.classic.wordgraph import WordGraph
from lexweave.similarity.growing import AFFINITIES

ANIMALS = {"rat", "rabbit", "hamster", "squirrel", "vole"}
DEVICES = {"keyboard", "joystick", "trackball", "printer", "scanner"}
TREES = {"oak", "birch", "maple", "pine", "elm", "beech"}


def counts_frame(rows):
    return pl.DataFrame(rows, schema=COUNTS, orient="row")


def test_worked_values_and_pairs_that_avoid_each_other():
    cases = [(2, 100, 200), (10, 100, 200), (50, 1000, 2000), (20, 10_000, 10_000)]
    rows = measured(counts_frame([(0, other, *case, 10**6) for other, case in enumerate(cases)]), "poisson")
    assert rows["other"].to_list() == [2, 1, 0]
    assert rows["poisson"].round(4).to_list() == [8.3834, 3.9264, 0.6179]
    assert rows["log_likelihood"].round(4).to_list() == [229.3989, 105.8699, 14.5198]


def sentences_of(snapshot):
    stream = load_stream(snapshot, 0)
    return [stream.words[start + 1 : stop].tolist() for start, stop in pairwise(stream.edges)]


def slow_sets(units, total):
    held = Counter(word for unit in units for word in unit)
    together = Counter(pair for unit in units for pair in permutations(unit, 2))
    return measured(counts_frame([(a, b, k, held[a], held[b], total) for (a, b), k in together.items()]), "poisson")


def test_sentence_orders_agree_with_plain_counting(tagged):
    snapshot = tagged.snapshot
    known = lexicon_of(snapshot).known.tolist()
    units = [set(sentence) & set(known) for sentence in sentences_of(snapshot)]
    for order in 1, 2, 3:
        expected = slow_sets(units, len(units))
        assert expected.height and cooccurrence_sets(snapshot, known, Cooccurrence("sentence", order)).equals(expected)
        units = [set(others) for others in expected.group_by("id").agg("other")["other"] if len(others) > 1]


def test_neighbours_agree_with_plain_counting(tagged):
    snapshot, following = tagged.snapshot, defaultdict(Counter)
    counted, sentences = counted_words(snapshot, "right"), sentences_of(snapshot)
    places = Counter(word for sentence in sentences for word in sentence)
    for a, b in (pair for sentence in sentences for pair in pairwise(sentence) if counted[list(pair)].all()):
        following[a][b] += 1
    rows = [(a, b, k, places[a], places[b], places.total()) for a in following for b, k in following[a].items()]
    assert cooccurrence_sets(snapshot, places, Cooccurrence("right")).equals(measured(counts_frame(rows), "poisson"))


@pytest.mark.parametrize("unit", ["sentence", "left", "right", "neighbours"])
@pytest.mark.parametrize("spelling", ["mouse", "spinal cord", "clinic"])
def test_one_word_alone_gets_its_row_of_the_whole_table(tagged, unit, spelling):
    entry, kind = tagged.word(spelling).entry, Cooccurrence(unit, 1, "log-likelihood")
    assert cooccurrences(tagged.snapshot, entry, kind).equals(cooccurrence_sets(tagged.snapshot, [entry.id], kind))


def test_left_and_right_are_the_sides_of_the_word(tagged):
    assert set(tagged.cooccurrences("oak", "left", other_pos="ADJ")["other"]) == {"tall", "leafy", "ancient"}
    assert tagged.cooccurrences("oak", "right", other_pos="ADJ").is_empty()


@given(st.integers(0, 10**6), st.booleans())
def test_two_steps_agree_with_matrix_powers(seed, minus_one):
    draw = np.random.default_rng(seed)
    weights = np.triu(draw.random((8, 8)) * (draw.random((8, 8)) < 0.4), 1)
    weights += weights.T
    walk = weights / weights.sum(axis=0).clip(1e-9)
    expected = walk @ walk - minus_one * walk
    rows, columns = weights.nonzero()
    graph = WordGraph.of_links(
        pl.DataFrame({"id": rows, "other": columns, "weight": weights[rows, columns], "count": 1}), 8
    )
    found = np.zeros(8)
    others, scores = graph.two_steps(0, minus_one=minus_one)
    found[others] = scores
    assert found[1:] == pytest.approx((expected + expected.T)[0, 1:] / 2)


@given(st.dictionaries(st.tuples(st.integers(0, 3), st.integers(4, 12)), st.floats(0.1, 9), min_size=1))
def test_fuzziness_leads_from_intersection_to_union(scores):
    sets = pl.DataFrame([(*key, score) for key, score in scores.items()], schema=["id", "other", "score"], orient="row")
    members = [{other for word, other in scores if word == own} for own in range(4)]
    steps = [set(intersect(sets, [0, 1, 2, 3], fuzziness)["other"]) for fuzziness in (0, 0.3, 0.6, 1)]
    assert steps[0] == set.intersection(*members) and steps[-1] == set.union(*members)
    assert all(narrow <= wide for narrow, wide in pairwise(steps))


@pytest.mark.parametrize("method", ["default", "neighbours", "sentence", "lists", "t2"])
def test_a_second_word_chooses_the_sense(tagged, method):
    assert set(tagged.similar("mouse", "rat", method=method, limit=3)["other"]) <= ANIMALS | {"forest", "cage"}
    found = set(tagged.similar("mouse", "keyboard", method=method, limit=3)["other"])
    assert len(found) == 3 and found <= DEVICES | {"desk", "shop"}


def test_words_with_nothing_in_common(tagged):
    assert tagged.similar("oak", "printer", method="lists").is_empty()
    assert set(tagged.similar("oak", "printer", method="lists", fuzziness=1)["other"]) >= {"elm", "scanner"}


def test_a_listed_word_keeps_its_classes_and_others_go_by_their_longest_ending():
    words = "nation station ration famous porous walk walk thing ring king lasting everlasting"
    tags = "NOUN NOUN NOUN ADJ ADJ NOUN VERB NOUN NOUN NOUN ADJ ADJ"
    examples = pl.DataFrame({"word": words.split(), "pos": tags.split()})
    found = classify(examples, pl.Series(["Walk", "outlasting", "sling", "zzz"])).to_list()
    assert list(map(set, found)) == [{"NOUN", "VERB"}, {"ADJ"}, {"NOUN"}, {"NOUN"}]


@pytest.mark.parametrize("method", ["default", "neighbours", "sentence", "lists", "t2"])
def test_every_method_answers_without_a_tagger(untagged, method):
    assert untagged.similar("oak", method=method).height


def test_classes_are_guessed_where_there_are_no_tags(untagged, tmp_path):
    with pytest.raises(UsageError, match="--pos-from"):
        untagged.similar("oak", pos="NOUN")
    rows = [f"{word};noun" for word in TREES] + ["small;adj", "stuffy;adj", "patient;adj", "tell;verb", "grant;verb"]
    (tmp_path / "words.csv").write_text("\n".join(rows), encoding="utf-8")
    everything = set(untagged.similar("oak", method="sentence")["other"])
    nouns = set(untagged.similar("oak", method="sentence", pos_from=tmp_path / "words.csv")["other"])
    assert {"leafy", "elm"} <= everything and "elm" in nouns and "leafy" not in nouns
    assert "leafy" in untagged.similar("oak", method="sentence", pos="ADJ", pos_from=tmp_path / "words.csv")["other"]


@pytest.mark.parametrize("method", AFFINITIES)
def test_a_category_grows_from_its_seeds(tagged, untagged, method):
    assert set(tagged.grow("oak", "elm", method=method, limit=3)["other"]) <= TREES | {"park", "valley"}
    assert untagged.grow("oak", "elm", method=method, limit=3).height == 3


def test_an_excluded_word_keeps_its_like_out(tagged):
    assert set(tagged.grow("mouse")["other"]) & DEVICES
    grown = set(tagged.grow("mouse", "rat", exclude="printer")["other"])
    assert grown >= ANIMALS - {"rat"} and not grown & DEVICES


def test_the_gain_of_a_second_step_goes_to_words_that_share_no_list(tagged):
    assert set(tagged.synonyms("rat", method="t2-minus-t")["other"]) & DEVICES
    assert not set(tagged.similar("rat", method="lists")["other"]) & DEVICES


def test_the_rule_of_orders(tagged):
    points = tagged.orders("oak", second=0.1)
    assert set(points.filter(relation="co-hyponym")["other"]) == TREES - {"oak"}
    assert set(tagged.orders("oak", first=10**6, second=0.1).head(5)["relation"]) == {"hypernym or hyponym"}
    assert tagged.relation("oak", "cheap", method="orders")["relation"] is None


@pytest.mark.parametrize(
    "options",
    [{"method": "magic"}, {"order": 0}, {"measure": "pmi"}, {"fuzziness": 2}, {"relation": "synonym", "method": "t2"}],
)
def test_options_that_cannot_work_are_refused(tagged, options):
    with pytest.raises(UsageError):
        tagged.similar("oak", **options)
