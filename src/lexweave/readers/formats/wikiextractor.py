"""The output of WikiExtractor: articles between lines of <doc> and </doc>, which are not XML."""

import html
import re
from collections.abc import Iterator

from lexweave.corpus.document import Document
from lexweave.readers.clean import clean_text
from lexweave.readers.limits import RECORD_BYTES
from lexweave.readers.parts import parts
from lexweave.readers.records import attributes, described
from lexweave.readers.stream import Stream

_TITLE = re.compile(r' title="(.*)">$')  # its quotation marks are not escaped
_LEFT_OVER = re.compile(
    r"</?(?:a|ref|br|nowiki|templatestyles|onlyinclude|includeonly|noinclude|section|poem|span|div)\b[^<>\n]{0,999}>"
    r"|__[A-Z]{3,30}__|\[\[(?:[^\[\]|\n]{0,300}\|)?|\]\]|Section::::"
)


def read_wikiextractor(stream: Stream) -> Iterator[Document]:
    about, opened, length = None, 0, 0
    body: list[str] = []
    for number, line in enumerate(stream.lines(), 1):
        line = line.strip()
        if line.startswith("<doc "):
            if about:
                stream.bad(opened, "this <doc> is never closed")
            title = _TITLE.search(line)
            fields = attributes(line) | ({"title": html.unescape(title[1])} if title else {})
            about, opened, length, body = described(fields, stream.label), number, 0, []
        elif about is None:
            if line.strip("\x1a"):
                stream.bad(number, "the line stands outside any <doc>")
        elif line == "</doc>":
            text = _text(body, about.title)
            stream.report.empty += not text
            yield from parts((text,), about)
            about = None
        elif line:
            body.append(line)
            if (length := length + len(line)) > RECORD_BYTES:
                raise stream.too_long(f"the article on line {opened}")
    if about:
        stream.bad(opened, "this <doc> is never closed")


def _text(lines: list[str], title: str) -> str:
    text = html.unescape("\n".join(lines))
    if any(sign in text for sign in ("<", "__", "[[", "::::")):
        text = _LEFT_OVER.sub("", text)
    first, _, rest = (text := clean_text(text)).partition("\n")
    return rest if first == title else text
