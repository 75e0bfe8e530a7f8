"""Turn a text corpus into a thesaurus that knows word senses, and grow a wordnet from it."""

from importlib import import_module
from typing import TYPE_CHECKING

from lexweave.errors import LexweaveError

if TYPE_CHECKING:
    from lexweave.api.building import build, demo, train_tagger
    from lexweave.api.concordance import Concordance
    from lexweave.api.project import Project, open
    from lexweave.api.review import Edit, Filter, Verdict
    from lexweave.api.sense import Sense
    from lexweave.api.word import Word
    from lexweave.extraction.quoting import Evidence

__all__ = [
    "Concordance",
    "Edit",
    "Evidence",
    "Filter",
    "LexweaveError",
    "Project",
    "Sense",
    "Verdict",
    "Word",
    "build",
    "demo",
    "open",
    "train_tagger",
]

# Names load on first use, so that the command line starts without Polars and can still bound its threads.
_HOMES = {
    "Concordance": "api.concordance",
    "Edit": "api.review",
    "Evidence": "extraction.quoting",
    "Filter": "api.review",
    "Project": "api.project",
    "Sense": "api.sense",
    "Verdict": "api.review",
    "Word": "api.word",
    "build": "api.building",
    "demo": "api.building",
    "open": "api.project",
    "train_tagger": "api.building",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'lexweave' has no attribute {name!r}")
    return getattr(import_module(f"lexweave.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
