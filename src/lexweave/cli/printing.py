"""Results on standard output. Corpus text is never read as markup or as a terminal's control codes."""

import re
import shutil
import sys
import textwrap
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import typer

if TYPE_CHECKING:
    import polars as pl

    from lexweave.export.report import Exported
    from lexweave.extraction.quoting import Evidence

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    return _CONTROLS.sub("\ufffd", text)


def say(text: str = "", *, indent: int = 0, bold: bool = False, dim: bool = False) -> None:
    """A line, wrapped on a terminal."""
    text = " " * indent + printable(text)
    if sys.stdout.isatty() and "\n" not in text:
        text = textwrap.fill(text, shutil.get_terminal_size().columns, subsequent_indent=" " * (indent + 2))
    typer.secho(text, bold=bold or None, dim=dim or None)


def warn(text: str) -> None:
    typer.echo(printable(text), err=True)


def print_json(value: object) -> None:
    from lexweave.api.serialising import to_json

    typer.echo(to_json(value, indent=True).decode())


def _cell(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(map(_cell, value))
    if isinstance(value, bool):
        return "yes" if value else ""
    if isinstance(value, float):
        return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.2f}"
    return "" if value is None else f"{value:,}" if isinstance(value, int) else printable(str(value))


def print_table(frame: "pl.DataFrame", as_json: bool = False, *, empty: str = "Nothing found.") -> None:
    """Aligned columns, or JSON."""
    if as_json:
        print_json(frame)
    if frame.is_empty():
        (warn if as_json else say)(empty)
    if as_json or frame.is_empty():
        return
    columns = []
    for column in frame:
        cells = [column.name, *map(_cell, column.to_list())]
        width = max(map(len, cells))
        columns.append([cell.rjust(width) if column.dtype.is_numeric() else cell.ljust(width) for cell in cells])
    for number, row in enumerate(zip(*columns, strict=True)):
        typer.secho("  ".join(row).rstrip(), bold=number == 0 or None)


def write_table(frame: "pl.DataFrame", path: Path, as_json: bool) -> None:
    """What `--output` does with a result."""
    from lexweave.export.report import Exported
    from lexweave.export.tables import export_table

    export_table(frame, path)
    print_written(Exported({"rows": frame.height}), path, as_json)


def print_written(report: "Exported", path: Path, as_json: bool) -> None:
    if as_json:
        print_json(report)
    else:
        warn(f"Wrote {path}: {', '.join(f'{name} {count:,}' for name, count in report.counts.items())}.")


def print_sentences(sentences: Iterable["Evidence"], indent: int = 0) -> None:
    """Each sentence as written, its words in question in bold, and its source."""
    for sentence in sentences:
        text = "".join(typer.style(printable(piece), bold=marked or None) for piece, marked in sentence.pieces())
        typer.echo(f"{' ' * indent}- {text} {typer.style(f'[{printable(sentence.citation)}]', dim=True)}")
