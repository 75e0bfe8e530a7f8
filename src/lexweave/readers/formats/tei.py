"""TEI, as raw text."""

from collections.abc import Iterator
from itertools import chain, groupby
from operator import itemgetter

from lexweave.corpus.document import Document
from lexweave.readers.markup import PARAGRAPH_END, Gatherer, XmlParser, element_names
from lexweave.readers.parts import paragraphs
from lexweave.readers.records import described
from lexweave.readers.stream import Stream

_ROOTS = ("TEI", "TEI.2")
_BLOCKS = element_names(
    "p ab s l lg u head item label cell row list table div div1 div2 div3 sp speaker opener closer salute signed "
    "dateline byline trailer titlePart docTitle docAuthor docImprint castItem addrLine epigraph argument text front "
    "body back"
)
_UNREAD = element_names("teiHeader fw del rdg figDesc desc formula facsimile standOff index linkGrp binaryObject")
_ASIDES = frozenset(("note", "stage", "figure"))  # they interrupt a sentence, and are read after its paragraph
_UNCORRECTED = frozenset(("sic", "orig", "abbr"))
_BREAKS = frozenset(("lb", "pb", "cb", "gap", "space"))
_FIELDS = frozenset(("title", "author", "date"))
_JOIN = "\0"  # XML cannot hold this character


class _Text(Gatherer):
    def __init__(self, stream: Stream) -> None:
        super().__init__(stream)
        self.about = Document("", id=stream.label)
        self.finished: list[tuple[Document, str]] = []
        self._fields: dict[str, str] = {}
        self._asides: list[str] = []
        self._open: dict[str, int] = dict.fromkeys(("teiHeader", "choice", "publicationStmt", *_ASIDES), 0)

    def opened(self, name: str, attributes: dict[str, str]) -> None:
        name = name.rpartition(":")[2]
        if name in self._open:
            self._open[name] += 1
        if name in _BLOCKS:
            self.text.append(PARAGRAPH_END)
        elif name in _BREAKS:
            self.text.append(_JOIN if attributes.get("break") == "no" else "\n")
        elif name == "w" and self.text and self.text[-1][-1:].isalnum() and "left" not in attributes.get("join", ""):
            self.text.append(" ")
        elif name in _UNREAD or name in _ASIDES or self._is_out_of_text(name):
            self.divert()
        elif name in _ROOTS:
            self._fields = {"id": attributes.get("xml:id") or attributes.get("id", "")}

    def _is_out_of_text(self, name: str) -> bool:
        if name in _UNCORRECTED:
            return self._open["choice"] > 0
        return name in _FIELDS and self._open["teiHeader"] > 0 and not self._open["publicationStmt"]

    def closed(self, name: str, diverted: str | None) -> None:
        name = name.rpartition(":")[2]
        if name in self._open:
            self._open[name] -= 1
        if name in _BLOCKS or name in _ROOTS:
            self.text.append(PARAGRAPH_END)
            if self._asides and not any(self._open.values()):
                self.text += (PARAGRAPH_END.join(self._asides), PARAGRAPH_END)
                self._asides.clear()
            if name in _ROOTS:
                self.finished.append((self.about, self.take()))
        elif name == "teiHeader":
            self.about = described(self._fields, self.stream.label)
        elif diverted and self._open["teiHeader"]:
            if name in _FIELDS:
                self._fields.setdefault(name, diverted)
        elif diverted and name in _ASIDES:
            self._asides.append(diverted)


def read_tei(stream: Stream) -> Iterator[Document]:
    """Each TEI element is a document. Of a `choice`, the corrected reading is kept."""
    for _, group in groupby(_stretches(stream), key=lambda stretch: id(stretch[0])):
        yield from _parts(group)


def _parts(stretches: Iterator[tuple[Document, str]]) -> Iterator[Document]:
    about, first = next(stretches)
    return paragraphs(map(_joined, chain((first,), map(itemgetter(1), stretches))), about)


def _stretches(stream: Stream) -> Iterator[tuple[Document, str]]:
    text = _Text(stream)
    parser = XmlParser(stream, text)
    for chunk in stream.utf8():
        sound = parser.feed(chunk)
        yield from text.finished
        text.finished.clear()
        yield text.about, text.take()
        if not sound:
            return
    parser.feed(b"", final=True)
    yield from text.finished
    text.close()
    yield text.about, text.take()


def _joined(text: str) -> str:
    """Close the breaks that fall inside a word."""
    if _JOIN not in text:
        return text
    first, *others = text.split(_JOIN)
    pieces = [first, *(piece.lstrip() for piece in others)]
    return "".join(piece.rstrip().removesuffix("-").removesuffix("¬") for piece in pieces[:-1]) + pieces[-1]
