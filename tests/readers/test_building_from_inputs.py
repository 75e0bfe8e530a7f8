"""A few whole builds, each of which shows several promises at once."""

import gzip
import io
import json
import sys

import polars as pl
import pytest
from readers.reading import pdf

import lexweave
from lexweave.cli.main import main
from lexweave.errors import InputError

STORY = "We grow apples, pears and plums. The ice house is cold. The data are a thing."
FILES = {
    "story.txt": STORY.encode("utf-16"),
    "again/story.md.gz": gzip.compress(STORY.encode()),
    "rows.csv": "Text;Shop\nThe café sells figs and apples.;North\nThey sell apples too.;South\n".encode("cp1252"),
    "report.pdf": pdf([[(50, 100, "The first page is dull.")], [(50, 300, "A badger ate the quinces.")]]),
    "tagged.vert": b"<s>\nnull\tNN\tnull\nnan\tNN\tnan\nNA\tNP\tNA\ngeese\tNNS\tgander\n</s>\n",
    "index.txt": (", ".join(f"zinc{number}" for number in range(10_000)) + " and tin.").encode(),
    "scan.pdf": pdf([[]]),
    "logo.png": b"\x89PNG\r\n\x1a\n" + bytes(500),
}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mixed")
    (folder / "corpus" / "again").mkdir(parents=True)
    for name, content in FILES.items():
        (folder / "corpus" / name).write_bytes(content)
    (folder / "terms.csv").write_text("ice house\ndata,lemma,datum\n", encoding="utf-8")
    return lexweave.build(folder / "project", [folder / "corpus"], terms=folder / "terms.csv", workers=1)


def run(monkeypatch, capsys, *arguments):
    monkeypatch.setattr(sys, "argv", ["lexweave", *map(str, arguments)])
    with pytest.raises(SystemExit) as stop:
        main()
    return stop.value.code, capsys.readouterr()


def test_a_mixed_folder_is_reported_file_by_file(project):
    info = project.info(files=True)
    assert sorted(name[-8:] for name in info["set_aside"]) == ["logo.png", "scan.pdf"]
    assert {report["format"] for report in info["files"].values()} == {"", "text", "markdown", "csv", "pdf", "vertical"}
    assert info["repeated_documents"] == 1


def test_terms_and_own_lemmas_are_used_and_repeats_count_once(project):
    words = {row["word"]: row for row in project.table("words").to_dicts()}
    assert {"ice house", "datum", "gander", "café"} <= words.keys()
    assert (words["apple"]["frequency"], words["apple"]["documents"]) == (3, 3)


def test_an_endless_list_gives_no_links(project):
    assert project.info()["lists"] == 2


def test_evidence_cites_file_and_page_and_is_filtered_by_field(project):
    (found,) = project.evidence("badger")
    assert (found.source[-10:], found.page) == ("report.pdf", 2)
    assert [hit.text for hit in project.evidence("apple", where={"SHOP": "South"})] == ["They sell apples too."]


@pytest.mark.parametrize("ending", ["csv", "tsv", "jsonl", "parquet"])
def test_words_for_nothing_survive_export(project, tmp_path, ending):
    project.export("words", path := tmp_path / f"words.{ending}")
    readers = {"jsonl": pl.read_ndjson, "parquet": pl.read_parquet}
    table = readers[ending](path) if ending in readers else pl.read_csv(path, separator=",\t"[ending == "tsv"])
    assert {"null", "nan", "NA"} <= set(table["word"])


def test_bad_input_leaves_a_project_as_it_was(project, tmp_path):
    root = project.path

    def contents():
        return {path: path.read_bytes() for path in root.rglob("*") if path.is_file() and path.suffix != ".lock"}

    before = contents()
    (tmp_path / "good.txt").write_text("Cats and dogs sleep.", encoding="utf-8")
    (tmp_path / "zbad.jsonl").write_text('{"text": "Fine."}\n{"text"\n', encoding="utf-8")
    with pytest.raises(InputError, match=r"zbad\.jsonl, line 2"):
        lexweave.build(root, (str(path) for path in tmp_path.iterdir()), workers=1)
    assert contents() == before


def test_standard_input_with_a_bad_record_and_then_strings(tmp_path, monkeypatch, capsys):
    piped = gzip.compress(b'{"text": "Cats and dogs sleep."}\nbroken\n{"text": "Mice run."}\n')
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(piped)))
    code, output = run(monkeypatch, capsys, "build", tmp_path / "p", "-", "--skip-bad", "--json")
    assert (code, json.loads(output.out)["documents"], json.loads(output.out)["skipped_records"]) == (0, 2, 1)
    assert "<stdin>, line 2" in run(monkeypatch, capsys, "info", tmp_path / "p", "--files")[1].out
    texts = (text for text in ["Owls hunt at night.", "Bats hunt too."])
    assert lexweave.build(tmp_path / "p", texts, workers=1).info()["documents"] == 4
