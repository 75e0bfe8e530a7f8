"""Results as tables and counts, for spreadsheets and charts."""

from collections.abc import Iterable

import numpy as np
import polars as pl

from lexweave.api.concordance import Concordance
from lexweave.api.sense import Sense
from lexweave.corpus.shard import kept_shard
from lexweave.extraction.quoting import Evidence


def sense_frame(senses: Iterable[Sense]) -> pl.DataFrame:
    """Some senses in the columns of the table `senses`."""
    rows = [(s.word, s.pos, s.number, s.label, s.members, s.share, s.confidence) for s in senses]
    columns = ["word", "pos", "sense", "label", "members", "share", "confidence"]
    return pl.DataFrame(rows, columns, orient="row", infer_schema_length=None)


def line_frame(sentences: Iterable[Evidence]) -> pl.DataFrame:
    """Lines of a concordance: `left, target, right, document, title, file, page`."""
    schema = dict.fromkeys(("left", "target", "right", "document", "title", "file"), pl.String)
    rows = [(*(getattr(sentence, name) for name in schema), sentence.page) for sentence in sentences]
    return pl.DataFrame(rows, pl.Schema({**schema, "page": pl.Int32}), orient="row")


def dispersion(found: Concordance, parts: int = 100) -> list[int]:
    """How many hits lie in each of some equally long parts of the corpus, in its order."""
    shards = range(len(found.snapshot.manifest.shards))
    firsts = np.cumsum([0, *(int(kept_shard(found.snapshot, number).sentences[-1]) for number in shards)])
    places = firsts[found.hits["shard"].to_numpy()] + found.hits["start"].to_numpy()
    return [int(count) for count in np.bincount(places * parts // firsts[-1], minlength=parts)]
