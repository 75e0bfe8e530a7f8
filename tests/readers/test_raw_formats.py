import csv
import io
import json
import textwrap

import polars as pl
import pytest
from readers.reading import read_path

from lexweave.errors import InputError

FIRST, SECOND = "We grow apples, pears and plums.", "The café sells “null”, nan and NA."
RECORDS = [{"id": "a", "Title": "One", "TEXT": FIRST, "year": 1999}, {"id": "b", "Title": "NA", "TEXT": SECOND}]
TABLE = pl.DataFrame(RECORDS)
PROSE = (
    "The old orchard behind the mill still gives apples, pears and plums in most years, although nobody has pruned "
    "the trees since the miller left. In autumn the children of the village come with baskets and ladders, and what "
    "they leave is eaten by wasps, thrushes and the occasional badger."
)


def parquet(table):
    table.write_parquet(buffer := io.BytesIO())
    return buffer.getvalue()


WITH_FIELDS = {
    "jsonl": "\n".join(map(json.dumps, RECORDS)),
    "json": json.dumps(RECORDS, indent=2),
    "csv": TABLE.write_csv(),
    "tsv": TABLE.write_csv(separator="\t"),
    "parquet": parquet(TABLE),
}
WITHOUT_FIELDS = {
    "text": f"{FIRST}\n\n{SECOND}\n",
    "html": f"<!DOCTYPE html><title>T</title><p>{FIRST}<p>{SECOND}",
    "leipzig": f"1\t{FIRST}\n2\t{SECOND}\n",
    "tei": f"<TEI><text><p>{FIRST}</p><p>{SECOND}</p></text></TEI>",
    "wikiextractor": f'<doc id="1" url="u" title="T">\nT\n\n{FIRST}\n{SECOND}\n</doc>\n',
}


@pytest.mark.parametrize("named", [True, False])
@pytest.mark.parametrize("format", WITH_FIELDS)
def test_records_keep_their_fields(load, format, named):
    result = load(f"a.{format}" if named else "a", WITH_FIELDS[format])
    assert result.report.format == format
    found = [(d.id, d.title, d.text, d.fields) for d in result.documents]
    assert found == [("a", "One", FIRST, {"year": "1999"}), ("b", "NA", SECOND, {})]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_every_text_format_is_recognised_in_any_encoding_and_line_end(load, encoding, end):
    for format, content in (WITH_FIELDS | WITHOUT_FIELDS).items():
        if format != "parquet":
            result = load("a.txt", content.replace("\n", end).encode(encoding))
            assert (result.report.format, list(filter(None, result.paragraphs))) == (format, [FIRST, SECOND])


def test_encoding_can_be_named_or_declared(load):
    assert load("a.txt", "Šťastná žena".encode("iso8859-2"), encoding="iso8859-2").texts == ["Šťastná žena"]
    assert load("a.html", '<meta charset="koi8-r"><p>Кошки и собаки'.encode("koi8-r")).texts == ["Кошки и собаки"]


def test_a_stray_byte_does_not_garble_the_rest(load):
    with pytest.raises(InputError, match=r"line 2: the byte 0xE9"):
        load("a.txt", "Käse, Öl und Grüße\n".encode() + b"caf\xe9\n")


def test_spelling_is_made_plain(load):
    assert load("a.txt", "cafe\u0301 ﬁsh \x1b[32mcul\xadture\xa0here\u2029next").paragraphs == [
        "café fish culture here",
        "",
        "next",
    ]


def test_a_line_break_ends_a_paragraph_unless_the_text_is_wrapped(load):
    assert load("a.txt", "\n\n".join([textwrap.fill(PROSE, 60)] * 2)).paragraphs == [PROSE, PROSE]
    assert len(load("a.txt", "battery died fast\nusb-c port is loose\ngreat sound and fit\n").paragraphs) == 3


@pytest.mark.parametrize(
    "text",
    [
        "[1] A note on cats.",
        "<b>Cats</b> and dogs.",
        "and/or he/she km/h",
        "text\nis what this is",
        "1\t2\n3\t4",
        "{x}",
    ],
)
def test_odd_plain_text_is_still_plain_text(load, text):
    assert load("a.txt", text).report.format == "text"


def test_a_long_line_is_cut_between_sentences(load):
    parts = load("a.txt", f"{PROSE} " * 8000).texts
    assert len(parts) == 3
    assert all(part.endswith(".") for part in parts)
    assert " ".join(parts) == " ".join([PROSE] * 8000)


def test_markdown(load):
    content = (
        "---\ntitle: 'Fruit'\nAuthor: Ann\n---\n"
        "# Orchard\nWe grow **apples**, [pears](http://a.example/b)\nand plums.[^1]\n\n"
        "```py\nx = cats and dogs\n```\n\n- figs\n- dates\n\n| a | b |\n|---|---|\n| cats and | dogs |\n\n"
        "[^1]: A note.\n"
    )
    result = load("a.md", content)
    assert result.paragraphs == ["Orchard", FIRST, "figs", "dates", "a", "b", "cats and", "dogs", "A note."]
    assert (result.documents[0].title, result.documents[0].fields) == ("Fruit", {"author": "Ann"})


