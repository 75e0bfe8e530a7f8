import re
import runpy
from pathlib import Path

import pytest

import lexweave

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def _prose(page):
    return re.sub(r"^```.*?^```$", "", page.read_text(encoding="utf-8"), flags=re.MULTILINE | re.DOTALL)


def _anchors(page):
    headings = re.findall(r"^#+ (.*)", _prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_the_reference_is_current():
    script = runpy.run_path(str(ROOT / "scripts" / "write_reference.py"))
    written = script["reference"]()
    assert script["PAGE"].read_text(encoding="utf-8") == written, "Run: python scripts/write_reference.py"
    assert not re.findall(r"^\| `.*` \|  \|$", written, re.MULTILINE), "These need a docstring."


@each_page
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\(((?!https?:)[^)]+)\)", _prose(page)):
        name, _, anchor = target.partition("#")
        path = page.parent / name if name else page
        assert path.exists(), target
        assert not anchor or anchor in _anchors(path), target


def test_the_readme_leads_to_every_page():
    readme = _prose(ROOT / "README.md")
    assert [page.name for page in PAGES[2:] if f"(docs/{page.name}" not in readme] == []


@each_page
def test_pages_use_only_public_names(page):
    text = page.read_text(encoding="utf-8")
    assert not re.findall(r"(?:from|import) lexweave\.\w+", text)
    assert set(re.findall(r"(?<![\w/])lexweave\.(\w+)\(", text)) <= set(lexweave.__all__)
    assert set(re.findall(r"\bproject\.(\w+)\(", text)) <= set(dir(lexweave.Project))


def test_the_methods_name_real_modules():
    modules = re.findall(r"`([\w/]+\.py)`", _prose(ROOT / "docs" / "methods.md"))
    assert modules and [name for name in modules if not (ROOT / "src" / "lexweave" / name).is_file()] == []
