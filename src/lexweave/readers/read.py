"""One source, as a stream of documents."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from typing import IO

from lexweave.corpus.document import Document, Tagged
from lexweave.errors import InputError
from lexweave.readers.detect import detect_format, load_reader
from lexweave.readers.limits import UnusableError
from lexweave.readers.options import ReadOptions
from lexweave.readers.packing import Meter, unpack
from lexweave.readers.parts import prose
from lexweave.readers.report import Report
from lexweave.readers.sources import STANDARD_INPUT, Source
from lexweave.readers.stream import CHUNK_BYTES, Stream


def read(
    source: Source, options: ReadOptions, report: Report, advance: Callable[[float], None] = lambda count: None
) -> Iterator[Document | Tagged]:
    """Stream a source's documents, filling in `report` and telling `advance` of the bytes consumed.

    A file that gives no text raises InputError if it was named, and is set aside if it was found in a folder, by a
    glob or in an archive.
    """
    if source.texts is None:
        items = _read_file(source, options, report, Meter(source.name, advance))
    else:
        items = _read_strings(source.texts, options, report)
    for item in items:
        for document in item.documents if isinstance(item, Tagged) else (item,):
            document.source = source.name
            report.documents += 1
        yield item


def _read_strings(texts: Iterable[str], options: ReadOptions, report: Report) -> Iterator[Document]:
    report.note("text")
    for number, text in enumerate(texts, 1):
        if isinstance(text, str):
            report.empty += not text or text.isspace()
            yield from prose(text, Document("", id=str(number)), options.lang)
        elif options.skip_bad:
            report.skip(f"text {number}: {type(text).__name__}, not a string")
        else:
            raise InputError(f"Text {number} is {type(text).__name__}, not a string. Remove it, or set skip_bad.")


def _read_file(source: Source, options: ReadOptions, report: Report, meter: Meter) -> Iterator[Document | Tagged]:
    try:
        with _open(source) as file:
            path = "" if source.stamp is None else source.name
            label = source.name.rpartition(os.sep)[2]
            for stream in unpack(
                Stream(_chunks(file, source, meter), source.name, label, options, report, path), meter
            ):
                yield from _read_stream(stream, alone=stream.name == source.name)
    except UnusableError as error:
        if (source.named and not options.skip_bad) or report.documents:
            raise
        report.set_aside[source.name] = error.cause
    except OSError as error:
        raise InputError(f"{source.name}: cannot be read ({error.strerror or error}). Check the disk.") from None
    except InputError:
        _check_unchanged(source)  # which would be the real cause
        raise
    _check_unchanged(source)
    if source.size > meter.consumed:
        meter.consume(source.size - meter.consumed)


def _read_stream(stream: Stream, *, alone: bool) -> Iterator[Document | Tagged]:
    report = stream.report
    before = report.documents
    try:
        if stream.head:
            format = detect_format(stream)
            yield from load_reader(format)(stream)
            report.note(format)
    except UnusableError as error:
        if alone or report.documents > before:
            raise
        report.set_aside[stream.name] = error.cause
    else:
        if report.documents == before:
            report.set_aside[stream.name] = "holds no text."


def _open(source: Source) -> IO[bytes] | nullcontext[IO[bytes]]:
    if source.problem:
        raise UnusableError(source.name, source.problem)
    if source.name == STANDARD_INPUT:
        return nullcontext(sys.stdin.buffer)
    try:
        return open(source.name, "rb", buffering=-1 if source.stamp is None else 0)  # noqa: PTH123
    except OSError as error:
        raise UnusableError(source.name, f"cannot be opened ({error.strerror}). Check its permissions.") from None


def _chunks(file: IO[bytes], source: Source, meter: Meter) -> Iterator[bytes]:
    while chunk := file.read(min(source.size or CHUNK_BYTES, CHUNK_BYTES)):
        meter.consume(len(chunk))
        if source.size and meter.consumed > source.size:
            _check_unchanged(source)  # a file that keeps growing would never end
        yield chunk


def _check_unchanged(source: Source) -> None:
    if source.stamp is None:
        return
    try:
        status = os.stat(source.name)  # noqa: PTH116
        unchanged = (status.st_size, status.st_mtime_ns) == (source.size, source.stamp)
    except OSError:
        unchanged = False
    if not unchanged:
        raise InputError(f"{source.name}: changed while it was being read. Run this again once it is complete.")
