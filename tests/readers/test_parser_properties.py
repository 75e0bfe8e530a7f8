"""What is written in a format is read back, wherever the chunks fall; and no damage gives anything but our errors."""

import csv
import html
import io
import json
from contextlib import suppress
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from readers.reading import Result, pdf

from lexweave.corpus.tags import TAGS
from lexweave.corpus.terms import parse_terms
from lexweave.errors import InputError
from lexweave.readers.clean import clean_text
from lexweave.readers.detect import load_reader
from lexweave.readers.options import ReadOptions
from lexweave.readers.report import Report
from lexweave.readers.stream import Stream
from lexweave.readers.tagged import rows

WORDS = st.sampled_from(["null", "nan", "NA", "#", "<", '"', "&", "a/b", "\\"]) | st.text(
    "abZéß猫😀,;’", min_size=1, max_size=6
)
SENTENCES = st.lists(st.lists(WORDS, min_size=1, max_size=6), min_size=1, max_size=5)


def table(texts, **dialect):
    csv.writer(buffer := io.StringIO(), **dialect).writerows([("id", "text"), *enumerate(texts)])
    return buffer.getvalue()


def each(template, items):
    return "".join(template.format(item, number=number) for number, item in enumerate(items, 1))


RAW = {
    "text": lambda texts: each("{}\u2029", texts),
    "lines": "\r\n".join,
    "jsonl": lambda texts: each("{}\n", (json.dumps({"text": text}, ensure_ascii=False) for text in texts)),
    "json": lambda texts: json.dumps([{"text": text, "n": 1.5e10, "ok": False} for text in texts], indent=1),
    "csv": table,
    "tsv": lambda texts: table(texts, delimiter="\t"),
    "leipzig": lambda texts: each("{number}\t{}\n", texts),
    "html": lambda texts: each("<p><i>{}</i></p>\n", map(html.escape, texts)),
    "markdown": lambda texts: each("- {}\n", ("".join(f"&#{ord(letter)};" for letter in text) for text in texts)),
    "tei": lambda texts: f"<TEI><text>{each('<p><hi>{}</hi></p>', map(html.escape, texts))}</text></TEI>",
    "wikiextractor": lambda texts: each('<doc id="{number}" title="T">\nT\n\n{}\n</doc>\n', map(html.escape, texts)),
}
TAGGED = {
    "conllu": lambda sentences: each(
        "# newdoc\n{}\n", (each("{number}\t{0}\t{0}\tNOUN\t_\t_\t0\troot\t_\t_\n", words) for words in sentences)
    ),
    "vertical": lambda sentences: each(
        "<doc>\n<s>\n{}</s>\n</doc>\n", (each("{0}\tNN\t{0}\n", words) for words in sentences)
    ),
    "bnc": lambda sentences: "<bncDoc>{}</bncDoc>".format(
        each(
            "<s>{}</s>\n",
            (each('<hi><w c5="NN1" hw="{0}">{0} </w></hi>', map(html.escape, words)) for words in sentences),
        )
    ),
    "wordtag": lambda sentences: each("{}\n\n", (each("{}/NN ", words) for words in sentences)),
}


def parse(format, data, size=1 << 20, **options):
    """Read in chunks of `size` bytes, after a first one that shows the layout."""
    first = max(size, 40)
    chunks = iter([data[:first], *(data[at : at + size] for at in range(first, len(data), size))])
    stream = Stream(chunks, "a", "a", ReadOptions(format=format, encoding="utf-8", **options), report := Report())
    return Result(list(load_reader(format)(stream)), report)


@pytest.mark.parametrize("format", RAW)
@given(SENTENCES, st.integers(1, 50))
def test_raw_text_comes_back(format, sentences, size):
    texts = [" ".join(words) for words in sentences]
    size = 1000 if format == "tsv" else size  # whether quotation marks quote is settled in the first chunk
    assert list(filter(None, parse(format, RAW[format](texts).encode(), size).paragraphs)) == texts


@pytest.mark.parametrize("format", TAGGED)
@settings(max_examples=15)
@given(SENTENCES, st.sampled_from([100, 1 << 20]))
def test_tokens_come_back(format, sentences, size):
    with patch.object(rows, "RUN_BYTES", 5 * size):
        result = parse(format, TAGGED[format](sentences).encode(), size)
    assert result.column("form") == [word for words in sentences for word in words]
    assert [before == 2 for before in result.column("before")] == [not at for s in sentences for at in range(len(s))]
    assert set(result.column("tag")) == {"NOUN"}


SOUND = [["Cats", "and", "dogs"], ["null", "café"]]
SAMPLES = {format: write([" ".join(words) for words in SOUND]).encode() for format, write in RAW.items()}
SAMPLES |= {format: write(SOUND).encode() for format, write in TAGGED.items()}
SAMPLES["conllu"] = SAMPLES["conllu"].replace(b"2\tand", b"2-3\tnd" + b"\t_" * 8 + b"\n2\tand")
SAMPLES["pdf"] = pdf([[(50, 100, "Cats and"), (200, 100, "dogs"), (50, 112, "null")]])
DAMAGE = st.tuples(
    st.floats(0, 1), st.integers(0, 30), st.sampled_from([b"", *(bytes([b]) for b in b'\t\n"<>{[-9\xff\0')])
)


@pytest.mark.parametrize("format", SAMPLES)
@settings(max_examples=25)
@given(st.lists(DAMAGE, min_size=1, max_size=3), st.booleans())
def test_damage_gives_sound_documents_or_an_input_error(format, damage, skip_bad):
    data = SAMPLES[format]
    for place, length, put in damage:
        at = int(place * len(data))
        data = data[:at] + put + data[at + length :]
    with suppress(InputError):
        result = parse(format, data, skip_bad=skip_bad)
        assert all(text.replace("\f", " ") == clean_text(text) for text in result.texts)
        if result.items and not result.texts[0]:
            assert all(result.column("form"))
            assert set(result.column("tag")) <= set(TAGS)


@given(st.text())
def test_cleaning_twice_changes_nothing(text):
    assert clean_text(clean_text(text)) == clean_text(text)


@given(st.lists(st.text("abé", min_size=1, max_size=5), min_size=1, max_size=5), st.sampled_from(",;\t"))
def test_terms_come_back(words, separator):
    lines = [line for w in words for line in (f"{w} x", f"{w} y,Split", f"{w},stop", f"{w}s,lemma,{w}")]
    terms = parse_terms("\n".join(lines).replace(",", separator), "terms")
    assert (terms.compound, terms.split) == ([f"{w} x" for w in words], [f"{w} y" for w in words])
    assert (terms.stop, terms.lemma) == (words, {f"{w}s": w for w in words})
