"""JSON Lines, and JSON arrays of records or of strings."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

import orjson

from lexweave.corpus.document import Document
from lexweave.readers.limits import FIELD_DEPTH
from lexweave.readers.records import Record, documents
from lexweave.readers.stream import Stream

_TOO_DEEP = f"the record is nested more than {FIELD_DEPTH} deep, which is the limit"


def read_jsonl(stream: Stream) -> Iterator[Document]:
    return documents(stream, _records(stream, _line_values(stream)))


def _records(stream: Stream, values: Iterable[tuple[int, Any]]) -> Iterator[tuple[int, Record]]:
    for line, value in values:
        if isinstance(value, str):
            yield line, {"text": value}
        elif isinstance(value, dict):
            yield line, value
        else:
            stream.bad(line, "the record is neither a JSON object nor a string")


def _line_values(stream: Stream) -> Iterator[tuple[int, Any]]:
    for first, block in stream.blocks():
        for line, content in enumerate(block.split(b"\n"), first):
            try:
                if content:
                    yield line, orjson.loads(content)
            except orjson.JSONDecodeError:
                # Python's own parser takes what Python writes: NaN, and half of a surrogate pair.
                if text := stream.decode(content, line).strip("\ufeff \t\x1a"):
                    try:
                        yield line, json.loads(text, strict=False)
                    except ValueError as error:
                        stream.bad(line, _cause(error))
                    except RecursionError:
                        stream.bad(line, _TOO_DEEP)


def _cause(error: ValueError) -> str:
    if isinstance(error, json.JSONDecodeError):
        return f"not valid JSON ({error.msg.removesuffix(' at')} at column {error.colno})"
    return "not valid JSON (a number is too long)"
