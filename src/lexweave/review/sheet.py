"""The round trip through a spreadsheet."""

from pathlib import Path

import polars as pl

from lexweave.errors import InputError
from lexweave.readers.small import read_small_table
from lexweave.review.desk import VERBS, Verdict
from lexweave.review.editing import Edit
from lexweave.review.records import ACCEPTED, DEFERRED, REJECTED, VERDICTS

_ANSWERS = VERBS | {status: status for status in VERDICTS}
_ANSWERS |= dict.fromkeys(("a", "y", "yes"), ACCEPTED) | dict.fromkeys(("r", "n", "no"), REJECTED) | {"d": DEFERRED}


def sheet(rows: pl.DataFrame) -> pl.DataFrame:
    """Rows of the queue as a form. Changes go into empty columns, since spreadsheets rewrite words such as SEPT2."""
    blank = pl.lit(None, pl.String)
    return rows.select(
        blank.alias("decision"),
        *("word", "pos", "relation", "lemmas", "gloss", "confidence", "frequency", "labels", "reason"),
        *(blank.alias(name) for name in ("new lemma", "new relation", "new synset", "new labels", "new definition")),
        blank.alias("note"),
        *("suggested_definition", "definition", "status", "kind", "synset", "flags", "problem", "revision", "key"),
    )


def read_sheet(path: Path, lang: str) -> list[Verdict]:
    """The verdicts of a filled form."""
    if path.suffix.lower() in (".xlsx", ".xls", ".ods", ".numbers"):
        raise InputError(f"{path} is a workbook. Save the sheet as CSV, in UTF-8, and give that.")
    rows = read_small_table(path, ("decision", "key"), lang)
    if rows and not {"decision", "key"} <= rows[0][1].keys():
        raise InputError(f"{path} needs the columns decision and key. Start from `lexweave review PROJECT sheet`.")
    verdicts = []
    for line, row in rows:
        cells = {name.replace("_", " "): _unguarded(cell) for name, cell in row.items() if cell}
        answer, revision = cells.get("decision", "").lower(), cells.get("revision", "").removesuffix(".0")
        labels, definition = cells.get("new labels"), cells.get("new definition")
        edit = Edit(
            lemma=cells.get("new lemma"),
            relation=cells.get("new relation", "").lower() or None,
            synset=cells.get("new synset"),
            labels=None if labels is None else [] if labels == "-" else labels.split("|"),
            definition="" if definition == "-" else definition,
        )
        if not answer and edit == Edit():
            continue
        if answer not in _ANSWERS:
            cause = f"{answer[:50]!r} is not a decision" if answer else "the row is edited but has no decision"
            raise InputError(f"{path}, line {line}: {cause}. Write accept, reject, defer or reopen.")
        if "key" not in cells or (revision and not revision.isdecimal()):
            raise InputError(f"{path}, line {line}: the key or the revision is damaged. Leave them as they were.")
        seen = int(revision[:18]) if revision else None
        verdicts.append(
            Verdict(cells["key"], _ANSWERS[answer], edit, seen, cells.get("note", ""), f"{path}, line {line}")
        )
    return verdicts


def _unguarded(cell: str) -> str:
    """Without the apostrophe that keeps a spreadsheet from running the cell."""
    return cell[1:] if cell[:2] in ("'=", "'+", "'-", "'@", "''") else cell
