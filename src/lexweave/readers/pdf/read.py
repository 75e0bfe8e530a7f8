"""The words of a PDF file, from PDFium."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from threading import Lock
from typing import Any

from lexweave.corpus.document import Document
from lexweave.errors import MissingExtraError
from lexweave.readers.clean import clean_text
from lexweave.readers.limits import PDF_PAGES, UnusableError
from lexweave.readers.parts import parts
from lexweave.readers.pdf.flow import flow
from lexweave.readers.pdf.lines import Box, find_lines
from lexweave.readers.pdf.order import reading_order, without_running_heads
from lexweave.readers.records import described
from lexweave.readers.stream import Stream

_HYPHENS = "\x02\ufffe\xad"  # what PDFium gives for a hyphen at the end of a line, after which it gives no space
_WORD = re.compile(rf"[^\s{_HYPHENS}]+[{_HYPHENS}]?")
_UNREADABLE = re.compile(r"[\x00\x01\x03-\x08\x0e-\x1f\ue000-\uf8ff\ufffd]")
_PLACEHOLDERS = ("untitled", "Untitled", "anonymous", "(anonymous)", "about:blank")
_OCR = "Run OCR on it, for example with ocrmypdf."
_pdfium_in_use = Lock()  # PDFium is not thread-safe


def read_pdf(stream: Stream) -> Iterator[Document]:
    """The file is one document."""
    try:
        import pypdfium2
    except ImportError:
        raise UnusableError(stream.name, str(MissingExtraError("Reading PDF", "documents"))) from None
    try:
        with stream.seekable() as file, _pdfium_in_use, pypdfium2.PdfDocument(file) as pdf:
            if len(pdf) > PDF_PAGES:
                raise UnusableError(stream.name, f"has more than {PDF_PAGES:,} pages, which is the limit. Split it.")
            pages = _pages(stream, pdf)
            fields = {name: pdf.get_metadata_value(name) for name in ("Title", "Author")}
    except (pypdfium2.PdfiumError, UnicodeError) as error:
        if re.search("password|security", str(error), re.IGNORECASE):
            raise UnusableError(stream.name, "an encrypted PDF. Save a copy without the password.") from None
        raise UnusableError(stream.name, "a damaged PDF. Get a whole copy.") from None
    about = described({name: value for name, value in fields.items() if value not in _PLACEHOLDERS}, stream.label)
    about.page = 1
    return parts((flow([reading_order(page) for page in without_running_heads(pages)], stream.options.lang),), about)


def _pages(stream: Stream, pdf: Any) -> list[list[Box]]:
    from pypdfium2.raw import FPDF_PAGEOBJ_IMAGE

    pages, unread = [], []
    for number in range(len(pdf)):
        with closing(pdf[number]) as page, closing(page.get_textpage()) as letters:
            text = _text(letters)
            is_garbled = 3 * len(_UNREADABLE.findall(text)) > len(text)
            pages.append([] if is_garbled else find_lines(_words(letters, text)))
            if is_garbled or (not pages[-1] and next(page.get_objects([FPDF_PAGEOBJ_IMAGE]), None)):
                unread.append(number + 1)
    if not any(pages):
        raise UnusableError(stream.name, f"a PDF with no text that can be read, probably scanned. {_OCR}")
    if unread:
        listed = ", ".join(map(str, unread[:10])) + " and more" * (len(unread) > 10)
        stream.report.set_aside[f"{stream.name}, page {listed}"] = f"a picture or a scan, with no text. {_OCR}"
    return pages


def _text(letters: Any) -> str:
    """One character for each that PDFium counts, which its own text does not promise."""
    from pypdfium2.raw import FPDFText_GetUnicode

    return "".join(chr(min(FPDFText_GetUnicode(letters.raw, at), 0x10FFFF)) for at in range(letters.count_chars()))


def _words(letters: Any, text: str) -> list[Box]:
    """The words that run in the page's main direction, turned upright. Watermarks and side stamps do not."""
    from pypdfium2.raw import FPDFText_GetCharAngle

    found = [
        (match, round(math.degrees(FPDFText_GetCharAngle(letters.raw, match.start())) / 45) % 8)
        for match in _WORD.finditer(text)
    ]
    ((direction, _),) = Counter(eighths for _, eighths in found).most_common(1) or [(0, 0)]
    words = []
    for match, eighths in found:
        spelling = match[0][:-1] + "-" if match[0][-1] in _HYPHENS else match[0]
        spelling = clean_text(spelling.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")).strip()
        if spelling and eighths == direction:
            first, last = (letters.get_charbox(at, loose=True) for at in (match.start(), match.end() - 1))
            left, bottom, right, top = *map(min, first[:2], last[:2]), *map(max, first[2:], last[2:])
            for _ in range(direction // 2):
                left, bottom, right, top = -top, left, -bottom, right
            if top > bottom:
                words.append(Box(_UNREADABLE.sub("•", spelling), left, -top, right, -bottom))
    return words