def test_html(load):
    result = load(
        "a.html",
        "<html><head><title>Fruit &amp; veg</title><style>p {}</style><script>if (a<b) x()</script></head>"
        "<nav>Home</nav>"
        "<p>We <b>g</b>row apples,\n pears<sup class='reference'>[1]</sup> and&nbsp;plums.<!-- no --></p>one<br>two"
        "<table><tr><td>cats and<td>dogs</table><div hidden>no</div><footer>Imprint</footer>",
    )
    assert result.paragraphs == [FIRST, "one", "two", "cats and", "dogs"]
    assert result.documents[0].title == "Fruit & veg"


def test_tei(load):
    header = "<teiHeader><fileDesc><titleStmt><title>{}</title></titleStmt></fileDesc></teiHeader>"
    result = load(
        "a.xml",
        f'<teiCorpus xmlns="http://www.tei-c.org/ns/1.0">{header.format("All")}'
        f'<TEI xml:id="a">{header.format("One")}<text><p>We '
        "grow <choice><sic>aples</sic><corr>apples</corr></choice>,<note><p>A note.</p></note>"
        ' pe-\n<lb break="no"/>ars<fw>12</fw> '
        f'and<lb/>plums.</p></text></TEI><TEI xml:id="b">{header.format("Two")}'
        "<text><s><w>Caf&eacute;</w><w>noir</w></s></text></TEI></teiCorpus>",
    )
    assert [(d.id, d.title, d.text) for d in result.documents] == [
        ("a", "One", f"{FIRST}\nA note."),
        ("b", "Two", "Café noir"),
    ]


def test_wikiextractor(load):
    (document,) = load(
        "wiki_00",
        '<doc id="7" url="u" title="R&amp;D "x"">\nR&amp;D "x"\n\n'
        '&lt;a href="c"&gt;Cats&lt;/a&gt; &amp; dogs, 1 < 2.\n</doc>\n',
    ).documents
    assert (document.id, document.title, document.text) == ("7", 'R&D "x"', "Cats & dogs, 1 < 2.")


@pytest.mark.parametrize("delimiter", "\t,;")
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_NONNUMERIC, csv.QUOTE_ALL])
def test_a_leipzig_file_that_a_spreadsheet_has_saved(load, delimiter, quoting):
    rows = list(enumerate(['"Cats," he said.', "Dogs, cats; mice.", '"All of it."', "Rats run.", "So do mice."], 1))
    csv.writer(file := io.StringIO(), delimiter=delimiter, quoting=quoting).writerows(rows)
    assert [(int(d.id), d.text) for d in load("corpus.txt", file.getvalue()).documents] == rows


def test_a_leipzig_sentence_may_be_one_quotation(load):
    assert load("x-sentences.txt", '1\t"Cats purr."\n2\tDogs bark.\n').texts == ['"Cats purr."', "Dogs bark."]


def test_quotes_and_stray_tabs_in_leipzig_sentences_are_text(load):
    result = load("x-sentences.txt", '1\t"Cats, he said.\n2\tDogs\tand "cats".\n3\tnull\n')
    assert [(d.id, d.text) for d in result.documents] == [
        ("1", '"Cats, he said.'),
        ("2", 'Dogs and "cats".'),
        ("3", "null"),
    ]


@pytest.mark.parametrize(
    "value",
    [
        [FIRST, SECOND],
        {"version": 1, "tags": ["x"], "data": RECORDS},
        {"a": {"text": FIRST}, "b": {"text": SECOND}},
        {"text": {"0": FIRST, "1": SECOND}, "n": {"0": 1, "1": 2}},
    ],
)
def test_shapes_of_json(load, value):
    assert load("a.json", json.dumps(value)).texts == [FIRST, SECOND]


def test_an_array_saved_as_json_lines(load):
    assert load("a.jsonl", WITH_FIELDS["json"]).texts == [FIRST, SECOND]


def test_a_line_separator_does_not_end_a_json_line(load):
    assert load("a.jsonl", '{"text": "one\u2028two"}\n').texts == ["one\ntwo"]


@pytest.mark.parametrize("name", ["a.csv", "a.tsv", "a.jsonl", "a.parquet"])
def test_words_for_nothing_are_words(load, name):
    table = pl.DataFrame({"text": ["null", "nan", "NA", "None"], "n": [1, 2, 3, 4]})
    content = {"csv": table.write_csv(), "tsv": table.write_csv(separator="\t"), "jsonl": table.write_ndjson()}
    assert load(name, content.get(name[2:]) or parquet(table)).texts == ["null", "nan", "NA", "None"]


def test_a_spreadsheet_with_a_title_and_empty_rows(load):
    assert load("a.csv", f"Survey 2024;\n;\nNo;Answer\n1;{FIRST}\n;\n2;{SECOND}\n").texts == [FIRST, SECOND]


def test_a_table_without_a_header_loses_no_row(load):
    assert load("a.csv", f'1,"{FIRST}"\n2,"{SECOND}"\n').texts == [FIRST, SECOND]


def test_two_columns_of_prose_need_a_choice(load):
    content = f'question,answer\n"{FIRST}","{SECOND}"\n'
    with pytest.raises(InputError, match="--text-field"):
        load("a.csv", content)
    assert load("a.csv", content, text_field="Answer").texts == [SECOND]


def test_real_samples(shared):
    folder = shared / "data" / "formats"
    formats = {"*.vert": ("vertical", 1), "*.xml": ("tei", 1), "*.conllu": ("conllu", 36), "*.txt": ("leipzig", 1000)}
    for pattern, expected in formats.items():
        report = read_path(folder / pattern).report
        assert (report.format, report.documents) == expected
