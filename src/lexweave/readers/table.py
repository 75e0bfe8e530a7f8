"""CSV and TSV as spreadsheets and programs write them: any separator, a title above the header, empty rows."""

import csv
import re
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import chain, islice
from typing import NamedTuple

from lexweave.readers.limits import RECORD_BYTES
from lexweave.readers.records import field_name
from lexweave.readers.stream import Stream

_SAMPLE_ROWS = 50
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?\n', re.IGNORECASE)  # Excel's own hint
_DATA = re.compile(r"\s*\d+\s*|(?:\S+\s+){3}.*[.!]\s*", re.DOTALL)


class Layout(NamedTuple):
    separator: str
    quoted: bool  # False for TSV in which a quotation mark is just text
    header: int  # the number of rows above the header
    named: bool  # whether the header has a name that was expected
    width: int
    agreement: float  # the share of rows that are as wide as the header


def find_layout(preview: bytes, expected: Collection[str], separators: str = ",\t;|") -> Layout:
    """The way to read a table's first lines that gives a header and the most even rows. Ties go to the first."""
    csv.field_size_limit(RECORD_BYTES)
    sample = preview.decode(errors="replace")
    if hint := _SEPARATOR_LINE.match(sample):
        separators = hint[1]
    lines = [line + "\n" for line in sample.split("\n", 20 * _SAMPLE_ROWS)[: 20 * _SAMPLE_ROWS]]
    layouts = [_try_layout(lines, separator, expected) for separator in separators]
    return max(layouts, key=lambda layout: (layout.named, layout.width > 1, round(layout.agreement, 1), layout.width))


def _try_layout(lines: list[str], separator: str, expected: Collection[str]) -> Layout:
    quoted = separator != "\t" or _quotes_are_sound(lines)
    rows = list(islice(_reader(iter(lines), separator, quoted=quoted, strict=False), _SAMPLE_ROWS))
    filled = {index: row for index, row in enumerate(rows) if "".join(row).strip()}
    if not filled:
        return Layout(separator, quoted, 0, False, 0, 0.0)
    counts = Counter(map(len, filled.values()))
    usual = max(counts, key=lambda width: (counts[width], width))
    named = [
        index for index, row in filled.items() if any(field_name(cell) in expected for cell in row if len(cell) < 99)
    ]
    # A spreadsheet pads its title to the width of the table, so it is the filled cells that tell a header.
    cells = {index: sum(bool(cell.strip()) for cell in row) for index, row in filled.items()}
    enough = min(max(cells.values()), max(2, usual // 2 + 1), usual)
    wide = [index for index, row in filled.items() if cells[index] >= enough and len(row) >= usual - 1]
    header = next((index for index in named if index in wide), (named or wide or list(filled))[0])
    below = [row for index, row in filled.items() if index >= header]
    agreement = sum(len(row) == len(rows[header]) for row in below) / len(below)
    return Layout(separator, quoted, header, bool(named), len(rows[header]), agreement)


def _quotes_are_sound(lines: list[str]) -> bool:
    """Whether tab-separated lines use quotation marks as CSV does, if they start a cell with one at all."""
    try:
        for _ in _reader(iter(lines), "\t", quoted=True, strict=True):
            pass
    except csv.Error as error:
        return "end of data" in str(error) and sum(map(len, lines)) > 200_000
    return any('\t"' in line or line.startswith('"') for line in lines)


def _reader(lines: Iterator[str], separator: str, *, quoted: bool, strict: bool) -> Iterator[list[str]]:
    return csv.reader(
        lines,
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        strict=strict,
        skipinitialspace=True,
    )


def table_rows(
    stream: Stream, expected: Collection[str], *, headless: bool = False
) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row below the header, with the number of the line on which it starts.

    Where a table may be `headless`, a first row that holds a number or a sentence is data, in "column 1" and so on.
    """
    tabs = stream.options.format == "tsv"
    layout = find_layout(stream.preview, expected, "\t" if tabs else ",\t;|")
    rows = _rows(stream, layout)
    line, header = next(islice(rows, layout.header, None), (0, []))
    if headless and not layout.named and any(map(_DATA.fullmatch, header)):
        rows, header = chain([(line, header)], rows), [""] * len(header)
    names = [field_name(cell) or f"column {place}" for place, cell in enumerate(header, 1)]
    names = [f"{name} {place + 1}" if name in names[:place] else name for place, name in enumerate(names)]
    for line, row in rows:
        if row == header or not "".join(row).strip(" \t\n\xa0\x1a"):
            continue
        if len(row) > len(names) and any(map(str.strip, row[len(names) :])):
            stream.bad(line, f"the row has {len(row)} cells and the header has {len(names)}; is a quote missing?")
        else:
            yield line, dict(zip(names, row + [""] * (len(names) - len(row)), strict=False))


def _rows(stream: Stream, layout: Layout) -> Iterator[tuple[int, list[str]]]:
    count = 0

    def lines() -> Iterator[str]:
        nonlocal count
        for count, line in enumerate(stream.lines(), 1):  # noqa: B007
            yield line + "\n"

    reader = _reader(lines(), layout.separator, quoted=layout.quoted, strict=True)
    while True:
        line = count + 1
        try:
            yield line, next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            stream.bad(line, f"a quoted cell is not closed properly ({error})")
            yield line, []
