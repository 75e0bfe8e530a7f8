import csv

import pytest
from reviewing import HOSTILE, mini, proposal, store

from lexweave.api.review import Edit, Filter
from lexweave.errors import ConflictError, DecisionError, InputError, UsageError


def filled(project, path, answers, *, encoding="utf-8", title=False, **dialect):
    project.write_sheet(path)
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    with path.open("w", encoding=encoding, newline="") as file:
        writer = csv.writer(file, **dialect)
        writer.writerows([["Batch one"], []] if title else [])
        writer.writerow([name.title() if title else name for name in rows[0]])
        writer.writerows((row | answers.get(row["word"], {})).values() for row in rows)
    return path


@pytest.mark.parametrize(
    "saved",
    [{}, {"encoding": "cp1252", "delimiter": ";", "title": True}, {"encoding": "utf-16", "delimiter": "\t"}],
)
def test_the_round_trip_however_the_file_is_saved(project, tmp_path, saved):
    answers = {
        "hamster": {"decision": "Accept", "synset": "animal", "definition": "a pet, “à la mode”", "note": "hm"},
        "heron": {"decision": "y", "new_labels": "hern | grey heron"},
        "digger": {"decision": "reject "},
    }
    path = filled(project, tmp_path / "batch.csv", answers, **saved)
    assert project.read_sheet(path).summary == "accepted 2, rejected 1"
    hamster, heron = (project.proposal(project.find_key(word)) for word in ("hamster", "heron"))
    assert (hamster.target.synset.id, hamster.definition.text) == ("mini-animal", "a pet, “à la mode”")
    assert (hamster.note, heron.labels) == ("hm", ("hern", "grey heron"))
    assert project.read_sheet(path) is None


@pytest.mark.parametrize(
    ("answer", "error"),
    [
        ({"decision": "maybe"}, InputError),
        ({"new_lemma": "egret"}, InputError),
        ({"decision": "a", "key": "lost"}, InputError),
        ({"decision": "a", "word": "2-Sep"}, InputError),
        ({"decision": "a", "lemmas": "animal"}, InputError),
        ({"decision": "a", "synset": ""}, InputError),
        ({"decision": "a", "synset": "unicorn"}, DecisionError),
    ],
)
def test_a_faulty_row_is_named_and_nothing_is_saved(project, tmp_path, answer, error):
    path = filled(project, tmp_path / "batch.csv", {"hamster": {"decision": "a"}, "heron": answer})
    with pytest.raises(error, match="line 3"):
        project.read_sheet(path)
    assert project.history() == []


def test_a_stale_sheet_does_not_overwrite(project, tmp_path):
    path = filled(project, tmp_path / "batch.csv", {"heron": {"decision": "a"}})
    project.decide("new word|heron|NOUN", "reject", author="Bo")
    with pytest.raises(ConflictError, match=r"line 3.*Bo"):
        project.read_sheet(path)


def test_the_place_on_the_sheet_is_the_one_accepted(project, tmp_path):
    path = filled(project, tmp_path / "batch.csv", {"heron": {"decision": "a"}})
    store(project, mini(), proposal(mini(), "heron", ("synonym", "crane"), labels=["hern"]))
    project.read_sheet(path)
    (place,) = project.proposal("new word|heron|NOUN").chosen
    assert (place.relation, place.synset.id) == ("hypernym", "mini-bird")


def test_words_stay_text_in_a_sheet(toy_copy, tmp_path):
    wordnet = mini()
    project = store(toy_copy, wordnet, *(proposal(wordnet, word, ("hypernym", "bird")) for word in HOSTILE))
    answers = {prefix + word: {"decision": "a"} for word in HOSTILE for prefix in ("", "'")}
    path = filled(project, tmp_path / "batch.csv", answers)
    with path.open(encoding="utf-8", newline="") as file:
        assert not any(cell.startswith(tuple("=+-@")) for row in csv.reader(file) for cell in row)
    project.read_sheet(path)
    assert sorted(project.queue(Filter(status="accepted")).rows["word"]) == sorted(HOSTILE)


def test_a_row_may_be_placed_under_another_row(project, tmp_path):
    answers = {"hamster": {"decision": "a", "synset": "Heron"}, "heron": {"decision": "a"}}
    path = filled(project, tmp_path / "batch.csv", answers)
    project.read_sheet(path)
    assert project.proposal("new word|hamster|NOUN").target.synset.lemmas == ("heron", "hern")
    assert project.read_sheet(path) is None


def test_a_code_page_does_not_garble_a_definition(project, tmp_path):
    project.decide("new word|heron|NOUN", "defer", Edit(definition="an α bird"))
    project.write_sheet(path := tmp_path / "batch.csv", Filter(status="deferred"))
    path.write_bytes(path.read_text("utf-8-sig").replace("\n,", "\naccept,").encode("cp1252", "replace"))
    project.read_sheet(path)
    heron = project.proposal("new word|heron|NOUN")
    assert (heron.status, heron.definition.text) == ("accepted", "an α bird")


def test_answers_are_not_written_over(project, tmp_path):
    path = filled(project, tmp_path / "batch.csv", {"heron": {"decision": "a"}})
    with pytest.raises(UsageError, match="never imported"):
        project.write_sheet(path)
    project.read_sheet(path)
    assert project.write_sheet(path) == 4
