"""Every `sh` and `python` block of the manual runs, unless `<!-- not run -->` stands before it."""

import io
import re
import shlex
import shutil
import webbrowser
from pathlib import Path

import pytest
import wn
from docs.example_files import build_projects, write_files, write_wordnets

import lexweave
from lexweave.web import server

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
_BLOCK = re.compile(r"^(<!-- not run -->\n)?```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def _walks():
    """A page's blocks run one after another. In the reference, each stands alone."""
    for page in PAGES:
        found = _BLOCK.findall(page.read_text(encoding="utf-8"))
        blocks = [(kind, code) for skipped, kind, code in found if kind in ("sh", "python") and not skipped]
        if page.stem == "reference":
            yield from (pytest.param([block], id=block[1].splitlines()[0]) for block in blocks)
        elif blocks:
            yield pytest.param(blocks, id=page.name)


@pytest.fixture(scope="module")
def pristine(tmp_path_factory):
    """A folder in which the examples' projects were built, and a copy to restore it from."""
    home, before = tmp_path_factory.mktemp("manual"), wn.config.data_directory
    (folder := home / "work").mkdir()
    wn.config.data_directory = home / "wn"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LEXWEAVE_CACHE", str(home / "cache"))
        for release in (releases := write_wordnets(home)):
            wn.add(release, progress_handler=None)
        write_files(folder, releases[-1])
        build_projects(folder)
        yield folder, shutil.copytree(folder, home / "copy")
    wn.config.data_directory = before


@pytest.mark.slow
@pytest.mark.parametrize("blocks", list(_walks()))
def test_the_examples_run(blocks, pristine, run, monkeypatch):
    folder, copy = pristine
    shutil.rmtree(folder)
    monkeypatch.chdir(shutil.copytree(copy, folder))
    monkeypatch.setattr("sys.stdin", io.StringIO("a\nc\nq\n"))  # for `review walk`
    monkeypatch.setattr(server, "serve", lambda *arguments: arguments[-1]("an address"))
    monkeypatch.setattr(webbrowser, "open", print)
    names = {"lexweave": lexweave, "project": lexweave.open("wiki")}
    for kind, code in blocks:
        if kind == "python":
            exec(code, names)
            continue
        for line in code.replace("\\\n", "").splitlines():
            program, *arguments = shlex.split(line, comments=True)
            assert program == "lexweave", f"Mark this block as not run: {line}"
            status, _, errors = run(*arguments)
            assert status == 0, f"{line}\n{errors}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_no_example_hides_in_another_kind_of_block(page):
    for _, kind, code in _BLOCK.findall(page.read_text(encoding="utf-8")):
        assert kind in ("sh", "python") or not re.search(r"^(\$ )?lexweave |^import ", code, re.MULTILINE), code
