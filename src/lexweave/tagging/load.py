"""Find the tagger that the user asks for."""

from functools import cache
from pathlib import Path
from threading import Lock

from lexweave.errors import UsageError

from .rules import language_file
from .taggers import PlainTagger, Tagger, TrainedTagger

_loading = Lock()


def load_tagger(lang: str, choice: str | None = None) -> Tagger:
    """The tagger for a language, loaded once in each process.

    `choice` is None for the shipped one, the path of a trained one, "spacy:MODEL", or "none" to cut tokens only.
    """
    with _loading:
        if choice is not None and (choice == "none" or choice.startswith("spacy:")):
            return _named(lang, choice)
        path = language_file(lang, "tagger.npz") if choice is None else Path(choice).expanduser()
        if path.is_file():
            return _trained(lang, path.resolve(), path.stat().st_mtime_ns)
    cause = f"No tagger ships for the language {lang!r}" if choice is None else f"There is no tagger file {choice}"
    raise UsageError(
        f"{cause}. Make one with `lexweave train-tagger` and give it as --tagger FILE, "
        "use a spaCy model with --tagger spacy:MODEL, or do without tags with --tagger none."
    )


@cache
def _named(lang: str, choice: str) -> Tagger:
    if choice == "none":
        return PlainTagger(lang)
    from .spacy_tagger import SpacyTagger

    return SpacyTagger(choice.removeprefix("spacy:"), lang)


@cache
def _trained(lang: str, path: Path, modified: int) -> Tagger:
    """`modified` is part of the cache's key, so that a file trained anew is read anew."""
    tagger = TrainedTagger(path, lang)
    if tagger.model.lang != lang:
        raise UsageError(f"{path} tags {tagger.model.lang!r}, not {lang!r}. Give --lang {tagger.model.lang}.")
    return tagger
