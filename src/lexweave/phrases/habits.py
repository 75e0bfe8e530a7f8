"""What a language's `phrases.toml` says about its fixed expressions."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from lexweave.languages import FOLDER


@dataclass(frozen=True)
class Habits:
    joint: str = "$conjunction"  # a one-word pattern for what joins the members of a phrase
    copula: str = "$nothing"  # the same for a verb whose complement is no object
    capitalised: Sequence[str] = ()  # the tags whose capital letter does not make a name
    verb_last: bool = False  # whether a dictionary puts a verb after its object


@cache
def habits_of(code: str) -> Habits:
    path = FOLDER / code / "phrases.toml"
    return Habits(**tomllib.loads(path.read_text(encoding="utf-8"))) if path.is_file() else Habits()
