"""From what a user names (files, folders, globs, standard input, strings) to a list of sources."""

import glob
import hashlib
import os
import stat
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from lexweave.errors import InputError

STANDARD_INPUT = "<stdin>"
STRINGS = "<texts>"


@dataclass(frozen=True, slots=True)
class Source:
    """A file, an archive, standard input or some strings: the unit in which text is added to a project."""

    name: str  # a file's resolved absolute path
    size: int = 0  # bytes, or 0 if unknown
    named: bool = True  # False for a file found in a folder or by a glob
    stamp: int | None = None  # when a regular file was last changed; None for whatever can be read only once
    texts: Iterable[str] | None = None
    problem: str = ""  # why something found in a folder cannot be opened

    def fingerprint(self) -> str | None:
        """A hash of the content, or None for a source that can be read only once, or not at all."""
        if self.stamp is None:
            return None
        digest = hashlib.sha256()
        try:
            with open(self.name, "rb", buffering=0) as file:  # noqa: PTH123  (a Path costs more than a small file)
                while chunk := file.read(min(self.size + 1, 1 << 20)):
                    digest.update(chunk)
        except OSError:
            return None  # reading it will report the cause
        return digest.hexdigest()[:32]


def text_source(texts: Iterable[str]) -> Source:
    """Wrap strings, each of which is one document."""
    return Source(STRINGS, texts=[texts] if isinstance(texts, str) else texts)


def find_sources(inputs: Iterable[str | os.PathLike[str]], exclude: Path | None = None) -> list[Source]:
    """Expand files, folders, globs and "-", giving each file once. Hidden entries and `exclude` are not searched."""
    excluded = str(exclude.resolve()) if exclude else ""
    found: dict[str, Source] = {}
    for given in inputs:
        for source in _expand(os.fspath(given), excluded):
            if source.named or source.name not in found:
                found[source.name] = source
    return list(found.values())


def _expand(given: str, excluded: str) -> Iterator[Source]:
    if given == "-":
        yield Source(STANDARD_INPUT)
        return
    pattern = os.path.expanduser(given)  # noqa: PTH111  (Path would take "" for ".")
    named = os.path.lexists(pattern)
    matches = [pattern] if named else sorted(glob.glob(pattern, recursive=True))  # noqa: PTH207
    if not matches:
        problem = "no file matches this pattern" if glob.escape(pattern) != pattern else "no such file or folder"
        raise InputError(f"{given[:300]}: {problem}. Check the spelling, and the folder that you are in.")
    seen = {excluded}
    for match in matches:
        path = os.path.realpath(match)
        if not named and excluded and (path + os.sep).startswith(excluded + os.sep):
            continue
        if os.path.isdir(path):  # noqa: PTH112
            yield from _walk(path, seen)
        else:
            # A pipe, as in <(zcat corpus.gz), resolves to a name that cannot be opened.
            yield _file(path if os.path.lexists(path) else match, named=named)


def _walk(top: str, seen: set[str]) -> Iterator[Source]:
    folders = [top]
    while folders:
        folder = folders.pop()
        if folder in seen:
            continue
        seen.add(folder)
        try:
            with os.scandir(folder) as listing:
                entries = sorted(listing, key=lambda entry: entry.name)
        except OSError as error:
            yield Source(folder, named=folder == top, problem=f"cannot be opened ({error.strerror}).")
            continue
        inner = []
        for entry in entries:
            if not is_hidden(entry.name):
                linked = entry.is_symlink()
                path = os.path.realpath(entry.path) if linked else entry.path
                if os.path.isdir(path) if linked else entry.is_dir():  # noqa: PTH112
                    inner.append(path)
                else:
                    yield _file(path, named=False)
        folders += reversed(inner)


def is_hidden(name: str) -> bool:
    """Whether a file or folder is a program's own, by its name."""
    return name.startswith((".", "~$", "__MACOSX")) and name not in (".", "..")


def _file(path: str, *, named: bool) -> Source:
    try:
        status = os.stat(path)  # noqa: PTH116
    except OSError as error:
        if named:
            raise InputError(f"{path}: cannot be opened ({error.strerror}). Check the file.") from None
        return Source(path, named=False, problem=f"cannot be opened ({error.strerror}).")
    if stat.S_ISREG(status.st_mode):
        return Source(path, status.st_size, named, status.st_mtime_ns)
    return Source(path, named=named, problem="" if named else "not a regular file.")
