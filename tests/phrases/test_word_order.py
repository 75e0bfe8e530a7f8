"""The test of reversibility, hierarchies and their drawing."""

import json

import networkx as nx
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree
from phrases.phrase_texts import build_tagged, joined, scattered

from lexweave.drawing.hierarchy import Arrow, hierarchy_svg
from lexweave.errors import LimitError, UnknownWordError, UsageError
from lexweave.phrases.order import hierarchy

SEASONS = "spring", "summer", "autumn", "winter"
COUNTS = {
    ("chalk", "cheese"): 27,
    ("chalk", "flint"): 5,
    ("flint", "chalk"): 4,
    ("chalk", "limestone"): 10,
    ("limestone", "chalk"): 2,
    ("spring", "summer"): 20,
    ("summer", "autumn"): 15,
    ("autumn", "winter"): 12,
    ("spring", "autumn"): 9,
    ("winter", "spring"): 8,
}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    phrases = {joined(*pair): count for pair, count in COUNTS.items()} | {joined("in", "out", "ADV"): 8}
    return build_tagged(tmp_path_factory.mktemp("order"), scattered(phrases))


@pytest.mark.parametrize(
    ("other", "expected"),
    [("cheese", (27, 0, 27, True)), ("flint", (5, 4, 0.11, False)), ("limestone", (10, 2, 5.33, False))],
)
def test_the_values_of_the_thesis(project, other, expected):
    assert project.order(other, "chalk").pairs.rows() == [("chalk", "NOUN", other, *expected)]


def test_a_pair_outside_the_list_graph(project):
    assert project.order("out", "in").pairs.rows() == [("in", "ADV", "out", 8, 0, 8, True)]


def test_a_cycle_is_broken_at_its_weakest_link(project):
    order = project.order(*reversed(SEASONS), "flint")
    assert (order.levels, order.unordered) == ([[season] for season in SEASONS], ["flint"])
    assert order.links["role"].to_list() == ["step", "step", "step", "implied", "cycle"]
    assert order.svg().count("stroke-dasharray") == 1 and order.svg().count("<title>") == 4


def test_one_word_brings_its_neighbours(project):
    assert project.order("autumn").levels == [[season] for season in SEASONS]
    assert project.order("summer").levels == [["spring"], ["summer"], ["autumn"]]
    assert project.order("summer", limit=1).levels == [["spring"], ["summer"]]
    assert project.order("flint").unordered == ["flint"]


def test_exports(project, tmp_path):
    for name in ("order.svg", "order.graphml", "order.csv"):
        project.order(*SEASONS).export(tmp_path / name)
    assert {text.text for text in etree.parse(tmp_path / "order.svg").iter("{*}text")} == set(SEASONS)
    graph = nx.read_graphml(tmp_path / "order.graphml")
    assert (graph.nodes["winter"]["level"], graph["winter"]["spring"]["role"]) == (3, "cycle")
    assert pl.read_csv(tmp_path / "order.csv")["forward"].to_list() == [20, 15, 12, 9, 8]
    with pytest.raises(UsageError, match="graphml"):
        project.order("spring").export(tmp_path / "order.png")


def test_bad_questions(project):
    for words, error in [((), UsageError), (("sprang",), UnknownWordError), (("spring",) * 201, LimitError)]:
        with pytest.raises(error):
            project.order(*words)


def test_the_command(project, run):
    assert "chalk comes first" in run("order", project.path, "cheese", "chalk")[1]
    assert "reversible" in run("order", project.path, "flint", "chalk")[1]
    assert "No list joins" in run("order", project.path, "flint", "spring")[1]
    assert "No list joins" in run("order", project.path, "spring", "spring")[1]
    assert " 4. winter" in run("order", project.path, *SEASONS)[1]
    assert json.loads(run("order", project.path, "summer", "--json")[1])["levels"][0] == ["spring"]
    assert json.loads(run("order", project.path, "--json")[1])[0]["other"] == "cheese"


@given(st.lists(st.permutations("abcdef").map(lambda words: tuple(words[:2])), unique=True))
def test_every_link_but_a_cycle_points_down(links):
    levels, roles = hierarchy("abcdef", links)
    depth = {word: number for number, level in enumerate(levels) for word in level}
    assert sorted(depth) == list("abcdef")
    assert [depth[word] > depth[other] for word, other in links] == [role == "cycle" for role in roles]


def test_words_stay_text_in_a_drawing():
    words = ['<script>"a"&', "b\x01"]
    root = etree.fromstring(hierarchy_svg([words[:1], words[1:]], [Arrow(*words, "</title>", False)], words))
    assert [text.text for text in root.iter("{*}text")] == [words[0], "b\ufffd"]
    assert not any("style" in node.attrib or node.tag.endswith(("script", "style")) for node in root.iter())
