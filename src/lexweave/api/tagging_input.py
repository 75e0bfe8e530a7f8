"""The files that `disambiguate` takes: keyword-in-context rows, or any text that `build` reads."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import orjson
import polars as pl

from lexweave.corpus.document import Document
from lexweave.errors import InputError
from lexweave.progress import progress
from lexweave.readers.options import ReadOptions
from lexweave.readers.read import read
from lexweave.readers.report import Report
from lexweave.readers.small import read_small_table, read_small_text
from lexweave.readers.sources import find_sources
from lexweave.store.snapshot import Snapshot

_TEXT_FIELDS = ("word", "left", "target", "right")


def read_rows(path: Path, lang: str) -> pl.DataFrame | None:
    """The file's keyword-in-context rows, or None if it holds something else."""
    if path.suffix.lower() in (".csv", ".tsv"):
        rows = read_small_table(path, ("target",), lang)
    elif path.suffix.lower() in (".jsonl", ".ndjson"):
        lines = enumerate(read_small_text(path, lang).split("\n"), 1)
        rows = [(number, _record(path, number, line)) for number, line in lines if line.strip()]
    else:
        return None
    if rows and not {"left", "target", "right"} & rows[0][1].keys():
        return None
    for number, row in rows:
        if not isinstance(row.get("target"), str) or any(
            not isinstance(row.get(name) or "", str) for name in _TEXT_FIELDS
        ):
            raise InputError(f"{path}, line {number}: word, left, target and right must be text, and target is needed.")
    ids: list[Any] = [row.get("id", number) for number, row in rows]
    if {*map(type, ids)} - {int} or max(map(abs, ids), default=0) >= 2**63:
        ids = [None if value is None else str(value) for value in ids]
    columns = {name: pl.Series([row.get(name) or None for _, row in rows], dtype=pl.String) for name in _TEXT_FIELDS}
    return pl.DataFrame({"id": ids} | columns)


def _record(path: Path, number: int, line: str) -> dict[str, str]:
    try:
        return {name.lower(): value for name, value in orjson.loads(line).items()}
    except (ValueError, AttributeError) as error:
        raise InputError(f"{path}, line {number}: not a JSON object. Mend or remove that line.") from error


def read_documents(path: str | os.PathLike[str], snapshot: Snapshot, characters: int) -> Iterator[list[Document]]:
    """Batches of about this many characters; at least one."""
    sources, size = find_sources([path]), 0
    batch: list[Document] = []
    with progress("Tagging", sum(source.size for source in sources) or None, "bytes") as advance:
        for source in sources:
            report = Report()
            for item in read(source, ReadOptions(snapshot.settings.lang), report, advance):
                if not isinstance(item, Document):
                    raise InputError(f"{source.name} is tagged already. Give its plain text.")
                batch.append(item)
                if (size := size + len(item.text)) >= characters:
                    yield batch
                    batch, size = [], 0
            for name, cause in report.set_aside.items():
                raise InputError(f"{name}: {cause}")
    yield batch
