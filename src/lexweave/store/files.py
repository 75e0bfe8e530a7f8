"""Writing files and folders so that a crash leaves the old state or the new one."""

import hashlib
import json
import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

CHECKSUMS = "checksums.json"


def digest(*parts: object) -> str:
    """A short, lasting name for JSON-like content."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:20]


def remove(path: Path) -> None:
    """Delete what can be deleted. On Windows a file that a reader has open stays until a later build."""
    if path.is_dir():
        shutil.rmtree(path, ignore_errors=True)
    else:
        path.unlink(missing_ok=True)


def _sealed(path: Path) -> str:
    """Force a file to disk, and give its checksum."""
    with path.open("rb+") as file:
        os.fsync(file.fileno())
        return hashlib.file_digest(file, "sha256").hexdigest()


@contextmanager
def _draft(target: Path) -> Iterator[Path]:
    draft = target.with_name(f".{uuid.uuid4().hex[:12]}-{target.name}")
    try:
        yield draft
    finally:
        remove(draft)


@contextmanager
def new_file(target: Path) -> Iterator[Path]:
    """A path to write to, which replaces `target` in one step if the block succeeds."""
    with _draft(target) as draft:
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        draft.replace(target)


@contextmanager
def new_folder(target: Path) -> Iterator[Path]:
    """A folder to fill, which appears as `target`, with its checksums, if the block succeeds.

    Such a folder is named for its content, so if another worker has made it meanwhile, that one is as good.
    """
    with _draft(target) as draft:
        draft.mkdir(parents=True)
        yield draft
        sums = {path.relative_to(draft).as_posix(): _sealed(path) for path in draft.rglob("*") if path.is_file()}
        with new_file(draft / CHECKSUMS) as path:
            path.write_text(json.dumps(sums, sort_keys=True), encoding="utf-8")
        try:
            draft.rename(target)
        except OSError:
            if not target.is_dir():
                raise


def damaged_files(folder: Path) -> list[Path]:
    """The files of a `new_folder` that are missing or changed."""
    try:
        sums = json.loads((folder / CHECKSUMS).read_bytes())
    except (OSError, ValueError):
        return [folder / CHECKSUMS]

    def intact(name: str) -> bool:
        if not (folder / name).is_file():
            return False
        with (folder / name).open("rb") as file:
            return bool(hashlib.file_digest(file, "sha256").hexdigest() == sums[name])

    return [folder / name for name in sums if not intact(name)]
