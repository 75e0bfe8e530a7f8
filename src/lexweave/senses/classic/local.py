"""Senses found one at a time round each word: Dorow (2006), 4.3 in the list graph and 4.4 in grammatical relations."""

from collections.abc import Callable

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from lexweave.corpus.shard import offsets
from lexweave.extraction.lexicon import lexicon_of
from lexweave.extraction.links import load_graph
from lexweave.extraction.lookup import as_lists
from lexweave.graph.arrays import entry_rows
from lexweave.graph.discovery import Discovery, SenseFinder, Senses
from lexweave.graph.lin import Features
from lexweave.graph.tally import prune, sparse
from lexweave.progress import progress
from lexweave.senses.classic.frames import sense_frame
from lexweave.senses.classic.relations import WIDTH, count_features, named_features
from lexweave.store.snapshot import Snapshot
from lexweave.tasks import available_cores

_FEWEST_SHARED = 4  # with fewer, two rare words are alike by chance
_CORE, _CONTEXTS = 12, 8  # the members that choose a sense's contexts, and how many are kept


def listed_senses(snapshot: Snapshot, span: tuple[int, int], inflation: float) -> pl.DataFrame:
    """The senses of the known words whose ids lie in `span`. As with Dorow, a link weighs its count."""
    finder = snapshot.keep(
        ("list finder", inflation),
        lambda: SenseFinder(load_graph(snapshot, "count"), Discovery(inflation=inflation, overlap=0.05, floor=0.1)),
    )
    known = lexicon_of(snapshot).known
    return sense_frame(finder.senses(known[slice(*np.searchsorted(known, span))], threads=available_cores()))


def grammar_senses(snapshot: Snapshot, span: tuple[int, int], inflation: float) -> pl.DataFrame:
    """The same, with the `slots` and `fillers` of the contexts that characterise each sense."""
    lexicon, threads = lexicon_of(snapshot), available_cores()
    features = snapshot.keep(
        "features",
        lambda: Features(_cached(snapshot, "features", WIDTH, lambda: count_features(snapshot)), _FEWEST_SHARED),
    )

    def compare() -> csr_array:
        with progress("Comparing grammatical relations"):
            return features.nearest(np.arange(len(lexicon.known)), threads=threads)

    finder = snapshot.keep(
        ("grammar finder", inflation),
        lambda: SenseFinder(
            _cached(snapshot, "lin", len(lexicon.known), compare), Discovery(inflation=inflation, floor=0.1)
        ),
    )
    rows = np.arange(*np.searchsorted(lexicon.known, span))
    rows, strength, members = finder.senses(rows, reweigh=features.nearest_without, threads=threads)
    typical = features.typical(rows, prune(members, _CORE), _CONTEXTS)
    slots, fillers = (as_lists(column, typical.indptr) for column in named_features(snapshot, typical.indices))
    members = sparse(members.data, lexicon.known[members.indices], members.indptr, lexicon.size)
    return sense_frame(Senses(lexicon.known[rows], strength, members), slots=slots, fillers=fillers)


def _cached(snapshot: Snapshot, name: str, width: int, make: Callable[[], csr_array]) -> csr_array:
    """A matrix with a row for each known word."""

    def entries() -> pl.DataFrame:
        matrix = make()
        return pl.DataFrame({"row": entry_rows(matrix), "column": matrix.indices, "value": matrix.data})

    rows, columns, values = (part.to_numpy(writable=True) for part in snapshot.cached(name, None, entries).collect())
    return sparse(values, columns, offsets(np.bincount(rows, minlength=len(lexicon_of(snapshot).known))), width)
