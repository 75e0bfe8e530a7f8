"""Keeping the text layer in step with the inputs: add, replace, remove, repair and tag again."""

import hashlib
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from itertools import count
from pathlib import Path

import numpy as np
import orjson
import polars as pl

from lexweave.corpus.document import Document, Tagged
from lexweave.corpus.inputs import Input, read_inputs
from lexweave.corpus.shard import Shard, describe_documents, offsets, spread, write_shard
from lexweave.corpus.tokens import Tokens
from lexweave.errors import InputError, ProjectError, UsageError
from lexweave.pipeline.kept_files import keep_file, tagger_of
from lexweave.progress import Advance, progress
from lexweave.readers.options import ReadOptions
from lexweave.readers.read import read
from lexweave.readers.report import Report
from lexweave.readers.sources import Source, find_sources
from lexweave.store.files import damaged_files, digest, remove
from lexweave.store.manifest import Manifest
from lexweave.store.snapshot import Snapshot
from lexweave.tagging.check import check_language
from lexweave.tagging.pretagged import to_tokens
from lexweave.tasks import Workers

_CHARACTERS_A_TOKEN = 5
Batch = list[Document] | list[Tagged]


@dataclass(frozen=True)
class Changes:
    """What a build is asked to do to the text."""

    sources: Sequence[Source]
    options: ReadOptions
    remove: Sequence[str]
    aliases: dict[str, str]
    retag: bool
    shard_characters: int


def ingest(snapshot: Snapshot, changes: Changes, workers: Workers) -> Manifest:
    """Write the shards that the changes need. Give the manifest that names them, which is not yet published."""
    inputs = read_inputs(snapshot)
    removed = {name for given in changes.remove for name in _named(given, inputs)}
    damaged = {name for name in snapshot.manifest.shards if damaged_files(snapshot.text_path(name))}
    wanted = _to_read(changes, inputs, removed, damaged)
    stale = removed | (wanted.keys() & inputs.keys())

    # Only the shards that lose or change something are written again.
    touched = {shard for name in stale for shard in inputs[name].shards} | damaged
    numbers = [n for n, name in enumerate(snapshot.manifest.shards) if name in touched or changes.retag]
    numbers = [n for n in numbers if snapshot.manifest.shards[n] not in damaged]
    task = partial(_revise, snapshot, sorted(stale), changes.retag)
    revised = dict(zip((snapshot.manifest.shards[n] for n in numbers), workers.stream(task, numbers), strict=True))
    inputs = {
        name: replace(entry, shards=[revised.get(shard, shard) for shard in entry.shards])
        for name, entry in inputs.items()
        if name not in stale
    }

    fresh: dict[str, Input] = {}
    with progress(
        "Reading and tagging", sum(source.size for source, _, _ in wanted.values()) or None, "bytes"
    ) as advance:
        batches = _batches(_items(wanted, fresh, advance), changes.shard_characters)
        for shard, names in workers.stream(partial(_store, snapshot), _checked(batches, snapshot)):
            for name in names:
                fresh[name].shards.append(shard)
    inputs |= fresh
    shards = tuple(dict.fromkeys(shard for entry in inputs.values() for shard in entry.shards))
    if not shards:
        causes = [f"{name}: {why}" for entry in inputs.values() for name, why in entry.report["set_aside"].items()]
        raise InputError(" ".join(["The corpus would be empty.", *causes[:3], "Give files with running text."]))
    return replace(
        snapshot.manifest, shards=shards, sources=keep_file(snapshot.root, "inputs.json", orjson.dumps(inputs))
    )


def _named(given: str, inputs: dict[str, Input]) -> list[str]:
    """The inputs that a path, a folder or a file's bare name stands for; the file itself may be long gone."""
    path = os.path.realpath(Path(given).expanduser())
    found = [name for name in inputs if name in (given, path) or name.startswith(path + os.sep)]
    namesakes = [name for name in inputs if Path(name).name == given]
    if not found and len(namesakes) != 1:
        cause = f"{len(namesakes)} inputs have that name" if namesakes else "it is not an input of this project"
        raise UsageError(f"Cannot remove {given}: {cause}. Give its path as `lexweave info --files` shows it.")
    return found or namesakes


def _to_read(
    changes: Changes, inputs: dict[str, Input], removed: set[str], damaged: set[str]
) -> dict[str, tuple[Source, ReadOptions, str | None]]:
    """The sources that are new, changed, or stored in a damaged shard, each with its options and fingerprint."""
    wanted: dict[str, tuple[Source, ReadOptions, str | None]] = {}
    plain = ReadOptions(lang=changes.options.lang)
    for source in changes.sources:
        name, fingerprint, options = (
            changes.aliases.get(source.name, source.name),
            source.fingerprint(),
            changes.options,
        )
        if source.stamp is None and not source.problem:  # a stream is added, and never replaces an earlier one
            names = (f"{source.name} {number}" for number in count(1))
            name = next(free for free in names if free not in inputs and free not in wanted)
        elif known := inputs.get(name):
            options = ReadOptions(**known.options) if options == plain else options
            unchanged = (known.fingerprint, known.options) == (fingerprint, asdict(options))
            if unchanged and known.shards and name not in removed:  # one that was set aside gets another try
                continue
        wanted[name] = source, options, fingerprint
    for name, entry in inputs.items():
        if damaged.intersection(entry.shards) and name not in wanted and name not in removed:
            if not Path(name).is_file():
                raise ProjectError(
                    f"The stored text of {name} is damaged, and that file is gone. Put it back, restore the project "
                    "from a copy, or build with --remove and that name."
                )
            source = find_sources([name])[0]
            wanted[name] = source, ReadOptions(**entry.options), source.fingerprint()
    return wanted


