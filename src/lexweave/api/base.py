"""What every part of `Project` stands on: the folder, its latest build, and its words."""

from pathlib import Path

from lexweave.api.word import Word
from lexweave.errors import ProjectError
from lexweave.extraction.lookup import require_entries
from lexweave.store.manifest import NAME, TABLES_FORMAT, read_manifest
from lexweave.store.snapshot import TABLES, Snapshot


class ProjectBase:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._latest: tuple[object, Snapshot] | None = None

    @property
    def snapshot(self) -> Snapshot:
        """The latest build. An open project follows a rebuild, so take this once for work that must be consistent."""
        try:
            status = (self.path / NAME).stat()
            stamp: object = status.st_ino, status.st_mtime_ns, status.st_size
        except OSError:
            stamp = None
        if self._latest is None or self._latest[0] != stamp:
            manifest = read_manifest(self.path)
            if not manifest.stages:
                raise ProjectError(f"The first build of {self.path} has not ended. Wait, or run it again: it resumes.")
            if manifest.tables_format < TABLES_FORMAT or not (self.path / TABLES).exists():
                from lexweave.pipeline.build import Request, Resources, run_build

                run_build(self.path, Request(), Resources())
                return self.snapshot
            self._latest = stamp, Snapshot(self.path, manifest)
        return self._latest[1]

    def words(self, spelling: str, pos: str | None = None) -> list[Word]:
        """Every word with this spelling, the likeliest first: the noun crane, the name Crane, the verb crane."""
        snapshot = self.snapshot
        return [Word(snapshot, entry) for entry in require_entries(snapshot, spelling, pos)]

    def word(self, spelling: str, pos: str | None = None) -> Word:
        """The likeliest word with this lemma or form. A capital asks for the name."""
        return self.words(spelling, pos)[0]

    def __repr__(self) -> str:
        return f"Project({str(self.path)!r})"
