"""The API's results as JSON."""

from dataclasses import fields, is_dataclass
from typing import Any

import orjson

_OPTIONS = orjson.OPT_PASSTHROUGH_DATACLASS | orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_NON_STR_KEYS


def to_json(value: object, *, indent: bool = False) -> bytes:
    """Frames become lists of rows, and our objects what their `to_dict` or fields give."""
    return orjson.dumps(value, default=_plain, option=_OPTIONS | orjson.OPT_INDENT_2 * indent)


def _plain(item: Any) -> object:
    if convert := getattr(item, "to_dicts", None) or getattr(item, "to_dict", None):
        return convert()
    return {field.name: getattr(item, field.name) for field in fields(item)} if is_dataclass(item) else str(item)
