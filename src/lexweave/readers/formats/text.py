"""Plain text: a file that is one document, or has one on each line."""

from collections.abc import Iterator

from lexweave.corpus.document import PART_CHARACTERS, Document
from lexweave.readers.clean import clean_text
from lexweave.readers.parts import parts, prose
from lexweave.readers.stream import Stream


def read_text(stream: Stream) -> Iterator[Document]:
    """The file is one document."""
    return prose(stream.text(), Document("", id=stream.label), stream.options.lang)


def read_lines(stream: Stream) -> Iterator[Document]:
    for number, line in enumerate(stream.lines(), 1):
        yield from parts((clean_text(line),), Document("", id=f"{stream.label}:{number}"))


def read_leipzig(stream: Stream) -> Iterator[Document]:
    """Each line is a number, a tab and a sentence. The sentences are shuffled, so each is a document."""
    for first, block in stream.blocks():
        for number, line in enumerate(stream.decode(block, first).split("\n"), first):
            key, tab, text = line.partition("\t")
            if not tab or not key.strip().isdigit():
                if line.strip(" \t\x1a\ufeff"):
                    stream.bad(number, "the line is not a number, a tab and a sentence")
            elif len(text := clean_text(text).strip()) > PART_CHARACTERS:
                yield from parts((text,), Document("", id=key.strip()))
            elif text:
                yield Document(text, "", key.strip())
            else:
                stream.report.empty += 1
