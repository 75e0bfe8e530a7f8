"""Every occurrence of a possible phrase in one shard, and how its sentence uses it.

A *family* is all occurrences of the same two or three words in one construction. A *form* is one way to write them,
letter case apart: "nuts and bolts", "bolts and nuts" and "a nut or a bolt" are forms of one family.
"""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl

from lexweave.corpus.shard import Shard, offsets, spread
from lexweave.corpus.tags import ADJ, ADP, ADV, AUX, NOUN, NUM, PROPN, PUNCT, TAGS, VERB
from lexweave.extraction.grammar import find_relations
from lexweave.extraction.hashes import extend, hash_strings
from lexweave.extraction.lexicon import lexicon_of
from lexweave.extraction.matcher import EDGE, Matcher
from lexweave.extraction.repeats import counted_sentences
from lexweave.extraction.rules import language_of
from lexweave.extraction.stream import Stream, compound_spans, make_stream, type_words
from lexweave.extraction.vocabulary import fold
from lexweave.phrases.habits import habits_of
from lexweave.phrases.kinds import ADJECTIVE_NOUN, KINDS, PAIR, TRIPLE, USES, VERB_OBJECT
from lexweave.store.snapshot import Snapshot

REACH = 5  # a context is this many content words to each side, within the sentence
_LONGEST = 8  # tokens
_WORD = "~PUNCT&~SYM&~({joint})"
_BARE = f"({_WORD}&~$determiner)"
_QUOTE = """ '"' | "“" | "”" | "„" | "»" | "«" | "'" | "‘" """
# The kind, whether its forms may be candidates or are only variants, and the pattern.
_COORDINATIONS = (
    (PAIR, True, f"a:({_WORD}) @({{joint}}) b:{_BARE}"),
    (PAIR, True, "a:$determiner @({joint}) b:$determiner"),
    (PAIR, True, f'a:{_BARE} @({{joint}}) b:$determiner !(~$comma&~"."&~ADP&~AUX)'),  # "warts and all"
    (PAIR, True, "$determiner? a:$noun @({joint}) $determiner b:$noun !$noun"),
    (PAIR, False, "a:$noun @({joint}) $determiner? (ADJ | NUM | $noun)+ b:$noun !$noun"),
    (PAIR, False, f"a:{_BARE} $comma @({{joint}}) b:{_BARE}"),
    (TRIPLE, True, f"a:{_BARE} ($comma | {{joint}}) p:{_BARE} $comma? @({{joint}}) b:{_BARE}"),
)


class _Found(NamedTuple):
    """Places of a stream. `first` is the adjective or verb of those kinds, wherever it stands."""

    kind: np.ndarray
    tight: np.ndarray
    start: np.ndarray
    stop: np.ndarray
    first: np.ndarray
    middle: np.ndarray  # the same as `first`, but for a triple
    last: np.ndarray


