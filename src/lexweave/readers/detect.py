"""Which format a file is in, by its name and its first lines."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from importlib import import_module

from lexweave.corpus.document import Document, Tagged
from lexweave.readers.limits import UnusableError
from lexweave.readers.packing import ZIP_STARTS
from lexweave.readers.records import expected_fields
from lexweave.readers.stream import Stream
from lexweave.readers.table import find_layout

Reader = Callable[[Stream], Iterator[Document | Tagged]]

# Each is imported when it is first needed.
_READERS = {
    "text": "formats.text:read_text",
    "lines": "formats.text:read_lines",
    "leipzig": "formats.leipzig:read_leipzig",
    "markdown": "formats.markdown:read_markdown",
    "html": "formats.html:read_html",
    "jsonl": "formats.json:read_jsonl",
    "json": "formats.json:read_json",
    "csv": "formats.tables:read_table",
    "tsv": "formats.tables:read_table",
    "parquet": "formats.tables:read_parquet",
    "tei": "formats.tei:read_tei",
    "wikiextractor": "formats.wikiextractor:read_wikiextractor",
    "docx": "formats.word:read_word",
    "pdf": "pdf.read:read_pdf",
    "conllu": "tagged.conllu:read_conllu",
    "vertical": "tagged.vertical:read_vertical",
    "bnc": "tagged.bnc:read_bnc",
    "wordtag": "tagged.wordtag:read_wordtag",
}
_ENDINGS = {
    "markdown": "md markdown mdx rmd qmd",
    "html": "html htm xhtml",
    "jsonl": "jsonl ndjson",
    "json": "json",
    "csv": "csv",
    "tsv": "tsv tab",
    "parquet": "parquet",
    "tei": "tei",
    "docx": "docx docm",
    "pdf": "pdf",
    "conllu": "conllu",
    "vertical": "vert vrt",
    "code": "css js mjs ts map py sh bat c h cpp java sql svg dtd xsd xsl rng ini toml yaml yml lock",
}
_BY_ENDING = {ending: format for format, endings in _ENDINGS.items() for ending in endings.split()}
_OTHER_PROGRAMS = {
    b"\xd0\xcf\x11\xe0": "an encrypted or old-style Office document. Save it as .docx or CSV, without a password.",
    b"{\\rtf": "an RTF document, which lexweave does not read. Save it as .docx or plain text.",
    b"%!PS": "a PostScript file, which lexweave does not read. Convert it to PDF.",
}
_LEIPZIG_TABLE = re.compile(r"_\d{4}.*-(words|co_[ns]|inv_w|inv_so|sources|meta)\.txt$")
_XML_ROOT = re.compile(rb"(?:\s+|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^\[>]*(?:\[.*?\]\s*)?>)*+<(?:\w+:)?([\w.]+)", re.DOTALL)
_ROOTS = {"tei": "tei", "tei.2": "tei", "teicorpus": "tei", "bncdoc": "bnc", "bnc": "bnc"} | dict.fromkeys(
    ("html", "head", "body", "meta", "title", "div", "p", "h1", "h2", "table", "ul", "article", "section"), "html"
)
_JSON_START = re.compile(rb'\{\s*"[^\n]*?"\s*:|\[\s*(?:\{\s*"|"(?:[^"\\\n]|\\.)*+"\s*(?:,\s*"|\]\s*\Z)|\]\s*\Z)')
_JSON_LINE = re.compile(rb"\{[^\n]*\}[ \t]*\n\s*\S")
_CONLLU_LINE = re.compile(rb"\d+(?:[-.]\d+)?(?:\t[^\t]+){5}\t(?:\d+|_)(?:\t[^\t]+){3}\t*")
_LEIPZIG_LINE = re.compile(rb' *"?\d+"? *\t[^\t]*[^\t\d][^\t]*(\t.*)?')
_LEIPZIG_AS_CSV = re.compile(rb'"?\d+"?([,;])(?:"(?:[^"]|"")*+"|(?:(?!\1)[^"])++)\1*')
_VERTICAL_LINE = re.compile(rb"[^\t ]{1,60}(?: [^\t ]+)?\t[^\t ]{1,60}(?:\t.*)?")
_HAS_TAG = re.compile(rb"\t(?:[A-Z][A-Z0-9$-]{1,7}|[$.,:]\S?)(?:\t|$)")
_TAGGED_WORD = re.compile(rb"\S+[/_][^\s/_a-z\d][^\s/_a-z]{0,11}")
_TAGGED_IN_LOWER_CASE = re.compile(rb"[^\s/]+/[^\s/]{1,12}")
_SAMPLE_BYTES = 20_000


@cache
def load_reader(format: str) -> Reader:
    module, _, name = _READERS[format].partition(":")
    reader: Reader = getattr(import_module(f"lexweave.readers.{module}"), name)
    return reader


def detect_format(stream: Stream) -> str:
    """Raises UnusableError for a file that is plainly of a kind that holds no corpus."""
    if stream.options.format:
        return stream.options.format
    _, dot, ending = stream.label.rpartition(".")
    named = _BY_ENDING.get(ending.lower(), "") if dot else ""
    if format := _binary_format(stream, named):
        return format
    start = stream.preview[:_SAMPLE_BYTES].lstrip()
    if named == "jsonl":
        return "json" if start.startswith((b"[", b"{\n")) else named
    if named in ("markdown", "html", "csv", "conllu", "vertical") or not start:
        return named or "text"
    if named == "json" or (start[0] in b"{[" and _JSON_START.match(start)):
        return "jsonl" if _JSON_LINE.match(stream.preview.lstrip()) else "json"
    return (
        (start[0] == ord("<") and _markup_format(stream, start, named))
        or (stream.options.columns and named in ("", "tsv") and _is_vertical(start, 0) and "vertical")
        or (b"\t" in start and _tabbed_format(stream, start))
        or named
        or _plain_format(stream, start)
    )


def _binary_format(stream: Stream, named: str) -> str:
    head = stream.head
    if head.startswith(b"%PDF-"):
        return "pdf"
    if head.startswith(b"PAR1\x15"):
        return "parquet"
    if head.startswith(ZIP_STARTS):  # an archive would have been unpacked
        return "docx"
    for start, cause in _OTHER_PROGRAMS.items():
        if head.startswith(start):
            raise UnusableError(stream.name, cause)
    if named == "code":
        raise UnusableError(stream.name, "code or settings, by its name. To read it anyway, give --format text.")
    if _LEIPZIG_TABLE.search(stream.label):
        raise UnusableError(stream.name, "a table that comes with a Leipzig corpus. Only its sentences are text.")
    return named if named in ("pdf", "docx", "parquet") else ""


def _markup_format(stream: Stream, start: bytes, named: str) -> str:
    found = _XML_ROOT.match(stream.preview)
    root = found[1].decode().lower() if found else ""
    if _ROOTS.get(root) in ("tei", "bnc"):
        return _ROOTS[root]
    if root == "html" or start[:14].lower() == b"<!doctype html":
        return "html"
    if _is_vertical(start, 0) or (b"\n</s>" in start and b" " not in b"".join(_lines(start, b"<")[:50])):
        return "vertical"
    if root == "doc" and re.match(rb"<doc [^\n]*\b(?:title|url)=", start):
        return "wikiextractor"
    if root == "mediawiki":
        raise UnusableError(stream.name, "a MediaWiki dump. Run WikiExtractor on it, and give its output.")
    if not named and root not in _ROOTS and (start.startswith(b"<?xml") or stream.label.lower().endswith(".xml")):
        raise UnusableError(stream.name, "XML that is neither TEI nor BNC. To read all its text, give --format tei.")
    return _ROOTS.get(root, "")


def _lines(start: bytes, unless: bytes | tuple[bytes, ...] = ()) -> list[bytes]:
    """The first lines that are not blank, less those that start in a given way."""
    lines = start.split(b"\n", 300)[:300]
    whole = lines[:-1] if len(start) > _SAMPLE_BYTES - 100 and len(lines) > 1 else lines
    return [line for line in whole if line.strip() and not line.startswith(unless)]


def _share(pattern: re.Pattern[bytes], items: list[bytes]) -> float:
    return sum(pattern.fullmatch(item) is not None for item in items) / max(1, len(items))


def _is_vertical(start: bytes, tagged: float) -> bool:
    """Whether lines are tokens with columns, of which at least a given share has something like a tag."""
    lines = _lines(start, (b"<", b"#"))
    return _share(_VERTICAL_LINE, lines) > 0.6 and sum(map(bool, map(_HAS_TAG.search, lines))) >= tagged * len(lines)


def _tabbed_format(stream: Stream, start: bytes) -> str:
    lines = _lines(start, b"#")
    if _share(_CONLLU_LINE, lines) >= 0.5:
        return "conllu"
    if _has_header(stream, start):
        return "tsv"
    is_named = "sentences" in stream.label
    if _share(_LEIPZIG_LINE, lines) >= 0.6 and (is_named or _LEIPZIG_LINE.fullmatch(lines[0])):
        # Tabs in a few sentences are stray. In all of them, they are further columns.
        is_table = len(lines) > 2 and all(b"\t" in line.strip().partition(b"\t")[2] for line in lines)
        if is_named or not is_table:
            return "leipzig"
        return "vertical" if _is_vertical(start, 0.8) else "tsv"
    if len(lines) > 2 and b"\t" in lines[0] and _share(_LEIPZIG_LINE, lines[1:]) == 1:
        return "tsv"
    return "vertical" if _is_vertical(start, 0.6) else ""


def _has_header(stream: Stream, start: bytes) -> bool:
    if not _header_pattern(stream.options.text_field).search(start[:600].lower()):
        return False
    layout = find_layout(stream.preview, expected_fields(stream.options.text_field))
    return layout.named and layout.width > 1 and layout.agreement > 0.7 and layout.header < 8


@cache
def _header_pattern(text_field: str | None) -> re.Pattern[bytes]:
    """A quick test, since most files that get this far are plain text."""
    names = b"|".join(re.escape(name.encode()) for name in expected_fields(text_field))
    return re.compile(rb'(?:%b)"?(?:[,;\t|]["\w]|\n)' % names)


def _plain_format(stream: Stream, start: bytes) -> str:
    items = start[:1000].split(None, 40)[:40]
    if b"/" in items[0] or b"_" in items[0] or items[0].startswith((b"[", b"==")):
        words = [item for item in items if item.strip(b"[]=")]
        if len(words) > 1 and _share(_TAGGED_WORD, words) > 0.7:
            return "wordtag"
        if len(words) > 10 and _share(_TAGGED_IN_LOWER_CASE, words) > 0.9:
            return "wordtag"
    if _LEIPZIG_AS_CSV.match(start):
        lines = _lines(start)
        if _share(_LEIPZIG_AS_CSV, lines) >= 0.9 and (len(lines) > 4 or "sentences" in stream.label):
            return "leipzig"
    return "csv" if _has_header(stream, start) else "text"
