from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree, html

from lexweave.drawing.charts import OrdersPlot, Point, SpreadChart
from lexweave.drawing.layout import arrange
from lexweave.drawing.neighbourhood import Link, Node, neighbourhood_svg
from lexweave.errors import UsageError


@given(st.lists(st.tuples(st.integers(0, 5), st.integers(40, 110)), min_size=1, max_size=36))
def test_labels_stay_on_the_canvas_and_clear_of_each_other(boxes):
    groups = np.unique(sorted(group for group, _ in boxes), return_inverse=True)[1]
    sizes, canvas = np.array([(80, 32), *((width, 22) for _, width in boxes)], float), np.array([540.0, 524.0])
    around, apart = arrange(groups, [(at, at + 1) for at in range(1, len(boxes), 2)], sizes, canvas)
    for places, own in (around, sizes), (apart[1:], sizes[1:]):
        assert (places - own / 2 >= 0).all() and (places + own / 2 <= canvas).all()
        for one, other in combinations(range(len(places)), 2):
            assert (abs(places[one] - places[other]) >= (own[one] + own[other]) / 2).any()


def test_senses_lie_further_apart_without_the_word():
    groups = np.repeat([0, 1], 8)
    layouts = arrange(groups, [(1, 2), (9, 10)], np.full((17, 2), (70.0, 22.0)), np.array([540.0, 344.0]))
    around, apart = (np.linalg.norm(places[1:9, None] - places[9:], axis=2).min() for places in layouts)
    assert apart > 1.2 * around


@given(st.lists(st.text(min_size=1), min_size=3, max_size=3, unique=True))
def test_any_words_make_well_formed_drawings(words):
    word, one, other = words
    graph = neighbourhood_svg(word, [Node(one, 1), Node(other, 9)], [Link(one, other, 2)], lambda a, b: f"/{a}{b}")
    plot = OrdersPlot(word, [Point(one, 0, 0, other), Point(other, 900, 3, one)], (1, 0.5), one).svg()
    for drawing in graph, plot, SpreadChart([0, 0]).svg():
        names = {etree.QName(element).localname for element in etree.fromstring(drawing).iter()}
        assert names <= {"svg", "a", "g", "title", "text", "line", "path", "rect", "circle"}


def test_a_neighbourhood_is_the_same_in_a_notebook_and_in_a_file(toy, tmp_path):
    graph = toy.neighbourhood("crane")
    graph.export(tmp_path / "crane.svg")
    assert (tmp_path / "crane.svg").read_text(encoding="utf-8") == graph._repr_svg_()
    assert graph._repr_svg_() in toy.word("crane")._repr_html_()
    assert ">crane<" not in toy.neighbourhood("crane", apart=True).svg()
    with pytest.raises(UsageError, match=r"\.svg"):
        graph.export(tmp_path / "crane.png")

    sense = dict(graph.nodes)
    assert graph.links and all(sense[link.word] == sense[link.other] for link in graph.links if link.lists)
    assert all(
        link.lists == toy.word(link.word, "NOUN").links().filter(other=link.other)["count"].sum()
        for link in graph.links
    )


def test_words_and_senses_display_as_inert_html(hostile):
    crane = hostile.word("crane")
    for shown, expected in (
        (crane, "heron"),
        (crane.senses()[0], crane.senses()[0].label),
        (hostile.word("the"), "no"),
    ):
        page = html.fromstring(shown._repr_html_())
        assert expected in page.text_content() and "<script>" in page.text_content()
        assert not page.xpath("//script | //img")
