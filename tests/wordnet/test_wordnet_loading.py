import gzip
import lzma
import subprocess
import sys

import pytest
from toy_wordnet import concepts, toy_wordnet, write_wordnet

from lexweave.errors import WordnetError
from lexweave.wordnet import lmf, load_wordnet


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("LEXWEAVE_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def file(tmp_path):
    return write_wordnet(tmp_path / "toy.xml")


def test_a_file_gives_the_wordnet_that_its_concepts_give(file):
    read, made = load_wordnet(file, "en"), toy_wordnet()
    assert read.lexicon.specifier == "toy:1"
    assert read.hierarchy.equals(made.hierarchy)
    assert [s.id for s in read.synsets("Mouse", "PROPN")] == ["toy-mouse-n", "toy-mouse.2-n"]
    assert read.synset("toy-dog-n") == made.synset("toy-dog-n")
    assert [s.members[0] for s in read.search("mice")] == ["mouse", "mouse"]


@pytest.mark.parametrize(("suffix", "packer"), [(".gz", gzip), (".XZ", lzma)])
def test_compressed_files(file, suffix, packer):
    packed = file.with_name(file.name + suffix)
    packed.write_bytes(packer.compress(file.read_bytes()))
    assert len(load_wordnet(packed)) == len(concepts())


def test_the_cache_goes_by_content(file, monkeypatch):
    reads, read = [], lmf.read_lexicons
    monkeypatch.setattr(lmf, "read_lexicons", lambda stream: reads.append(1) or read(stream))
    load_wordnet(file)
    load_wordnet(file.rename(file.with_name("moved.xml")))
    assert len(reads) == 1
    assert load_wordnet(write_wordnet(file, version="2")).lexicon.version == "2"


def test_a_damaged_cache_is_made_again(file, cache):
    load_wordnet(file)
    for table in cache.rglob("*.parquet"):
        table.write_bytes(b"torn")
    assert len(load_wordnet(file)) == len(concepts())


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text[:900], "Cannot use"),
        (lambda text: "", "Cannot use"),
        (lambda text: "<html><p>Not found</p></html>", "holds no lexicon"),
        (lambda text: text.replace('synset="toy-dog-n"', 'synset="toy-gone-n"'), "synset that is not there"),
        (lambda text: text.replace('Synset id="toy-cat-n"', 'Synset id="toy-dog-n"'), "more than one synset"),
        (
            lambda text: text.replace("<Lexicon ", "<LexiconExtension ").replace(
                "</Lexicon>", '<Extends id="a" version="2"/></LexiconExtension>'
            ),
            "only extends the wordnet a:2",
        ),
    ],
)
def test_broken_files_name_their_cause(file, cache, damage, cause):
    file.write_text(damage(file.read_text(encoding="utf-8")), encoding="utf-8")
    with pytest.raises(WordnetError, match=cause):
        load_wordnet(file)
    assert not cache.exists()


def test_the_language_must_fit(tmp_path):
    file = write_wordnet(tmp_path / "toy.xml", language="de-AT")
    assert load_wordnet(file, "de").lexicon.language == "de-AT"
    with pytest.raises(WordnetError, match="for 'de-AT', not for 'en'"):
        load_wordnet(file, "en")


def test_lexicons_installed_in_wn(file, tmp_path):
    """In a process of its own, since wn's configuration is global."""
    script = """
import sys, wn
from lexweave.errors import WordnetError
from lexweave.wordnet import load_wordnet
wn.config.data_directory = sys.argv[1]
load_wordnet(sys.argv[2])
assert not wn.config.database_path.exists()
wn.add(sys.argv[2], progress_handler=None)
print(load_wordnet("toy:1").synsets("beast")[0].id, len(load_wordnet("toy")))
try:
    load_wordnet("other:1")
except WordnetError as error:
    print(error)
"""
    (tmp_path / "wn").mkdir()
    out = subprocess.run([sys.executable, "-c", script, tmp_path / "wn", file], capture_output=True, text=True).stdout
    assert out.startswith(f"toy-animal-n {len(concepts())}\n")
    assert "installed: toy:1" in out
