"""Where words, phrases and links stand in the text.

Hits are a frame of `shard`, `start` and `stop` (in tokens), in the order of the text. A hit on two things in one
sentence also has `other_start` and `other_stop`.
"""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
import orjson
import polars as pl

from lexweave.corpus.shard import Shard, kept_shard, spread
from lexweave.errors import UsageError
from lexweave.extraction.lookup import Entry
from lexweave.extraction.positions import MOST_INDEXED_SHARDS, build_index, positions
from lexweave.extraction.stream import compound_spans
from lexweave.extraction.vocabulary import fold
from lexweave.store.snapshot import Snapshot
from lexweave.tasks import available_cores, run_blocks

HIT_SCHEMA = pl.Schema({"shard": pl.Int32, "start": pl.Int32, "stop": pl.Int32})
Finder = Callable[[int], pl.DataFrame]  # from a shard's number to its hits


def hit_frame(number: int, starts: np.ndarray, stops: np.ndarray) -> pl.DataFrame:
    columns = (
        np.full(len(starts), number, np.int32),
        starts.astype(np.int32, copy=False),
        stops.astype(np.int32, copy=False),
    )
    return pl.DataFrame(list(map(pl.Series, HIT_SCHEMA, columns)))


def word_hits(snapshot: Snapshot, entries: Sequence[Entry], number: int) -> pl.DataFrame:
    """The occurrences of these words in one shard. A simple word is found inside compounds too."""
    starts = positions(snapshot, number, [entry.id for entry in entries if not entry.compound])
    stops = starts + 1
    if compounds := [entry.id for entry in entries if entry.compound]:
        spans = kept_spans(snapshot, number)
        chosen = np.flatnonzero(np.isin(spans["id"].to_numpy(), compounds, kind="sort"))
        firsts, lengths = (spans[column].to_numpy()[chosen] for column in ("start", "length"))
        starts, stops = np.append(starts, firsts), np.append(stops, firsts + lengths)
        order = np.argsort(starts, kind="stable")
        starts, stops = starts[order], stops[order]
    return hit_frame(number, starts, stops)


def hold_text(snapshot: Snapshot) -> None:
    """Read beforehand what finding and quoting words needs."""
    numbers = range(len(snapshot.manifest.shards))[:MOST_INDEXED_SHARDS]
    for number in numbers:
        shard = kept_shard(snapshot, number)
        shard.written(np.arange(min(1, len(shard.sentences) - 1)))
        _repeats(snapshot, number, shard)
        kept_spans(snapshot, number)
    field_names(snapshot)
    for number in numbers:
        build_index(snapshot, number)


def kept_spans(snapshot: Snapshot, number: int) -> pl.DataFrame:
    return snapshot.keep(("spans", number), lambda: compound_spans(snapshot, number))


def phrase_hits(snapshot: Snapshot, tokens: Sequence[str], number: int, *, lemmas: bool = True) -> pl.DataFrame:
    """Where these folded forms, or lemmas, follow each other within a sentence."""
    shard = kept_shard(snapshot, number)
    types = snapshot.keep(("folded", number), lambda: shard.types.select(fold(pl.col("form", "lemma"))))
    wanted = [((types["form"] == token) | (types["lemma"] == token) & lemmas).to_numpy() for token in tokens]
    anchor = max(range(len(tokens)), key=lambda at: len(tokens[at]))  # a long word is a rare one
    starts = shard.find(wanted[anchor]) - anchor
    starts = starts[(starts >= 0) & (starts + len(tokens) <= shard.sentences[-1])]
    if len(tokens) > 1:
        for at, table in enumerate(wanted):
            starts = starts[table[shard.ids_at(starts + at)]]
        starts = starts[shard.sentence_of(starts) == shard.sentence_of(starts + len(tokens) - 1)]
    return hit_frame(number, starts, starts + len(tokens))


def list_members(snapshot: Snapshot, number: int) -> pl.DataFrame:
    """A shard's lists: a row for each member, in order, with its `list`, word `id`, `start` and `stop`."""
    start = pl.col("gap").cum_sum()
    return snapshot.table(f"links/lists-{number}").select(
        pl.col("opens").cum_sum().cast(pl.Int32).alias("list") - 1, "id", start=start, stop=start + pl.col("length")
    )


def link_hits(snapshot: Snapshot, words: Sequence[int], others: Sequence[int], number: int) -> pl.DataFrame:
    """The lists that hold one of `words` and one of `others`."""
    members = snapshot.keep(("lists", number), lambda: list_members(snapshot, number))
    first, second = (members.filter(pl.col("id").is_in(list(ids))) for ids in (words, others))
    second = second.select("list", other_start="start", other_stop="stop")
    pairs = first.join(second, on="list", maintain_order="left").filter(pl.col("start") != pl.col("other_start"))
    return pairs.select(pl.lit(number, pl.Int32).alias("shard"), "start", "stop", "other_start", "other_stop")


