"""What sentences say about two words: that one is a kind of the other, another name for it, or its opposite."""

import numpy as np
import polars as pl

from lexweave.extraction.stream import Stream
from lexweave.languages import Language

KINDS = ("hypernym", "definition", "alias", "bracket", "antonym")
KIND = pl.Enum(KINDS)


def find_statements(stream: Stream, language: Language, content: np.ndarray, number: int) -> pl.DataFrame:
    """Hits in shard `number` on two words: `id`, and `other`, which by the statement's `kind` is its hypernym, say."""
    patterns = {name: pattern for name, pattern in language.relations.items() if name.partition("_")[0] in KINDS}
    matcher, types = stream.matcher(language, patterns.values())
    others, places, kinds = ([np.zeros(0, np.int32)] for _ in range(3))
    for name, pattern in patterns.items():
        _, first, second = matcher.find(pattern, types).pairs()
        others.append(first)
        places.append(second)
        kinds.append(np.full(len(first), KINDS.index(name.partition("_")[0]), np.int32))
    other, place = np.concatenate(others), np.concatenate(places)
    found = pl.DataFrame(
        {
            "id": stream.words[place],
            "other": stream.words[other],
            "kind": pl.Series(KINDS, dtype=KIND).gather(np.concatenate(kinds)),
            "shard": np.full(len(place), number, np.int32),
            "start": stream.starts[place],
            "stop": stream.starts.take(place + 1, mode="clip"),
            "other_start": stream.starts[other],
            "other_stop": stream.starts.take(other + 1, mode="clip"),
            # Of several statements of one thing, the first to show is from the shortest sentence.
            "length": np.diff(stream.edges, append=0)[stream.sentence_at[place]].clip(0, 255).astype(np.uint8),
        }
    )
    kept = content[stream.words[place]] & content[stream.words[other]]
    return found.filter(kept, pl.col("id") != pl.col("other")).unique(["start", "other_start", "kind"])
