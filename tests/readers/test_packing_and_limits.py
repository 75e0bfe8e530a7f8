import bz2
import gzip
import io
import lzma
import tarfile
import zipfile

import polars as pl
import pytest
from readers.reading import read_path
from smart_open import open as open_compressed

from lexweave.errors import InputError
from lexweave.readers import stream

TEXT = b"We grow apples, pears and plums."
PICTURE = b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 4


def zipped(members):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def tarred(members):
    with tarfile.open(fileobj=(buffer := io.BytesIO()), mode="w") as archive:
        for name, content in members.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return buffer.getvalue()


@pytest.mark.parametrize("ending", ["gz", "bz2", "xz", "zst"])
def test_compression(tmp_path, ending):
    with open_compressed(path := tmp_path / f"a.md.{ending}", "wb") as file:
        file.write(b"# " + TEXT)
    assert read_path(path).texts == [TEXT.decode()]
    path.write_bytes(path.read_bytes()[:-6])
    with pytest.raises(InputError, match="truncated or damaged"):
        read_path(path)


@pytest.mark.parametrize("pack", [zipped, tarred, lambda members: lzma.compress(tarred(members))])
def test_a_mixed_archive(load, pack):
    members = {
        "a/b.txt.bz2": bz2.compress(TEXT),
        "c.png": PICTURE,
        "__MACOSX/._b": PICTURE,
        "x_2020_10K-words.txt": b"1\ta\t9",
    }
    result = load("corpus", pack(members))
    assert [(d.id, d.text) for d in result.documents] == [("a/b.txt", TEXT.decode())]
    assert [name.rpartition("/")[2] for name in result.report.set_aside] == ["c.png", "x_2020_10K-words.txt"]


@pytest.mark.parametrize(("pack", "kept"), [(zipped, 60), (tarred, 520), (tarred, 1024), (tarred, 1100)])
def test_a_truncated_archive(load, pack, kept):
    with pytest.raises(InputError, match="truncated or damaged"):
        load("corpus", pack({"a.txt": TEXT, "b.txt": TEXT})[:kept])


def test_a_file_that_is_no_text_is_an_error_only_when_named(tmp_path):
    (tmp_path / "a.txt").write_bytes(TEXT)
    (tmp_path / "b.png").write_bytes(PICTURE)
    for found in (tmp_path, tmp_path / "*.*"):
        result = read_path(found)
        assert len(result.texts) == 1
        assert "not a text file" in result.report.set_aside[str(tmp_path / "b.png")]
    with pytest.raises(InputError, match=r"b\.png: not a text file"):
        read_path(tmp_path / "b.png")
    assert read_path(tmp_path / "b.png", skip_bad=True).report.set_aside


@pytest.mark.parametrize(
    ("name", "content", "line"),
    [
        ("a.jsonl", '{"text": "one"}\n{"text": \n{"text": "two"}', 2),
        ("a.jsonl", '{"text": "one"}\n\n{"text": 7}\n{"text": "two"}', 3),
        ("a.json", '[{"text": "one"},\n{"text" "x"},\n{"text": "two"}]', 2),
        ("a.json", '[{"text": "one"},\n{"text": "two"},\n', 3),
        ("a.csv", "id,text\n1,one\n2,a,b\n3,two\n", 3),
        ("a.txt", "1\tone\nstray\n3\ttwo\n", 2),
        ("a.txt", '<doc id="1" title="a">\none\n</doc>\n<doc id="2">\nx\n<doc id="3">\ntwo\n</doc>', 4),
        ("a.xml", "<TEI><p>one</p>\n<p>two</p>\n<p>x</q></TEI>", 3),
    ],
)
def test_a_bad_record_stops_the_reading_or_is_counted(load, name, content, line):
    with pytest.raises(InputError, match=f"{name}, line {line}: .*--skip-bad"):
        load(name, content)
    result = load(name, content, skip_bad=True)
    assert (result.paragraphs, result.report.skipped) == (["one", "two"], 1)


@pytest.mark.parametrize("root", ["TEI", "bncDoc"])
@pytest.mark.parametrize("entities", ['<!ENTITY a "ha"><!ENTITY b "&a;&a;">', '<!ENTITY b SYSTEM "other.txt">'])
def test_entities_name_no_file_and_no_other_entity(load, root, entities):
    with pytest.raises(InputError, match="entity 'b' is past the limit"):
        load("a.xml", f"<!DOCTYPE {root} [{entities}]><{root}><p>&b;</p></{root}>")


def test_a_plain_entity_is_expanded(load):
    assert load("a.xml", '<!DOCTYPE TEI [<!ENTITY co "Mill">]><TEI><p>The &co;</p></TEI>').texts == ["The Mill"]


@pytest.mark.parametrize(
    ("name", "start", "level"),
    [
        ("a.json", "", "["),
        ("b.json", '[{"text": "a", "b": ', '{"a":'),
        ("a.jsonl", "", '{"a":'),
        ("a.xml", "<TEI>", "<hi>"),
        ("b.xml", "<bncDoc>", "<hi>"),
        ("a.html", "", "<div>"),
        ("a.md", "", ">"),
    ],
)
def test_deep_nesting(load, name, start, level):
    with pytest.raises(InputError, match=r"nested more than .* limit"):
        load(name, start + level * 50_000)


def test_bombs(load):
    with pytest.raises(InputError, match="decompression bomb"):
        load("a.jsonl.gz", gzip.compress(b" " * 1_000_000) * 60)
    pl.DataFrame({"text": pl.repeat(" " * 1_000_000, 60, eager=True)}).write_parquet(buffer := io.BytesIO())
    with pytest.raises(InputError, match="decompression bomb"):
        load("a.parquet", buffer.getvalue())
    content = TEXT
    for _ in range(6):
        content = gzip.compress(content)
    with pytest.raises(InputError, match="packed more than 5 times"):
        load("a.gz", content)


@pytest.mark.parametrize("name", ["a.jsonl", "a.csv"])
def test_an_endless_record(load, monkeypatch, name):
    monkeypatch.setattr(stream, "RECORD_BYTES", 1000)
    with pytest.raises(InputError, match="line 1 is longer than the limit"):
        load(name, "x" * 2000)
