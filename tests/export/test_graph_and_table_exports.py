import csv
import json

import networkx as nx
import polars as pl
import pytest
from reviewing import HOSTILE

from lexweave.export.graphs import WordGraph, write_graphml
from lexweave.export.tables import export_table


@pytest.mark.parametrize("name", ["links", "similar"])
def test_the_file_the_graph_and_the_matrix_agree_with_the_table(toy, tmp_path, name):
    table = toy.table(name) if name == "links" else toy.table(name).filter(pl.col("rank") <= 10)
    rows = table.select("word", "pos", "other", "weight" if name == "links" else "score").rows()
    toy.export(name, tmp_path / "graph.graphml")
    read = nx.read_graphml(tmp_path / "graph.graphml")
    read = nx.relabel_nodes(read, {node: f"{data['label']}/{data['pos']}" for node, data in read.nodes(data=True)})
    graph, (matrix, words) = toy.networkx(name), toy.matrix(name)
    assert dict(read.nodes(data=True)) == dict(graph.nodes(data=True))
    assert read.is_directed() == graph.is_directed() == (name != "links")
    assert matrix.nnz == len(rows) == read.to_directed().number_of_edges() > 0
    numbers = {(word, pos): number for number, (word, pos, _) in enumerate(words.rows())}
    for word, pos, other, weight in rows:
        ends = f"{word}/{pos}", f"{other}/{pos}"
        found = [
            read.edges[ends]["weight"],
            graph.edges[ends]["weight"],
            matrix[numbers[word, pos], numbers[other, pos]],
        ]
        assert found == pytest.approx([weight] * 3)


def test_one_words_neighbourhood(toy):
    assert nx.utils.graphs_equal(toy.networkx(around="crane"), nx.ego_graph(toy.networkx(), "crane/NOUN"))
    assert list(toy.networkx(around="crane", min_weight=1e9)) == ["crane/NOUN"]


def test_words_stay_text(tmp_path):
    nodes = pl.DataFrame({"label": [*HOSTILE, "a\x0bb"]})
    write_graphml(WordGraph(nodes, pl.DataFrame({"source": 0, "target": 1, "weight": 1.0}), False), tmp_path / "g.xml")
    assert [label for _, label in nx.read_graphml(tmp_path / "g.xml").nodes(data="label")] == [*HOSTILE, "a b"]
    for name, separator in ("t.csv", ","), ("t.tsv", "\t"):
        export_table(pl.DataFrame({"word": HOSTILE, "members": [[word] for word in HOSTILE]}), tmp_path / name)
        with (tmp_path / name).open(encoding="utf-8", newline="") as file:
            rows = list(csv.reader(file, delimiter=separator))[1:]
        assert not any(cell.startswith(tuple("=+-@")) for row in rows for cell in row)
        assert [[cell.removeprefix("'") for cell in row] for row in rows] == [[word, word] for word in HOSTILE]


def test_the_command(extended, run, tmp_path):
    code, out, err = run("export", extended.path, "wordnet", "-o", tmp_path / "ext.xml")
    assert (code, out) == (0, "")
    assert "lack a definition (3):\n  hamster" in err
    code, out, _ = run("export", extended.path, "graphml", "-o", tmp_path / "g.graphml", "--around", "crane", "--json")
    assert json.loads(out)["counts"]["nodes"] == len(nx.read_graphml(tmp_path / "g.graphml"))
    for what, name, advice in [
        ("wordnets", "x.xml", "Choose one of"),
        ("synonyms", "x.txt", "export `solr`"),
        ("skos", "x.csv", ".ttl"),
        ("wordnet", "project/decisions.sqlite", "part of a project"),
    ]:
        code, _, err = run("export", extended.path, what, "-o", tmp_path / name)
        assert code
        assert advice in err