def find_occurrences(snapshot: Snapshot, scratch: Path, number: int) -> pl.DataFrame:
    """Write the shard's `occurrences` and its `topical` words. Give how often each `key` fills each `slot`."""
    shard, lexicon = Shard(snapshot, number), lexicon_of(snapshot)
    compounds, chosen = compound_spans(snapshot, number), np.flatnonzero(counted_sentences(snapshot, number, shard))
    # Compounds stay apart, or "red tape" would be one word, and "rock and roll music" would join rock to roll music.
    words = type_words(snapshot, number)
    stream = make_stream(shard.types, shard.ids(), shard.sentences, chosen, words, compounds.clear(), lexicon.tags)
    spellings = snapshot.keep("phrase spellings", lambda: pl.read_ipc(scratch / "spellings.arrow"))
    types = stream.types.with_columns(spelling=fold(pl.col("form")))
    types = types.join(spellings.select("spelling", "key", "head"), on="spelling", how="left", maintain_order="left")
    keys, heads = (types[column].fill_null(-1).to_numpy() for column in ("key", "head"))
    tags = types["tag"].to_numpy().take(stream.ids)

    joint = habits_of(snapshot.settings.lang).joint
    patterns = [pattern.format(joint=joint) for _, _, pattern in _COORDINATIONS]
    matcher, kinds = stream.matcher(language_of(snapshot), [*patterns, _QUOTE])
    parts = [*_coordinations(matcher, kinds, patterns), *_relations(snapshot, shard, stream, tags)]
    found = _Found(*map(np.concatenate, zip(*parts, strict=True)))
    joined = found.kind <= TRIPLE

    def members(table: np.ndarray, *places: np.ndarray) -> list[np.ndarray]:
        # A coordination goes by spelling, since taggers disagree with themselves about "left and right".
        return [np.where(joined, table.take(stream.ids.take(at)), stream.words.take(at)) for at in places]

    first_key, last_key = members(keys, found.first, found.last)
    slots = _slots(found, first_key, last_key)
    first, middle, last = members(heads, found.first, found.middle, found.last)
    family = _scramble(first) + _scramble(last) + _scramble(middle) * (found.kind == TRIPLE) + found.kind
    order = ((first < last) + 2 * (first < middle) + 4 * (middle < last)).astype(np.uint8)
    kept = np.flatnonzero((np.minimum(np.minimum(first, middle), last) >= 0) & (found.stop - found.start <= _LONGEST))
    kept = kept[np.argsort(family.take(kept))]
    found = _Found(*(column.take(kept) for column in found))

    sentence = stream.sentence_at.take(found.start)
    place = (found.start - stream.edges.take(sentence)) * len(KINDS) + found.kind
    draws = (stream.draws * 2.0**53).astype(np.uint64).take(sentence)
    columns = {
        "kind": found.kind,
        "tight": found.tight,
        "draw": (_scramble(draws + place.astype(np.uint64)) >> np.uint64(32)).astype(np.uint32),
        "document": shard.document_of(stream.sentences).astype(np.int32).take(sentence),
        "start": stream.starts.take(found.start),
        "length": (found.stop - found.start).astype(np.uint8),
        **{name: stream.words.take(getattr(found, name)) for name in ("first", "middle", "last")},
        "first_at": (found.first - found.start).astype(np.uint8),
        "first_key": first_key.take(kept),
        "last_key": last_key.take(kept),
        "order": order.take(kept),
        **_forms(stream, types, found),
        **_usage(snapshot, stream, found, tags, compounds, lambda test, at: matcher.test(test).take(kinds.take(at))),
        **_contexts(lexicon.rows.take(stream.words), stream, found, scratch / f"topical-{number}.npy"),
    }
    np.save(scratch / f"occurrences-{number}.npy", family.take(kept))
    path = scratch / f"occurrences-{number}.parquet"
    pl.DataFrame(columns).write_parquet(path, compression="uncompressed", statistics=False, row_group_size=16_384)
    return slots


def _scramble(numbers: np.ndarray) -> np.ndarray:
    """Hashes that are unrelated for neighbouring numbers, so that their sum stands for a set."""
    once = extend(numbers.astype(np.uint64), np.uint64(1))
    return extend(extend(once, once >> np.uint64(32)), np.uint64(1))


def _found(kind: int, tight: np.ndarray | bool, start: np.ndarray, *places: np.ndarray) -> _Found:
    kinds = np.full(len(start), kind, np.uint8)
    return _Found(kinds, np.broadcast_to(tight, len(start)), *(at.astype(np.int32) for at in (start, *places)))


def _coordinations(matcher: Matcher, kinds: np.ndarray, patterns: list[str]) -> Iterator[_Found]:
    for (kind, tight, _), pattern in zip(_COORDINATIONS, patterns, strict=True):
        matches = matcher.find(pattern, kinds)
        first, middle, last = (matches.marked(label)[1] for label in ("a", "p" if kind == TRIPLE else "a", "b"))
        yield _found(kind, tight, matches.starts, matches.stops, first, middle, last)
        if kind == TRIPLE:  # "nuts, bolts and screws" has a variant of "nuts and bolts"
            listed = matcher.test("$comma").take(kinds.take(first + 1))
            yield _found(PAIR, False, first[listed], middle[listed] + 1, first[listed], first[listed], middle[listed])


def _relations(snapshot: Snapshot, shard: Shard, stream: Stream, tags: np.ndarray) -> Iterator[_Found]:
    known = lexicon_of(snapshot).content
    auxiliaries = np.flatnonzero(tags == AUX)
    for relation in find_relations(stream, shard, language_of(snapshot), ("modifier", "object")):
        verbal = relation.kind == "object"
        first, last = (relation.heads, relation.dependents)[:: 1 if verbal else -1]
        kept = (tags.take(last) == NOUN) & known.take(stream.words.take(first)) & known.take(stream.words.take(last))
        first, last = first[kept], last[kept]
        start, stop = np.minimum(first, last), np.maximum(first, last) + 1
        if verbal:  # a passive is a variant
            tight = np.searchsorted(auxiliaries, start) == np.searchsorted(auxiliaries, stop)
        else:
            tight = stop - start == 2
        yield _found(VERB_OBJECT if verbal else ADJECTIVE_NOUN, tight, start, stop, first, first, last)


