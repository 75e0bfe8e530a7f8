"""A language's `tokens.toml`: the word lists that steer the tokeniser, and the rules for lemmas."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from lexweave import languages

# The lists of the `[tokens]` table, and the bit that marks a word as being in each.
LISTS = ("abbreviations", "before_numbers", "openers", "clitics", "proclitics", "suspenders", "after_ordinals")
ABBREVIATION, BEFORE_NUMBER, OPENER, CLITIC, PROCLITIC, SUSPENDER, AFTER_ORDINAL = (1 << n for n in range(len(LISTS)))

WordLists = dict[str, list[str]]


def language_file(lang: str, name: str) -> Path:
    """Where a shipped language keeps a file, which need not exist."""
    return Path(languages.__file__).parent / lang / name


@cache
def language_rules(lang: str) -> dict[str, Any]:
    """The parsed `tokens.toml`, or nothing for a language that has none."""
    path = language_file(lang, "tokens.toml")
    return tomllib.loads(path.read_text(encoding="utf-8")) if path.is_file() else {}


def word_lists(lang: str) -> WordLists:
    """The tokeniser's lists for a language, by their names in `LISTS`."""
    return {name: words.split() for name, words in language_rules(lang).get("tokens", {}).items()}
