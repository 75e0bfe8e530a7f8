"""The round trip through a spreadsheet."""

from pathlib import Path

import polars as pl

from lexweave.errors import InputError, UsageError
from lexweave.readers.small import read_small_table
from lexweave.review import queue
from lexweave.review.desk import VERBS, Verdict
from lexweave.review.editing import Edit, Row
from lexweave.review.records import ACCEPTED, CONCEPT_ID, DEFERRED, REJECTED, VERDICTS
from lexweave.review.state import State

_NEEDED = "decision", "key"
_ANSWERS = VERBS | {status: status for status in VERDICTS}
_ANSWERS |= dict.fromkeys(("a", "y", "yes"), ACCEPTED) | dict.fromkeys(("r", "n", "no"), REJECTED) | {"d": DEFERRED}


def sheet(rows: pl.DataFrame) -> pl.DataFrame:
    """Rows of the queue as a form. Words are changed in empty columns, since spreadsheets rewrite such as SEPT2."""
    blank = pl.lit(None, pl.String)
    return rows.select(
        blank.alias("decision"),
        *("word", "pos", "labels", "relation", "synset", "lemmas", "gloss", "confidence", "frequency", "reason"),
        *("suggested_definition", "definition"),
        *(blank.alias(name) for name in ("new_lemma", "new_labels", "note")),
        *("status", "kind", "flags", "problem", "revision", "key"),
    )


def check_replaceable(state: State, path: Path) -> None:
    """Refuse to write a form over one that has answers for items which nobody has decided."""
    try:
        rows = [row for _, row in read_small_table(path, _NEEDED, state.snapshot.settings.lang)]
    except InputError:
        return
    answered = (row for row in rows if row.get("decision") and row.get("key"))
    if any(not state.ledger.revision(state.subject(row["key"])) for row in answered if row["key"] in state.proposed):
        raise UsageError(f"{path} holds decisions that were never imported. Import it, or name another file.")


def read_sheet(state: State, path: Path) -> list[Verdict]:
    """The verdicts of a filled form."""
    if path.suffix.lower() in (".xlsx", ".xls", ".ods", ".numbers"):
        raise InputError(f"{path} is a workbook. Save the sheet as CSV, in UTF-8, and give that.")
    rows = read_small_table(path, _NEEDED, state.snapshot.settings.lang)
    if rows and not set(_NEEDED) <= rows[0][1].keys():
        raise InputError(f"{path} needs the columns decision and key. Start from `lexweave review PROJECT sheet`.")
    filled = {}
    for line, row in rows:
        cells, origin = {name.replace(" ", "_"): _unguarded(cell) for name, cell in row.items()}, f"{path}, line {line}"
        if cells["decision"] or cells.get("new_lemma") or cells.get("new_labels"):
            if cells["key"] not in state.proposed and cells["key"] not in state.ledger.decisions:
                raise InputError(
                    f"{origin}: {cells['key'][:200]!r} is not proposed now. Mend the key or empty the row."
                )
            filled[origin] = cells
    present = queue.rows(state, [state.subject(cells["key"]) for cells in filled.values()]).iter_rows(named=True)
    return [_verdict(cells, now, origin) for (origin, cells), now in zip(filled.items(), present, strict=True)]


def _verdict(cells: dict[str, str], now: Row, origin: str) -> Verdict:
    """A cell that differs from the item as it is `now` is an edit, so what is accepted is what the reviewer saw."""
    answer, revision = cells["decision"].lower(), cells.get("revision", "").removesuffix(".0")
    if answer not in _ANSWERS:
        cause = f"{answer[:50]!r} is not a decision" if answer else "the row is edited but has no decision"
        raise InputError(f"{origin}: {cause}. Write accept, reject, defer or reopen.")
    if revision and not revision.isdecimal():
        raise InputError(f"{origin}: the revision is not a number. Leave it as it was.")
    seen, labels = int(revision[:18]) if revision else None, cells.get("new_labels")
    accepts_now = _ANSWERS[answer] == ACCEPTED and seen in (None, now["revision"])
    if accepts_now:
        for shown, new, words in ("word", "new_lemma", [now["word"]]), ("labels", "new_labels", now["labels"]):
            if shown in cells and not cells.get(new) and _split(cells[shown]) != _split("|".join(words)):
                raise InputError(
                    f"{origin}: the {shown} of {now['word']!r} now reads {cells[shown][:100]!r}, which a spreadsheet "
                    f"may have done by itself. Write what you want in the column {new}."
                )

    def changed(name: str) -> str | None:
        return cells[name] if name in cells and not _reads(cells[name], now[name] or "") else None

    relation, synset = changed("relation"), changed("synset")
    if accepts_now and not synset and (relation != "" or cells.get("synset")):
        _check_place(cells, now, origin)
    edit = Edit(
        places=[] if relation == "" and not cells.get("synset") else None,
        relation=relation.lower() if relation else None,
        synset=synset or None,
        lemma=cells.get("new_lemma") or None,
        labels=([] if labels == "-" else _split(labels)) if labels else None,
        definition=changed("definition"),
    )
    return Verdict(cells["key"], _ANSWERS[answer], edit, seen, cells.get("note", ""), origin)


def _check_place(cells: dict[str, str], now: Row, origin: str) -> None:
    """Only the column `synset` names a place, so a row whose other cells show another one cannot be accepted."""
    shown = _split(cells.get("lemmas", "").lower())
    moved = shown and not any(_reads(cell, lemma.lower()) for cell in shown for lemma in now["lemmas"])
    emptied = cells.get("synset") == "" and now["synset"] and not CONCEPT_ID.fullmatch(now["synset"])
    if moved or emptied:
        raise InputError(
            f"{origin}: the place of {now['word']!r} is {', '.join(now['lemmas'][:3]) or 'none'}, and the row shows "
            "another. Write the id or lemma that you want in the column synset, or empty the relation for no place."
        )


def _reads(cell: str, text: str) -> bool:
    """Whether a cell is the text. Saved in a code page, it has a question mark for each letter that that lacks."""
    return len(cell) == len(text) and all(
        a == b or (a == "?" and not b.isascii()) for a, b in zip(cell, text, strict=True)
    )


def _split(cell: str) -> list[str]:
    return [part.strip() for part in cell.split("|") if part.strip()]


def _unguarded(cell: str) -> str:
    """Without the apostrophe that keeps a spreadsheet from running the cell."""
    return cell[1:] if cell[:2] in ("'=", "'+", "'-", "'@", "''") else cell
