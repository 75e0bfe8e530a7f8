"""A table as a JSON Lines, TSV, CSV or Parquet file."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import polars as pl

from lexweave.errors import UsageError
from lexweave.review import store
from lexweave.store.files import new_file
from lexweave.store.manifest import NAME

EXTENSIONS = (".jsonl", ".tsv", ".csv", ".parquet")
LIST_SEPARATOR = " | "
FORMULA = (
    r"^([=+\-@\t\r'])"  # a spreadsheet runs a cell that starts so; the quote is there so that guarding can be undone
)


@contextmanager
def output_file(path: Path) -> Iterator[Path]:
    """A draft that replaces `path` only once it is complete."""
    path = path.expanduser()
    if (path.exists() and not path.is_file()) or not path.parent.is_dir():
        raise UsageError(f"Cannot write {path}. Name a file in a folder that exists.")
    above = path.resolve().parents
    if path.name in (NAME, store.NAME) or any(
        folder.name in ("text", "tables", "proposals") and (folder.parent / NAME).exists() for folder in above
    ):
        raise UsageError(f"{path} is part of a project. Write the export somewhere else.")
    try:
        with new_file(path.resolve()) as draft:
            yield draft
    except OSError as error:
        raise UsageError(f"Cannot write {path} ({error.strerror or error}). Check the folder and the disk.") from error


def write_delimited(frame: pl.DataFrame, file: Path | IO[bytes], separator: str = ",", *, bom: bool = False) -> None:
    """CSV or TSV in which text stays text: a cell that a spreadsheet would run gets a leading apostrophe."""
    lists = [name for name, kind in frame.schema.items() if kind == pl.List]
    flat = frame.with_columns(pl.col(lists).cast(pl.List(pl.String)).list.join(LIST_SEPARATOR))
    flat.with_columns(pl.col(pl.String).str.replace(FORMULA, "'$1")).write_csv(
        file, separator=separator, include_bom=bom
    )


def check_extension(path: Path) -> str:
    if path.suffix.lower() not in EXTENSIONS:
        raise UsageError(f"Cannot tell the format of {path.name}. End its name in one of: {', '.join(EXTENSIONS)}.")
    return path.suffix.lower()


def export_table(frame: pl.DataFrame, path: Path, *, bom: bool = False) -> None:
    """With a `bom`, Excel reads CSV and TSV as UTF-8."""
    extension = check_extension(path)
    with output_file(path) as draft:
        if extension == ".jsonl":
            frame.write_ndjson(draft)
        elif extension == ".parquet":
            frame.write_parquet(draft)
        else:
            write_delimited(frame, draft, "\t" if extension == ".tsv" else ",", bom=bom)
