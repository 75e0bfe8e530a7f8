import shutil
import sys
from pathlib import Path

import pytest
from hypothesis import settings
from toy_corpus import write_corpus

import lexweave
from lexweave.cli.main import main

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The folder of real text and gold data beside the checkout."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("needs the real text and gold data in ../shared")
    return folder


@pytest.fixture(scope="session")
def toy(tmp_path_factory):
    """A project built from `toy_corpus`. Tests that change it take `toy_copy`."""
    folder = tmp_path_factory.mktemp("toy")
    return lexweave.build(folder / "project", write_corpus(folder / "toy.jsonl"))


@pytest.fixture
def toy_copy(toy, tmp_path):
    return lexweave.open(shutil.copytree(toy.path, tmp_path / "project"))


@pytest.fixture
def run(monkeypatch, capsys):
    """Run the command line in this process, and give its exit code, standard output and standard error."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["lexweave", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        out, err = capsys.readouterr()
        code = stop.value.code
        return (1, out, err + code) if isinstance(code, str) else (code or 0, out, err)

    return run
