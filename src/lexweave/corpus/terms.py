"""The user's own list of terms: compounds to force or forbid, lemmas to fix, and stop words."""

import csv
from dataclasses import dataclass, field
from unicodedata import normalize

from lexweave.errors import InputError

ACTIONS = ("compound", "split", "lemma", "stop")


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
    separator = next((mark for mark in "\t;" if mark in text), ",")
    rows = csv.reader((line[:10_000] for line in normalize("NFC", text).split("\n")), delimiter=separator)
    table = [[" ".join(cell.split()) for cell in (*row, "", "", "")] for row in rows]
    header = next((at for at, row in enumerate(table) if "term" in map(str.lower, row) and _is_header(row)), None)
    columns = [0, 1, 2]
    if header is not None:
        names = [cell.lower() for cell in table[header]]
        columns = [names.index(column) if column in names else -1 for column in ("term", "action", "lemma")]
    terms = Terms()
    for number, row in enumerate(table, 1):
        term, action, lemma = (row[column] if column < len(row) else "" for column in columns)
        if not term or term.startswith("# ") or (header is not None and number <= header + 1):
            continue
        action = action.lower() or ("lemma" if lemma else "compound")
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


def _is_header(row: list[str]) -> bool:
    cells = [cell.lower() for cell in row if cell]
    return "action" in cells or cells in (["term"], ["term", "lemma"]) or not set(cells) & set(ACTIONS)
