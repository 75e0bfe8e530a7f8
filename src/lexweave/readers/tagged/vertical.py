"""The vertical files of the Corpus Workbench and Sketch Engine: a token to a line, between lines of markup."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from lexweave.corpus.document import Document, Tagged
from lexweave.corpus.tags import X
from lexweave.readers.records import attributes, described
from lexweave.readers.stream import Stream
from lexweave.readers.tagged.batches import as_text, by_type, sentence_openings, tagged
from lexweave.readers.tagged.columns import LEMPOS, find_columns
from lexweave.readers.tagged.rows import cells, follows, runs
from lexweave.readers.tagged.tagsets import universal_tags

_DOCUMENTS = ("doc", "document", "text", "file", "article", "speech")
_BLOCKS = (*_DOCUMENTS, "s", "sentence", "p", "head", "u", "div", "item", "cell", "note")
_CUTS = (rf"\n(?=<(?:{'|'.join(_DOCUMENTS)})[ >])".encode(), rb"\n(?:</s>)?\n", rb"\n\.\t[^\n]*\n", rb"\n")


def read_vertical(stream: Stream) -> Iterator[Document | Tagged]:
    """A document inside another, such as a speech in a text, inherits its fields."""
    columns = None
    nesting: dict[str, dict[str, str]] = {}
    has_glue = has_sentences = False
    for line, data in runs(stream, _CUTS, density=2):
        columns = columns or find_columns(stream, data)
        rows = cells(stream, line, data, columns.places | {"first": 0, "second": 1})
        is_token, marks = _sort_lines(stream, line, rows, list(columns.places))
        places, name = np.flatnonzero(is_token), pl.col("name")
        words = rows.select(list(columns.places)).filter(is_token)

        edges = marks.filter(name.is_in(_DOCUMENTS))
        documents = _documents(stream, edges, nesting)
        has_glue = has_glue or "g" in marks["name"]
        has_sentences = has_sentences or marks["name"].is_in(["s", "sentence"]).any()
        opens = _after(marks.filter(name.is_in(["", *_BLOCKS])), rows.height, places)
        if not has_sentences and "" not in marks["name"].head(-1):
            opens |= sentence_openings(words["form"])
        glued = _after(marks.filter(name == "g"), rows.height, places) if has_glue else None

        lemmas = words["lemma"] if "lemma" in words.columns else pl.lit(None, pl.String)
        if columns.lempos:
            lemmas = by_type(words["lemma"].fill_null(""), lemma=pl.col("value").str.replace(LEMPOS, ""))["lemma"]
        tokens = words.select("form").with_columns(
            lemma=lemmas,
            document=np.searchsorted(edges["index"].to_numpy(), places),
            tag=universal_tags(words["tag"], words["form"], columns.tagset) if columns.tagset else X,
        )
        for batch in tagged(documents, tokens, opens, glued):
            yield from [batch] if columns.tagset else as_text(batch)


def _sort_lines(stream: Stream, line: int, rows: pl.DataFrame, roles: list[str]) -> tuple[np.ndarray, pl.DataFrame]:
    """Which rows are tokens, and the rows of markup with their element's `name`, which is empty for a blank line.

    A line that has columns is a token, even if it starts with "<" or "#".
    """
    needed = [role for role in roles if role != "lemma"]
    is_token = pl.all_horizontal(pl.col(needed).is_not_null())
    if "tag" not in roles:
        is_token &= pl.col("second").is_not_null() | ~pl.col("first").str.contains(r"^\s*(<[^\s<>].*>\s*)?$")
    tokens = rows.select(is_token).to_series()
    rest = rows.select(pl.col("first").fill_null(""), "second").with_row_index().filter(~tokens)
    text = pl.col("value").str.strip_chars(" \x1a\ufeff")
    aside = pl.when(text == "").then(text).when(text.str.contains(r"^(#|<[?!])")).then(pl.lit("#"))
    name = aside.otherwise(text.str.extract(r"^</?([\w:.-]+)(?:[\s/].*)?>$").str.to_lowercase())
    rest = rest.with_columns(by_type(rest["first"], name=name))
    for index in rest.filter(pl.col("name").is_null() | pl.col("second").is_not_null())["index"]:
        stream.bad(line + index, "the line is neither markup nor a token with all its columns")
    return tokens.to_numpy(), rest.drop_nulls("name")


def _after(marks: pl.DataFrame, height: int, places: np.ndarray) -> np.ndarray:
    marked = np.zeros(height, np.bool_)
    marked[marks["index"].to_numpy()] = True
    return follows(marked, places)


def _documents(stream: Stream, edges: pl.DataFrame, nesting: dict[str, dict[str, str]]) -> list[Document]:
    """The document in force at the start, and after each edge. `nesting` holds the elements that are open."""

    def innermost() -> Document:
        return described({key: value for fields in nesting.values() for key, value in fields.items()}, stream.label)

    documents, outside = [innermost()], Document("", id=stream.label)
    for markup, name in edges.select("first", "name").iter_rows():
        while name in nesting:
            nesting.popitem()
        if "</" not in markup[:4]:
            nesting[name] = attributes(markup)
        documents.append(innermost() if nesting else outside)
    return documents
