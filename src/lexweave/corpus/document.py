"""What readers yield: documents of raw text, or documents that come with their own tags."""

from dataclasses import dataclass, field

import polars as pl

# A longer document is stored in parts, cut between paragraphs or sentences, and each part counts as a document.
PART_CHARACTERS = 1_000_000


@dataclass(slots=True)
class Document:
    """One document, or one part of a long one.

    `text` is clean: NFC, with no soft hyphens, ligatures or control characters. Each "\\n" ends a paragraph, which no
    sentence crosses. Each "\\f" starts a new page and is otherwise a space; only paged documents have a `page`.
    """

    text: str
    source: str = ""  # the input file that it came from: the unit in which text is added, replaced and removed
    id: str = ""
    title: str = ""
    fields: dict[str, str] = field(default_factory=dict)
    page: int = 0  # the number of the page on which `text` starts, or 0


@dataclass(slots=True)
class Tagged:
    """Whole documents that are already cut into tokens and tagged. Their `text` is empty.

    `tokens` has a row for each token, in order:

    - `document` (UInt32): its index in `documents`
    - `form` (String), `lemma` (String; null where the input has none), `tag` (UInt8: an index into `tags.TAGS`)
    - `before` (UInt8): `tags.GLUED`, `SPACED`, or `OPENING` for the first token of a sentence
    - with a parse, `head` (Int16: the head's position less the token's own, 0 for none) and `dependency` (UInt8: an
      index into `tags.DEPENDENCIES`)
    """

    documents: list[Document]
    tokens: pl.DataFrame
