"""Web pages."""

from collections.abc import Iterable, Iterator

from lxml import etree

from lexweave.corpus.document import Document
from lexweave.readers.clean import clean_text
from lexweave.readers.markup import PARAGRAPH_END, Gatherer, element_names
from lexweave.readers.parts import paragraphs, prose
from lexweave.readers.stream import Stream

_BLOCKS = element_names(
    "address article aside blockquote body caption center dd details div dl dt fieldset figcaption figure form h1 h2 "
    "h3 h4 h5 h6 header hr label legend li main ol p section summary table td th tr ul"
)
_UNREAD = element_names(
    "script style template noscript svg math iframe object canvas audio video select textarea button nav footer rt rp "
    "title"
)
_UNREAD_ROLES = ("navigation", "contentinfo", "search")
_BREAK = "\ufdd0"  # no text holds this character


class _Page(Gatherer):
    def __init__(self, stream: Stream, about: Document) -> None:
        super().__init__(stream)
        self._about = about
        self._in_pre = self._is_code = False

    def opened(self, name: str, attributes: dict[str, str]) -> None:
        if name in _UNREAD or (attributes and _is_unread(name, attributes)):
            self.divert()
        elif name in _BLOCKS:
            self.text.append(PARAGRAPH_END)
        elif name == "br":
            self.text.append(_BREAK)
        elif name == "pre":
            self._in_pre, self._is_code = True, False
            self.divert()
        elif name == "code":
            self._is_code = self._in_pre

    def closed(self, name: str, diverted: str | None) -> None:
        if name in _BLOCKS:
            self.text.append(PARAGRAPH_END)
        elif name == "pre":
            kept = "" if self._is_code else (diverted or "").replace("\n", _BREAK)
            self.text += (PARAGRAPH_END, kept, PARAGRAPH_END)
            self._in_pre = False
        elif name == "title" and not self._about.title:
            self._about.title = " ".join(clean_text(diverted or "").split())


def _is_unread(name: str, attributes: dict[str, str]) -> bool:
    if name == "sup":  # the mark of a footnote
        return "ref" in (kind := attributes.get("class", "")) or "note" in kind
    return "hidden" in attributes or attributes.get("role") in _UNREAD_ROLES


def read_html(stream: Stream) -> Iterator[Document]:
    """The page is one document, without its scripts, menus, footer and blocks of code."""
    about = Document("", id=stream.label)
    return paragraphs(page_text(stream, stream.text(), about), about)


def page_text(stream: Stream, pieces: Iterable[str], about: Document) -> Iterator[str]:
    """Runs of whole paragraphs from pieces of HTML. The page's title is put in `about`."""
    page = _Page(stream, about)
    parser = etree.HTMLParser(target=page, huge_tree=True, no_network=True, encoding="utf-8")  # type: ignore[call-overload]
    parser.feed(b"<html>")
    for piece in pieces:
        parser.feed(piece.encode())
        yield _with_breaks(page.take(), stream.options.lang)
    parser.close()
    yield _with_breaks(page.take(), stream.options.lang)


def _with_breaks(text: str, lang: str) -> str:
    """Line breaks that the page spells out mean what they do in plain text."""
    if _BREAK not in text:
        return text
    blocks = text.split(PARAGRAPH_END)
    for at, block in enumerate(blocks):
        if _BREAK in block:
            lines = "\n".join(" ".join(line.split()) for line in block.split(_BREAK))
            blocks[at] = "\n".join(part.text for part in prose(lines, Document(""), lang)).replace("\n", PARAGRAPH_END)
    return PARAGRAPH_END.join(blocks)
