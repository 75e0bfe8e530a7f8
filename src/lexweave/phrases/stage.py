"""The stage that ranks fixed expressions (Dorow 2006, chapter 7).

It writes `idioms`, the pairs and triples joined by a conjunction, and `phrases`, the adjective-noun and verb-object
phrases. Each is sorted by score.
"""

from typing import Any

import polars as pl

from lexweave.extraction.vocabulary import fold
from lexweave.phrases.families import EXAMPLES, VARIANTS
from lexweave.phrases.gathering import gather_candidates
from lexweave.phrases.kinds import STEPS, TRIPLE
from lexweave.phrases.score import mark, scores, sound
from lexweave.store.job import Job
from lexweave.store.snapshot import write_table

_WELL_QUOTED = 5000  # the best phrases of a table keep all their examples, and the others one


def judged_candidates(job: Job) -> pl.DataFrame:
    """Candidates with their `sound`, `mark` and `variants`: everything but the score."""
    candidates, forms = gather_candidates(job)
    others = candidates.select("hash", own="form").join(forms, on="hash").filter(pl.col("own") != pl.col("form"))
    variants = (
        others.sort("count", "phrase", descending=[True, False])
        .group_by("hash", form="own")
        .agg(variants=pl.col("phrase").head(VARIANTS), variant_counts=pl.col("count").head(VARIANTS))
    )
    documents = job.snapshot.facts("repeats")["documents"]
    return candidates.join(variants, on=["hash", "form"], how="left").with_columns(mark(documents), sound=sound())


def find_phrases(job: Job) -> dict[str, Any]:
    candidates = judged_candidates(job)
    count = pl.col("count")
    candidates = candidates.with_columns(
        score=scores(candidates),
        bond=count / pl.min_horizontal("first_slot", "last_slot"),
        reversed=pl.when(pl.col("first_word") != pl.col("last_word")).then(pl.col("total") - pl.col("same_order")),
        form_entropy=pl.when(pl.col("total") > 1).then("form_entropy"),
        middle=pl.when(pl.col("kind") == TRIPLE).then("middle"),
    ).sort("score", "count", "phrase", "kind", descending=[True, True, False, False])
    facts = {}
    for name, joined in (("idioms", True), ("phrases", False)):
        rows = candidates.filter((pl.col("kind") <= TRIPLE) == joined)
        # Taggers may give one phrase two readings, and so two families.
        rows = rows.filter(fold(pl.col("phrase")).is_first_distinct())
        early = pl.int_range(pl.len()) < _WELL_QUOTED
        examples = {f"example{number}": early | (number == 0) for number in range(EXAMPLES)}
        stored = rows.select(
            "phrase", "kind", "count", "documents", "mark", "sound", "total", "reversed", "hyphenated",
            "first", "middle", "last", "length", "variants", "variant_counts",
            *((pl.col(column) * steps).round().cast(pl.Int32) for column, steps in STEPS.items()),
            *(pl.when(kept & (pl.col(column) >= 0)).then(column).alias(column) for column, kept in examples.items()),
        )  # fmt: skip
        write_table(stored, job.out / f"{name}.parquet")
        facts[name] = rows.height
    return facts