def _slots(found: _Found, first: np.ndarray, last: np.ndarray) -> pl.DataFrame:
    """A kind has two slots, for its first member and for its last."""
    counted = found.tight | (found.kind > TRIPLE)
    slots = []
    for side, keys in enumerate((first, last)):
        counts = np.bincount(((keys + 1) * len(KINDS) + found.kind)[counted])
        seen = np.flatnonzero(counts > 0)
        key, kind = np.divmod(seen, len(KINDS))
        slots.append(pl.DataFrame({"key": key - 1, "slot": 2 * kind + side, "total": counts[seen]}))
    return pl.concat(slots)


def _forms(stream: Stream, types: pl.DataFrame, found: _Found) -> dict[str, np.ndarray]:
    """Hashes of each `form`, and of the form as `written`. The inflection of a verb or adjective makes no new form."""
    spelled, cased = hash_strings(types["spelling"]), hash_strings(types["form"])
    sums = np.cumsum(spelled.take(stream.ids))
    first, last = stream.ids.take(found.first), stream.ids.take(found.last)
    form = sums.take(found.stop - 1) - sums.take(found.start - 1) - spelled.take(first)
    form = extend(form, np.where(found.kind <= TRIPLE, spelled.take(first), (found.first < found.last)))
    form = extend(form, spelled.take(last))
    written = extend(cased.take(first), cased.take(last))
    return {"form": form.astype(np.uint32), "written": written.astype(np.uint32)}


def _usage(
    snapshot: Snapshot,
    stream: Stream,
    found: _Found,
    tags: np.ndarray,
    compounds: pl.DataFrame,
    holds: Callable[[str, np.ndarray], np.ndarray],
) -> dict[str, np.ndarray]:
    """`uses`, with a bit for each of `USES`, and the content words that stand directly `before` and `after`."""
    before, after, content = found.start - 1, found.stop, lexicon_of(snapshot).content
    first, last, left, right = (tags.take(at) for at in (found.first, found.last, before, after))
    plain = [TAGS.index(tag) for tag in habits_of(snapshot.settings.lang).capitalised]
    capital = stream.types.select(pl.col("form").str.contains(r"^\p{Lu}") & ~pl.col("tag").is_in(plain))
    capitals = capital.to_series().to_numpy()
    inner = np.zeros(int(stream.starts[-1]) + 1 + _LONGEST, np.bool_)  # the tokens that go on with a compound
    starts = compounds["start"].to_numpy()
    continuing = spread(starts + 1, starts + compounds["length"].to_numpy())[0]
    inner[continuing[continuing < len(inner)]] = True
    tokens = stream.starts.take(found.start)

    def among(values: np.ndarray, *wanted: int) -> np.ndarray:
        return np.isin(np.arange(EDGE + 1), wanted).take(values)

    listed = holds("$comma", before) & (tags.take(before - 1) == first)
    opening = (left == EDGE) & (first != PROPN)
    uses = {
        "named": capitals.take(stream.ids.take(found.last)) | (capitals.take(stream.ids.take(found.first)) & ~opening),
        "opening": left == EDGE,
        "quoted": holds(_QUOTE, before) & holds(_QUOTE, after),
        "parallel": ((first == last) & (first == tags.take(found.middle)))
        | (among(first, ADP, ADV) & among(last, ADP, ADV)),
        "listed": listed,
        "cut": inner.take(tokens) | inner.take(tokens + found.stop - found.start),
        "modified": among(left, ADJ, NOUN, PROPN, NUM) & among(first, NOUN, PROPN),
        "attributive": among(right, NOUN, PROPN),
        "closing": among(right, PUNCT, EDGE),
        "determined": holds("$determiner", before),
        "governed": left == ADP,
        "continued": (right == ADP) | holds("$determiner", after),
        "after_verb": among(left, VERB, AUX),
    }
    neighbours = {"before": stream.words.take(before - listed), "after": stream.words.take(after)}
    bits = np.zeros(len(before), np.uint16)
    for bit, name in enumerate(USES):
        bits |= uses[name].astype(np.uint16) << bit
    return {"uses": bits} | {side: np.where(content.take(ids), ids, -1) for side, ids in neighbours.items()}


def _contexts(rows: np.ndarray, stream: Stream, found: _Found, path: Path) -> dict[str, np.ndarray]:
    """Save the rows of the known words, with -1 between sentences. Give where each phrase starts and stops in them."""
    topical = (rows >= 0) | (stream.words < 0)
    np.save(path, np.pad(rows[topical], REACH, constant_values=-1))
    position = offsets(topical)
    start = position.take(found.start)
    return {"topic_start": start + REACH, "topic_length": (position.take(found.stop) - start).astype(np.uint8)}
