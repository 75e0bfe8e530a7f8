"""The stage that fixes the vocabulary.

It writes `words` (by id), `spellings` (how a form or lemma leads to ids), `compounds` (their hashes and parts), and
for each shard the word of each type and the spans that are compounds.
"""

from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from lexweave.corpus.shard import Shard, spread
from lexweave.corpus.tags import NOUN, OPENING, PROPN, PUNCT, SPACED, SYM
from lexweave.errors import InputError
from lexweave.extraction import compounds as spans
from lexweave.extraction.hashes import extend, hash_strings
from lexweave.extraction.partitions import hash_ranges, read_range
from lexweave.extraction.repeats import counted_sentences
from lexweave.extraction.rules import language_of, terms_of
from lexweave.extraction.vocabulary import NOT_WORDS, fold, fold_false_names, normal_types, number_words, simple_words
from lexweave.npy import load_array
from lexweave.store.job import Job
from lexweave.store.snapshot import Snapshot, write_table

_BYTES_A_ROW = 200
_TYPE = ("form", "lemma", "tag", "before", "guessed")


def find_words(job: Job) -> dict[str, Any]:
    snapshot, scratch, terms = job.snapshot, job.scratch, terms_of(job.snapshot)
    rows = sum(job.workers.map("Counting words", partial(_count_shard, snapshot, scratch), job.shards))
    ranges = hash_ranges(rows * _BYTES_A_ROW, job)
    types = fold_false_names(pl.concat(job.workers.stream(partial(_sum_types, scratch), ranges)))
    size = int(types.filter(~pl.col("tag").is_in([PUNCT, SYM]))["count"].sum())
    if not size:
        raise InputError("The inputs hold no words. Give files with running text.")
    simple = simple_words(types)
    compounds = _compounds(job, ranges, types, simple, size)
    words = number_words(pl.concat([simple, compounds], how="diagonal_relaxed"), terms)

    ids = words.filter(pl.col("hash").is_null()).select("key", "tag", "id")
    types = types.join(ids, on=["key", "tag"], how="left")
    for column in types.select("hash", "id").sort("hash"):
        np.save(scratch / f"type-{column.name}.npy", column.to_numpy())
    compound_ids = words.filter(pl.col("hash").is_not_null()).select("id", "hash", "priority")
    write_table(compound_ids, job.out / "compounds.parquet")
    alone, documents = np.zeros(words.height, np.int64), np.zeros(words.height, np.int64)
    for part in job.workers.stream(partial(_mark_shard, snapshot, scratch, job.out, words.height), job.shards):
        alone[part["id"]] += part["alone"].to_numpy()
        documents[part["id"]] += part["documents"].to_numpy()

    least = snapshot.settings.min_count_for(size)
    words = words.with_columns(alone=alone, documents=pl.col("documents").fill_null(pl.Series(documents)))
    words = words.with_columns(
        known=pl.col("content") & (pl.col("alone") >= least * (1 + (pl.col("tag") == PROPN))),
        compound=pl.col("hash").is_not_null(),
    )
    columns = "id", "word", "pos", "frequency", "documents", "alone", "inflected", "compound", "content", "known"
    write_table(words.select(columns), job.out / "words.parquet")
    write_table(_spellings(types, words), job.out / "spellings.parquet")
    return {
        "words": size,
        "ids": words.height,
        "distinct_words": words.filter(~pl.col("pos").is_in(NOT_WORDS)).height,
        "compounds": compound_ids.height,
        "min_count": least,
    }


