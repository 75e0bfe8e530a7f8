"""CoNLL-U, with its parse."""

import re
from collections.abc import Iterator

import numpy as np
import polars as pl

from lexweave.corpus.document import Document, Tagged
from lexweave.corpus.tags import DEPENDENCIES
from lexweave.readers.limits import UnusableError
from lexweave.readers.records import described
from lexweave.readers.stream import Stream
from lexweave.readers.tagged.batches import tagged
from lexweave.readers.tagged.rows import cells, first_rows, runs
from lexweave.readers.tagged.tagsets import UNKNOWN_TAGS, find_tagset, universal_tags

_COLUMNS = {"id": 0, "form": 1, "lemma": 2, "head": 6, "relation": 7, "misc": 9}
_METADATA = re.compile(r"#\s*(?:newdoc|meta::)\s*([^=]*?)\s*(?:=(.*))?")
_TIGHT = pl.col("misc").str.contains("SpaceAfter=No", literal=True)
_UPOS, _XPOS = 3, 4


def read_conllu(stream: Stream) -> Iterator[Tagged]:
    """Each "# newdoc" starts a document."""
    current, tags = Document("", id=stream.label), None
    for line, data in runs(stream, (rb"\n(?=# ?newdoc(?: id| *\n))", rb"\n[ \t]*\n")):
        column, tagset = tags = tags or _find_tags(stream, data)
        rows = _sound_rows(stream, line, cells(stream, line, data, _COLUMNS | {"tag": column}))
        starts, documents = _documents(stream, rows, current)
        current = documents[-1]

        places = rows["number"].is_not_null().arg_true().to_numpy()
        words = rows.filter(rows["number"].is_not_null())
        glued = words.select(_TIGHT.shift(fill_value=False)).to_series().to_numpy(writable=True)
        tokens = words.select(
            "form",
            "lemma",
            document=pl.Series(np.searchsorted(starts, places)),
            tag=pl.Series(universal_tags(words["tag"], words["form"], tagset)),
        )
        tokens = tokens.with_columns(_parse(words))
        tokens = _join_ranges(tokens, glued, rows, places)
        yield from tagged(documents, tokens, (words["number"] == 1).to_numpy(), glued)


def _find_tags(stream: Stream, data: bytes) -> tuple[int, str]:
    """The column with the tags, which is the universal one unless that is left empty, and their set."""
    words = [row for row in first_rows(data) if len(row) > _XPOS and row[0].isdigit()]
    for column in (_UPOS, _XPOS):
        if tagset := find_tagset(pl.Series([row[column] for row in words], dtype=pl.String)):
            return column, tagset
    raise UnusableError(stream.name, f"{UNKNOWN_TAGS} Convert them, or give the plain text.")


def _sound_rows(stream: Stream, line: int, rows: pl.DataFrame) -> pl.DataFrame:
    """The rows, with each word's `number`, less the sentences that have a malformed line."""
    rows = rows.with_columns(number=pl.col("id").cast(pl.Int32, strict=False))
    key, whole = pl.col("id").fill_null(""), pl.col("misc").is_not_null() & pl.col("form").is_not_null()
    odd = rows.with_row_index().filter(pl.col("number").is_null() | ~whole).filter(~key.str.starts_with("#"))
    blank = odd.select((key + pl.col("form").fill_null("")).str.strip_chars(" \x1a\ufeff") == "").to_series()
    bad = odd.filter(~blank).filter(~(whole & key.str.contains(r"^\d+[-.]\d+$")))
    if bad.is_empty():
        return rows
    ends = odd["index"].filter(blank).to_numpy()
    sentences, firsts = np.unique(np.searchsorted(ends, bad["index"].to_numpy()), return_index=True)
    for index, complete in bad[firsts].select("index", whole).iter_rows():
        cause = "the line does not start with a word's number" if complete else "the line lacks CoNLL-U's 10 columns"
        stream.bad(line + index, cause)
    spoilt = pl.Series(np.isin(np.searchsorted(ends, np.arange(rows.height)), sentences))
    return rows.filter(~spoilt | rows["id"].str.starts_with("#").fill_null(False))


