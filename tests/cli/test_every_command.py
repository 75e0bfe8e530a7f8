"""What holds for all commands alike. A new command is tested here as soon as it is registered."""

import json
import re
import shutil

import pytest
import typer
from toy_corpus import write_corpus
from toy_wordnet import write_wordnet

import lexweave
from lexweave.cli.main import app
from lexweave.cli.usage import summary

ROOT = typer.main.get_command(app)
GROUPS = {name: command for name, command in ROOT.commands.items() if hasattr(command, "commands")}
COMMANDS = {name: command for name, command in ROOT.commands.items() if name not in GROUPS}
COMMANDS |= {f"{name} {inner}": each for name, group in GROUPS.items() for inner, each in group.commands.items()}
INTERACTIVE = {"serve", "review walk"}
ON_A_PROJECT = sorted(COMMANDS.keys() - {"demo", "train-tagger", "build"} - INTERACTIVE)

# What each command needs after its project, where that is more than its required words.
_NEEDS = {
    "senses": "WORD",
    "disambiguate": "--text WORD",
    "order": "WORD",
    "export": "senses -o out.csv",
    "review accept": "WORD",
    "review reject": "WORD",
    "review defer": "WORD",
    "review reopen": "WORD",
    "review sheet": "-o sheet.csv",
    "review import": "sheet.csv",
    "review rename": "WORD 1 --label pet",
    "review merge": "WORD 1 2",
    "review split": "WORD 1 --member keyboard",
    "review prune": "WORD 1 --member keyboard",
    "review drop": "WORD 1",
    "evaluate ratings": "ratings.csv",
    "evaluate idioms": "--list idioms.txt",
}


def _line(name, project, word="mouse"):
    required = [parameter.name for parameter in COMMANDS[name].params if parameter.required][1:]
    usual = " ".join({"other": "rat", "wordnet": "--wordnet toy.xml"}.get(each, "WORD") for each in required)
    first, *inner = name.split()
    return [first, project, *inner, *(word if part == "WORD" else part for part in _NEEDS.get(name, usual).split())]


@pytest.fixture(scope="module")
def folder(tmp_path_factory, toy):
    """Projects of three kinds, and the files that commands take."""
    folder = tmp_path_factory.mktemp("commands")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LEXWEAVE_CACHE", str(folder / "cache"))
        lexweave.open(shutil.copytree(toy.path, folder / "toy")).propose(write_wordnet(folder / "toy.xml"))
        lexweave.build(folder / "tiny", texts=["The mouse saw a rat."])
        lexweave.build(folder / "untagged", write_corpus(folder / "toy.jsonl", 60), tagger="none")
        (folder / "ratings.csv").write_text("cat,dog,9\nrat,hamster,8\ncat,printer,1\nplum,truck,0\n", encoding="utf-8")
        (folder / "idioms.txt").write_text("safe and sound\n", encoding="utf-8")
        yield folder


@pytest.fixture
def ends_well(folder, run, monkeypatch):
    """Run a line, which must give a result or a message, and no traceback."""
    monkeypatch.chdir(folder)

    def ends_well(*line):
        (folder / str(line[1]) / "decisions.sqlite").unlink(missing_ok=True)
        status, out, err = run(*line)
        assert out or err
        assert status == 0 or "Error: " in err
        return status, out, err

    return ends_well


def test_every_command_is_under_a_heading():
    for group in ROOT, *GROUPS.values():
        assert sorted(group.list_commands(None)) == sorted(group.commands)


@pytest.mark.parametrize("name", COMMANDS)
def test_help_has_a_short_summary_an_example_and_no_python(name, run):
    command, (first, *inner) = COMMANDS[name], name.split()
    status, out, _ = run(first, *inner, "--help")
    assert status == 0 and re.search(rf"Examples?:\n +lexweave {first}", out) and "<" not in out
    assert len(summary(command)) <= 80
    assert all(parameter.help for parameter in command.params)
    assert name in INTERACTIVE or any("--json" in parameter.opts for parameter in command.params)


@pytest.mark.parametrize("name", ON_A_PROJECT)
def test_a_missing_project_is_named_with_its_remedy(name, run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    status, out, err = run(*_line(name, "nowhere"))
    assert status and not out and "nowhere is not a lexweave project" in err and "lexweave build" in err
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
@pytest.mark.parametrize("project", ["toy", "tiny", "untagged"])
@pytest.mark.parametrize("name", ON_A_PROJECT)
def test_any_project_gives_json_or_a_message(name, project, ends_well):
    ends_well(*_line(name, project))
    ends_well(*_line(name, project, "mousse"))
    status, out, _ = ends_well(*_line(name, project), "--json")
    assert not out if status else isinstance(json.loads(out), dict | list | None)


@pytest.mark.slow
@pytest.mark.parametrize("name", {COMMANDS[name].callback.__wrapped__: name for name in ON_A_PROJECT}.values())
def test_nonsense_in_any_option_gives_no_traceback(name, ends_well):
    for option in COMMANDS[name].params:
        if option.param_type_name == "option" and not option.is_flag and option.name != "workers":
            for value in "nan", "9" * 30:
                ends_well(*_line(name, "toy"), option.opts[0], value)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["classes", "order", "percolation", "propose", "evaluate placement"])
def test_missing_tags_are_named_as_the_cause(name, ends_well):
    assert "--tagger none" in ends_well(*_line(name, "untagged"))[2]