def _count_shard(snapshot: Snapshot, scratch: Path, number: int) -> int:
    from lexweave.extraction._kernels import count_types

    shard, terms = Shard(snapshot, number), terms_of(snapshot)
    ids, counted = shard.ids(), counted_sentences(snapshot, number, shard)
    types = normal_types(shard.types, terms).with_columns(guessed=not shard.documents["tagged"].any())
    counts = np.zeros(types.height, np.int64)
    count_types(ids, shard.sentences, counted, counts)
    plain = types.with_columns(before=pl.when(pl.col("before") == OPENING).then("before").otherwise(SPACED))
    marks = plain.select(pl.col("tag").cast(pl.UInt64) * 8 + pl.col("before") * 2 + pl.col("guessed")).to_series()
    hashes = extend(extend(marks.to_numpy(), hash_strings(types["form"])), hash_strings(types["lemma"]))
    np.save(scratch / f"hashes-{number}.npy", hashes)
    plain = plain.select(*_TYPE, hash=hashes, count=counts).filter(pl.col("count") > 0)
    plain.sort("hash").write_parquet(scratch / f"types-{number}.parquet", compression="lz4", row_group_size=32_768)

    found = spans.candidate_spans(types, ids, language_of(snapshot), terms)
    found.select("start", "length", "hash").write_ipc(scratch / f"spans-{number}.arrow")
    document = _counted_documents(shard, counted)
    found = found.with_columns(document=np.repeat(document, np.diff(shard.sentences)).take(found["start"].to_numpy()))
    hash_, written = pl.col("hash"), pl.col("written")
    candidates = (
        found.filter(pl.col("document") >= 0)
        .with_columns(new=(hash_ + pl.col("document").cast(pl.UInt64)).is_first_distinct())
        .group_by(spelled=hash_ * 3 + written)
        .agg(
            pl.col("hash", "start", "length", "oblique").first(),
            pl.col("joined").any(),
            frequency=pl.len(),
            whole=pl.col("whole").sum(),
            documents=pl.col("new").sum(),
        )
        .with_columns(shard=pl.lit(number, pl.Int32))
        .sort("hash")
    )
    candidates.write_parquet(scratch / f"candidates-{number}.parquet", compression="lz4", row_group_size=32_768)
    return candidates.height


def _counted_documents(shard: Shard, counted: np.ndarray) -> np.ndarray:
    """Each sentence's document, or -1 if the sentence does not count."""
    lengths = np.diff(shard.first_sentences)
    return np.where(counted, np.repeat(np.arange(len(lengths), dtype=np.int32), lengths), np.int32(-1))


def _sum_types(scratch: Path, span: tuple[int, int]) -> pl.DataFrame:
    types = read_range(scratch, "types", span).group_by("hash").agg(pl.col(_TYPE).first(), pl.col("count").sum())
    return types.with_columns(spelling=fold(pl.col("form")), key=fold(pl.col("lemma"))).collect()


def _sum_candidates(scratch: Path, least: int, forced: pl.DataFrame, span: tuple[int, int]) -> pl.DataFrame:
    """The candidates that are frequent enough, each with a place where it has its commonest spelling."""
    rows, counts = read_range(scratch, "candidates", span).collect(), pl.col("frequency", "whole", "documents")
    totals = rows.group_by("hash").agg(counts.cast(pl.Int64).sum(), pl.col("joined").any())
    totals = totals.join(forced, on="hash", how="left").filter(
        (pl.col("whole") >= least) | pl.col("term").is_not_null()
    )
    places = (
        rows.join(totals, on="hash", how="semi")
        .group_by("spelled")
        .agg(pl.col("hash", "shard", "start", "length", "oblique").first(), pl.col("frequency").cast(pl.Int64).sum())
        .sort(~pl.col("oblique"), "frequency", "spelled", descending=True)
        .unique("hash", keep="first")
    )
    return totals.join(places.drop("frequency", "spelled", "oblique"), on="hash")


def _spell_shard(snapshot: Snapshot, candidates: pl.DataFrame) -> pl.DataFrame:
    shard, starts = Shard(snapshot, candidates["shard"][0]), candidates["start"].to_numpy()
    positions, owner = spread(starts, starts + candidates["length"].to_numpy())
    types = normal_types(shard.types[shard.ids_at(positions)], terms_of(snapshot))
    return candidates.hstack(spans.spell(types, owner))


