"""JSON Lines, and JSON arrays of records or of strings."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

import orjson

from lexweave.corpus.document import Document
from lexweave.readers.limits import FIELD_DEPTH, RECORD_BYTES
from lexweave.readers.records import Record, documents, expected_fields, field_name
from lexweave.readers.stream import Stream

_TOO_DEEP = f"the record is nested more than {FIELD_DEPTH} deep, which is the limit"
_BETWEEN = re.compile(r"[\s,\x1a]*")
_NEXT_RECORD = re.compile(r'\}\s*,\s*(?=\{\s*")|\n(?=\{)')
_DECODER = json.JSONDecoder(strict=False)


def read_jsonl(stream: Stream) -> Iterator[Document]:
    return documents(stream, _records(stream, _line_values(stream)))


def read_json(stream: Stream) -> Iterator[Document]:
    """An array, which is read a record at a time, or objects one after another, which may wrap the records."""
    return documents(stream, _records(stream, _Values(stream)))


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


class _Values:
    """The records of a JSON file, each with the line on which it starts."""

    def __init__(self, stream: Stream) -> None:
        self._stream, self._pieces = stream, stream.text()
        self._text, self._at, self._line = "", 0, 1

    def __iter__(self) -> Iterator[tuple[int, Any]]:
        in_array = False
        while following := self._peek():
            if following == "]["[not in_array]:
                in_array = not in_array
                self._move(self._at + 1)
                continue
            line = self._line
            try:
                value = self._decode()
            except (ValueError, RecursionError) as error:
                fault = error.pos if isinstance(error, json.JSONDecodeError) else self._at
                self._move(fault)
                self._stream.bad(self._line, _TOO_DEEP if isinstance(error, RecursionError) else _cause(error, False))
                if not self._find_record():
                    return
            else:
                yield from ((line, record) for record in ([value] if in_array else _unwrapped(self._stream, value)))
        if in_array:
            self._stream.bad(self._line, "not valid JSON (the file ends inside an array)")

    def _move(self, place: int) -> None:
        self._line += self._text.count("\n", self._at, place)
        self._at = place

    def _read_on(self) -> bool:
        """Double the text that lies ahead, so that a long record is parsed only a few times."""
        pieces, wanted = [self._text[self._at :]], len(self._text) - self._at
        if wanted > RECORD_BYTES:
            raise self._stream.too_long(f"the record on line {self._line}")
        while wanted >= 0 and (piece := next(self._pieces, None)) is not None:
            pieces.append(piece)
            wanted -= len(piece)
        if len(pieces) > 1:
            self._text, self._at = "".join(pieces), 0
        return len(pieces) > 1

    def _peek(self) -> str:
        while True:
            self._move(between.end() if (between := _BETWEEN.match(self._text, self._at)) else self._at)
            if self._at < len(self._text) or not self._read_on():
                return self._text[self._at : self._at + 1]

    def _decode(self) -> Any:
        while True:
            try:
                value, end = _DECODER.raw_decode(self._text, self._at)
            except json.JSONDecodeError as error:
                is_cut = error.msg.startswith("Unterminated") or error.pos > len(self._text) - 12
                if not is_cut or not self._read_on():
                    raise
            else:
                self._move(end)
                return value

    def _find_record(self) -> bool:
        while not (found := _NEXT_RECORD.search(self._text, self._at)):
            self._move(max(self._at, len(self._text) - 1000))
            if not self._read_on():
                return False
        self._move(found.end())
        return True


def _unwrapped(stream: Stream, value: Any) -> Iterable[Any]:
    """The records in {"data": [...]}, in an object of objects, or in pandas' columns; or else the value itself."""
    if not isinstance(value, dict):
        return [value]
    expected = expected_fields(stream.options.text_field)
    texts = [item for name, item in value.items() if field_name(name) in expected]
    if value and all(isinstance(item, dict) for item in value.values()):
        if texts:
            return [{name: column.get(row) for name, column in value.items()} for row in texts[0]]
        if all(any(field_name(name) in expected for name in item) for item in value.values()):
            return [{"id": key} | item for key, item in value.items()]
    lists = [item for item in value.values() if isinstance(item, list) and item and isinstance(item[0], dict | str)]
    has_prose = any(isinstance(item, str) and item.count(" ") > 30 for item in value.values())
    if not lists or has_prose or any(isinstance(item, str) for item in texts):
        return [value]
    longest: list[Any] = max(lists, key=lambda items: (isinstance(items[0], dict), len(items)))
    return longest if isinstance(longest[0], dict) or (not texts and str(longest[0]).count(" ") > 2) else [value]


def _cause(error: ValueError, with_column: bool = True) -> str:
    if isinstance(error, json.JSONDecodeError):
        return f"not valid JSON ({error.msg.removesuffix(' at')}{f' at column {error.colno}' * with_column})"
    return "not valid JSON (a number is too long)"
