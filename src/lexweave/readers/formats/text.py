"""Plain text."""

from collections.abc import Iterator

from lexweave.corpus.document import Document
from lexweave.readers.parts import prose
from lexweave.readers.stream import Stream


def read_text(stream: Stream) -> Iterator[Document]:
    """The file is one document."""
    return prose(stream.text(), Document("", id=stream.label), stream.options.lang)