def _compounds(
    job: Job, ranges: list[tuple[int, int]], types: pl.DataFrame, simple: pl.DataFrame, size: int
) -> pl.DataFrame:
    terms = terms_of(job.snapshot)
    task = partial(_sum_candidates, job.scratch, spans.least_counts(size)[0], spans.forced_terms(terms))
    candidates = pl.concat(job.workers.stream(task, ranges))
    if candidates.is_empty():
        return pl.DataFrame(schema={"hash": pl.UInt64, "priority": pl.UInt32, "documents": pl.Int64})
    spelled = job.workers.map(
        "Finding compounds", partial(_spell_shard, job.snapshot), candidates.partition_by("shard")
    )
    scored = spans.association(pl.concat(spelled), types, simple)
    term = pl.col("term")
    forced_tag = pl.when(term.str.contains(r"^\p{Lu}.* \p{Lu}\S*$")).then("tag").otherwise(NOUN)
    return spans.established(scored, size, job.snapshot.facts("repeats")["documents"], terms).select(
        "hash",
        "priority",
        "frequency",
        "documents",
        word=term.fill_null(pl.col("word")),
        key=fold(term.fill_null(pl.col("word"))),
        tag=pl.when(term.is_null()).then("tag").otherwise(forced_tag).cast(pl.UInt8),
    )


def _mark_shard(snapshot: Snapshot, scratch: Path, out: Path, size: int, number: int) -> pl.DataFrame:
    """Store a shard's words and compounds. Give how often each word stands `alone` there, and its `documents`."""
    from lexweave.extraction._kernels import count_documents, count_types

    shard = Shard(snapshot, number)
    ids, counted = shard.ids(), counted_sentences(snapshot, number, shard)
    hashes, known = load_array(scratch / f"hashes-{number}.npy"), load_array(scratch / "type-hash.npy")
    at = np.searchsorted(known, hashes).clip(max=len(known) - 1)
    # A type that occurs only in repeats has no word here; nothing that counts refers to it.
    words = pl.Series("id", np.where(known[at] == hashes, load_array(scratch / "type-id.npy")[at], -1), pl.Int32)
    compounds = pl.read_parquet(out / "compounds.parquet", glob=False)
    claimed = spans.claim(pl.read_ipc(scratch / f"spans-{number}.arrow"), compounds, len(ids))
    claimed = claimed.filter(counted[shard.sentence_of(claimed["start"].to_numpy())])
    words.to_frame().write_parquet(out / f"types-{number}.parquet")
    gaps = pl.col("start") - pl.col("start").shift(1, fill_value=0)
    claimed.select("length", "id", gap=gaps).write_parquet(out / f"spans-{number}.parquet")

    counts, documents = np.zeros(len(words), np.int64), np.zeros(size, np.int64)
    count_types(ids, shard.sentences, counted, counts)
    count_documents(ids, words.to_numpy(), shard.sentences, _counted_documents(shard, counted), documents)
    starts = claimed["start"].to_numpy()
    counts -= np.bincount(ids[spread(starts, starts + claimed["length"].to_numpy())[0]], minlength=len(counts))
    alone = np.bincount(words.to_numpy().clip(0), counts, size).astype(np.int64)
    alone += np.bincount(claimed["id"].to_numpy(), minlength=size)
    seen = np.flatnonzero(alone + documents)
    return pl.DataFrame({"id": seen, "alone": alone[seen], "documents": documents[seen]})


def _spellings(types: pl.DataFrame, words: pl.DataFrame) -> pl.DataFrame:
    """Every folded form and lemma with its word, and how often it is written so, sorted for look-up."""
    lemmas = words.select(spelling="key", id="id", count=pl.col("frequency") * pl.col("compound"))
    forms = types.select("spelling", "id", "count")
    hidden = words.filter(pl.col("pos").is_in(NOT_WORDS)).select("id")
    both = pl.concat([lemmas, forms]).join(hidden, on="id", how="anti")
    return both.group_by("spelling", "id").agg(pl.col("count").sum()).sort("spelling", "id")
