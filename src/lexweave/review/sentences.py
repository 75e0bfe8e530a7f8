"""The sentences that a reviewer reads before deciding."""

from collections.abc import Sequence
from functools import partial

import polars as pl

from lexweave.extraction.hits import gather_hits, near_hits, word_hits
from lexweave.extraction.lookup import Entry, find_entries
from lexweave.extraction.quoting import Evidence, quote
from lexweave.review.overlap import closest
from lexweave.senses.records import built_senses, example_hits
from lexweave.store.snapshot import Snapshot

_SEARCHED = 20  # occurrences, for each sentence wanted
_MEMBERS_SOUGHT = 6
_READABLE = 300  # characters; longer sentences come last


def supporting_sentences(
    snapshot: Snapshot, word: str, pos: str, members: Sequence[str], witness: str | None, limit: int
) -> list[Evidence]:
    """For a sense with these `members`, only its own; otherwise first those that also hold the `witness`."""
    entries = find_entries(snapshot, word, pos)
    if not (entries := [entry for entry in entries if entry.word == word] or entries[:1]):
        return []
    found = _of_sense(snapshot, entries[0], members) if members else []
    if not found:
        hits = gather_hits(snapshot, partial(word_hits, snapshot, entries), enough=_SEARCHED * limit)
        found = _beside(snapshot, hits, members[:_MEMBERS_SOUGHT] or list(filter(None, [witness])), limit)
        if len(found) < limit and not (found and members):
            found += quote(snapshot, hits.gather_every(max(1, hits.height // (2 * limit))).head(2 * limit))
    distinct: dict[tuple[int, int], Evidence] = {}
    for sentence in found:
        distinct.setdefault(sentence.place, sentence)
    return sorted(distinct.values(), key=lambda sentence: len(sentence.text) > _READABLE)[:limit]


def _of_sense(snapshot: Snapshot, entry: Entry, members: Sequence[str]) -> list[Evidence]:
    senses = built_senses(snapshot, entry.id)
    place = closest(members, [sense.members for sense in senses])
    return [] if place is None else quote(snapshot, example_hits(snapshot, entry.id, senses[place].parts))


def _beside(snapshot: Snapshot, hits: pl.DataFrame, others: Sequence[str], limit: int) -> list[Evidence]:
    """Only the shards with most hits are searched: that is where two related words meet."""
    entries = [entry for other in others for entry in find_entries(snapshot, other)[:1]]
    shards = hits["shard"].value_counts().sort("count", "shard", descending=[True, False])["shard"].head(3)
    first, second = (lambda number: hits.filter(shard=number)), partial(word_hits, snapshot, entries)
    both = [near_hits(snapshot, first, second, None, shard) for shard in shards if entries]
    return quote(snapshot, pl.concat(both).head(2 * limit)) if both else []
