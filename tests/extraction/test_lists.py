"""The list graph on sentences small enough to check by hand, as the shipped taggers read them."""

import polars as pl
import pytest

import lexweave
from lexweave.extraction.lookup import with_words

ENGLISH = [
    "In the morning, cats and dogs eat.",
    "She is a music and theater critic.",
    "He bought a box of apples and pears.",
    "They met the Archbishop of Canterbury and other bishops.",
    "Anna fed the horse and the farmer left.",
    "She has lived in New York and South Carolina.",
    "He likes New York. She likes South Carolina.",
    "The shop sells tables, chairs, lamps and tables.",
    "They saw wolves, foxes and bears. We saw a bear and a wolf.",
    "The road was long, narrow and dangerous.",
    "The children sang, danced and laughed.",
]


def listed_pairs(project):
    pairs = with_words(project.snapshot, project.snapshot.table("links/pairs"), "other")
    return {frozenset((row["word"], row["other"])): row for row in pairs.iter_rows(named=True)}


@pytest.fixture(scope="module")
def english(tmp_path_factory):
    return lexweave.build(tmp_path_factory.mktemp("lists") / "project", texts=ENGLISH)


@pytest.mark.parametrize(
    ("word", "partners"),
    [
        ("cat", {"dog"}),
        ("morning", set()),
        ("music", {"theater"}),
        ("critic", set()),
        ("apple", {"pear"}),
        ("box", set()),
        ("Canterbury", set()),
        ("horse", set()),
        ("New York", {"South Carolina"}),
        ("table", {"chair", "lamp"}),
        ("narrow", {"long", "dangerous"}),
        ("dance", {"sing", "laugh"}),
    ],
)
def test_who_is_listed_with_whom(english, word, partners):
    assert {other for pair in listed_pairs(english) if word in pair for other in pair - {word}} == partners


def test_a_list_counts_a_pair_once_and_keeps_its_order(english):
    pairs = listed_pairs(english)
    assert pairs[frozenset(("table", "chair"))]["count"] == 1
    both_ways = pairs[frozenset(("wolf", "bear"))]
    assert (both_ways["count"], both_ways["first"], both_ways["documents"]) == (2, 1, 1)


def test_only_links_in_a_triangle_stay_and_they_run_both_ways(english):
    links = english.table("links")
    assert "cat" not in links["word"]
    assert set(links.filter(word="wolf")["other"]) == {"fox", "bear"}
    assert set(links.select("word", "other").rows()) == set(links.select("other", "word").rows())
    wolf = english.table("words").filter(word="wolf").row(0, named=True)
    assert (wolf["frequency"], wolf["degree"], wolf["curvature"]) == (2, 2, 1.0)


def test_info_describes_each_filter_step(english):
    steps = pl.DataFrame(english.info()["graph"]).filter(pos="NOUN")
    assert steps.select("step", "nodes", "links", "triangles", "components").rows() == [
        ("lists", 12, 9, 2, 5),
        ("triangle filter", 6, 6, 2, 2),
    ]


def test_a_link_leads_to_its_sentences(english):
    found = english.evidence("wolf", "bear", in_list=True)
    assert [[sentence.text[slice(*mark)] for mark in sentence.marks] for sentence in found] == [
        ["wolves", "bears"],
        ["wolf", "bear"],
    ]


def test_german_conjunctions_and_shared_endings(tmp_path):
    texts = [
        "Im Garten wachsen Äpfel, Birnen sowie Kirschen.",
        "Er kennt die Straßen bzw. Plätze der Stadt.",
        "Das Haus hat einen Ein- und Ausgang.",
    ]
    pairs = set(listed_pairs(lexweave.build(tmp_path / "project", texts=texts, lang="de")))
    assert {frozenset(pair) for pair in [("Apfel", "Kirsche"), ("Straße", "Platz"), ("Eingang", "Ausgang")]} <= pairs
