"""The sentence files of the Leipzig Corpora Collection, as published or as a spreadsheet saves them again."""

import csv
import re
from collections.abc import Iterator

from lexweave.corpus.document import PART_CHARACTERS, Document
from lexweave.readers.clean import clean_text
from lexweave.readers.limits import RECORD_BYTES
from lexweave.readers.parts import parts
from lexweave.readers.stream import Stream

_SEPARATOR = re.compile(r'^ *"?\d+"? *([\t,;])', re.MULTILINE)
_QUOTED_CELLS = re.compile(r'(?:(?:"(?:[^"]|"")*+"|[^"\t]*+)(?:\t|\Z))*+')


def read_leipzig(stream: Stream) -> Iterator[Document]:
    """Each line is a number, a tab and a sentence. The sentences are shuffled, so each is a document."""
    csv.field_size_limit(RECORD_BYTES)
    sample = stream.preview.decode(errors="replace")
    separator = found[1] if (found := _SEPARATOR.search(sample)) else "\t"
    quoted = _has_added_quotes(sample.rsplit("\n", 1)[0].split("\n"))
    for first, block in stream.blocks():
        for number, line in enumerate(stream.decode(block, first).split("\n"), first):
            if separator != "\t" or ('"' in line and (quoted or '""' in line) and _QUOTED_CELLS.fullmatch(line)):
                line = "\t".join(next(csv.reader([line], delimiter=separator)))
            key, tab, text = line.partition("\t")
            if not tab or not key.strip().isdigit():
                if line.strip(" \t\x1a\ufeff"):
                    stream.bad(number, "the line is not a number, a tab and a sentence")
            elif len(text := clean_text(text).strip()) > PART_CHARACTERS:
                yield from parts((text,), Document("", id=key.strip()))
            elif text:
                yield Document(text, "", key.strip())
            else:
                stream.report.empty += 1


def _has_added_quotes(lines: list[str]) -> bool:
    """Whether a spreadsheet has quoted tab-separated lines: all of them, or those with a comma or a quotation mark."""
    if not all(_QUOTED_CELLS.fullmatch(line) for line in lines if '"' in line):
        return False
    commas = [line for line in lines if "," in line]
    return any('""' in line for line in lines) or all('"' in line for line in commas or filter(str.strip, lines))
