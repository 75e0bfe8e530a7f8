"""Senses found one at a time round each word: Dorow (2006), 4.3 in the list graph and 4.4 in grammatical relations."""

from functools import partial

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from lexweave.extraction.lexicon import lexicon_of
from lexweave.graph.arrays import entry_rows
from lexweave.graph.discovery import Discovery, SenseFinder
from lexweave.graph.lin import Features
from lexweave.graph.tally import prune
from lexweave.progress import progress
from lexweave.senses.classic.clustering import list_graph
from lexweave.senses.classic.frames import as_lists, sense_frame
from lexweave.similarity.slots import NEAR, TOPIC
from lexweave.store.snapshot import Snapshot
from lexweave.tasks import available_cores

_NEAREST = 60
_CORE, _CONTEXTS = 12, 8  # the members that choose a sense's contexts, and how many are kept
_FEWEST_FEATURES = 3
LISTED = {}
GRAMMAR = {}


def listed_senses(snapshot: Snapshot, span: tuple[int, int], inflation: float) -> pl.DataFrame:
    """The senses of the known words whose ids lie in `span`."""
    finder = snapshot.keep(
        ("list finder", inflation), lambda: SenseFinder(list_graph(snapshot), Discovery(inflation=inflation, **LISTED))
    )
    return sense_frame(finder.senses(_known(snapshot, span), threads=available_cores()))


def grammar_senses(snapshot: Snapshot, span: tuple[int, int], inflation: float) -> pl.DataFrame:
    """The same, with the `slots` and `fillers` of the contexts that characterise each sense."""
    features, names = snapshot.keep("features", partial(_features, snapshot))
    finder = snapshot.keep(
        ("grammar finder", inflation),
        lambda: SenseFinder(_lin_graph(snapshot, features), Discovery(inflation=inflation, **GRAMMAR)),
    )
    reweigh = partial(features.nearest_without, most=_NEAREST)
    found = finder.senses(_known(snapshot, span), reweigh=reweigh, threads=available_cores())
    typical = features.typical(found.node, prune(found.members, _CORE), _CONTEXTS)
    slots, fillers = (as_lists(column.gather(typical.indices), typical.indptr) for column in names)
    return sense_frame(found, slots=slots, fillers=fillers)


def _known(snapshot: Snapshot, span: tuple[int, int]) -> np.ndarray:
    known = lexicon_of(snapshot).known
    return known[slice(*np.searchsorted(known, span))]


def _features(snapshot: Snapshot) -> tuple[Features, pl.DataFrame]:
    """By word id, and each feature's `slot` and `other`. Words of different parts of speech share none."""
    lexicon = lexicon_of(snapshot)
    rows = snapshot.table("thesaurus/contexts", lambda rows: rows.filter(~pl.col("slot").is_in([*NEAR, TOPIC])))
    rows = rows.filter(lexicon.content[rows["other"].to_numpy()]).filter(pl.len().over("id") >= _FEWEST_FEATURES)
    words, slots, others = (rows[column].to_physical().to_numpy() for column in ("id", "slot", "other"))
    key = (slots.astype(np.int64) << 8 | lexicon.tags[words]) << 32 | others
    _, first, columns = np.unique(key, return_index=True, return_inverse=True)
    size = int(lexicon.known.max(initial=0)) + 1
    information = csr_array((rows["weight"].to_numpy(), (words, columns)), shape=(size, len(first)))
    return Features(information), rows.select(pl.col("slot").cast(pl.String), "other")[first]


def _lin_graph(snapshot: Snapshot, features: Features) -> csr_array:
    size = int(lexicon_of(snapshot).known.max(initial=0)) + 1

    def make() -> pl.DataFrame:
        with progress("Comparing grammatical relations"):
            graph = features.nearest(np.arange(size), _NEAREST, threads=available_cores())
        return pl.DataFrame({"id": entry_rows(graph), "other": graph.indices, "similarity": graph.data})

    words, others, similarity = (column.to_numpy() for column in snapshot.cached("lin", _NEAREST, make).collect())
    return csr_array((similarity, (words, others)), shape=(size, size))
