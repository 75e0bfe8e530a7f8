"""Corpus senses of known words that match none of their synsets."""

import numpy as np
import polars as pl

from lexweave.extraction.lookup import spell
from lexweave.graph.arrays import entry_rows
from lexweave.proposals.entries import as_proposals, key_of
from lexweave.proposals.lemmas import word_numbers
from lexweave.proposals.matrices import best_columns, weighted
from lexweave.proposals.placing import Placer
from lexweave.proposals.signals import Signals
from lexweave.proposals.subjects import as_subjects
from lexweave.proposals.table import NEW_SENSE
from lexweave.proposals.worth import flagged
from lexweave.wordnet.matching import FEWEST_MEMBERS, MEMBERS, THRESHOLD, match_senses

WEAK, ONLY = "weak sense", "its only sense"
_SAME_TOPIC, _SURE = 0.4, 0.35
_LEAST_SHARE, _LEAST_CONFIDENCE, _LEAST_WORTH = 0.1, 0.1, 0.3
_LEAST_REAL, _FEWEST_USES, _MAIN_SHARE = 0.6, 20, 0.7


def new_senses(placer: Placer, pos_with_hypernyms: list[str]) -> pl.DataFrame:
    lemmas = placer.signals.lemmas
    subjects = _unmatched(placer.signals, pos_with_hypernyms)
    places = placer.place(subjects, pos_with_hypernyms, "Placing senses")
    own = lemmas.meanings(subjects["voter"].to_numpy()[places["at"].to_numpy()])
    likeness = np.zeros(places.height)
    rows, targets = entry_rows(own), places["target"].to_numpy()
    alike = lemmas.wordnet.taxonomy.lin(own.indices, targets[rows]) + (own.indices == targets[rows])
    np.maximum.at(likeness, rows, alike)
    # If its best place is near a synset of the word after all, the sense is only that one, badly described.
    places = places.with_columns(far=likeness < THRESHOLD + 0.05)
    places = places.filter("far", (pl.col("far") & (pl.col("confidence") >= _LEAST_CONFIDENCE)).first().over("at"))

    members = spell(lemmas.snapshot, subjects["members"])
    worth = pl.col("share").sqrt() * pl.col("real").sqrt() * (1 - (pl.col("match") / THRESHOLD) ** 2)
    worth *= 1 - (pl.col("defined").clip(0) / _SAME_TOPIC) ** 3
    # "Amino" is used like "amino acid" by being part of it.
    nearest = pl.format(" {} ", pl.col("members").list.head(3).list.join(" ").str.to_lowercase())
    inside = nearest.str.contains(pl.format(" {} ", "key"), literal=True)
    unsure = ~pl.int_range(pl.len()).is_in(places.filter(pl.col("confidence") >= _SURE)["at"].implode())
    slight = (worth < _LEAST_WORTH) | (pl.col("real") < _LEAST_REAL) | (pl.col("frequency") < _FEWEST_USES)
    tests = {
        WEAK: slight | unsure | (pl.col("pos") != "NOUN") | inside,
        # The wordnet has vomiting as a reflex, and the corpus lists it with symptoms: that is one sense, seen twice.
        ONLY: (pl.col("synsets") == 1) & (pl.col("share") > _MAIN_SHARE),
    }
    subjects = subjects.with_columns(
        members,
        frequency=(pl.col("share") * pl.col("alone")).round().clip(1),
        synsets=np.diff(lemmas.meanings(subjects["voter"].to_numpy()).indptr),
    )
    subjects = flagged(subjects, tests, 0.6 * worth).with_columns(key=key_of(NEW_SENSE, pl.col("members").list.first()))
    opening = "No synset of it fits its use like " + members.list.head(3).list.join(", ") + ". "
    places = places.with_columns(reason=opening.gather(places["at"]) + pl.col("reason")).drop("far")
    return as_proposals(NEW_SENSE, subjects, places, lemmas.wordnet)


def _unmatched(signals: Signals, pos_with_hypernyms: list[str]) -> pl.DataFrame:
    """Subjects with `members`, their `share`, the chance that they are `real`, and their best `match`."""
    lemmas, electorate = signals.lemmas, signals.electorate
    snapshot, size = lemmas.snapshot, len(lemmas.wordnet)
    senses = snapshot.table(
        "senses/senses",
        lambda rows: rows.select("id", "members", share=pl.col("share") / 100, real=pl.col("confidence") / 100),
    )
    # What looks like a new sense of a word that is seldom a noun, or seldom stands alone, is a slip of the tagger.
    usual = pl.col("alone") >= 0.4 * pl.col("frequency").sum().over("key")
    words = lemmas.words.filter("speaks", usual, pl.col("pos") != "PROPN", pl.col("key").str.len_chars() > 1)
    if pos_with_hypernyms:  # beside a hierarchy, the words that have none cannot be told from their neighbours
        words = words.filter(pl.col("pos").is_in(pos_with_hypernyms))
    subjects = as_subjects(words).join(
        senses.filter(pl.col("share") >= _LEAST_SHARE), on="id", maintain_order="left_right"
    )
    rows = subjects.with_row_index("at").select("at", "members").explode("members").drop_nulls()
    numbers = word_numbers(snapshot, rows["members"])
    rows = rows.with_columns(voter=np.where(numbers >= 0, lemmas.voters[numbers], -1)).filter(pl.col("voter") >= 0)
    rows = rows.filter(pl.int_range(pl.len()).over("at") < MEMBERS, pl.len().over("at") >= FEWEST_MEMBERS)
    ties = weighted(rows["at"], rows["voter"], 1, (subjects.height, len(lemmas) + size))
    own = best_columns(lemmas.meanings(subjects["voter"].to_numpy()), 24, size)[0]
    # Most senses have a member right beside one of the word's synsets, and need no closer look.
    lonely = (electorate.count(ties, electorate.boxes(own))[0][:, :-1].sum(axis=(1, 2)) == 0) & (
        np.diff(ties.indptr) > 0
    )
    subjects = subjects.filter(lonely)
    spelled = subjects.select("word", "pos", spell(snapshot, subjects["members"]))
    match = match_senses(lemmas.wordnet, spelled)["resemblance"].fill_null(0).to_numpy()
    subjects = subjects.with_columns(match=match).filter(match < THRESHOLD)
    # A synset whose definition is about the same things is this sense, wherever the wordnet has put it.
    defined = signals.gloss_likeness(subjects, own[lonely][match < THRESHOLD]).max(axis=1)
    return subjects.with_columns(defined=defined).filter(defined < _SAME_TOPIC)
