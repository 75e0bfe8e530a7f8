"""What is particular to a language, as data in one folder each."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from lexweave.errors import InputError

FOLDER = Path(__file__).parent
SECTIONS = ("phrases", "lists", "grammar", "relations")


@dataclass(frozen=True, eq=False)
class Language:
    """Tag patterns, in the notation of `extraction.patterns`. default.toml explains each entry."""

    phrases: dict[str, str]
    lists: dict[str, str]
    grammar: dict[str, str]
    relations: dict[str, str]


@cache
def load_language(code: str, extra: str = "") -> Language:
    """The defaults that tags alone give, under the language's own entries, under those of the TOML text `extra`."""
    files = [FOLDER / "default.toml", FOLDER / code / "language.toml"]
    sections: dict[str, dict[str, str]] = {name: {} for name in SECTIONS}
    for text in [*(path.read_text(encoding="utf-8") for path in files if path.is_file()), extra]:
        try:
            layer = tomllib.loads(text)
        except tomllib.TOMLDecodeError as error:
            raise InputError(f"The patterns file is not valid TOML: {error}. Mend that line.") from error
        for name, entries in layer.items():
            if name not in sections or not isinstance(entries, dict) or {*map(type, entries.values())} - {str}:
                raise InputError(
                    f"The patterns file has {name!r}. It may hold only these tables of strings: {', '.join(SECTIONS)}."
                )
            sections[name] |= entries
    return Language(**sections)
