"""Opening a wordnet from a file or from `wn`, through a cache of its tables."""

import hashlib
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path

from lexweave.errors import WordnetError
from lexweave.progress import progress
from lexweave.wordnet.net import Wordnet
from lexweave.wordnet.storing import Lexicons, read_stored, store

CACHE_VARIABLE = "LEXWEAVE_CACHE"
_CACHE_FORMAT = 1


def load_wordnet(file_or_id: str | os.PathLike[str], lang: str | None = None) -> Wordnet:
    """Open a WN-LMF file (plain or compressed), or a lexicon installed in `wn` such as "oewn:2024".

    With `lang`, the wordnet must be in that language; of a file with several lexicons, the first such is taken.
    The tables are cached by content under `$LEXWEAVE_CACHE`, or else in the user's cache folder.
    """
    path = Path(file_or_id).expanduser()
    key, read = _from_file(path) if path.exists() else _from_wn(os.fspath(file_or_id))
    folder = Path(os.environ.get(CACHE_VARIABLE) or user_cache_path("lexweave")) / f"wordnets-{_CACHE_FORMAT}" / key
    lexicons = read_stored(folder)
    if not lexicons:
        with progress("Reading the wordnet"):
            lexicons = read()
        with suppress(OSError):  # a cache that cannot be written costs only time
            store(folder, lexicons)
    for lexicon, tables in lexicons:
        if lang is None or _language(lexicon.language) == _language(lang):
            return Wordnet(lexicon, tables)
    languages = ", ".join(sorted({repr(lexicon.language) for lexicon, _ in lexicons}))
    raise WordnetError(f"{file_or_id} is a wordnet for {languages}, not for {lang!r}. Give one in the text's language.")


def _language(code: str) -> str:
    return code.lower().replace("_", "-").partition("-")[0]


def _from_file(path: Path) -> tuple[str, Callable[[], Lexicons]]:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest(), partial(_read_file, path)
    except OSError as error:
        raise WordnetError(f"Cannot read the wordnet {path}: {error.strerror}. Give a WN-LMF file.") from error


def _read_file(path: Path) -> Lexicons:
    from smart_open import compression

    from lexweave.wordnet.lmf import read_lexicons

    try:
        with path.open("rb") as raw, compression.compression_wrapper(raw, "rb", filename=path.name.lower()) as file:
            return list(read_lexicons(file))
    except Exception as error:  # each decompressor has errors of its own, with no common base
        raise WordnetError(
            f"Cannot use {path} as a wordnet: {error}. Give a whole wordnet as WN-LMF XML, plain or compressed."
        ) from error


def _from_wn(specifier: str) -> tuple[str, Callable[[], Lexicons]]:
    import wn

    database = wn.config.database_path  # type: ignore[attr-defined]
    try:
        installed = {lexicon.specifier(): lexicon for lexicon in wn.lexicons()} if database.exists() else {}
    except wn.Error as error:
        raise WordnetError(f"{specifier} is not a file, and wn cannot open its database: {error}") from error
    matches = [name for name, lexicon in installed.items() if specifier in (name, lexicon.id)]
    if len(matches) > 1:
        raise WordnetError(f"Several versions of {specifier} are installed. Name one: {', '.join(matches)}.")
    if not matches:
        raise WordnetError(
            f"{specifier} is neither a file nor a lexicon in wn (installed: {', '.join(installed) or 'none'}). "
            f"Give the path of a WN-LMF file, or install a lexicon, as in: {sys.executable} -m wn download oewn:2024"
        )

    def read() -> Lexicons:
        with TemporaryDirectory() as scratch:
            path = Path(scratch) / "lexicon.xml"
            wn.export([installed[matches[0]]], path, version="1.1")
            return _read_file(path)

    state = database.stat()
    return hashlib.sha256(repr((matches, database, state.st_size, state.st_mtime_ns)).encode()).hexdigest(), read
