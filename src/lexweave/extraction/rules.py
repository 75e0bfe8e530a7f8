"""The language's patterns and the user's terms, as a project keeps them."""

import json

from lexweave.corpus.terms import Terms
from lexweave.languages import Language, load_language
from lexweave.store.snapshot import Snapshot


def _text(snapshot: Snapshot, name: str | None) -> str:
    return snapshot.keep(name, lambda: snapshot.text_path(name).read_text(encoding="utf-8")) if name else ""


def language_of(snapshot: Snapshot) -> Language:
    return load_language(snapshot.settings.lang, _text(snapshot, snapshot.settings.patterns))


def terms_of(snapshot: Snapshot) -> Terms:
    return snapshot.keep("terms", lambda: Terms(**json.loads(_text(snapshot, snapshot.settings.terms) or "{}")))
