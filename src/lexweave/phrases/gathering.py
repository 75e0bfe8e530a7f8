"""The corpus's candidates, with every signal."""

from functools import partial

import numpy as np
import polars as pl

from lexweave.extraction.hashes import hash_strings
from lexweave.extraction.lexicon import lexicon_of
from lexweave.extraction.partitions import hash_ranges
from lexweave.extraction.vocabulary import fold
from lexweave.graph.significance import log_likelihood
from lexweave.phrases.families import PLACE, count_families
from lexweave.phrases.kinds import KINDS, PAIR, TRIPLE
from lexweave.phrases.linkage import link_signals
from lexweave.phrases.occurrences import find_occurrences
from lexweave.phrases.spelling import common_spellings, spell_places
from lexweave.store.job import Job

_BYTES_AN_OCCURRENCE = 300
_MOST_OCCURRENCES = 1_000_000  # in one task: more would only miss the processor's cache


def gather_candidates(job: Job) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The candidates, and the commonest forms of their families: `hash`, `form`, `count` and `phrase`."""
    snapshot, scratch, lexicon = job.snapshot, job.scratch, lexicon_of(job.snapshot)
    spellings = common_spellings(snapshot)
    common = spellings.filter("common")
    common.select("key", "head", hash=hash_strings(common["spelling"])).write_ipc(scratch / "spellings.arrow")
    # The last row stands for every word that is too rare to have a key.
    slots = np.zeros((max(lexicon.size, spellings.height) + 1, 2 * len(KINDS)), np.uint32)
    for part in job.workers.each("Finding phrases", partial(find_occurrences, snapshot, scratch), job.shards):
        slots[part["key"].to_numpy(), part["slot"].to_numpy()] += part["total"].to_numpy().astype(np.uint32)
    totals = slots.sum(axis=0, dtype=np.int64)[::2]
    slots[:, 2 * TRIPLE : 2 * TRIPLE + 2] += slots[
        :, 2 * PAIR : 2 * PAIR + 2
    ]  # a word that is often listed is so in pairs too
    totals[TRIPLE] += totals[PAIR]
    size = int(totals.sum()) * max(_BYTES_AN_OCCURRENCE, job.task_bytes // _MOST_OCCURRENCES)
    parts = job.workers.map("Weighing phrases", partial(count_families, snapshot, scratch), hash_ranges(size, job))
    candidates, forms = (pl.concat(frames) for frames in zip(*parts, strict=True))
    phrases = spell_places(job, pl.concat([candidates.select(PLACE), forms.select(PLACE)]))
    forms = forms.select("hash", "form", "count", phrase=phrases[candidates.height :])
    candidates = candidates.with_columns(phrases[: candidates.height])

    kind, count, first, last = candidates.select("kind", "count", "first_key", "last_key").to_numpy().T
    as_first, as_last = slots[first, 2 * kind], slots[last, 2 * kind + 1]
    words = lexicon.words.select(spelling=pl.col("word"), frequency="frequency")
    both = pl.concat([spellings.select("spelling", "frequency"), words], how="vertical_relaxed")
    one, other = (both[key + spellings.height * (kind > TRIPLE)] for key in (first, last))
    candidates = candidates.with_columns(
        *link_signals(snapshot, candidates),
        likelihood=log_likelihood(count, as_first, as_last, totals[kind]),
        first_slot=as_first,
        last_slot=as_last,
        first_frequency=one["frequency"],
        last_frequency=other["frequency"],
        first_word=one["spelling"],
        last_word=other["spelling"],
        first_pos=lexicon.tags[candidates["first"].to_numpy()],
        last_pos=lexicon.tags[candidates["last"].to_numpy()],
        words=snapshot.facts("words")["words"],
    )
    hyphened = spellings.select(hyphened="spelling", hyphenated="frequency")
    candidates = candidates.with_columns(hyphened=fold(pl.col("phrase")).str.replace_all(",? ", "-"))
    candidates = candidates.join(hyphened, on="hyphened", how="left").drop("hyphened")
    return candidates.with_columns(pl.col("hyphenated").fill_null(0)), forms
