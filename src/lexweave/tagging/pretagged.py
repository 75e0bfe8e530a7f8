"""Text that came with its own tags, as `Tokens`."""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np
import polars as pl

from lexweave.corpus.document import Tagged
from lexweave.corpus.tags import OPENING
from lexweave.corpus.tokens import TYPE_SCHEMA, Tokens, distinct_rows

from .assembly import cut_long_sentences, sentence_bounds
from .lemmas import lemmatizer_for


def join_batches(batches: Sequence[Tagged]) -> pl.DataFrame:
    """The tokens of all batches, with documents numbered throughout and each one's first token an opening."""
    offsets = accumulate((len(batch.documents) for batch in batches), initial=0)
    frames = [
        batch.tokens.with_columns(pl.col("document") + offset) for batch, offset in zip(batches, offsets, strict=False)
    ]
    tokens = pl.concat([pl.DataFrame(schema={"document": pl.UInt32, **TYPE_SCHEMA}), *frames], how="diagonal_relaxed")
    first = pl.col("document").ne_missing(pl.col("document").shift())
    return tokens.with_columns(before=pl.when(first).then(OPENING).otherwise("before")).cast(TYPE_SCHEMA)


def to_tokens(batches: Sequence[Tagged], lang: str) -> Tokens:
    """Keep the input's tokens, tags and lemmas, and work out the lemmas that it lacks."""
    documents = [document for batch in batches for document in batch.documents]
    tokens = join_batches(batches)
    before = tokens["before"].to_numpy(writable=True)
    heads = dependencies = None
    if "head" in tokens.columns:
        heads = tokens["head"].fill_null(0).cast(pl.Int16).to_numpy()
        dependencies = tokens["dependency"].fill_null(0).cast(pl.UInt8).to_numpy()
    else:
        cut_long_sentences(before, tokens["tag"].to_numpy())

    given, ids = distinct_rows(tokens.with_columns(before=before).select(TYPE_SCHEMA.names()))
    missing = given["lemma"].is_null().arg_true()
    found = lemmatizer_for(lang).lemmas(given["form"].gather(missing), given["tag"].gather(missing).to_numpy())
    types, merged = distinct_rows(given.with_columns(given["lemma"].scatter(missing, found)))

    sentences = sentence_bounds(before)
    owners = tokens["document"].to_numpy()[sentences[:-1]]
    first_sentences = np.searchsorted(owners, np.arange(len(documents) + 1)).astype(np.int32)
    first_pages = np.array([document.page for document in documents], np.int32)
    pages = first_pages[owners] if first_pages.any() else None
    return Tokens(types, merged[ids], sentences, first_sentences, pages, heads, dependencies)
