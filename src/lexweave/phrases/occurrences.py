"""Every occurrence of a possible phrase in one shard.

A *family* is all occurrences of the same two or three words in one construction. A *form* is one way to write them,
letter case apart: "nuts and bolts", "bolts and nuts" and "a nut or a bolt" are forms of one family.
"""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import polars as pl

from lexweave.corpus.shard import Shard, spread
from lexweave.corpus.tags import ADP, AUX, NOUN, PROPN, TAGS
from lexweave.extraction.grammar import find_relations
from lexweave.extraction.hashes import hash_runs, hash_strings
from lexweave.extraction.lexicon import lexicon_of
from lexweave.extraction.matcher import Matcher
from lexweave.extraction.repeats import counted_sentences
from lexweave.extraction.rules import language_of
from lexweave.extraction.stream import Stream, compound_spans, make_stream, type_words
from lexweave.extraction.vocabulary import fold
from lexweave.phrases.habits import habits_of
from lexweave.phrases.kinds import ADJECTIVE_NOUN, KINDS, PAIR, TRIPLE, VERB_OBJECT
from lexweave.phrases.records import CAPITAL, COMMA, DETERMINER, OCCURRENCE, QUOTE, REACH, TAG, TYPE
from lexweave.phrases.runs import runs
from lexweave.store.snapshot import Snapshot

_RELATIONS = ("modifier", "object")
_MARKS = {COMMA: "$comma", DETERMINER: "$determiner", QUOTE: """ '"' | "“" | "”" | "„" | "»" | "«" | "'" | "‘" """}
_PATTERNS = {
    "words": "a:({word}) $comma? @({joint}) b:({word})",
    "nouns": "$determiner? a:$noun @({joint}) ($determiner | ADJ | NUM | $noun)+ b:$noun !$noun",
    "triple": "a:({bare}) ($comma | {joint}) p:({bare}) $comma? @({joint}) b:({bare})",
    "closing": '$comma | "." | "!" | "?" | ";"',
}


def find_occurrences(snapshot: Snapshot, scratch: Path, number: int) -> pl.DataFrame:
    """Save the shard's `occurrences`, sorted by their `families`, and its `topical` words.

    Give how often each `key` fills each `slot`; a kind has two slots, for its first member and for its last.
    """
    from lexweave.phrases._kernels import record_occurrences, topical_words

    shard, lexicon, language = Shard(snapshot, number), lexicon_of(snapshot), language_of(snapshot)
    compounds, chosen = compound_spans(snapshot, number), np.flatnonzero(counted_sentences(snapshot, number, shard))
    # Compounds stay apart, or "red tape" would be one word, and "rock and roll music" would join rock to roll music.
    words = type_words(snapshot, number)
    stream = make_stream(shard.types, shard.ids(), shard.sentences, chosen, words, compounds.clear(), lexicon.tags)

    habits = habits_of(snapshot.settings.lang)
    joint = habits.joint
    word = f"~PUNCT&~SYM&~({joint})"
    patterns = {
        name: text.format(joint=joint, word=word, bare=f"{word}&~$determiner") for name, text in _PATTERNS.items()
    }
    grammar = [pattern for name, pattern in language.grammar.items() if name.startswith(_RELATIONS)]
    matcher, kinds = stream.matcher(language, [*patterns.values(), *grammar, habits.copula, *_MARKS.values()])
    types = _describe_types(snapshot, scratch, stream.types, matcher)
    traits = types["traits"].take(stream.ids)
    # One type of each kind is all that the grammar can tell apart, which spares it a second pass over the strings.
    coarse = replace(stream, ids=kinds, types=stream.types[pl.Series(matcher.kinds).arg_unique()])
    relations = _relations(snapshot, shard, coarse, traits, matcher.test(habits.copula))
    found = np.hstack([*_coordinations(matcher, kinds, traits, patterns), *relations])

    starts = compounds["start"].to_numpy()
    inner = np.zeros(shard.sentences[-1] + 1, np.bool_)  # the tokens that go on with a compound
    inner[spread(starts + 1, starts + compounds["length"].to_numpy())[0]] = True
    topical, position = np.full(len(stream.words) + 2 * REACH, -1, np.int32), np.empty(len(stream.words), np.int32)
    size = topical_words(stream.words, lexicon.rows, REACH, topical, position)
    # Raw files, since Python 3.11 can fail when two threads parse the header of an .npy file at once.
    topical[: size + REACH].tofile(scratch / f"topical-{number}")

    records, families = np.zeros(found.shape[1], OCCURRENCE), np.empty(found.shape[1], np.uint64)
    draws = hash_runs(stream.ids, types["cased"].copy(), stream.edges)
    documents = shard.document_of(stream.sentences).astype(np.int32)
    places = stream.ids, stream.words, stream.starts, stream.sentence_at, position
    record_occurrences(found, types, traits, *places, inner, stream.edges, draws, documents, records, families)
    kept = np.flatnonzero(families)
    kept = kept.take(np.argsort(families.take(kept)))
    np.append(families.take(kept), np.uint64(0)).tofile(scratch / f"families-{number}")  # an empty file has no map
    records.take(kept).tofile(scratch / f"occurrences-{number}")

    kind, slots = found[0], []
    counted = np.flatnonzero(found[1] | (kind > TRIPLE))
    for side, field in enumerate(("first_key", "last_key")):
        fillers = np.sort((records[field] * len(KINDS) + kind).take(counted))
        _, starts, totals = runs(fillers)
        key, slot = np.divmod(fillers.take(starts), len(KINDS))
        slots.append(pl.DataFrame({"key": key, "slot": 2 * slot + side, "total": totals}))
    return pl.concat(slots)


