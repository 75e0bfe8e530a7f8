"""Lists of nouns, names, adjectives and verbs (Dorow 2006, 3.3), without the errors of her section 3.6."""

from collections.abc import Callable

import numpy as np
import polars as pl

from lexweave.corpus.shard import offsets, spread
from lexweave.extraction.matcher import Matches
from lexweave.extraction.stream import Stream
from lexweave.languages import Language

LONGEST_LIST = 60  # a longer one is an index or a table, and would add thousands of links
_CLASSES = (
    "$comma", "$conjunction", "$determiner", "$indefinite", "$of", "$other", "$finite", "$subordinator",
    "ADP", "NOUN", "PROPN", "NUM", "INFLECTED", "VERB | AUX", "AUX", "EDGE", '";" | ":"',
)  # fmt: skip

# Gives, for words that precede compounds, the first part of each compound if the word can replace it, else -1.
SharedHead = Callable[[np.ndarray, np.ndarray], np.ndarray]


def find_lists(stream: Stream, language: Language, tags: np.ndarray, shared_head: SharedHead) -> pl.DataFrame:
    """A row for each member, in the order of the text: its `list`, its `place` in the stream and its word `id`.

    A list keeps members of one part of speech, each once. `tags` is by word, and over 16 for what is no content word.
    """
    matcher, kinds = stream.matcher(language, [*language.lists.values(), *_CLASSES])

    def holds(pattern: str, places: np.ndarray) -> np.ndarray:
        return np.asarray(matcher.test(pattern)[kinds.take(places, mode="clip")])

    def last_before(pattern: str, places: np.ndarray) -> np.ndarray:
        found = np.flatnonzero((matcher.test(pattern) | matcher.test("EDGE")).take(kinds))
        return np.asarray(found[np.searchsorted(found, places) - 1])

    frames = []
    for name, pattern in language.lists.items():
        matches = matcher.find(pattern, kinds, disjoint=True)
        match, places = matches.marked("a")
        words = stream.words[places]
        if name == "NOUN" and len(places):
            places, words = _mend(matches, stream, holds, last_before, shared_head)
        frames.append(pl.DataFrame({"list": matches.anchors[match], "place": places, "id": words, "tag": tags[words]}))
    # Names and common nouns in one coordination make two lists.
    members = pl.concat(frames).filter(pl.col("tag") <= 16).with_columns(list=pl.col("list") * 17 + pl.col("tag"))
    members = members.filter((pl.col("list").cast(pl.Int64) * len(tags) + pl.col("id")).is_first_distinct())
    members = members.filter(pl.len().over("list").is_between(2, LONGEST_LIST)).sort("list", "place")
    return members.select(pl.col("list").rle_id().cast(pl.Int32), "place", "id")


def _mend(
    matches: Matches,
    stream: Stream,
    holds: Callable[[str, np.ndarray], np.ndarray],
    last_before: Callable[[str, np.ndarray], np.ndarray],
    shared_head: SharedHead,
) -> tuple[np.ndarray, np.ndarray]:
    """The place and word of each member of the noun lists; the word is -1 for one that does not belong."""
    match, heads = matches.marked("a")
    places, words = heads.copy(), stream.words[heads]
    bounds = offsets(np.bincount(match))
    first, last, size = bounds[:-1], bounds[1:] - 1, np.diff(bounds)
    begins = heads[np.maximum(np.arange(len(heads)) - 1, 0)] + 1
    for separator in ("$comma", "$conjunction"):
        begins += holds(separator, begins)
    begins[first] = matches.starts
    determined, bare = holds("$determiner", begins), begins == heads
    before, after, second = matches.starts - 1, matches.stops, np.minimum(first + 1, last)
    comma_first = holds("$comma", heads[first] + 1) & ~holds("$conjunction", heads[first] + 2)
    opening = stream.edges[stream.sentence_at[matches.starts]] + 1
    verb, comma = last_before("VERB | AUX", matches.starts), last_before("$comma", matches.starts)

    # "In the morning, cats and dogs eat": the comma closes an opening phrase, and the list is the subject.
    governed = holds("ADP", before) | holds("VERB | AUX", before)
    opener = holds("ADP", opening) | holds("$subordinator", opening) | holds("VERB | AUX", opening)
    drop_first = comma_first & governed & opener & (comma < opening) & ~holds("$comma", after) & (
        (verb < opening) | holds("$finite", after)
    )  # fmt: skip
    # "Paris, a city and port": an apposition.
    drop_first |= comma_first & holds("$indefinite", begins[second]) & ~holds("$indefinite", begins[first])
    # "The king of the island and his wife": what follows is like the phrase before "of", not the one after it.
    inner = holds("$of", before) & (holds("NOUN", before - 1) | holds("PROPN", before - 1))
    drop_first |= inner & determined[second] & ~determined[first] & ~holds("PROPN", heads[second])

    # "Anna fed the horse and the farmer left": the clause already has its verb, and the last phrase gets its own.
    boundary = np.maximum(last_before("$subordinator", matches.starts), last_before('";" | ":"', matches.starts))
    has_verb = (verb > boundary) & (verb > comma) & (verb > last_before("$conjunction", matches.starts))
    subject_like = determined[last] | holds("PROPN", heads[last]) | holds("$comma", begins[last] - 2)
    # A participle and its preposition ("cars and the trucks made in Japan") start no clause after a longer list.
    reduced = holds("ADP", after + 1) & (size > 2)
    drop_last = has_verb & holds("$finite", after) & (holds("AUX", after) | (subject_like & ~reduced))
    drop_last |= (size == 2) & holds("$comma", begins[last] - 2) & holds("$finite", after)
    # "Cats, dogs and other animals" names a hypernym.
    drop_last |= holds("$other", begins[last]) | (~bare[last] & holds("$other", begins[last] + 1))

    # "Music and theater critic": bare singular nouns share the head that follows the last of them.
    singular = holds("NOUN", heads) & ~holds("INFLECTED", heads)
    lone = singular & (bare | ~holds("NOUN", heads - 1))
    sharing = (np.add.reduceat(~lone, first) == ~lone[last]) & (last > first) & holds("NOUN", heads[last])
    modified = sharing & ~bare[last] & holds("NOUN", begins[last])
    places[last[modified]] = begins[last[modified]]
    words[last[modified]] = stream.words[begins[last[modified]]]
    fused = last[sharing & bare[last]]
    part = shared_head(words[fused - 1], words[fused])
    words[fused] = np.where(part >= 0, part, words[fused])

    # The tail of a name that is too rare to be a word would link the wrong thing.
    words[holds("PROPN", heads) & ~bare & holds("PROPN", heads - 1)] = -1
    words[first[drop_first]] = words[last[drop_last]] = -1
    return places, words


def member_pairs(lists: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Every two members of one list, the earlier first, as indices into the sorted list numbers.

    >>> [side.tolist() for side in member_pairs(np.array([0, 0, 0, 1, 1]))]
    [[0, 0, 1, 3], [1, 2, 2, 4]]
    """
    stops = offsets(np.bincount(lists))[lists + 1]
    later, earlier = spread(np.arange(1, len(lists) + 1, dtype=np.int32), stops)
    return earlier, later
