"""What a lexicographer reads about each sense: its label, members, share, typical contexts and examples."""

from dataclasses import replace

import numpy as np
import polars as pl

from lexweave.corpus.shard import offsets
from lexweave.corpus.tags import NOUN, PROPN
from lexweave.extraction.lexicon import lexicon_of
from lexweave.extraction.lookup import as_lists
from lexweave.graph.arrays import entry_places, entry_rows
from lexweave.graph.tally import strongest
from lexweave.graph.vectors import Vectors, pair_dots
from lexweave.senses.candidates import Candidates
from lexweave.senses.occurrences import QUALITY, SHARD, START, STOP
from lexweave.senses.records import EXAMPLES
from lexweave.senses.scoring import Models
from lexweave.similarity.counts import FILLERS
from lexweave.similarity.space import to_bytes

_LEAST_LABEL = 11.0  # about what two members give that are each said to be such a thing, if it fits well
_LEAST_FIT = 0.45  # "factor" and "problem" are said of many words, but share no topic with them


def describe_senses(senses: Candidates, confidence: np.ndarray) -> tuple[pl.DataFrame, Models]:
    """Rows of the stored table, each word's commonest sense first, and the models of words with several senses."""
    known, examples = lexicon_of(senses.snapshot).known, _examples(senses)
    found = senses.contexts.occurrences.take(examples[0], axis=0)
    table = pl.DataFrame(
        {
            "id": known[senses.rows],
            "label": known[_labels(senses)],
            "members": as_lists(known[senses.members.indices], senses.members.indptr),
            "share": np.rint(100 * senses.shares).astype(np.uint8),
            "confidence": np.rint(100 * confidence).astype(np.uint8),
            "contexts": as_lists(senses.typical.indices % FILLERS, senses.typical.indptr),
            "shard": as_lists(found[:, SHARD], examples[1]),
            "start": as_lists(found[:, START], examples[1]),
            "length": as_lists((found[:, STOP] - found[:, START]).astype(np.uint8), examples[1]),
        }
    )
    order = np.lexsort((-senses.shares, senses.rows))
    table = table[order].with_columns(sense=pl.int_range(1, pl.len() + 1, dtype=pl.UInt8).over("id"))
    models = replace(senses.models, shares=senses.shares).take(order[table["id"].is_duplicated().to_numpy()])
    return table, replace(models, vectors=to_bytes(models.vectors))


def _labels(senses: Candidates) -> np.ndarray:
    """What the members are said to be, if that fits their topic and no other sense has it; or else the best gloss."""
    lexicon, (classes, said) = lexicon_of(senses.snapshot), senses.classes
    owner, tags = entry_rows(classes), lexicon.tags[lexicon.known]
    fit = pair_dots(senses.models.vectors, senses.clusters.space, owner, classes.indices)
    merit = classes.data * (1 + np.sqrt(said) / 8) * fit
    named = np.isin(tags[senses.rows[owner]], (NOUN, PROPN)) & (tags[classes.indices] == NOUN)
    sound = named & (merit >= _LEAST_LABEL) & (fit >= _LEAST_FIT) & (classes.indices != senses.rows[owner])
    offers = pl.DataFrame({"sense": owner, "word": senses.rows[owner], "label": classes.indices, "merit": merit})
    offers = offers.filter(sound).sort("merit", descending=True, maintain_order=True)
    chosen = offers.unique(["word", "label"], keep="first", maintain_order=True).unique("sense", keep="first")
    members, identity = senses.members, Vectors.identity(len(tags))
    glosses = senses.near.glosses.overlaps(identity, senses.rows[entry_rows(members)], members.indices)[0]
    # "Non-spherical" explains nothing about "spherical", nor "familiar" about "unfamiliar".
    spellings = senses.snapshot.keep("known spellings", lambda: lexicon.words.filter("known")["word"])
    word, member = spellings.gather(senses.rows[entry_rows(members)]), spellings.gather(members.indices)
    longer, shorter = pl.DataFrame({"word": word, "member": member}).select(
        pl.col("member").str.ends_with(pl.col("word")), pl.col("word").str.ends_with(pl.col("member"))
    )
    derived = longer.to_numpy() | shorter.to_numpy() & (tags[members.indices] != NOUN)
    merits = np.where(derived, 1, glosses + 10) / (entry_places(members) + 4)
    best, _ = strongest(members.indptr, merits, members.indices, 1)
    labels = members.indices[best]
    labels[chosen["sense"].to_numpy()] = chosen["label"].to_numpy()
    return np.asarray(labels)


def _examples(senses: Candidates) -> tuple[np.ndarray, np.ndarray]:
    """For each sense, the sampled occurrences that show it surely and in a good sentence, and their offsets."""
    scores, occurrences = senses.scores, senses.contexts.occurrences
    quality = occurrences[:, QUALITY].take(scores.occurrences) + 1
    merit = np.where(scores.chances > 0.6, scores.chances**3 * scores.fits.clip(0.05, 0.7) * quality, 0)
    starts = offsets(np.bincount(scores.senses, minlength=len(senses.rows)))
    chosen, starts = strongest(starts, merit, scores.occurrences, EXAMPLES)
    return scores.occurrences[chosen], starts
