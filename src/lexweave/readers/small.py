"""A user's small files, such as term lists and spreadsheets, read whole."""

import os
from pathlib import Path

from lexweave.errors import InputError
from lexweave.readers.limits import MEGABYTE, SMALL_FILE_BYTES
from lexweave.readers.options import ReadOptions
from lexweave.readers.report import Report
from lexweave.readers.stream import Stream
from lexweave.readers.table import table_rows


def read_small_text(path: str | os.PathLike[str], lang: str = "en", encoding: str | None = None) -> str:
    r"""A file's text with "\n" line ends. It is not cleaned, since `clean_text` would turn its tabs into spaces."""
    return _stream(Path(path), lang, encoding).whole_text()


def read_small_table(
    path: str | os.PathLike[str], expected: tuple[str, ...] = (), lang: str = "en", encoding: str | None = None
) -> list[tuple[int, dict[str, str]]]:
    """The rows of a CSV or TSV file, each as its line number and its trimmed cells under case-folded headers.

    The header is the first row that has one of the `expected` names, or else the first that is as wide as the rows
    below it. Empty rows are dropped, and a short row is filled with "". Cells are not cleaned.
    """
    rows = table_rows(_stream(Path(path), lang, encoding), expected)
    return [(line, {name: cell.strip() for name, cell in row.items()}) for line, row in rows]


def _stream(path: Path, lang: str, encoding: str | None) -> Stream:
    try:
        with path.open("rb") as file:
            content = file.read(SMALL_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot be opened ({error.strerror}). Check the name of the file.") from None
    if len(content) > SMALL_FILE_BYTES:
        raise InputError(f"{path}: larger than the limit of {SMALL_FILE_BYTES // MEGABYTE} MB. Is it the right file?")
    return Stream(iter((content,)), str(path), path.name, ReadOptions(lang, encoding=encoding), Report())