def _documents(stream: Stream, rows: pl.DataFrame, current: Document) -> tuple[list[int], list[Document]]:
    """The rows on which documents start, and the document before the first of them followed by these."""
    comments = rows.select("id").with_row_index().filter(rows["number"].is_null())
    starts: list[int] = []
    found: list[dict[str, str]] = []
    for index, comment in comments.filter(pl.col("id").str.contains(r"^#\s*(newdoc|meta::)")).iter_rows():
        name, value = match.groups("") if (match := _METADATA.fullmatch(comment)) else ("", "")
        if "meta::" not in comment and name in ("", "id"):
            starts.append(index)
            found.append({})
        if found and name:
            found[-1][name] = value
    return starts, [current, *(described(fields, stream.label) for fields in found)]


def _parse(words: pl.DataFrame) -> pl.DataFrame:
    """The columns `head` and `dependency`, or none if the words have no heads."""
    heads = words["head"].cast(pl.Int32, strict=False)
    if heads.null_count() == len(heads):
        return pl.DataFrame()
    numbers, heads_at = words["number"].to_numpy(), heads.fill_null(0).to_numpy()
    offsets, sentences = heads_at - numbers, np.cumsum(numbers == 1)
    at = np.clip(np.arange(len(numbers)) + offsets, 0, len(numbers) - 1)
    sound = (numbers[at] == heads_at) & (sentences[at] == sentences) & (np.abs(offsets) < 1 << 15)
    relations = words["relation"].unique().drop_nulls()
    codes = words["relation"].replace_strict(relations, [*map(_code, relations)], default=0, return_dtype=pl.UInt8)
    return pl.DataFrame({"head": (offsets * sound).astype(np.int16), "dependency": codes.to_numpy() * sound})


def _code(relation: str) -> int:
    """Subtypes count as their type, but for a verb's particle, which makes no compound noun."""
    name = {"dobj": "obj", "nsubjpass": "nsubj:pass", "compound:prt": ""}.get(relation, relation)
    return next((DEPENDENCIES.index(key) for key in (name, name.partition(":")[0]) if key in DEPENDENCIES), 0)


def _join_ranges(tokens: pl.DataFrame, glued: np.ndarray, rows: pl.DataFrame, places: np.ndarray) -> pl.DataFrame:
    """Make the words of each range read as it was written, changing `glued` in place.

    Words that spell their range, as in "I" + "'m", are glued. Any other range, such as "im" for "in" + "dem", is one
    token that stands for its weightiest word.
    """
    ranges = (
        rows.select("id", "form", "misc").with_row_index().filter(rows["number"].is_null() & rows["misc"].is_not_null())
    )
    ranges = ranges.filter(pl.col("id").str.contains(r"^\d{1,6}-\d{1,6}$"))
    if ranges.is_empty() or tokens.is_empty():
        return tokens
    first, last = (ranges["id"].str.split("-").list.get(side).cast(pl.Int64).to_numpy() for side in (0, 1))
    starts = np.minimum(np.searchsorted(places, ranges["index"].to_numpy()), tokens.height - 1)
    stops = np.clip(starts + last - first + 1, starts + 1, np.maximum(starts + 1, np.append(starts[1:], tokens.height)))
    owners = np.repeat(np.arange(len(starts)), stops - starts)
    members = np.arange(len(owners)) + (stops - np.cumsum(stops - starts))[owners]
    inner = members != starts[owners]

    # The range's own SpaceAfter is about the token after its last word.
    tight = ranges.select(_TIGHT).to_series().to_numpy()
    glued[members[inner]] = True
    glued[stops[tight & (stops < tokens.height)]] = True

    groups = tokens.select("form", "tag")[members].with_columns(owner=owners, member=members).group_by("owner")
    spelt = groups.agg(pl.col("form").str.join(""), pl.col("member").get(pl.col("tag").arg_min())).sort("owner")
    fused = (spelt["form"] != ranges["form"]).to_numpy()
    if not fused.any():
        return tokens
    taken = np.arange(tokens.height)
    taken[starts[fused]] = spelt["member"].to_numpy()[fused]
    forms = tokens["form"].clone().scatter(members[inner & fused[owners]], None)
    tokens = tokens[taken].with_columns(forms.scatter(starts[fused], ranges["form"].filter(fused)))
    if "head" in tokens.columns:
        heads = tokens["head"].to_numpy()
        tokens = tokens.with_columns(head=((heads + taken - np.arange(len(taken))) * (heads != 0)).astype(np.int16))
    return tokens
