"""Plain text: a file that is one document, or has one on each line."""

from collections.abc import Iterator

from lexweave.corpus.document import Document
from lexweave.readers.clean import clean_text
from lexweave.readers.parts import parts, prose
from lexweave.readers.stream import Stream


def read_text(stream: Stream) -> Iterator[Document]:
    """The file is one document."""
    return prose(stream.text(), Document("", id=stream.label), stream.options.lang)


def read_lines(stream: Stream) -> Iterator[Document]:
    for number, line in enumerate(stream.lines(), 1):
        yield from parts((clean_text(line),), Document("", id=f"{stream.label}:{number}"))
