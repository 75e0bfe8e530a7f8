"""One build of a project, for reading."""

import json
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np
import polars as pl

from lexweave.errors import ProjectError
from lexweave.npy import load_array
from lexweave.settings import Settings
from lexweave.store.files import digest, new_file
from lexweave.store.manifest import Manifest

Value = TypeVar("Value")
TEXT, TABLES, CACHE, WORK = "text", "tables", "cache", "work"
_MOST_HELD_BYTES = 100_000_000  # on disk; in memory it is two to five times that


def write_table(frame: pl.DataFrame, path: Path, rows: int = 32_768) -> None:
    """Store a table. If it is sorted by `id`, groups of few `rows` let `Snapshot.rows` skip nearly all of it."""
    frame.write_parquet(path, row_group_size=rows, compression_level=3)


@dataclass(frozen=True, eq=False)
class Snapshot:
    """The files of a manifest never change, so whatever is read from them can be kept."""

    root: Path
    manifest: Manifest
    _kept: dict[Hashable, Any] = field(default_factory=dict, repr=False)

    def __reduce__(self) -> tuple[Any, ...]:
        return Snapshot, (self.root, self.manifest)

    @property
    def settings(self) -> Settings:
        return self.manifest.settings

    @property
    def version(self) -> str:
        """Changes whenever any table does."""
        return digest(self.manifest.stages)

    def keep(self, key: Hashable, make: Callable[[], Value]) -> Value:
        """`make()`, once for this snapshot."""
        if key not in self._kept:
            self._kept[key] = make()
        return cast(Value, self._kept[key])

    def kept(self, key: Hashable) -> Any:
        """What `keep` has made under this key, or None."""
        return self._kept.get(key)

    def text_path(self, name: str) -> Path:
        return self.root / TEXT / name

    def path(self, name: str) -> Path:
        """A stage's file, named as `stage/file`."""
        stage, _, file = name.partition("/")
        return self.root / TABLES / self.manifest.stages[stage] / file

    def _read(self, name: str, read: Callable[[Path], Value]) -> Value:
        try:
            return read(self.path(name))
        except (OSError, ValueError, EOFError, pl.exceptions.ComputeError) as error:
            raise ProjectError(f"Cannot read {self.path(name)} ({error}). Run: lexweave check {self.root}") from error

    def table(self, name: str, query: Callable[[pl.LazyFrame], pl.LazyFrame] = lambda all: all) -> pl.DataFrame:
        """A stored table, such as `words/words`, or the result of a query on it."""
        return self._read(f"{name}.parquet", lambda path: query(pl.scan_parquet(path, glob=False)).collect())

    def hold(self, name: str) -> None:
        """Keep a table in memory, where `rows` finds its answer at once. A very large one stays on disk."""
        if self._read(f"{name}.parquet", lambda path: path.stat().st_size) <= _MOST_HELD_BYTES:
            self.keep(("held", name), lambda: self.table(name).rechunk())

    def held(self, name: str) -> pl.DataFrame | None:
        return cast(pl.DataFrame | None, self.kept(("held", name)))

    def rows(self, name: str, ids: int | Iterable[int] | Iterable[str], key: str = "id") -> pl.DataFrame:
        """The rows of some words, from a table that is sorted by `key`."""
        wanted: list[Any] = [ids] if isinstance(ids, int) else list(ids)
        if (held := self.held(name)) is None:
            chosen = pl.col(key) == wanted[0] if len(wanted) == 1 else pl.col(key).is_in(wanted)
            return self.table(name, lambda rows: rows.filter(chosen))
        column = held[key]
        keys = column.to_numpy() if column.dtype.is_integer() else column
        runs = [(bisect_left(keys, value), bisect_right(keys, value)) for value in sorted(set(wanted))]
        if len(runs) == 1:
            return held.slice(runs[0][0], runs[0][1] - runs[0][0])
        return held[np.concatenate([np.arange(*run) for run in ((0, 0), *runs)])]

    def array(self, name: str) -> np.ndarray:
        """A stored array, mapped into memory."""
        return self.keep(name, lambda: self._read(f"{name}.npy", lambda path: load_array(path, "r")))

    def facts(self, stage: str) -> dict[str, Any]:
        """The counts and thresholds that a stage recorded."""
        name = f"{stage}/facts.json"
        return self.keep(name, lambda: self._read(name, lambda path: dict(json.loads(path.read_bytes()))))

    def cached(self, name: str, options: object, make: Callable[[], pl.DataFrame]) -> pl.LazyFrame:
        """A table that is computed when first asked for. It may be deleted at any time, and a build does so."""
        path = self.root / CACHE / self.version / f"{name}-{digest(options)}.parquet"
        if not path.is_file():
            frame = make()
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
                with new_file(path) as draft:
                    write_table(frame, draft)
            except OSError:  # a read-only project still answers
                return frame.lazy()
        return pl.scan_parquet(path, glob=False)
