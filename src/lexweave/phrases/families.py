"""From the occurrences of a range of families to candidates, with all that can be counted on them."""

from itertools import pairwise
from pathlib import Path

import numpy as np
import polars as pl

from lexweave.corpus.shard import offsets
from lexweave.extraction.lexicon import lexicon_of
from lexweave.phrases.contexts import Space
from lexweave.phrases.kinds import ADJECTIVE_NOUN, TRIPLE, VERB_OBJECT
from lexweave.phrases.records import OCCURRENCE, REACH, uses
from lexweave.phrases.runs import best_of, paired, runs, value_counts
from lexweave.store.snapshot import Snapshot

SAMPLE = 16  # about this many occurrences of a phrase are examined
EXAMPLES, VARIANTS = 3, 3
PLACE = ("shard", "opening", "cited", "start", "length", "first_at", "first")  # what it takes to spell an occurrence
_NAME = 0.75  # the share of capitalised uses from which a phrase is a name


def least_counts(snapshot: Snapshot) -> tuple[int, int]:
    """How often a coordination must occur to be a candidate, and how often a phrase of the other kinds."""
    needed = int(snapshot.facts("words")["min_count"])
    return max(1, needed // 3), max(1, needed - 2)


def count_families(snapshot: Snapshot, scratch: Path, span: tuple[int, int]) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The candidates of the families whose hash lies in `span`, and those families' commonest forms."""
    hashes, shards, records = _read(snapshot, scratch, span)
    least = np.where(records["kind"] <= TRIPLE, *least_counts(snapshot))
    order = np.argsort(hashes, kind="stable")
    family, _, sizes = runs(hashes.take(order))
    enough = np.flatnonzero(sizes.take(family) >= least.take(order))
    order, family = order.take(enough), family.take(enough)
    keys = paired(family, records["form"].take(order))
    by_form = np.argsort(keys)
    order, family = order.take(by_form), family.take(by_form)
    form, starts, counts = runs(keys.take(by_form))

    draws = records["draw"].take(order)
    drawn = order.take(best_of(draws, starts))
    documents = value_counts(form, records["document"].take(order))[0]
    forms = pl.DataFrame(
        {
            "number": np.arange(len(starts)),
            "drawn": drawn,
            "hash": hashes.take(drawn),
            "family": family.take(starts),
            "count": counts,
            "documents": np.bincount(documents, minlength=len(starts)),
            "tight": np.add.reduceat(records["tight"].take(order), starts, dtype=np.int64) * 2 >= counts,
            "enough": counts >= least.take(drawn),
            **{field: records[field].take(drawn) for field in ("form", "order", "kind")},
        }
    )
    candidates = _choose(forms)
    chosen = np.zeros(forms.height, np.bool_)
    chosen[candidates["number"].to_numpy()] = True
    sampled = np.flatnonzero(chosen.take(form) & (draws * counts.take(form) < SAMPLE << 32))
    sampled = sampled.take(np.argsort(paired(form.take(sampled), draws.take(sampled))))
    at = order.take(sampled)
    described = _describe(snapshot, scratch, form.take(sampled), shards.take(at), records.take(at))
    candidates = candidates.join(described, on="number").drop("number", "drawn")

    variants = forms.filter(pl.col("family").is_in(candidates["family"].implode()), pl.col("count") > 1)
    variants = variants.sort("family", "count", "form", descending=[False, True, False])
    _, starts, sizes = runs(variants["family"].to_numpy())
    rank = np.arange(variants.height) - np.repeat(starts, sizes)
    variants = variants.filter((rank <= VARIANTS) & (np.repeat(sizes, sizes) > 1))
    at = variants["drawn"].to_numpy()
    return candidates, variants.select("hash", "form", "count").hstack(_places(shards.take(at), records.take(at)))


def _read(snapshot: Snapshot, scratch: Path, span: tuple[int, int]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The family, the shard and the record of each occurrence. Documents are numbered through."""
    families, parts = [], []
    for number in range(len(snapshot.manifest.shards)):
        hashes = np.memmap(scratch / f"families-{number}", np.uint64, "r")[:-1]
        low, high = np.searchsorted(hashes, np.uint64(span[0])), np.searchsorted(hashes, np.uint64(span[1]), "right")
        families.append(np.array(hashes[low:high]))
        parts.append((number, int(low)))
    bounds = offsets(np.array(list(map(len, families))))
    records, documents = np.empty(bounds[-1], OCCURRENCE), 0
    for (number, offset), (start, stop) in zip(parts, pairwise(bounds.tolist()), strict=True):
        part = records[start:stop]
        with (scratch / f"occurrences-{number}").open("rb") as file:
            file.seek(offset * OCCURRENCE.itemsize)
            file.readinto(part.view(np.uint8).data)
        part["document"] += documents
        documents = 1 + int(part["document"].max(initial=documents))
    return np.concatenate(families), np.repeat(np.arange(len(parts), dtype=np.int32), np.diff(bounds)), records


def _choose(forms: pl.DataFrame) -> pl.DataFrame:
    """Every frequent form of a coordination, and the commonest of each other family, with its family's figures."""
    family, count = runs(forms["family"].to_numpy())[0], forms["count"].to_numpy()
    total = np.bincount(family, count).take(family)
    ordered = family * 8 + forms["order"].to_numpy()
    forms = forms.with_columns(
        total=total.astype(np.int64),
        same_order=np.bincount(ordered, count).take(ordered).astype(np.int64),
        form_entropy=np.bincount(family, count / total * np.log2(total / count)).take(family),
    ).filter("tight", "enough")
    forms = forms.sort("count", "form", descending=True)
    forms = forms.filter((pl.col("kind") <= TRIPLE) | pl.col("family").is_first_distinct())
    return forms.drop("tight", "enough", "order")


def _places(shards: np.ndarray, records: np.ndarray) -> pl.DataFrame:
    used = uses(records)
    fields = {field: records[field].copy() for field in PLACE[3:]}
    cited = (records["kind"] == VERB_OBJECT) & (records["tight"] > 0)  # with its verb in the base form
    return pl.DataFrame({"shard": shards, "opening": used["opening"] & ~used["named"], "cited": cited, **fields})


def _describe(
    snapshot: Snapshot, scratch: Path, numbers: np.ndarray, shards: np.ndarray, sample: np.ndarray
) -> pl.DataFrame:
    """For each candidate: the share of each use, how far one neighbour dominates, its contexts, and some places."""
    (group, starts, sizes), used, lexicon = runs(numbers), uses(sample), lexicon_of(snapshot)
    shares = {
        name: np.add.reduceat(flags, starts, dtype=np.int32) / sizes
        for name, flags in used.items()
        if name != "opening"
    }
    neighbours = {"before": np.where(used["listed"], sample["earlier"], sample["before"]), "after": sample["after"]}
    for side, words in neighbours.items():
        content = lexicon.content.take(words)
        owner, counts = value_counts(group[content], words[content])
        # The chance that two occurrences have the same content word there.
        shares[f"same_{side}"] = np.bincount(owner, counts * (counts - 1), len(sizes)) / (sizes * (sizes - 1)).clip(1)

    # The commonest writing and tagging stands for the phrase; if it is no name, one without a name's capitals.
    name = shares["named"] >= _NAME
    readings = paired(group, sample["written"] + (31 * sample["first"] + sample["last"]).view(np.uint32))
    order = np.argsort(readings)
    reading, _, counts = runs(readings.take(order))
    alike = np.empty(len(order), np.int64)
    alike[order] = counts.take(reading)
    shares["one_writing"] = np.maximum.reduceat(alike, starts) / sizes
    # An adjective that no article or preposition governs is likeliest to have the ending that a dictionary gives.
    free = (sample["kind"] == ADJECTIVE_NOUN) & ~used["determined"] & ~used["governed"] & ~used["modified"]
    fitting = used["named"] == name.take(group)
    merit = fitting * 2**20 + ~used["opening"] * 2**10 + alike * (1 + 3 * free)
    best = best_of(merit, starts)
    typical = sample.take(best)

    # The earliest fitting places, so that a page of examples opens few shards.
    places, examples = paired(shards, sample["start"]) + ~fitting * 2**62, {}
    for number in range(EXAMPLES):
        earliest = np.minimum.reduceat(places, starts)
        examples[f"example{number}"] = np.where(sizes > number, earliest % 2**62, -1)
        places[places == earliest.take(group)] = np.iinfo(np.int64).max

    members = lexicon.rows.take(np.column_stack([typical[member] for member in ("first", "middle", "last")]))
    space = snapshot.keep("phrase space", lambda: Space.of(snapshot.array("thesaurus/space")))
    signals = space.context_signals(offsets(sizes), _contexts(scratch, shards, sample), members)
    fields = {field: typical[field].copy() for field in ("middle", "last", "first_key", "last_key")}
    columns = {"number": numbers.take(starts), "name": name, **fields, **shares, **examples}
    return pl.DataFrame(columns).hstack(_places(shards.take(best), typical)).hstack(signals)


def _contexts(scratch: Path, shards: np.ndarray, sample: np.ndarray) -> np.ndarray:
    """For each occurrence, the words to its left and then those to its right, from the nearest outwards."""
    contexts, steps = np.empty((len(sample), 2 * REACH), np.int32), np.arange(REACH)
    starts, stops = sample["topic_start"].copy(), sample["topic_start"] + sample["topic_length"]
    by_shard, bounds = np.argsort(shards, kind="stable"), offsets(np.bincount(shards))
    for number in range(len(bounds) - 1):
        at, topical = (
            by_shard[bounds[number] : bounds[number + 1]],
            np.memmap(scratch / f"topical-{number}", np.int32, "r"),
        )
        places = np.hstack([starts.take(at)[:, None] - 1 - steps, stops.take(at)[:, None] + steps])
        contexts[at] = np.asarray(topical).take(places)
    return contexts
