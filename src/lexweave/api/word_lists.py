"""Users' files of words: lists with parts of speech, and rated pairs."""

import os
import re
from pathlib import Path

import polars as pl

from lexweave.errors import InputError, UsageError
from lexweave.extraction.lookup import parse_pos

PathLike = str | os.PathLike[str]
_WORD_NAMES = ("word", "lemma", "term")
_POS_NAMES = ("pos", "upos", "tag", "part of speech")
_FIRST_NAMES = ("word1", "word 1", "word_1", "w1", "term1", "term 1", "first", "word", "word a")
_SECOND_NAMES = ("word2", "word 2", "word_2", "w2", "term2", "term 2", "second", "other", "word b")
_RATING_NAMES = ("rating", "score", "similarity", "sim", "mean", "human (mean)", "simlex999", "relatedness")
_NUMBER = re.compile(r"[+-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?", re.IGNORECASE)
_WORDNET_FILE = re.compile(r"\.(xml|lmf)(\.\w+)?$", re.IGNORECASE)

Rows = list[tuple[int, list[str]]]


def _rows(path: PathLike, lang: str, expected: tuple[str, ...]) -> tuple[list[str], Rows]:
    """The header, if one has an expected name, and the filled rows below it with their line numbers."""
    import csv

    from lexweave.readers.small import read_small_text
    from lexweave.readers.table import find_layout

    lines = ["" if line.startswith("# ") else line for line in read_small_text(path, lang).split("\n")]
    layout = find_layout("\n".join(lines[:1000]).encode(), expected)
    spaced = [line.split() for line in lines]
    if layout.width == 1 and any(len(row) > 1 and _is_value(row[-1]) for row in spaced[:3]):
        cells = spaced
    else:
        cells = [next(csv.reader([line], delimiter=layout.separator, skipinitialspace=True), []) for line in lines]
    rows = [(number, [cell.strip() for cell in row]) for number, row in enumerate(cells, 1) if "".join(row).strip()]
    for at, (number, row) in enumerate(rows[:10]):
        if at and len(row) == 1 and rows[at - 1][0] == number - 1:
            continue  # in the midst of a plain list, "word" is a word
        names = [cell.casefold().lstrip("#") for cell in row]
        if set(names) & set(expected) and not any(map(_is_value, names)):
            return names, rows[at + 1 :]
    return [], rows


def _column(header: list[str], names: tuple[str, ...]) -> int | None:
    return next((header.index(name) for name in names if name in header), None)


def _cell(row: list[str], column: int | None) -> str:
    return row[column] if column is not None and column < len(row) else ""


def _tag(cell: str) -> str | None:
    try:
        return parse_pos(cell)
    except UsageError:
        return None


def _is_value(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell) or _tag(cell))


def read_word_list(path: PathLike, lang: str) -> pl.DataFrame:
    """`word` and `pos`, which is null where the file gives none. Without a header they are the first two columns."""
    header, rows = _rows(path, lang, _WORD_NAMES + _POS_NAMES)
    word, pos = _column(header, _WORD_NAMES) or 0, _column(header, _POS_NAMES) if header else 1
    for line, row in rows:
        if _cell(row, pos) and not _tag(_cell(row, pos)):
            raise InputError(
                f"{path}, line {line}: {_cell(row, pos)[:40]!r} is not a part of speech. Write NOUN, ADJ or VERB, "
                "under a header of word and pos."
            )
    words = [(_cell(row, word), _tag(_cell(row, pos))) for _, row in rows if _cell(row, word)]
    if not words:
        raise InputError(f"{path} holds no words. Write one on each line, with its part of speech in a second column.")
    return pl.DataFrame(words, schema={"word": pl.String, "pos": pl.String}, orient="row").unique(maintain_order=True)


def word_classes(source: PathLike, lang: str) -> pl.DataFrame:
    """`word` and `pos`, from a word list or a wordnet."""
    if Path(source).is_file() and not _WORDNET_FILE.search(os.fspath(source)):
        words = read_word_list(source, lang)
    else:
        from lexweave.wordnet import load_wordnet

        words = load_wordnet(source, lang).words.select("word", pl.col("pos").cast(pl.String))
    words = words.filter(pl.col("pos") != "X", ~pl.col("word").str.contains(" "))
    if words["pos"].n_unique() < 2:
        raise InputError(f"{source} has fewer than two parts of speech to learn from. Give words with their classes.")
    return words


def read_ratings(path: PathLike, lang: str) -> pl.DataFrame:
    """`word, other, pos, rating`. Without known headers, they are the first two columns of text and the next number."""
    header, rows = _rows(path, lang, _FIRST_NAMES + _SECOND_NAMES + _RATING_NAMES)
    named, pairs = [_column(header, names) for names in (_FIRST_NAMES, _SECOND_NAMES, _RATING_NAMES)], []
    for line, row in rows:
        numbers = [at for at, cell in enumerate(row) if _NUMBER.fullmatch(cell)]
        texts = [at for at, cell in enumerate(row) if cell and at not in numbers][:2]
        guessed = [*texts, *(at for at in numbers if len(texts) == 2 and at > texts[1]), None, None, None]
        columns = [guess if column is None else column for column, guess in zip(named, guessed, strict=False)]
        word, other, rating = (_cell(row, column) for column in columns)
        if word and other and _NUMBER.fullmatch(rating) and not (header and any(row[len(header) :])):
            pos = _tag(_cell(row, _column(header, _POS_NAMES)))
            pairs.append((word, other, pos, float(rating.replace(",", "."))))
        elif pairs or header:  # anything before the first pair is a title
            raise InputError(f"{path}, line {line}: cannot read {', '.join(row)[:80]!r}. Give two words and a number.")
    if not pairs:
        raise InputError(f"{path} holds no rated pairs. Write two words and a number on each line.")
    schema = {"word": pl.String, "other": pl.String, "pos": pl.String, "rating": pl.Float64}
    return pl.DataFrame(pairs, schema=schema, orient="row")
