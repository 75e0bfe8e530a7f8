import io
import shlex
import sys

import pytest
from reviewing import mini, proposal, propose, store

import lexweave


@pytest.fixture
def complete(run, monkeypatch):
    """What bash is offered at the end of a line."""

    def complete(line):
        monkeypatch.setenv("_LEXWEAVE_COMPLETE", "complete_bash")
        monkeypatch.setenv("COMP_WORDS", line)
        monkeypatch.setenv("COMP_CWORD", str(len(line.split(" ")) - 1))
        monkeypatch.setattr(sys.modules["__main__"], "__package__", None, raising=False)
        return run()[1].split()

    return complete


def test_the_shell_completes_commands_actions_options_and_words(complete, toy, monkeypatch):
    monkeypatch.chdir(toy.path.parent)
    assert complete("lexweave sen") == ["senses"]
    assert complete("lexweave review ") == []
    assert complete("lexweave review project ac") == ["accept"]
    assert complete("lexweave evaluate project pla") == ["placement"]
    assert complete("lexweave review project accept --quo") == ["--quote-definition"]
    assert complete("lexweave show project keyb") == ["keyboard"]
    assert complete("lexweave show nowhere keyb") == []


def test_the_version(run):
    assert run("--version")[1].startswith("lexweave 0.")


@pytest.mark.parametrize("group", ["review", "evaluate"])
def test_a_group_names_its_choices(group, run):
    status, _, err = run(group, "wiki", "nonsense")
    assert status and "senses" in err
    assert "senses" in run(group, "wiki", "--help")[1]


def _definition(project, word):
    definition = project.proposal(project.find_key(word)).definition
    return definition and definition.text


def test_accepting_says_how_to_define_and_bulk_quoting_only_fills_gaps(toy_copy, run):
    propose(toy_copy)
    assert "--quote-definition" in run("review", toy_copy.path, "accept", "hamster")[2]
    quote_all = "review", toy_copy.path, "accept", "--all", "--status", "accepted", "--quote-definition"
    run(*quote_all)
    assert _definition(toy_copy, "hamster") == "The hamster is a very furry animal."
    run("review", toy_copy.path, "accept", "hamster", "--definition", "my own")
    run(*quote_all)
    assert _definition(toy_copy, "hamster") == "my own"


@pytest.mark.parametrize(
    ("typed", "kept"), [("c", "The hamster is a very furry animal."), ("a pet", "a pet"), ("", None)]
)
def test_a_walk_asks_for_definitions(typed, kept, toy_copy, run, monkeypatch):
    propose(toy_copy)
    skips = "s\n" * toy_copy.queue().rows["word"].to_list().index("hamster")
    monkeypatch.setattr(sys, "stdin", io.StringIO(f"{skips}a\n{typed}\nq\n"))
    assert run("review", toy_copy.path, "walk", "--define")[0] == 0
    assert _definition(toy_copy, "hamster") == kept


def test_the_table_of_synonyms_by_sense_agrees_with_each_sense(toy):
    table = toy.table("sense-synonyms")
    assert table.height
    for (word, pos, number), rows in table.group_by("word", "pos", "sense"):
        expected = toy.word(word, pos).sense(number).synonyms(0).rows()
        assert rows.select("other", "rank", "score").rows() == expected[: rows.height]


def test_every_public_name_loads():
    assert all(getattr(lexweave, name).__doc__ for name in lexweave.__all__)


def test_the_demos_tour_suggests_commands_that_work(toy, run, monkeypatch):
    monkeypatch.setattr(lexweave, "demo", lambda *_, **__: toy)
    status, out, _ = run("demo", toy.path)
    suggested = [
        shlex.split(line)[1:] for line in out.splitlines() if line.startswith(("  lexweave show", "  lexweave ev"))
    ]
    assert status == 0 and len(suggested) == 2 and all(run(*line)[0] == 0 for line in suggested)


def test_a_word_names_the_item_in_the_queue_rather_than_its_flagged_twin(toy_copy):
    wordnet = mini()
    twin = proposal(wordnet, "heron", ("hypernym", "bird"), pos="VERB", key="new word|heron|VERB", flags=["name"])
    store(toy_copy, wordnet, proposal(wordnet, "heron", ("hypernym", "bird")), twin)
    assert toy_copy.find_key("heron") == "new word|heron|NOUN"
