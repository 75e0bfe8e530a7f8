"""Rankings of phrases against a list of known idioms."""

import os
import re
from collections.abc import Collection

import numpy as np
import polars as pl

from lexweave.errors import InputError
from lexweave.extraction.lookup import folded
from lexweave.extraction.vocabulary import fold
from lexweave.phrases.kinds import SIGNALS
from lexweave.phrases.lookup import WORDNET_SIGNAL, sorted_by
from lexweave.readers.small import read_small_table, read_small_text

TOP = 200
_HEADERS = ("phrase", "idiom", "expression", "phrases", "idioms", "expressions")


def read_phrases(path: str | os.PathLike[str], lang: str = "en") -> list[str]:
    """One phrase a line, or the column of a table that is headed "phrase", "idiom" or "expression"."""
    lines = [line.strip() for line in read_small_text(path, lang).split("\n")]
    cells = [[cell.strip(' "').lower() for cell in re.split("[,;\t|]", line)] for line in lines[:50]]
    header = next((at for at, row in enumerate(cells) if set(row) & set(_HEADERS)), None)
    if header is not None and len(cells[header]) > 1:
        column = next(cell for cell in cells[header] if cell in _HEADERS)
        phrases = [row[column] for _, row in read_small_table(path, _HEADERS, lang)]
    else:  # a comma is part of "lock, stock and barrel"
        lines = lines if header is None else lines[header + 1 :]
        phrases = [re.split("[;\t]", line)[0].strip('", ') for line in lines if not line.startswith("#")]
    if not any(phrases):
        raise InputError(f'{path} holds no phrases. Write one a line, or give a table with a column "phrase".')
    return list(filter(None, phrases))


def ranking_figures(hits: np.ndarray, listed: int) -> dict[str, float]:
    """For whether each phrase of a ranking is listed: the hits in the top 200, and average precision in percent.

    A listed phrase that the ranking lacks counts as a miss.

    >>> ranking_figures(np.array([True, False, True]), 3)
    {'in_top_200': 2, 'average_precision': 55.6}
    """
    ranks = np.flatnonzero(hits) + 1
    precision = float((np.arange(1, len(ranks) + 1) / ranks).sum())
    return {"in_top_200": int((ranks <= TOP).sum()), "average_precision": round(100 * precision / listed, 1)}


def evaluate_idioms(rows: pl.DataFrame, phrases: Collection[str]) -> pl.DataFrame:
    """A row for each signal: `in_top_200`, `average_precision`, and how many of the `listed` it has a value for."""
    listed = set(map(folded, phrases)) - {""}
    if not listed:
        raise InputError("The list of idioms is empty. Give at least one phrase.")
    rows = rows.with_columns(listed=fold(pl.col("phrase")).is_in(list(listed)))
    figures = []
    for signal in [*SIGNALS, *[WORDNET_SIGNAL] * (WORDNET_SIGNAL in rows)]:
        ranked = sorted_by(rows.select({"phrase", "count", "listed", signal}).drop_nulls(signal), signal)
        hits = ranked["listed"].to_numpy()
        figures.append(
            {"signal": signal, **ranking_figures(hits, len(listed)), "found": int(hits.sum()), "listed": len(listed)}
        )
    return pl.DataFrame(figures)
