import io
import sys
import textwrap

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from readers.reading import pdf

from lexweave.errors import InputError

ORCHARD = (
    "The old orchard behind the mill still gives apples, pears and plums in most years, although nobody prunes it."
)
AUTUMN = "In autumn the children come with baskets and ladders, and what they leave is eaten by wasps and thrushes."


def column(x, y, text, width=36):
    return [(x, y + 12 * number, line) for number, line in enumerate(textwrap.wrap(text, width))]


def test_columns_are_read_in_turn_however_they_were_drawn(load):
    title = "A title that runs across both of the columns below it"
    lines = sorted(column(50, 100, ORCHARD) + column(320, 100, AUTUMN), key=lambda line: line[1])
    assert load("a.pdf", pdf([[*lines, (100, 60, title)]])).paragraphs == [title, ORCHARD, AUTUMN]


def test_running_heads_go_and_a_sentence_runs_over_the_page(load):
    lines = column(50, 100, f"{ORCHARD} {AUTUMN}")
    pages = [
        [(50, 40, "Annual Report"), *lines[start : start + 3], (280, 770, f"Page {start // 3 + 1} of 3")]
        for start in (0, 3, 6)
    ]
    (document,) = load("a.pdf", pdf(pages)).documents
    assert (document.text.replace("\f", ""), document.text.count("\f"), document.page) == (f"{ORCHARD} {AUTUMN}", 2, 1)


def test_hyphens_at_line_ends(load):
    lines = ["The children of the village bring bas-", "kets and ladders, and sing the well-", "known songs."]
    page = [(50, 100 + 12 * number, line) for number, line in enumerate(lines)]
    assert load("a.pdf", pdf([page])).texts == [
        "The children of the village bring baskets and ladders, and sing the well-known songs."
    ]


def test_cells_of_a_pdf_table_stay_apart(load):
    cells = [["apples and", "pears, which we grow and"], ["plums,", "figs, which we buy and"], ["cats or", "dogs"]]
    table = [(50 + 120 * x, 170 + 12 * y, cell) for y, row in enumerate(cells) for x, cell in enumerate(row)]
    result = load("a.pdf", pdf([column(50, 100, ORCHARD, 60) + table]))
    assert sorted(result.paragraphs) == sorted([ORCHARD, *(cell for row in cells for cell in row)])


LOCK = f"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{'1' * 64}> /U <{'2' * 64}> >> /ID [<00> <00>]"


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.pdf", pdf([[]]), "scanned"),
        ("a.pdf", pdf([column(50, 100, ORCHARD)], LOCK), "encrypted"),
        ("a.pdf", pdf([column(50, 100, ORCHARD)])[:100], "damaged"),
        ("a.docx", b"PK\x03\x04" + bytes(100), "damaged"),
        ("a.docx", b"\xd0\xcf\x11\xe0" + bytes(100), "encrypted"),
    ],
    ids=range(5),
)
def test_a_document_without_text_names_the_cause(load, name, content, cause):
    with pytest.raises(InputError, match=f"{name}: .*{cause}"):
        load(name, content)


def test_pdf_without_its_extra(load, monkeypatch):
    monkeypatch.setitem(sys.modules, "pypdfium2", None)
    with pytest.raises(InputError, match='"documents" extra'):
        load("a.pdf", pdf([[]]))


def test_word(load):
    document = docx.Document()
    document.core_properties.title = "Fruit"
    document.sections[0].header.paragraphs[0].text = "Annual Report"
    paragraph = document.add_paragraph("We grow app")
    paragraph.add_run("les").bold = True
    paragraph.paragraph_format.tab_stops.add_tab_stop(100)
    for change in (
        "<w:del {}><w:r><w:delText>no</w:delText></w:r></w:del>",
        "<w:ins {}><w:r><w:t>.</w:t></w:r></w:ins>",
    ):
        paragraph._p.append(parse_xml(change.format(nsdecls("w"))))
    for cell, text in zip(document.add_table(1, 2).rows[0].cells, ("cats and", "dogs"), strict=True):
        cell.text = text
    document.add_page_break()
    document.add_paragraph(AUTUMN).runs[0]._r.insert(0, parse_xml(f"<w:lastRenderedPageBreak {nsdecls('w')}/>"))
    document.save(buffer := io.BytesIO())
    (found,) = load("report", buffer.getvalue()).documents
    assert (found.title, found.page, found.text) == ("Fruit", 1, f"We grow apples.\ncats and\ndogs\n\f\n{AUTUMN}")
