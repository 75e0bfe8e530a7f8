"""What the members of one synset have in common: Biemann, Bordag and Quasthoff (2004), section 4."""

import polars as pl

from lexweave.errors import TooLittleEvidenceError
from lexweave.extraction.lookup import find_entries, spell
from lexweave.similarity.classic.fuzzy import intersect
from lexweave.similarity.lookup import similar_rows
from lexweave.similarity.relations import TYPED
from lexweave.store.snapshot import Snapshot
from lexweave.wordnet.net import Wordnet
from lexweave.wordnet.records import Synset, wordnet_pos


def expand(snapshot: Snapshot, wordnet: Wordnet, synset: Synset) -> pl.DataFrame:
    """`word, score, shared, relation, confidence, known`, best first. A relation's chance is the members' mean."""
    found = (find_entries(snapshot, member) for member in synset.members)
    fitting = ([e for e in entries if e.known and synset.pos in ("X", wordnet_pos(e.pos))] for entries in found)
    members = [entries[0] for entries in fitting if entries]
    if not members:
        raise TooLittleEvidenceError(
            f"No member of {synset.id} ({', '.join(synset.members)}) is frequent in the corpus. Add text that has them."
        )
    ids = [member.id for member in members]
    rows = similar_rows(snapshot, ids)
    chances = rows.select("other", *TYPED).unpivot(index="other", variable_name="relation", value_name="confidence")
    chances = chances.group_by("other", "relation").agg(pl.col("confidence").mean().round(3))
    likeliest = chances.sort(-pl.col("confidence"), "relation").unique("other", keep="first")
    common = intersect(rows, ids).join(likeliest, on="other", maintain_order="left")
    words = spell(snapshot, common["other"])
    known = wordnet.word_numbers(words, members[0].pos, untagged=True) >= 0
    return common.select(words.alias("word"), "score", "shared", "relation", "confidence", known=known)
