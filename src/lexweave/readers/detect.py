"""Which format a file is in, by its name and its first lines."""

from collections.abc import Callable, Iterator

from lexweave.corpus.document import Document, Tagged
from lexweave.readers.formats.json import read_jsonl
from lexweave.readers.formats.text import read_text
from lexweave.readers.stream import Stream


def load_reader(format: str) -> Callable[[Stream], Iterator[Document | Tagged]]:
    return read_jsonl if format == "jsonl" else read_text


def detect_format(stream: Stream) -> str:
    return stream.options.format or ("jsonl" if stream.preview.startswith(b'{"') else "text")
