"""Wordnets as folders of tables, which open in a moment."""

import json
from dataclasses import asdict
from pathlib import Path

import polars as pl

from lexweave.store.files import new_folder, remove
from lexweave.wordnet.records import Lexicon, Tables

Lexicons = list[tuple[Lexicon, Tables]]


def read_stored(folder: Path) -> Lexicons:
    """Nothing, if the folder is missing or damaged."""
    try:
        described = json.loads((folder / "lexicons.json").read_bytes())
        return [
            (Lexicon(**about), Tables(*(pl.read_parquet(path, glob=False) for path in _table_paths(folder, number))))
            for number, about in enumerate(described)
        ]
    except (OSError, ValueError, TypeError, pl.exceptions.PolarsError):
        return []


def store(folder: Path, lexicons: Lexicons) -> None:
    """The folder appears whole or not at all."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    remove(folder)
    with new_folder(folder) as fresh:
        for number, (_, tables) in enumerate(lexicons):
            for table, path in zip(tables, _table_paths(fresh, number), strict=True):
                table.write_parquet(path, compression="lz4")
        (fresh / "lexicons.json").write_text(json.dumps([asdict(about) for about, _ in lexicons]), encoding="utf-8")


def _table_paths(folder: Path, number: int) -> list[Path]:
    return [folder / f"{number}-{name}.parquet" for name in Tables._fields]