def near_hits(snapshot: Snapshot, first: Finder, second: Finder, reach: int | None, number: int) -> pl.DataFrame:
    """The hits of `first` with a hit of `second` in the same sentence, at most `reach` tokens away."""
    shard, hits = kept_shard(snapshot, number), first(number)
    others = second(number) if hits.height else hits
    starts, stops, other_starts, other_stops = (f[c].to_numpy() for f in (hits, others) for c in ("start", "stop"))
    if not others.height:
        return hits.clear().with_columns(other_start="start", other_stop="stop")
    sentence = shard.sentence_of(starts)
    after = np.searchsorted(other_starts, stops).clip(max=len(other_starts) - 1)
    before = (np.searchsorted(other_starts, starts) - 1).clip(0)
    far = np.iinfo(np.int32).max
    ahead, behind = other_starts[after] - stops, starts - other_stops[before]
    ahead = np.where((ahead >= 0) & (other_starts[after] < shard.sentences[sentence + 1]), ahead, far)
    behind = np.where((behind >= 0) & (other_starts[before] >= shard.sentences[sentence]), behind, far)
    nearest = np.where(ahead <= behind, after, before)
    hits = hits.with_columns(other_start=other_starts[nearest], other_stop=other_stops[nearest])
    return hits.filter(np.minimum(ahead, behind) < (reach or far))


def gather_hits(
    snapshot: Snapshot, find: Finder, where: Mapping[str, str] | None = None, enough: int | None = None
) -> pl.DataFrame:
    """The hits of every shard, or of as many as give `enough`.

    A repeated sentence is found once, unless `where` asks for documents with certain fields.
    """

    def of_shard(number: int, _: int = 0) -> pl.DataFrame:
        hits, shard = find(number), kept_shard(snapshot, number)
        if hits.is_empty():
            return hits
        starts = hits["start"].to_numpy()
        if where:
            return hits.filter(_matching(snapshot, number, where)[shard.document_of(shard.sentence_of(starts))])
        kept = _outside(starts, *_repeats(snapshot, number, shard))
        return hits if kept.all() else hits.filter(kept)

    shards = len(snapshot.manifest.shards)
    if where:
        _check_fields(snapshot, where)
    if enough is None:
        return pl.concat(run_blocks(of_shard, shards, min(4, available_cores()), 1))
    frames = [of_shard(0)]
    while len(frames) < shards and sum(map(len, frames)) < enough:
        frames.append(of_shard(len(frames)))
    return pl.concat(frames)


def _repeats(snapshot: Snapshot, number: int, shard: Shard) -> tuple[np.ndarray, np.ndarray]:
    snapshot.hold("repeats/repeats")

    def spans() -> tuple[np.ndarray, np.ndarray]:
        sentences = snapshot.rows("repeats/repeats", number)["sentence"].to_numpy()
        return shard.sentences[sentences], shard.sentences[sentences + 1]

    return snapshot.keep(("repeats", number), spans)


def _outside(places: np.ndarray, starts: np.ndarray, stops: np.ndarray) -> np.ndarray:
    """Whether each place lies in none of the sorted spans."""
    if len(places) < 4 * len(starts) or (places[1:] < places[:-1]).any():
        return np.asarray(places >= np.append(stops, 0)[np.searchsorted(starts, places, "right") - 1])
    outside = np.ones(len(places), np.bool_)  # for a common word it is quicker to look for the spans among its places
    outside[spread(np.searchsorted(places, starts), np.searchsorted(places, stops))[0]] = False
    return outside


def document_fields(snapshot: Snapshot, number: int) -> pl.DataFrame:
    """A shard's documents as rows of `document`, `field` (in lower case) and `value`, with id, title and source."""

    def read() -> pl.DataFrame:
        documents = kept_shard(snapshot, number).documents.with_row_index("document")
        own = [
            (document, field.lower(), value)
            for document, fields in documents.filter(pl.col("fields") != "{}").select("document", "fields").iter_rows()
            for field, value in orjson.loads(fields).items()
        ]
        named = documents.with_columns(pl.col("source").str.replace(r".*[/\\]", "").alias("file"))
        fixed = named.unpivot(["id", "title", "source", "file"], index="document", variable_name="field")
        return pl.concat([fixed, pl.DataFrame(own, schema=fixed.schema, orient="row")])

    return snapshot.keep(("fields", number), read)


def field_names(snapshot: Snapshot) -> list[str]:
    """Every field by which documents can be chosen."""
    shards = range(len(snapshot.manifest.shards))
    return snapshot.keep(
        "fields", lambda: sorted({f for n in shards for f in document_fields(snapshot, n)["field"].unique()})
    )


def _check_fields(snapshot: Snapshot, where: Mapping[str, str]) -> None:
    for field in where:
        if field.lower() not in field_names(snapshot):
            raise UsageError(f"No document has a field {field!r}. The fields are: {', '.join(field_names(snapshot))}.")


def _matching(snapshot: Snapshot, number: int, where: Mapping[str, str]) -> np.ndarray:
    fields, size = document_fields(snapshot, number), kept_shard(snapshot, number).documents.height
    matching = np.ones(size, np.bool_)
    for field, value in where.items():
        rows = fields.filter(pl.col("field") == field.lower(), pl.col("value").str.to_lowercase() == str(value).lower())
        matching &= np.bincount(rows["document"].to_numpy(), minlength=size) > 0
    return matching
