"""All proposals for a corpus, in the order of the queue."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial

import polars as pl
from threadpoolctl import threadpool_limits

from lexweave.errors import UsageError, WordnetError
from lexweave.progress import progress
from lexweave.proposals.additions import additions
from lexweave.proposals.cluster_labels import label_places
from lexweave.proposals.concepts import concepts
from lexweave.proposals.lemmas import Lemmas
from lexweave.proposals.new_senses import new_senses
from lexweave.proposals.new_words import missing_words, new_words
from lexweave.proposals.placing import Placer
from lexweave.proposals.subjects import lessons
from lexweave.store.snapshot import Snapshot
from lexweave.tasks import run_blocks
from lexweave.wordnet.concepts import Concept
from lexweave.wordnet.net import Wordnet
from lexweave.wordnet.records import wordnet_pos

CLUSTER_LABEL = "cluster-label"
METHODS = "default", CLUSTER_LABEL
_VARIETY = 0.12  # the n-th proposal for one synset has n^-0.12 of its priority, so that no family fills a page


def pos_with_hypernyms(wordnet: Wordnet) -> list[str]:
    """The corpus's parts of speech for which the wordnet has a hierarchy."""
    layered = set(wordnet.tables.synsets["pos"].gather(wordnet.hierarchy["child"]).unique())
    return [pos for pos in ("NOUN", "PROPN", "VERB", "ADJ") if {wordnet_pos(pos), "X"} & layered]


def check_method(method: str, wordnet: Wordnet | None) -> None:
    if method not in METHODS:
        raise UsageError(f"There is no method {method!r} for proposals. Choose one of: {', '.join(METHODS)}.")
    if method == CLUSTER_LABEL and (wordnet is None or not wordnet.has_hierarchy):
        raise UsageError(f"The method {method} needs a wordnet with hypernyms. Give one, or use the default method.")


@contextmanager
def _working(snapshot: Snapshot) -> Iterator[Snapshot]:
    """One BLAS thread, so that sums have one order; and a snapshot of its own, so that what is read is not kept."""
    with threadpool_limits(1):
        yield Snapshot(snapshot.root, snapshot.manifest)


def make_proposals(
    snapshot: Snapshot, wordnet: Wordnet | None, accepted: Sequence[Concept], method: str, threads: int
) -> pl.DataFrame:
    """Against a wordnet, or else against the `accepted` concepts."""
    check_method(method, wordnet)
    with _working(snapshot) as snapshot:
        if wordnet is None:
            rows = concepts(snapshot, accepted, threads)
        else:
            rows = _against(_meeting(snapshot, wordnet), method, threads)
    rows = rows.sort(-pl.col("priority"), "key", "rank")
    first, synset = pl.col("rank") == 1, pl.col("synset")
    damping = pl.when(first & synset.is_not_null()).then(first.cum_sum().over(synset) ** -_VARIETY).when(first).then(1)
    rows = rows.with_columns(damping=damping)
    rows = rows.with_columns((pl.col("priority") * pl.col("damping").forward_fill()).round(6)).drop("damping")
    return rows.sort(-pl.col("priority"), "key", "rank")


def place_words(snapshot: Snapshot, wordnet: Wordnet, ids: pl.Series, method: str, threads: int) -> pl.DataFrame:
    """The places that `make_proposals` gives these words if the wordnet lacks them, with each one's `id`."""
    check_method(method, wordnet)
    with _working(snapshot) as snapshot:
        lemmas = _meeting(snapshot, wordnet)
        subjects = missing_words(lemmas).filter(pl.col("id").is_in(ids.implode()))
        if method == CLUSTER_LABEL:
            places = label_places(lemmas, subjects)
        else:
            placer = Placer.learn(lemmas, lessons(lemmas), threads)
            places = placer.place(subjects, pos_with_hypernyms(wordnet), "Placing words")
    return places.with_columns(subjects["id"].gather(places["at"]))


def _meeting(snapshot: Snapshot, wordnet: Wordnet) -> Lemmas:
    lemmas = Lemmas(snapshot, wordnet)
    if not lemmas.words["speaks"].any():
        raise WordnetError(
            f"{wordnet.lexicon.specifier} has none of the corpus's frequent words, so nothing can be placed in it. "
            "Add more text, give a wordnet of the same language and field, or give none to start a thesaurus."
        )
    return lemmas


def _against(lemmas: Lemmas, method: str, threads: int) -> pl.DataFrame:
    layered, subjects = pos_with_hypernyms(lemmas.wordnet), missing_words(lemmas)
    if method == CLUSTER_LABEL:
        return new_words(lemmas, subjects, label_places(lemmas, subjects))
    placer = Placer.learn(lemmas, lessons(lemmas), threads)
    places = placer.place(subjects, layered, "Placing words")
    steps = [
        partial(new_words, lemmas, subjects, places),
        partial(new_senses, placer, layered),
        partial(additions, lemmas, placer.signals.shares, relations=bool(layered)),
    ]
    with progress("Weighing entries and senses", None, "stage"):
        return pl.concat(run_blocks(lambda number, _: steps[number](), len(steps), threads, 1))
