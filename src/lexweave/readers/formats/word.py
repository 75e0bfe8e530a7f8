"""Word documents (.docx)."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from pyexpat import ExpatError

from lexweave.corpus.document import Document
from lexweave.readers.limits import UnusableError
from lexweave.readers.markup import PARAGRAPH_END, Gatherer, XmlParser
from lexweave.readers.packing import check_ratio
from lexweave.readers.parts import paragraphs
from lexweave.readers.records import described
from lexweave.readers.stream import CHUNK_BYTES, Stream

_BODIES = ("word/document.xml", "word/document2.xml")
_NOTES = ("word/footnotes.xml", "word/endnotes.xml")
_PROPERTIES = "docProps/core.xml"
_UNREAD = frozenset(("del", "moveFrom", "Fallback", "rt", "txbxContent", "oMath"))
_CHARACTERS = {"tab": PARAGRAPH_END, "cr": PARAGRAPH_END, "br": PARAGRAPH_END, "noBreakHyphen": "-"}


class _Body(Gatherer):
    """Word marks where it last broke the pages. Other programs mark only the breaks that the author asked for."""

    def __init__(self, stream: Stream) -> None:
        super().__init__(stream)
        self._boxes: list[str] = []
        self._in_text = self._in_properties = self._ends_section = self._in_row = self._row_has_turned = False
        self._page_is_new = True

    def opened(self, name: str, attributes: dict[str, str]) -> None:
        name = name.rpartition(":")[2]
        self._in_text = name == "t"
        if name in _UNREAD:
            self.divert()
        elif name == "pPr":
            self._in_properties = True
        elif name == "br" and attributes.get("w:type") == "page":
            self.text += ("\f", PARAGRAPH_END)
            self._page_is_new = True
        elif name == "tr":
            self._in_row = True
        elif name == "lastRenderedPageBreak" and not self._row_has_turned:
            self._turn_page()
            self._row_has_turned = self._in_row  # each cell of a row marks the same break
        elif not self._in_properties:
            self.text.append(_CHARACTERS.get(name, ""))
        elif name == "pageBreakBefore" and attributes.get("w:val") not in ("0", "false", "off"):
            self._turn_page()
        elif name == "sectPr" or (name == "type" and self._ends_section):
            self._ends_section = attributes.get("w:val") != "continuous"

    def closed(self, name: str, diverted: str | None) -> None:
        name, self._in_text = name.rpartition(":")[2], False
        if name == "pPr":
            self._in_properties = False
        elif name == "p":
            self.text.append(PARAGRAPH_END)
            if self._ends_section:
                self._turn_page()
            if self._boxes and not self.is_diverted:
                self.text += (PARAGRAPH_END.join(self._boxes), PARAGRAPH_END)
                self._boxes.clear()
            self._ends_section = False
        elif name == "tr":
            self._in_row = self._row_has_turned = False
        elif name == "txbxContent" and diverted and not self.is_diverted:
            self._boxes.append(diverted)

    def data(self, text: str) -> None:
        if self._in_text:
            self.text.append(text)
            self._page_is_new = False

    def _turn_page(self) -> None:
        if not self._page_is_new:
            self.text.append("\f")
        self._page_is_new = True


class _Properties(Gatherer):
    def __init__(self, stream: Stream) -> None:
        super().__init__(stream)
        self.fields: dict[str, str] = {}

    def opened(self, name: str, attributes: dict[str, str]) -> None:
        if name in ("dc:title", "dc:creator"):
            self.divert()

    def closed(self, name: str, diverted: str | None) -> None:
        if diverted:
            self.fields["title" if name == "dc:title" else "author"] = diverted


def read_word(stream: Stream) -> Iterator[Document]:
    """The body in order, without headers, footers and deleted text. Notes follow as a part that has no page."""
    try:
        with stream.seekable() as file, zipfile.ZipFile(file) as package:
            sizes = {entry.filename: entry.file_size for entry in package.infolist()}
            body = next((name for name in _BODIES if name in sizes), None)
            if body is None:
                raise UnusableError(stream.name, "not a Word document. Save it as .docx, PDF, CSV or plain text.")
            check_ratio(stream.name, file.seek(0, io.SEEK_END), sum(sizes.values()))
            properties = _Properties(stream)
            if _PROPERTIES in sizes:
                XmlParser(stream, properties).parse(package.read(_PROPERTIES), final=True)
            for page, names in ((1, [body]), (0, [name for name in _NOTES if name in sizes])):
                about = described(properties.fields, stream.label)
                about.page = page
                yield from paragraphs((text for name in names for text in _text(stream, package, name)), about)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, ExpatError) as error:
        raise UnusableError(stream.name, f"a damaged Word document ({error}). Get a whole copy.") from None


def _text(stream: Stream, package: zipfile.ZipFile, name: str) -> Iterator[str]:
    body = _Body(stream)
    parser = XmlParser(stream, body)
    with package.open(name) as member:
        while chunk := member.read(CHUNK_BYTES):
            parser.parse(chunk)
            yield body.take()
    parser.parse(b"", final=True)
    yield body.take()