def _items(
    wanted: dict[str, tuple[Source, ReadOptions, str | None]], inputs: dict[str, Input], advance: Advance
) -> Iterator[Document | Tagged]:
    for name, (source, options, fingerprint) in wanted.items():
        report = Report()
        inputs[name] = Input(fingerprint, vars(options), vars(report), [])
        for item in read(source, options, report, advance):
            for document in item.documents if isinstance(item, Tagged) else (item,):
                document.source = name
            yield item


def _batches(items: Iterable[Document | Tagged], characters: int) -> Iterator[Batch]:
    """Raw, tagged and parsed text each fill shards of their own."""
    batches: dict[int, list[Document | Tagged]] = {}
    sizes: dict[int, int] = {}
    for item in items:
        kind, size = (
            (item.tokens.width, item.tokens.height * _CHARACTERS_A_TOKEN)
            if isinstance(item, Tagged)
            else (0, len(item.text))
        )
        batches.setdefault(kind, []).append(item)
        sizes[kind] = sizes.get(kind, 0) + size
        if sizes[kind] >= characters:
            del sizes[kind]
            yield batches.pop(kind)  # type: ignore[misc]
    yield from batches.values()  # type: ignore[misc]


def _checked(batches: Iterator[Batch], snapshot: Snapshot) -> Iterator[Batch]:
    """Stop at once if the new text is plainly in another language."""
    for number, batch in enumerate(batches):
        if number == 0 and snapshot.settings.tagger != "none":
            chosen = batch[:: 1 + len(batch) // 50]
            texts = (
                " ".join(item.tokens["form"].head(20_000 // len(chosen)))
                if isinstance(item, Tagged)
                else item.text[: 100_000 // len(chosen)]
                for item in chosen
            )
            check_language("\n".join(texts), snapshot.settings.lang)
        yield batch


def _store(snapshot: Snapshot, batch: Batch) -> tuple[str, list[str]]:
    """Tag and store a batch, unless an interrupted build already has. Give the shard's name and its sources."""
    tagged = [item for item in batch if isinstance(item, Tagged)]
    documents = [d for item in batch for d in (item.documents if isinstance(item, Tagged) else (item,))]
    described = describe_documents(documents, tagged=bool(tagged))
    content = hashlib.sha256(described.write_csv().encode())
    for item in batch:
        if isinstance(item, Tagged):
            content.update(item.tokens.hash_rows().to_numpy().tobytes())
        else:
            content.update(f"{item.page}\0{item.text}\0".encode())
    name = digest(content.hexdigest(), snapshot.settings.lang if tagged else tagger_of(snapshot).fingerprint)
    if _absent(snapshot.text_path(name)):
        tokens = to_tokens(tagged, snapshot.settings.lang) if tagged else tagger_of(snapshot).tag(documents)
        write_shard(snapshot.text_path(name), tokens, described)
    return name, described["source"].unique().to_list()


def _absent(folder: Path) -> bool:
    if folder.exists() and damaged_files(folder):
        remove(folder)
    return not folder.exists()


def _revise(snapshot: Snapshot, stale: list[str], retag: bool, number: int) -> str:
    """Copy a shard without the documents of some sources, with new tags if asked. Give the copy's name."""
    shard = Shard(snapshot, number)
    kept = ~shard.documents["source"].is_in(stale).to_numpy()
    retag = retag and not shard.documents["tagged"].any()
    name = digest(shard.folder.name, np.flatnonzero(kept).tolist(), retag and tagger_of(snapshot).fingerprint)
    if kept.any() and _absent(snapshot.text_path(name)):
        chosen = np.flatnonzero(kept)
        tokens = tagger_of(snapshot).tag(_documents(shard, chosen)) if retag else _select(shard.tokens(), chosen)
        write_shard(snapshot.text_path(name), tokens, shard.documents.filter(kept).drop("sentences"))
    return name


def _select(tokens: Tokens, documents: np.ndarray) -> Tokens:
    sentences, _ = spread(tokens.documents[documents], tokens.documents[documents + 1])
    at, _ = spread(tokens.sentences[sentences], tokens.sentences[sentences + 1])
    return Tokens(
        tokens.types,
        tokens.ids[at],
        offsets(np.diff(tokens.sentences)[sentences]),
        offsets(np.diff(tokens.documents)[documents]),
        None if tokens.pages is None else tokens.pages[sentences],
        None if tokens.heads is None else tokens.heads[at],
        None if tokens.dependencies is None else tokens.dependencies[at],
    )


def _documents(shard: Shard, chosen: np.ndarray) -> list[Document]:
    """Stored documents as text again, a sentence to a paragraph."""
    sentences = shard.texts(shard.sentences[:-1], shard.sentences[1:])
    pages = np.zeros(len(sentences), np.int32) if shard.pages is None else shard.pages
    documents = []
    for first, stop in zip(shard.first_sentences[chosen], shard.first_sentences[chosen + 1], strict=True):
        turns = np.diff(pages[first:stop], prepend=pages[first:stop][:1])
        breaks = pl.Series(["\f" * turn for turn in turns.tolist()], dtype=pl.String)
        text = (breaks + sentences[int(first) : int(stop)]).str.join("\n").item()
        documents.append(Document(text, page=int(pages[first]) if stop > first else 0))
    return documents
