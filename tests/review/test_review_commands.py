import io
import json

import pytest


@pytest.fixture
def review(project, run):
    def review(*arguments):
        code, out, err = run("review", project.path, *arguments)
        assert code == 0, err
        return json.loads(out) if "--json" in arguments else out

    return review


def test_a_sitting(review):
    assert "hamster" in review()
    assert review("--kind", "new-sense", "--json")["rows"][0]["word"] == "mouse"
    assert "Path: entity > animal > rodent\nHyponyms (2): mouse, rat" in review("show", "hamster")
    assert len(review("show", "hamster", "--json")["sentences"]) == 3
    assert "hypernym: animal" in review("accept", "hamster", "--place", "2", "--label", "hammy", "--author", "Ann")
    assert "rejected 2" in review("reject", "--all", "--max-confidence", "0.7", "--note", "unsure")
    review("add", "teddy hamster", "--synset", "hammy", "--link", "related=rat")
    assert review("tree") == "animal, beast\n  + hamster, hammy\n    + teddy hamster\n"
    assert "mini-rodent" in review("search", "rode")
    assert "undid step 2" in review("undo", "2")
    assert "rejected 2  (undone)  # unsure" in review("history")
    assert [step["author"] for step in review("history", "hamster", "--json")] == ["Ann"]
    assert "accepted" in review("--status", "decided")


def test_senses(review):
    review("merge", "crane", "1", "2", "--label", "both")
    assert "crane (NOUN) 1: merge" in review("senses")
    review("senses", "crane", "--withdraw", "1")
    assert review("senses", "--json") == []


def test_walking(review, project, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("2\nr\nu\ns\nwhat\nd\nq\n"))
    review("walk")
    rows = review("--status", "decided", "--json")["rows"]
    assert [(row["word"], row["status"]) for row in rows] == [("digger", "deferred"), ("hamster", "accepted")]


@pytest.mark.parametrize(
    "arguments",
    [
        ["accept"],
        ["accept", "heron", "--kind", "concept"],
        ["accept", "--all", "--lemma", "x"],
        ["acept", "heron"],
        ["show", "x"],
    ],
)
def test_mistakes_change_nothing(project, run, arguments):
    code, _, err = run("review", project.path, *arguments)
    assert code
    assert "Error" in err
    assert project.history() == []
