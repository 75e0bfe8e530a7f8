"""From the occurrences of a range of families to candidates, with all that can be counted on them."""

from pathlib import Path

import numpy as np
import polars as pl

from lexweave.corpus.shard import offsets
from lexweave.extraction.lexicon import lexicon_of
from lexweave.phrases.contexts import Space
from lexweave.phrases.kinds import TRIPLE, USES
from lexweave.phrases.occurrences import REACH
from lexweave.store.snapshot import Snapshot

SAMPLE = 16  # about this many occurrences of a phrase are examined
EXAMPLES, VARIANTS = 3, 3
PLACE = ("shard", "start", "length", "first_at", "first", "kind", "uses")  # what it takes to spell an occurrence
_NAME = 0.75  # the share of capitalised uses from which a phrase is a name


def least_counts(snapshot: Snapshot) -> tuple[int, int]:
    """How often a coordination must occur to be a candidate, and how often a phrase of the other kinds."""
    needed = int(snapshot.facts("words")["min_count"])
    return max(1, needed // 3), max(1, needed - 2)


def count_families(snapshot: Snapshot, scratch: Path, span: tuple[int, int]) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The candidates of the families whose hash lies in `span`, and those families' commonest forms."""
    rows = _read(snapshot, scratch, span)
    least = np.where(rows["kind"].to_numpy() <= TRIPLE, *least_counts(snapshot))
    hashes = rows["hash"].to_numpy()
    order = np.argsort(hashes, kind="stable")
    family, _, sizes = _runs(hashes.take(order))
    enough = sizes.take(family) >= least.take(order)
    order, family = order[enough], family[enough]
    keys = family.astype(np.int64) << 32 | rows["form"].to_numpy().take(order)
    by_form = np.argsort(keys)
    order, family = order.take(by_form), family.take(by_form)
    form, starts, counts = _runs(keys.take(by_form))

    draws = rows["draw"].to_numpy().take(order).astype(np.int64)
    drawn = np.minimum.reduceat(draws << 31 | order, starts) & (2**31 - 1)
    forms = rows.select("hash", "form", "order", *PLACE)[drawn].with_columns(
        number=np.arange(len(starts), dtype=np.int32),
        family=family.take(starts),
        count=counts,
        tight=np.add.reduceat(rows["tight"].to_numpy().take(order), starts, dtype=np.int32) * 2 >= counts,
        enough=counts >= least.take(drawn),
        documents=_distinct(form, rows["document"].to_numpy().take(order), len(starts)),
    )
    candidates = _choose(forms)
    chosen = np.zeros(forms.height, np.bool_)
    chosen[candidates["number"].to_numpy()] = True
    sampled = np.flatnonzero(chosen.take(form) & (draws * counts.take(form) < SAMPLE << 32))
    sampled = sampled[np.argsort(form.take(sampled).astype(np.int64) << 32 | draws.take(sampled))]
    sample = rows.drop("hash", "form", "draw")[order.take(sampled)].with_columns(number=form.take(sampled))
    described = _describe(sample)
    described = described.hstack(_context_signals(snapshot, scratch, sample, described))
    candidates = candidates.drop(*PLACE).join(described, on="number")

    variants = forms.filter(pl.col("family").is_in(candidates["family"].implode()), pl.col("count") > 1)
    variants = variants.sort("family", "count", "form", descending=[False, True, False])
    variants = variants.filter(pl.int_range(pl.len()).over("family") <= VARIANTS)
    return candidates.drop("number", "family"), variants.select("hash", "form", "count", *PLACE)


def _read(snapshot: Snapshot, scratch: Path, span: tuple[int, int]) -> pl.DataFrame:
    parts, documents = [], 0
    for number in range(len(snapshot.manifest.shards)):
        path = scratch / f"occurrences-{number}"
        hashes = np.load(path.with_suffix(".npy"), "r")
        low, high = np.searchsorted(hashes, np.uint64(span[0])), np.searchsorted(hashes, np.uint64(span[1]), "right")
        part = pl.scan_parquet(path.with_suffix(".parquet"), glob=False).slice(int(low), int(high - low)).collect()
        part = part.with_columns(
            pl.col("document") + documents, hash=np.array(hashes[low:high]), shard=pl.lit(number, pl.Int32)
        )
        documents = 1 + int(part["document"].to_numpy().max(initial=documents))
        parts.append(part)
    return pl.concat(parts, rechunk=True)


def _runs(keys: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For sorted keys: the run of each, and the start and the size of each run."""
    opens = np.ones(len(keys), np.bool_)
    opens[1:] = keys[1:] != keys[:-1]
    starts = np.flatnonzero(opens)
    return np.cumsum(opens, dtype=np.int32) - 1, starts, np.diff(starts, append=len(keys))


def _tally(groups: np.ndarray, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The group and the count of each distinct value in a group."""
    keys = np.sort(groups.astype(np.int64) << 32 | values)
    _, starts, sizes = _runs(keys)
    return keys.take(starts) >> 32, sizes


def _distinct(groups: np.ndarray, values: np.ndarray, size: int) -> np.ndarray:
    return np.bincount(_tally(groups, values)[0], minlength=size)


def _choose(forms: pl.DataFrame) -> pl.DataFrame:
    """Every frequent form of a coordination, and the commonest of each other family, with its family's figures."""
    family, count = forms["family"].to_numpy(), forms["count"].to_numpy()
    total = np.bincount(family, count).take(family)
    ordered = family * 8 + forms["order"].to_numpy()
    forms = forms.with_columns(
        total=total.astype(np.int64),
        same_order=np.bincount(ordered, count).take(ordered).astype(np.int64),
        # Whole numbers add up to the same in any order.
        information=np.bincount(family, np.rint(1024 * count * np.log2(total / count))).take(family),
    ).filter("tight", "enough")
    forms = forms.sort("count", "form", descending=True)
    forms = forms.filter((pl.col("kind") <= TRIPLE) | pl.col("family").is_first_distinct())
    entropy = pl.col("information") / 1024 / pl.col("total")
    return forms.with_columns(form_entropy=entropy).drop("tight", "enough", "order", "information")


def _describe(sample: pl.DataFrame) -> pl.DataFrame:
    """For each candidate, in order: the share of each use, how far one neighbour dominates, and typical places."""
    group, starts, sizes = _runs(sample["number"].to_numpy())
    uses = sample["uses"].to_numpy()
    shares = {name: np.add.reduceat(uses >> bit & 1, starts) / sizes for bit, name in enumerate(USES)}
    for side in ("before", "after"):
        words = sample[side].to_numpy()
        owner, counts = _tally(group[words >= 0], words[words >= 0])
        # The chance that two occurrences have the same content word there.
        shares[f"same_{side}"] = np.bincount(owner, counts * (counts - 1), len(sizes)) / (sizes * (sizes - 1)).clip(1)
    name = shares["named"] >= _NAME
    named, opening = ((uses >> USES.index(use) & 1).astype(np.int64) for use in ("named", "opening"))
    reading = (
        sample["written"].to_numpy()
        + 31 * sample["first"].to_numpy().view(np.uint32)
        + sample["last"].to_numpy().view(np.uint32)
    )
    alike = pl.Series(group.astype(np.int64) << 32 | reading).to_frame("key").select(pl.len().over("key")).to_series()
    merit = (named == name.take(group)) * 2048 + (1 - opening) * 1024 + alike.to_numpy().clip(max=1023)
    typical = 2**31 - 1 - (np.maximum.reduceat(merit << 31 | (2**31 - 1 - np.arange(len(group))), starts) & (2**31 - 1))

    # The earliest places, so that a page of examples opens few shards.
    places = sample["shard"].to_numpy().astype(np.int64) << 32 | sample["start"].to_numpy()
    examples = {}
    for number in range(EXAMPLES):
        earliest = np.minimum.reduceat(places, starts)
        examples[f"example{number}"] = np.where(sizes > number, earliest, -1)
        places[places == earliest.take(group)] = np.iinfo(np.int64).max
    chosen = sample.select("number", *PLACE, "middle", "last", "first_key", "last_key")[typical]
    return chosen.with_columns(**shares, **examples, name=name)


def _context_signals(snapshot: Snapshot, scratch: Path, sample: pl.DataFrame, described: pl.DataFrame) -> pl.DataFrame:
    contexts, steps = np.empty((sample.height, 2 * REACH), np.int32), np.arange(REACH, dtype=np.int32)
    shards, starts, lengths = (sample[column].to_numpy() for column in ("shard", "topic_start", "topic_length"))
    by_shard, bounds = np.argsort(shards, kind="stable"), offsets(np.bincount(shards))
    for number in range(len(bounds) - 1):
        at, topical = by_shard[bounds[number] : bounds[number + 1]], np.load(scratch / f"topical-{number}.npy", "r")
        start = starts.take(at)[:, None]
        contexts[at] = np.asarray(topical).take(
            np.hstack([start - 1 - steps, start + lengths.take(at)[:, None] + steps])
        )
    members = lexicon_of(snapshot).rows.take(described.select("first", "middle", "last").to_numpy(order="c"))
    space = snapshot.keep("phrase space", lambda: Space.of(snapshot.array("thesaurus/space")))
    return space.context_signals(offsets(_runs(sample["number"].to_numpy())[2]), contexts, members)
