import json
import shlex
import subprocess
import sys

import pytest


@pytest.fixture
def ask(run, tagged):
    def ask(line):
        command, *rest = shlex.split(line)
        code, out, _ = run(command, tagged.path, *rest)
        assert code == 0
        return out

    return ask


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("similar oak", "birch"),
        ("similar oak --why", "we plant"),
        ("similar mouse keyboard --why -n 2", "keyboard"),
        ("similar oak --sense 1", "birch"),
        ("similar oak --method neighbours --order 3", "birch"),
        ("synonyms oak --min-score 0", "score"),
        ("synonyms oak --method t2", "birch"),
        ("cooccurrences oak --unit left", "log_dice"),
        ("collocations oak", "tall oak"),
        ("compare oak elm", "tall ~"),
        ("relation oak elm --method orders", "co-hyponym"),
        ("relation oak", "confidence"),
        ("grow oak elm -x printer", "birch"),
        ("terms", "trackball"),
        ("variants CT", "computed tomography"),
    ],
)
def test_commands_print_text_and_json(ask, line, expected):
    assert expected in ask(line)
    assert expected in json.dumps(json.loads(ask(f"{line} --json")))


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("similar oak printer --method lists", "no similar words in common"),
        ("synonyms oak --min-score 1", "No likely synonym"),
        ("variants oak", "No variant"),
        ("cooccurrences oak --unit right --other-pos ADJ", "no significant"),
    ],
)
def test_nothing_found_is_said_plainly(ask, line, answer):
    assert answer in ask(line)
    assert json.loads(ask(f"{line} --json")) == []


@pytest.mark.parametrize(
    ("test", "expected"), [("similar", "related_at_5"), ("relations", "f1"), ("distractors", "t2")]
)
def test_evaluate_takes_the_project_first(ask, wordnet_file, test, expected):
    line = f"evaluate {test} --wordnet {shlex.quote(str(wordnet_file))}"
    assert expected in ask(line) and json.loads(ask(f"{line} --json"))


def test_terms_are_written_to_a_file(ask, tmp_path):
    ask(f"terms -o {shlex.quote(str(tmp_path / 'terms.csv'))}")
    assert "trackball" in (tmp_path / "terms.csv").read_text(encoding="utf-8")


def test_look_ups_load_neither_numba_nor_scipy(tagged):
    questions = "p.similar('oak', 'elm'), p.similar('oak', method='t2'), p.orders('oak'), p.terms(), p.variants('CT')"
    eval(questions + ", p.cooccurrences('oak')", {"p": tagged})  # fills the cache
    script = (
        f"import sys, lexweave; p = lexweave.open(sys.argv[1]); {questions}, p.cooccurrences('vole'), p.grow('oak')"
    )
    script += "; sys.exit(bool({'numba', 'scipy'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", script, tagged.path], check=False).returncode == 0


def test_an_unknown_word_is_named_with_near_ones(run, tagged):
    code, out, err = run("similar", tagged.path, "oak", "birhc")
    assert code == 1 and not out and "'birhc' is not in the corpus. Did you mean: birch?" in err
