"""Grammatical relations between the places of a stream: from the input's own parse, or else from tag patterns."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lexweave.corpus.shard import Shard
from lexweave.corpus.tags import DEPENDENCIES
from lexweave.extraction.stream import Stream
from lexweave.languages import Language

KINDS = ("object", "subject", "modifier", "compound", "possessor", "preposition")
_PARSED = {
    "object": ("obj", "nsubj:pass"),
    "subject": ("nsubj",),
    "modifier": ("amod",),
    "compound": ("compound",),
}


class Relations(NamedTuple):
    """The places of heads and their dependents, and for the kind "preposition" the place of that word."""

    kind: str
    name: str  # the pattern's, which starts with the kind
    heads: np.ndarray
    dependents: np.ndarray
    prepositions: np.ndarray | None = None


def find_relations(
    stream: Stream, shard: Shard, language: Language, kinds: tuple[str, ...] = KINDS
) -> Iterator[Relations]:
    if (parse := shard.parse()) is not None:
        yield from (found for found in _parsed(stream, *parse) if found.kind in kinds)
        return
    patterns = {name: pattern for name, pattern in language.grammar.items() if name.partition("_")[0] in kinds}
    matcher, types = stream.matcher(language, patterns.values())
    for name, pattern in patterns.items():
        kind, matches = name.partition("_")[0], matcher.find(pattern, types)
        match, heads, dependents = matches.pairs()
        prepositions = None
        if kind == "preposition":
            marked, places = matches.marked("p")
            prepositions = matches.anchors.copy()
            prepositions[marked] = places
            prepositions = prepositions[match]
        yield Relations(kind, name, heads, dependents, prepositions)


def _parsed(stream: Stream, steps: np.ndarray, dependencies: np.ndarray) -> Iterator[Relations]:
    tokens = np.arange(len(steps), dtype=np.int32)
    place = np.searchsorted(stream.starts, tokens, "right") - 1
    head = (tokens + steps).clip(0, len(steps) - 1)
    apart = place != place[head]

    def having(*names: str) -> np.ndarray:
        return np.asarray(np.isin(dependencies, [DEPENDENCIES.index(name) for name in names]) & apart)

    for kind, names in _PARSED.items():
        chosen = having(*names)
        yield Relations(kind, kind, place[head[chosen]], place[chosen])
    cases = np.flatnonzero(having("case") & having("nmod", "obl")[head])
    yield Relations("preposition", "preposition", place[head[head[cases]]], place[head[cases]], place[cases])
