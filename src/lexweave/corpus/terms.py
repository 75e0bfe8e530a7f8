"""The user's own list of terms: compounds to force or forbid, lemmas to fix, and stop words."""

import csv
import re
from dataclasses import dataclass, field
from unicodedata import normalize

from lexweave.errors import InputError

ACTIONS = ("compound", "split", "lemma", "stop")
_ALIASES = {"force": "compound", "forbid": "split", "stopword": "stop", "stop word": "stop"}
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\xad\u200b\ufeff]")


@dataclass(frozen=True)
class Terms:
    """Terms match in any letter case."""

    compound: list[str] = field(default_factory=list)
    split: list[str] = field(default_factory=list)
    stop: list[str] = field(default_factory=list)
    lemma: dict[str, str] = field(default_factory=dict)


def parse_terms(text: str, name: str) -> Terms:
    """Read rows of term, action and lemma. A term alone is a compound; a header, and titles above it, are passed over.

    >>> parse_terms("heart attack\\ndata,lemma,data", "terms.csv")
    Terms(compound=['heart attack'], split=[], stop=[], lemma={'data': 'data'})
    """
    table = _rows(text)
    header = next((at for at, row in enumerate(table) if "term" in map(str.lower, row) and _is_header(row)), None)
    columns = [0, 1, 2]
    if header is not None:
        names = [cell.lower() for cell in table[header]]
        columns = [names.index(column) if column in names else -1 for column in ("term", "action", "lemma")]
    terms = Terms()
    for number, row in enumerate(table, 1):
        term, action, lemma = (row[column] if column < len(row) else "" for column in columns)
        if not any(map(str.isalnum, term)) or (header is not None and number <= header + 1):
            continue
        action = _ALIASES.get(action.lower(), action.lower()) or ("lemma" if lemma else "compound")
        if action not in ACTIONS or (action == "lemma") != bool(lemma) or (action in ("lemma", "stop") and " " in term):
            raise InputError(
                f"{name}, line {number}: cannot use {', '.join(filter(None, row))!r}. Write a compound alone, or one "
                "of: COMPOUND,split or WORD,stop or FORM,lemma,LEMMA."
            )
        if action == "lemma":
            terms.lemma[term.lower()] = lemma
        else:
            getattr(terms, action).append(term)
    if both := {term.lower() for term in terms.compound} & {term.lower() for term in terms.split}:
        raise InputError(f"{name} both forces and forbids {min(both)!r}. Remove one of the two lines.")
    return terms


def _rows(text: str) -> list[list[str]]:
    """The cells of each line, and three empty ones. A comment has only those."""
    lines = normalize("NFC", _INVISIBLE.sub("", text)).split("\n")
    lines = ["" if line.startswith(("# ", "sep=")) else line[:10_000] for line in lines]
    separator = max("\t;,", key=lambda mark: sum(mark in line for line in lines))
    # Each line is parsed alone, so that a stray quotation mark cannot swallow those below it.
    rows = (next(csv.reader([line], delimiter=separator, skipinitialspace=True), []) for line in lines)
    return [[" ".join(cell.split()) for cell in (*row, "", "", "")] for row in rows]


def _is_header(row: list[str]) -> bool:
    cells = [cell.lower() for cell in row if cell]
    return "action" in cells or cells in (["term"], ["term", "lemma"]) or not set(cells) & {*ACTIONS, *_ALIASES}
