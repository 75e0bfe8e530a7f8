import shutil

import pytest
from toy_wordnet import toy_wordnet

import lexweave


@pytest.fixture(autouse=True)
def _own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("LEXWEAVE_CACHE", str(tmp_path / "cache"))


@pytest.fixture(scope="package")
def proposed(toy, tmp_path_factory):
    """The toy project with proposals against the toy wordnet. It is not to be changed."""
    project = lexweave.open(shutil.copytree(toy.path, tmp_path_factory.mktemp("proposed") / "project"))
    project.propose(toy_wordnet(), workers=1)
    return project
