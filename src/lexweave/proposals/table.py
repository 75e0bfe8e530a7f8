"""The stored proposals, and the wordnet that they were made against.

Both are kept in the project's folder `proposals/`, which no build touches. They name words by their spelling and
synsets by id, ILI and lemmas, so they stay readable after a rebuild, a move, or the loss of the wordnet's file.

A *proposal* is the rows that share a `key`: one subject, with its places by `rank`. A place says that `synset` is the
subject's `relation`. The kinds are:

- *new word*: the wordnet lacks `word`. A place is a `hypernym` for a new synset, or a synset to join as a `synonym`.
- *new sense*: the same places, for the corpus sense of a known word whose neighbours are `members`.
- *new member*: a known word that one more synset lacks. Its one place is that synset, as a `synonym`.
- *new relation*: from the synset `source`, whose first lemma is `word`, to its one place: a `hypernym`, or `related`.
- *concept*: a term with its other `labels`, when there is no wordnet. A place is a `hypernym`, `related` or, of an
  accepted concept only, `synonym`. Where `synset` is null, `lemmas` holds a term that is not yet a concept, and the
  link counts once it is. Where `relation` is null too, the concept is proposed with no link.
"""

import json
from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path

import polars as pl

from lexweave.errors import ProjectError
from lexweave.store.files import digest, new_file, remove
from lexweave.store.snapshot import Snapshot
from lexweave.wordnet.net import Wordnet
from lexweave.wordnet.storing import read_stored, store

NEW_WORD, NEW_SENSE, NEW_MEMBER, NEW_RELATION, CONCEPT = KINDS = (
    "new word",
    "new sense",
    "new member",
    "new relation",
    "concept",
)
_WORDS = pl.List(pl.String)
SCHEMA = pl.Schema(
    {
        "word": pl.String(),
        "pos": pl.String(),  # as in the corpus, so a name is PROPN
        "relation": pl.String(),
        "synset": pl.String(),
        "rank": pl.Int32(),  # of the place, from 1
        "confidence": pl.Float64(),  # the chance that this very place is right
        "ili": pl.String(),
        "lemmas": _WORDS,
        "gloss": pl.String(),  # the synset's definition
        "reason": pl.String(),
        "witness": pl.String(),  # a word of the corpus: sentences that hold it and `word` speak for the place
        # The rest is the same for all places of a proposal.
        "key": pl.String(),
        "kind": pl.String(),
        "frequency": pl.Int64(),
        "worth": pl.Float64(),  # from 0 to 1: how far the subject deserves an entry, wherever it belongs
        "flags": _WORDS,  # why it may not, such as "name"; the default queue has only proposals with none
        "priority": pl.Float64(),  # the queue's order, highest first; the table is stored so, and then by rank
        "labels": _WORDS,  # other spellings and abbreviations, to be entered with `word`
        "members": _WORDS,
        "source": pl.String(),
        "source_ili": pl.String(),
        "source_lemmas": _WORDS,
        "definition": pl.String(),  # a defining sentence of the corpus, if there is one
        "definition_source": pl.String(),
    }
)
_FOLDER, _TABLE, _ORIGIN = "proposals", "proposals.parquet", "lexweave"


@dataclass(frozen=True)
class Origin:
    """What the stored proposals were made from."""

    build: str  # the `version` of the snapshot
    method: str
    wordnet: str | None  # such as "oewn:2024", or None for a thesaurus from nothing
    copy: str | None  # the folder that holds the wordnet's tables


def proposal_key(kind: str, word: str, pos: str, *details: str) -> str:
    """The lasting name of a subject.

    The details are: none for a new word or a concept; the synset for a new member; source, relation and target for
    a new relation (each synset by its ILI if it has one, else by its id); the first member for a new sense. That
    member may change with the text, so a decision about a new sense is matched by its `members`.

    >>> proposal_key(NEW_WORD, "gene therapy", "NOUN")
    'new word|gene therapy|NOUN'
    """
    return "|".join((kind, word, pos, *details))


def stamp(snapshot: Snapshot) -> object:
    """A value that changes whenever the proposals are replaced."""
    try:
        status = (snapshot.root / _FOLDER / _TABLE).stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size


def read_origin(snapshot: Snapshot) -> Origin | None:
    """None until proposals have been made."""
    path = snapshot.root / _FOLDER / _TABLE
    try:
        return Origin(**json.loads(pl.read_parquet_metadata(path)[_ORIGIN])) if path.is_file() else None
    except (OSError, ValueError, KeyError, TypeError, pl.exceptions.PolarsError) as error:
        raise _damaged(snapshot, path) from error


def read_proposals(snapshot: Snapshot, query: Callable[[pl.LazyFrame], pl.LazyFrame] = lambda all: all) -> pl.DataFrame:
    """Every place of every proposal, flagged or not, or the result of a query on them. Empty until some are made."""
    path = snapshot.root / _FOLDER / _TABLE
    rows = pl.scan_parquet(path, glob=False) if read_origin(snapshot) else pl.LazyFrame(schema=SCHEMA)
    try:
        return query(rows).collect()
    except (OSError, pl.exceptions.ComputeError) as error:
        raise _damaged(snapshot, path) from error


def base_wordnet(snapshot: Snapshot) -> Wordnet | None:
    """The project's own copy of the wordnet that it was last given; None if the thesaurus grows from nothing."""
    origin = read_origin(snapshot)
    if origin is None or origin.copy is None:
        return None
    folder = snapshot.root / _FOLDER / Path(origin.copy).name

    def read() -> Wordnet:
        if not (lexicons := read_stored(folder)):
            raise _damaged(snapshot, folder)
        return Wordnet(*lexicons[0])

    return snapshot.keep(folder, read)


def write_proposals(snapshot: Snapshot, proposals: pl.DataFrame, method: str, wordnet: Wordnet | None) -> None:
    """Replace the proposals and their wordnet in one step."""
    from filelock import FileLock  # slow to load, and look-ups import this module

    folder, copy = snapshot.root / _FOLDER, None
    try:
        folder.mkdir(exist_ok=True)
        with FileLock(folder / "lock"):
            if wordnet is not None:
                sums = [int(table.hash_rows().to_numpy().sum()) for table in wordnet.tables]
                copy = f"wordnet-{digest(asdict(wordnet.lexicon), sums)}"
                if not read_stored(folder / copy):
                    store(folder / copy, [(wordnet.lexicon, wordnet.tables)])
            origin = Origin(snapshot.version, method, None if wordnet is None else wordnet.lexicon.specifier, copy)
            with new_file(folder / _TABLE) as path:
                rows = proposals.select(SCHEMA.names()).cast(SCHEMA)
                rows.write_parquet(path, row_group_size=16_384, metadata={_ORIGIN: json.dumps(asdict(origin))})
            for path in folder.iterdir():
                if path.name not in (_TABLE, copy, "lock"):
                    remove(path)
    except OSError as error:
        raise ProjectError(f"Cannot write to {folder} ({error}). Mend that and propose again.") from error


def _damaged(snapshot: Snapshot, path: Path) -> ProjectError:
    return ProjectError(
        f"{path} is damaged. Decisions are not kept there: delete {snapshot.root / _FOLDER} and propose again."
    )