def _describe_types(snapshot: Snapshot, scratch: Path, types: pl.DataFrame, matcher: Matcher) -> np.ndarray:
    described = np.zeros(types.height, TYPE)
    described["cased"] = hash_strings(types["form"])
    described["spelled"] = spelled = hash_strings(types.select(fold(pl.col("form"))).to_series())
    spellings = snapshot.keep(scratch, lambda: pl.read_ipc(scratch / "spellings.arrow"))
    known = pl.DataFrame({"hash": spelled}).join(spellings, on="hash", how="left", maintain_order="left")
    described["key"], described["head"] = (known[column].fill_null(-1).to_numpy() for column in ("key", "head"))
    plain = [TAGS.index(tag) for tag in habits_of(snapshot.settings.lang).capitalised]
    explained = types["tag"].is_in(plain).to_numpy() & (lexicon_of(snapshot).tags.take(described["head"]) != PROPN)
    capital = (described["cased"] != spelled) & ~explained
    capital[capital] = types["form"].filter(capital).str.contains(r"^\p{Lu}").to_numpy()
    marks = np.select([matcher.test(test) for test in _MARKS.values()], list(_MARKS)).take(matcher.kinds)
    described["traits"] = types["tag"].to_numpy() | marks | capital * CAPITAL
    return described


def _found(kind: int, tight: np.ndarray | bool, start: np.ndarray, *places: np.ndarray) -> np.ndarray:
    """Rows of kind, tight, start, stop, first, middle and last, which are places of the stream.

    Only a `tight` form can be a candidate; the others are variants. `first` is the adjective or the verb of those
    kinds, wherever it stands. `middle` is the same, but for a triple.
    """
    return np.array(np.broadcast_arrays(kind, tight, start, *places), np.int32)


def _coordinations(
    matcher: Matcher, kinds: np.ndarray, traits: np.ndarray, patterns: dict[str, str]
) -> Iterator[np.ndarray]:
    def holds(pattern: str, places: np.ndarray) -> np.ndarray:
        return np.asarray(matcher.test(pattern).take(kinds.take(places)))

    matches = matcher.find(patterns["words"], kinds)
    first, last = matches.starts, matches.stops - 1
    # A determiner opens a noun phrase, except in "each and every" and "warts and all".
    alone = holds(patterns["closing"], last + 1) | np.isin(traits.take(last + 1) & TAG, (ADP, AUX))
    whole = ~holds("$determiner", last) | holds("$determiner", first) | alone
    yield _found(PAIR, last - first == 2, first, last + 1, first, first, last)[:, whole]

    matches = matcher.find(patterns["nouns"], kinds)
    first, last = matches.anchors - 1, matches.stops - 1
    tight = (last - first == 3) & holds("$determiner", last - 1)  # "an arm and a leg"
    yield _found(PAIR, tight, matches.starts, last + 1, first, first, last)

    matches = matcher.find(patterns["triple"], kinds)
    first, last = matches.starts, matches.stops - 1
    yield _found(TRIPLE, True, first, last + 1, first, first + 2, last)
    first = first[holds("$comma", first + 1)]  # "nuts, bolts and screws" has a variant of "nuts and bolts"
    yield _found(PAIR, False, first, first + 3, first, first, first + 2)


def _relations(
    snapshot: Snapshot, shard: Shard, stream: Stream, traits: np.ndarray, copulas: np.ndarray
) -> Iterator[np.ndarray]:
    content, verb_last = lexicon_of(snapshot).content, habits_of(snapshot.settings.lang).verb_last
    auxiliaries = np.cumsum(traits & TAG == AUX, dtype=np.uint8)
    for relation in find_relations(stream, shard, language_of(snapshot), _RELATIONS):
        verbal = relation.kind == "object"
        first, last = (relation.heads, relation.dependents)[:: 1 if verbal else -1]
        kept = content.take(stream.words.take(first)) & content.take(stream.words.take(last))
        kept = np.flatnonzero(kept & (traits.take(last) & TAG == NOUN) & ~copulas.take(stream.ids.take(first)))
        first, last = first.take(kept), last.take(kept)
        start, end = np.minimum(first, last), np.maximum(first, last)
        # A passive is a variant, and so is an adjective that stands apart from its noun.
        tight = auxiliaries.take(start) == auxiliaries.take(end) if verbal else end - start == 1
        if verbal and verb_last:
            tight &= first > last
        yield _found(VERB_OBJECT if verbal else ADJECTIVE_NOUN, tight, start, end + 1, first, first, last)
