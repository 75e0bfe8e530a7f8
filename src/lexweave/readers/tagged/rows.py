"""From a stream to runs of whole documents, and from a run to a table with a row for each line."""

import re
from collections.abc import Iterator, Sequence

import numpy as np
import polars as pl

from lexweave.corpus.tokens import distinct_rows
from lexweave.readers.limits import RECORD_BYTES
from lexweave.readers.stream import Stream

RUN_BYTES = 12_000_000  # about as many tokens as the longest part of a raw document has
_SAMPLE_BYTES, _SAMPLE_LINES = 200_000, 2000


def runs(stream: Stream, places: Sequence[bytes], density: int = 1) -> Iterator[tuple[int, bytes]]:
    """Stretches of about `RUN_BYTES` over `density`, each with the number of its first line.

    `places` are patterns that end where a cut may fall, the best first: before a document, before a sentence.
    """
    cuts = [re.compile(b".+" + place, re.DOTALL) for place in places]
    held: list[bytes] = []
    size = RUN_BYTES // density
    line, length, wanted = 1, 0, size
    for chunk in stream.utf8():
        held.append(chunk)
        length += len(chunk)
        if length > RECORD_BYTES:
            raise stream.too_long(f"the sentence on line {line}")
        if length >= wanted:
            data = b"".join(held)
            end = next((found.end() for cut in cuts if (found := cut.match(data))), 0)
            if end:
                yield line, data[:end]
                line += int(np.count_nonzero(np.frombuffer(data, np.uint8, end) == ord("\n")))
            held, length = [data[end:]], length - end
            wanted = max(size, 2 * length)
    if length:
        yield line, b"".join(held)


def first_rows(data: bytes) -> list[list[str]]:
    """The cells of some of the first lines that have columns, to tell the layout by."""
    start = data.rfind(b"\n", 0, max(0, data.find(b"\t"))) + 1
    lines = data[start : start + _SAMPLE_BYTES].decode(errors="replace").split("\n", _SAMPLE_LINES)[:_SAMPLE_LINES]
    return [line.rstrip("\t").split("\t") for line in lines if "\t" in line.strip()]


def cells(stream: Stream, line: int, data: bytes, columns: dict[str, int]) -> pl.DataFrame:
    """Some of the tab-separated columns of each line, blank lines included. An empty or missing cell is null."""
    names = [str(place) for place in range(max(columns.values()) + 1)]

    def parse(content: bytes) -> pl.DataFrame:
        return pl.read_csv(
            "\t".join(names).encode() + b"\n" + content,
            columns=sorted(set(columns.values())),
            separator="\t",
            quote_char=None,
            schema=dict.fromkeys(names, pl.String),
            truncate_ragged_lines=True,
        )

    try:
        table = parse(data)
    except pl.exceptions.ComputeError:
        table = parse(stream.decode(data, line).encode())
    return table.select(**{name: str(place) for name, place in columns.items()}).rechunk()


def distinct(values: pl.Series) -> tuple[pl.Series, np.ndarray]:
    """`distinct_rows` for one column."""
    types, ids = distinct_rows(values.to_frame())
    return types.to_series(), ids


def follows(marks: np.ndarray, places: np.ndarray) -> np.ndarray:
    """For each of some rows, in order, whether a marked row has come since the one before.

    >>> follows(np.array([0, 1, 0, 0, 0], bool), np.array([0, 2, 4])).tolist()
    [False, True, False]
    """
    passed: np.ndarray = np.diff(np.cumsum(marks, dtype=np.int32)[places], prepend=0)
    return passed > 0
