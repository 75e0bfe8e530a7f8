"""The user's own files that a project keeps beside its text, so that it needs nothing outside its folder."""

import hashlib
from dataclasses import replace
from pathlib import Path
from typing import Any

import orjson

from lexweave.corpus.terms import parse_terms
from lexweave.errors import UsageError
from lexweave.extraction.patterns import compile_pattern
from lexweave.languages import load_language
from lexweave.readers.small import read_small_text
from lexweave.settings import Settings
from lexweave.store.files import new_file
from lexweave.store.snapshot import TEXT, Snapshot
from lexweave.tagging.load import load_tagger
from lexweave.tagging.taggers import Tagger


def keep_file(root: Path, name: str, content: bytes) -> str:
    """Store a file under a name that its content fixes, and give that name."""
    name = f"{hashlib.sha256(content).hexdigest()[:20]}-{name}"
    with new_file(root / TEXT / name) as path:
        path.write_bytes(content)
    return name


def _is_file(tagger: str | None) -> bool:
    return tagger is not None and tagger != "none" and not tagger.startswith("spacy:")


def tagger_of(snapshot: Snapshot) -> Tagger:
    choice = snapshot.settings.tagger
    return load_tagger(
        snapshot.settings.lang, str(snapshot.text_path(choice)) if choice and _is_file(choice) else choice
    )


def new_settings(snapshot: Snapshot, given: dict[str, Any]) -> Settings:
    """The project's settings with those that are given laid over them. An empty value restores the default."""
    root, old = snapshot.root, snapshot.settings
    values: dict[str, Any] = {name: value or None for name, value in given.items() if value is not None}
    lang = values["lang"] = (values.get("lang") or old.lang).lower().replace("_", "-").partition("-")[0]
    if snapshot.manifest.shards and lang != old.lang:
        raise UsageError(f"{root} holds text in {old.lang!r}, not {lang!r}. Build another project for that language.")
    if path := values.get("terms"):
        values["terms"] = keep_file(
            root, "terms.json", orjson.dumps(parse_terms(read_small_text(path, lang), str(path)))
        )
    if path := values.get("patterns"):
        text = read_small_text(path, lang)
        language = load_language(lang, text)
        for pattern in (language.lists | language.grammar | language.relations).values():
            compile_pattern(pattern, language.phrases)
        values["patterns"] = keep_file(root, "patterns.toml", text.encode())
    if tagger := values.get("tagger") and str(values["tagger"]):
        load_tagger(lang, tagger)
        values["tagger"] = keep_file(root, "tagger.npz", Path(tagger).read_bytes()) if _is_file(tagger) else tagger
    return replace(old, **values)
