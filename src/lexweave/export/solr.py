"""Search rules in the synonym format of Solr, Elasticsearch and OpenSearch."""

from pathlib import Path

import polars as pl

_HEAD = "# Synonyms for use at query time, in lower case. Each line stands alone.\n"


def write_solr(rules: pl.DataFrame, path: Path) -> None:
    """`word, other`, or for a `one_way` rule `word => word, other`, which keeps the word that was typed."""
    word, other = _escaped("word"), _escaped("other")
    line = (
        pl.when("one_way")
        .then(pl.format("{} => {}, {}", word, word, other))
        .otherwise(pl.format("{}, {}", word, other))
    )
    path.write_bytes((_HEAD + rules.select((line + "\n").str.join()).item()).encode())


def _escaped(column: str) -> pl.Expr:
    """A backslash keeps separators and comment marks literal, and a spreadsheet from running the term."""
    return pl.col(column).str.replace_all(r'([\\,="]|^[#+\-@])', r"\$1")
