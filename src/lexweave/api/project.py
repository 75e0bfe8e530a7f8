"""An open project. Its methods are grouped by subject in the classes that it inherits from."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import polars as pl

from lexweave.api import status, tables
from lexweave.api.base import ProjectBase
from lexweave.api.concordance import Concordance, Query, concordance
from lexweave.export.tables import check_extension, export_table
from lexweave.store.manifest import read_manifest


class Project(
    ProjectBase,
):
    """A corpus, the tables built from it, and people's decisions about them."""

    def info(self, *, files: bool = False) -> dict[str, Any]:
        """What was read, skipped and dropped, and what was found; with `files`, input by input."""
        return status.info(self.snapshot, files=files)

    def check(self) -> list[status.Problem]:
        """Whatever is damaged, with its remedy."""
        return status.check(self.path)

    def table(self, name: str) -> pl.DataFrame:
        """A whole table, such as `words`, `links`, `senses`, `similar`, `synonyms`, `idioms` or `proposals`."""
        return tables.table(self.snapshot, name)

    def export(self, name: str, path: str | os.PathLike[str]) -> None:
        """Write a table; the extension picks `.jsonl`, `.tsv`, `.csv` or `.parquet`."""
        check_extension(Path(path))
        export_table(self.table(name), Path(path))

    def evidence(
        self,
        text: str,
        other: str | None = None,
        *,
        pos: str | None = None,
        where: Mapping[str, str] | None = None,
        in_list: bool = False,
        within: int | None = None,
        exact: bool = False,
    ) -> Concordance:
        """The sentences that hold a word in any form, or a phrase; if `exact`, only in the form given.

        With `other`, those that hold both: anywhere, at most `within` tokens apart, or `in_list` together.
        `where` chooses documents by their fields.
        """
        query = Query(text, other, pos, tuple((where or {}).items()), in_list, within, exact)
        return concordance(self.snapshot, query)


def open(path: str | os.PathLike[str]) -> Project:
    """The project in a folder."""
    root = Path(path).expanduser().absolute()
    read_manifest(root)
    return Project(root)
