"""Senses found one at a time round each word, in the list graph: Dorow (2006), 4.3."""

import numpy as np
import polars as pl

from lexweave.extraction.lexicon import lexicon_of
from lexweave.graph.discovery import Discovery, SenseFinder
from lexweave.senses.classic.clustering import list_graph
from lexweave.senses.classic.frames import sense_frame
from lexweave.store.snapshot import Snapshot
from lexweave.tasks import available_cores


def listed_senses(snapshot: Snapshot, span: tuple[int, int], inflation: float) -> pl.DataFrame:
    """The senses of the known words whose ids lie in `span`."""
    finder = snapshot.keep(
        ("sense finder", inflation), lambda: SenseFinder(list_graph(snapshot), Discovery(inflation=inflation))
    )
    known = lexicon_of(snapshot).known
    return sense_frame(finder.senses(known[slice(*np.searchsorted(known, span))], threads=available_cores()))
