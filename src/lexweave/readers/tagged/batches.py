"""What all tagged formats do last: clean forms and lemmas, settle the spacing, and drop what is no token."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np
import polars as pl

from lexweave.corpus.document import Document, Tagged
from lexweave.corpus.tags import GLUED, OPENING, PROPN, SPACED
from lexweave.readers.clean import clean_text
from lexweave.readers.parts import parts
from lexweave.readers.tagged.rows import distinct

_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
_ESCAPES = _BRACKETS | {"&amp;": "&", "&lt;": "<", "&gt;": ">", "&quot;": '"', "&apos;": "'", "``": "“", "''": "”"}
_CLEAN = r"^[0-9A-Za-zÀ-ÿА-я][-–.,:/'’0-9A-Za-zÀ-ÿА-я]*$"  # most types, which need no closer look
_NO_LEMMA = ("", "_", "--", "<unknown>", "<UNKNOWN>", "@card@", "@ord@", "[number]")
_LEANS_LEFT = [*".,;:!?)]}%”…", "...", *(clitic.replace("'", mark) for mark in "'’" for clitic in
    ("'s", "n't", "'re", "'ve", "'ll", "'d", "'m"))]  # fmt: skip
_CLOSERS = [*")]”’»", "''", "-RRB-"]


def sentence_openings(forms: pl.Series) -> np.ndarray:
    """Which tokens follow a full stop, and any quotation mark or bracket that closes with it."""
    stops, closes = forms.is_in([*".!?。！？"]).to_numpy(), forms.is_in(_CLOSERS).to_numpy()
    ended = np.roll(stops, 1) | (np.roll(stops, 2) & np.roll(closes, 1))
    opens: np.ndarray = ended & ~stops & ~closes
    return opens


def tagged(
    documents: Sequence[Document], tokens: pl.DataFrame, opens: np.ndarray, glued: np.ndarray | None
) -> Iterator[Tagged]:
    """A batch, unless it would be empty.

    `tokens` is as in `Tagged`, without `before`; a row whose form is null or blank is dropped. Where the input does not
    say which tokens are `glued` to the one before, punctuation is set as in print.
    """
    tokens = tokens.with_columns(_mended(tokens["form"], _spelling), _mended(tokens["lemma"], _lemma))
    tokens = tokens.with_columns(_with_capitals(tokens))
    if glued is None:
        glued = tokens["form"].is_in(_LEANS_LEFT).fill_null(False).to_numpy()
        glued = glued | tokens["form"].shift().is_in([*"([{“$£"]).fill_null(False).to_numpy()
    kept = tokens["form"].is_not_null().to_numpy()
    if not kept.any():
        return
    if not kept.all():
        tokens, opens, glued = _without_rows(tokens, kept), np.diff(np.cumsum(opens)[kept], prepend=0) > 0, glued[kept]
    owners = tokens["document"].to_numpy().astype(np.int32)
    first = np.diff(owners, prepend=-1) > 0
    before = np.where(opens | first, OPENING, np.where(glued, GLUED, SPACED)).astype(np.uint8)
    tokens = tokens.with_columns(document=np.cumsum(first, dtype=np.uint32) - 1, before=before)
    order = [name for name in ("document", "form", "lemma", "tag", "before", "head", "dependency") if name in tokens]
    yield Tagged([replace(documents[owner]) for owner in owners[first].tolist()], tokens.select(order))


def as_text(batch: Tagged) -> Iterator[Document]:
    """The documents of a batch as raw text, a sentence to a paragraph, for inputs whose tags cannot be used."""
    space = pl.col("before").replace_strict({GLUED: "", SPACED: " ", OPENING: "\n"})
    texts = batch.tokens.group_by("document", maintain_order=True).agg(text=(space + pl.col("form")).str.join(""))
    for about, text in zip(batch.documents, texts["text"], strict=True):
        yield from parts((text,), about)


def _spelling(form: str) -> str | None:
    return _ESCAPES.get(form) or " ".join(clean_text(form).replace("&amp;", "&").split()) or None


def _lemma(lemma: str) -> str | None:
    # TreeTagger gives alternatives as "a|b".
    return None if lemma in _NO_LEMMA else _spelling(lemma.partition("|")[0] or lemma)


def _mended(values: pl.Series, mend: Callable[[str], str | None]) -> pl.Series:
    types, ids = distinct(values)
    unusual = (~types.str.contains(_CLEAN)).arg_true()
    return types.scatter(unusual, pl.Series(list(map(mend, types.gather(unusual))), dtype=pl.String)).gather(ids)


def _with_capitals(tokens: pl.DataFrame) -> pl.Series:
    """The lemmas, with capitals for names: the BNC, for one, has all its headwords in lower case."""
    names = tokens.select("form", "lemma", "tag").with_row_index().filter(pl.col("tag") == PROPN)
    names = names.filter(pl.col("lemma") == pl.col("form").str.to_lowercase())
    return tokens["lemma"].clone().scatter(names["index"], names["form"])


def _without_rows(tokens: pl.DataFrame, kept: np.ndarray) -> pl.DataFrame:
    if "head" in tokens.columns:
        places = np.cumsum(kept, dtype=np.int32)
        heads = places.take(np.arange(len(kept)) + tokens["head"].to_numpy(), mode="clip") - places
        tokens = tokens.with_columns(head=heads.astype(np.int16))
    return tokens.filter(kept)


def by_type(values: pl.Series, **columns: pl.Expr) -> pl.DataFrame:
    """Expressions of the column "value", worked out once for each distinct value."""
    types, ids = distinct(values)
    return types.to_frame("value").select(**columns)[ids]
