"""Markdown, as GitHub reads it."""

import re
from collections.abc import Iterator

from cmarkgfm import Options, markdown_to_html_with_extensions

from lexweave.corpus.document import Document
from lexweave.readers.formats.html import page_text
from lexweave.readers.limits import RECORD_BYTES
from lexweave.readers.parts import paragraphs
from lexweave.readers.records import described
from lexweave.readers.stream import CHUNK_BYTES, Stream

_FRONT_MATTER = re.compile(r"\s*(---|\+\+\+)[ \t]*\n(?=\s*[\w-]+ *[:=])(.*?\n)(?:\1|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)
_ENTRY = re.compile(r"^([\w-]+) *[:=] *(.*)", re.MULTILINE)
_HEADING = re.compile(r"\s*(?:# +(.{1,300})|(.{1,300})\n===+ *$)", re.MULTILINE)
_FENCE = re.compile(r"\n *(?:```|~~~)")
_BLOCK_START = re.compile(r".*\n\n(?=\S)", re.DOTALL)
_OPTIONS = Options.CMARK_OPT_UNSAFE | Options.CMARK_OPT_FOOTNOTES  # "unsafe" keeps the text of embedded HTML


def read_markdown(stream: Stream) -> Iterator[Document]:
    """The file is one document. Its front matter gives the fields, and else its first heading gives the title."""
    start = stream.preview.decode(errors="replace")
    front = _FRONT_MATTER.match(start)
    skipped = front.end() if front else 0
    fields = {"title": "".join(heading.groups("")).strip("# ")} if (heading := _HEADING.match(start, skipped)) else {}
    fields |= {name.lower(): value.strip("\"' ") for name, value in _ENTRY.findall(front[2] if front else "")}
    about = described(fields, stream.label)
    return paragraphs(page_text(stream, _as_html(_sections(stream, skipped)), about), about)


def _sections(stream: Stream, skipped: int) -> Iterator[str]:
    """The text after `skipped` characters, cut between blocks and outside fenced code."""
    held: list[str] = []
    length, wanted = 0, 4 * CHUNK_BYTES
    for piece in stream.text():
        held.append(piece[skipped:])
        length, skipped = length + len(piece), max(0, skipped - len(piece))
        if length > RECORD_BYTES:
            raise stream.too_long("a paragraph")
        if length > wanted:
            text = "".join(held)
            end = block.end() if (block := _BLOCK_START.match(text)) else 0
            end *= len(_FENCE.findall("\n" + text[:end])) % 2 == 0 or length > RECORD_BYTES // 16
            yield text[:end]
            held, length = [text[end:]], len(text) - end
            wanted = max(4 * CHUNK_BYTES, 2 * length)
    yield "".join(held)


def _as_html(sections: Iterator[str]) -> Iterator[str]:
    for section in sections:
        page = markdown_to_html_with_extensions(
            section.replace("\0", ""), _OPTIONS, ["table", "strikethrough", "tasklist"]
        )
        page = re.sub(r'<a href="#fnref-.*?</a>', "", page) if "#fnref-" in page else page
        yield from (page[at : at + CHUNK_BYTES] for at in range(0, len(page), CHUNK_BYTES))
