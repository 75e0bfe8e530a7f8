"""A build from start to end: claim the folder, change the text, run the stages, publish, and tidy up."""

import errno
import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import polars as pl
from filelock import FileLock, Timeout

from lexweave.errors import InputError, LexweaveError, ProjectError, UsageError
from lexweave.pipeline.executors import cluster_workers, local_workers
from lexweave.pipeline.ingest import Changes, ingest
from lexweave.pipeline.kept_files import new_settings
from lexweave.pipeline.stages import run_stages
from lexweave.readers.options import ReadOptions
from lexweave.readers.sources import Source
from lexweave.store.files import remove
from lexweave.store.manifest import NAME, Manifest, read_manifest, write_manifest
from lexweave.store.snapshot import CACHE, TABLES, TEXT, WORK, Snapshot
from lexweave.tasks import available_cores

LOCK = "build.lock"
_BASE_BYTES = 700_000_000  # Python, the libraries, the tagger and the vocabulary
_BYTES_A_CHARACTER = 45  # the most that any task needs for a shard
_SHARD_CHARACTERS = 2_000_000, 20_000_000


@dataclass(frozen=True)
class Resources:
    """What a build may use. None of it changes a result."""

    workers: int | None = None
    memory: str | int | None = None  # bytes, or such as "4GB"
    cluster: str | None = None
    shard_characters: int | None = None

    def task_bytes(self, workers: int) -> int:
        if self.memory is None:
            return 1_000_000_000
        match = re.fullmatch(r"(\d+(?:\.\d+)?) *(?:([mgt])i?b?)?", str(self.memory).strip().lower())
        total = float(match[1]) * 1000 ** "..mgt".index(match[2] or ".") if match else 0
        if total < 1e9:
            raise UsageError(f"--memory is {self.memory!r}. Give 1GB or more, such as 4GB.")
        return int(total - _BASE_BYTES) // (1 if self.cluster else workers + 1)


@dataclass(frozen=True)
class Request:
    """What a build is asked to change."""

    sources: Sequence[Source] = ()
    remove: Sequence[str] = ()
    settings: dict[str, Any] = field(default_factory=dict)
    reading: dict[str, Any] = field(default_factory=dict)
    aliases: dict[str, str] = field(default_factory=dict)  # the names to record for temporary files


def run_build(root: Path, request: Request, resources: Resources) -> None:
    """Readers see the project as it was until the last step, and as it is after it."""
    count = available_cores() if resources.workers is None else resources.workers
    if count < 1:
        raise UsageError(f"--workers is {count}. Give a number of 1 or more.")
    resources.task_bytes(count)
    with (
        _claimed(root) as old,
        cluster_workers(resources.cluster, str(root)) if resources.cluster else local_workers(count) as workers,
    ):
        if not request.sources and not old.shards:
            raise InputError(f"{root} has no text yet. Give at least one file, or a folder that holds some.")
        settings = new_settings(Snapshot(root, old), request.settings)
        task_bytes, (least, most) = resources.task_bytes(workers.count), _SHARD_CHARACTERS
        even_share = sum(source.size or most * workers.count for source in request.sources) // workers.count + 1
        changes = Changes(
            request.sources,
            ReadOptions(lang=settings.lang, **request.reading),
            request.remove,
            request.aliases,
            retag=settings.tagger != old.settings.tagger,
            shard_characters=resources.shard_characters
            or max(least, min(most, even_share, task_bytes // _BYTES_A_CHARACTER)),
        )
        manifest = ingest(Snapshot(root, replace(old, settings=settings)), changes, workers)
        manifest = run_stages(Snapshot(root, manifest), workers, task_bytes)
        write_manifest(root, manifest)
        _tidy(root, manifest)


@contextmanager
def _claimed(root: Path) -> Iterator[Manifest]:
    """Mark the folder as a project and lock it. Bad input leaves no trace; after any other failure a build resumes."""
    existed, fresh = root.exists(), not (root / NAME).exists()
    if fresh and existed and (root.is_file() or any(not _is_ours(path) for path in root.iterdir())):
        raise ProjectError(f"{root} exists and is not a lexweave project. Name a new or empty folder.")
    if not fresh:
        read_manifest(root)  # a newer format is refused before anything is touched
    try:
        root.mkdir(parents=True, exist_ok=True)
        with FileLock(root / LOCK, timeout=0):
            if not (root / NAME).exists():
                write_manifest(root, Manifest())
            old = read_manifest(root)
            (root / TEXT).mkdir(exist_ok=True)
            try:
                yield old
            except (InputError, UsageError):
                _tidy(root, old)
                raise
            except Exception:
                remove(root / WORK)
                raise
    except Timeout as error:
        raise ProjectError(f"Another build is running on {root}. Wait for it to end, or stop it.") from error
    except LexweaveError:
        if fresh:
            for name in (TEXT, TABLES, NAME, LOCK):
                remove(root / name)
            if not existed:
                with suppress(OSError):
                    root.rmdir()
        raise
    except (OSError, pl.exceptions.ComputeError) as error:
        if getattr(error, "errno", None) == errno.ENOSPC or re.search(
            "No space left|bytes written|written$", str(error)
        ):
            raise ProjectError(
                f"The disk that holds {root} is full. Free some space and build again: it resumes."
            ) from error
        if not isinstance(error, OSError):
            raise
        raise ProjectError(f"Cannot write to {root} ({error}). Mend that and build again: it resumes.") from error


def _is_ours(path: Path) -> bool:
    """What a build leaves if it is killed before it has marked the folder."""
    return path.name == LOCK or bool(re.fullmatch(rf"\.\w+-{NAME}", path.name))


def _tidy(root: Path, manifest: Manifest) -> None:
    """Delete whatever of ours the manifest does not name."""
    settings = manifest.settings
    named: dict[str, Collection[str | None]] = {
        TEXT: {*manifest.shards, manifest.sources, settings.terms, settings.patterns, settings.tagger},
        TABLES: set(manifest.stages.values()),
        CACHE: {Snapshot(root, manifest).version},
    }
    remove(root / WORK)
    for folder, names in named.items():
        for path in (root / folder).glob("*"):
            if path.name not in names:
                remove(path)
