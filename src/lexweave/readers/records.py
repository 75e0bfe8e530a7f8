"""Records with named fields, from JSON or a table: which field is the text, and what becomes of the others."""

import html
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain
from typing import Any

import orjson

from lexweave.corpus.document import Document
from lexweave.errors import InputError
from lexweave.readers.clean import clean_text
from lexweave.readers.limits import FIELD_DEPTH, UnusableError
from lexweave.readers.parts import prose
from lexweave.readers.stream import Stream

# Names that mean the text itself, the surest first.
TEXT_FIELDS = ("text", "content", "body", "fulltext", "full_text", "contents", "sentence")
_ID_FIELDS = ("id", "_id", "doc_id", "docid", "document_id")
_SAMPLE_RECORDS = 100
_SAMPLE_CHARACTERS = 2_000_000
_ATTRIBUTE = re.compile(r"""\s([\w:.-]+) *= *(?:"([^"]*)"|'([^']*)'|([^\s>]+))""")

Record = dict[str, Any]


@lru_cache(10_000)
def field_name(name: str) -> str:
    """The spelling under which a field is matched and kept."""
    return " ".join(clean_text(name).split()).casefold()


def attributes(markup: str) -> dict[str, str]:
    """The attributes of a start tag, in a format that only looks like XML."""
    return {name: html.unescape("".join(values)) for name, *values in _ATTRIBUTE.findall(markup)}


def described(fields: Mapping[str, str], default_id: str) -> Document:
    """A document that has these fields, of which its id and its title are two, and no text yet."""
    return _described({field_name(name): " ".join(value.split()) for name, value in fields.items()}, default_id)


def _described(fields: dict[str, str], default_id: str) -> Document:
    title = clean_text(fields.pop("title", "")).strip()
    own_id = next((fields.pop(name) for name in _ID_FIELDS if name in fields), "").strip()
    kept = {name: clean_text(value).strip() for name, value in fields.items() if value}
    return Document("", "", clean_text(own_id) or default_id, title, kept)


def _wanted_fields(text_field: str | None) -> list[str]:
    return [field_name(name) for name in text_field.split(",")] if text_field else []


def expected_fields(text_field: str | None) -> list[str]:
    """The names by which a table's header can be told."""
    return [field_name(text_field), *_wanted_fields(text_field)] if text_field else list(TEXT_FIELDS)


def documents(stream: Stream, records: Iterable[tuple[int, Record]], unit: str = "line") -> Iterator[Document]:
    """Turn records, each with the number of its line, into documents."""
    flat = _flattened(stream, records, unit)
    sample, size = [], 0
    for numbered in flat:
        sample.append(numbered)
        size += sum(map(len, numbered[1].values()))
        if len(sample) == _SAMPLE_RECORDS or size > _SAMPLE_CHARACTERS:
            break
    if not sample:
        return
    names = _text_fields(stream, [fields for _, fields, _ in sample])
    for number, (line, fields, other) in enumerate(chain(sample, flat), 1):
        if fields.keys().isdisjoint(names):
            stream.bad(line, f"the record has no field {names[0]!r}", unit)
            continue
        texts = [_text(other[name]) if name in other else fields.get(name, "") for name in names]
        if None in texts:
            stream.bad(line, f"the field {names[texts.index(None)]!r} is not text", unit)
            continue
        text = "\n\n".join(filter(None, texts))
        if not text or text.isspace():
            stream.report.empty += 1
            continue
        for name in names:
            if name != "title":
                fields.pop(name, None)
        yield from prose(text, _described(fields, f"{stream.label}:{number}"), stream.options.lang)


def _text(value: Any) -> str | None:
    """A list of strings is a list of paragraphs, or else of words."""
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        return None
    return ("\n\n" if any(" " in item for item in value) else " ").join(value)


def _flattened(
    stream: Stream, records: Iterable[tuple[int, Record]], unit: str
) -> Iterator[tuple[int, dict[str, str], Record]]:
    """Each record's line, all its fields as strings, and the original values of those that were not strings."""
    for line, record in records:
        fields: dict[str, str] = {}
        other: Record = {}
        try:
            _flatten(record, "", 0, fields, other)
        except (RecursionError, orjson.JSONEncodeError):
            stream.bad(line, f"the record is nested more than {FIELD_DEPTH} deep, which is the limit", unit)
        else:
            yield line, fields, other


def _flatten(record: Record, prefix: str, depth: int, fields: dict[str, str], other: Record) -> None:
    if depth > FIELD_DEPTH:
        raise RecursionError
    for key, value in record.items():
        name = prefix + field_name(key)
        if isinstance(value, str):
            fields[name] = value
        elif value is None or value != value:  # pandas writes NaN for a missing value
            fields[name] = ""
        elif isinstance(value, dict):
            _flatten(value, name + ".", depth + 1, fields, other)
        else:
            other[name] = value
            fields[name] = orjson.dumps(value, default=str).decode() if isinstance(value, list | bool) else str(value)


def _text_fields(stream: Stream, sample: Sequence[Mapping[str, str]]) -> list[str]:
    present = list(dict.fromkeys(chain.from_iterable(sample)))
    listed = ", ".join(name[:40] for name in present[:20])
    if wanted := _wanted_fields(stream.options.text_field):
        if (whole := field_name(stream.options.text_field or "")) in present:
            return [whole]
        if missing := [name for name in wanted if name not in present]:
            raise UnusableError(stream.name, f"has no field {missing[0]!r}. Give --text-field one of: {listed}.")
        return wanted
    for name in TEXT_FIELDS:
        if name in present:
            return [name]
    spaces = {name: sum(_spaces(fields.get(name, "")) for fields in sample) for name in present}
    first, *others = sorted(present, key=lambda name: -spaces[name]) or [""]
    if spaces.get(first, 0) < 2 * len(sample):
        raise UnusableError(stream.name, f"no field holds running text. Name one with --text-field: {listed}.")
    if rivals := [name for name in others if 2 * spaces[name] > spaces[first] and name != "title"]:
        raise InputError(
            f"{stream.name}: the text could be in {first!r} or in {rivals[0]!r}. Choose with --text-field, or read "
            f'both with --text-field "{first},{rivals[0]}".'
        )
    return [first]


def _spaces(value: str) -> int:
    return value.count(" ", 0, 10_000)
