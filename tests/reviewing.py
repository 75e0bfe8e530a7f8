"""A miniature wordnet and some proposals against it, for the tests of decisions and exports."""

import polars as pl

from lexweave.proposals.table import SCHEMA, proposal_key, write_proposals
from lexweave.wordnet import Concept, Lexicon, wordnet_from_concepts

# Each synset's lemmas and hypernym.
SYNSETS = {
    "entity": ("entity", None),
    "animal": ("animal beast", "entity"),
    "rodent": ("rodent", "animal"),
    "mouse": ("mouse", "rodent"),
    "rat": ("rat", "rodent"),
    "bird": ("bird", "animal"),
    "crane": ("crane", "bird"),
    "device": ("device", "entity"),
    "machine": ("machine", "device"),
    "excavator": ("excavator shovel", "machine"),
    "monitor": ("monitor screen", "device"),
    "sieve": ("sieve screen", "device"),
}
HOSTILE = ["=SUM(A1)", "<b>R&D</b>", 'say "a, b"', "a => b", "#tag \\ é", "'quoted", "-1+2", "日本語"]


def mini(version="1", prefix="mini", without=(), ili=True, more=None):
    synsets = {name: value for name, value in (SYNSETS | (more or {})).items() if name not in without}
    concepts = [
        Concept(
            f"{prefix}-{name}",
            lemmas.split(),
            definition=f"the {name} of a toy",
            relations=[("hypernym", f"{prefix}-{parent}")] if parent else [],
            ili=f"i{sum(name.encode()) * len(name)}" if ili else None,
            lexfile="noun.toy",
        )
        for name, (lemmas, parent) in synsets.items()
    ]
    concepts.append(Concept(f"{prefix}-furry", ["furry"], "ADJ", "with fur"))
    return wordnet_from_concepts(Lexicon("mini", version, "Mini", "en"), concepts)


def proposal(wordnet, word, *places, kind="new word", details=(), confidence=0.8, **more):
    """Rows for one proposal. A place is a relation and a lemma, which with no wordnet is a term."""
    rows = []
    for rank, (relation, lemma) in enumerate(places or [(None, None)], 1):
        row = {"relation": relation, "lemmas": [lemma] if lemma else [], "rank": rank, "confidence": confidence / rank}
        if wordnet and lemma:
            synset = wordnet.synsets(lemma)[0]
            row |= {"synset": synset.id, "ili": synset.ili, "lemmas": list(synset.members), "gloss": synset.definition}
        about = {"word": word, "pos": "NOUN", "kind": kind, "key": proposal_key(kind, word, "NOUN", *details)}
        rows.append(row | about | {"frequency": 50, "flags": [], "labels": [], "reason": "a reason"} | more)
    return rows


def relation(wordnet, word, lemma):
    source, target = wordnet.synsets(word)[0], wordnet.synsets(lemma)[0]
    about = {"source": source.id, "source_ili": source.ili, "source_lemmas": list(source.members)}
    details = source.ili or source.id, "hypernym", target.ili or target.id
    return proposal(wordnet, word, ("hypernym", lemma), kind="new relation", details=details, confidence=0.3, **about)


def new_sense(wordnet, *members):
    return proposal(
        wordnet, "mouse", ("hypernym", "device"), kind="new sense", details=members[:1], members=list(members)
    )


def store(project, wordnet, *proposals):
    rows = pl.DataFrame([row for rows in proposals for row in rows], schema=SCHEMA)
    write_proposals(project.snapshot, rows, "default", wordnet)
    return project


def propose(project, wordnet=None):
    wordnet = wordnet or mini()
    defined = {"definition": "The hamster is a very furry animal.", "definition_source": "Pets 5", "witness": "rat"}
    return store(
        project,
        wordnet,
        proposal(wordnet, "hamster", ("hypernym", "rodent"), ("hypernym", "animal"), confidence=0.9, **defined),
        proposal(wordnet, "heron", ("hypernym", "bird"), labels=["hern"]),
        proposal(wordnet, "digger", ("synonym", "excavator"), confidence=0.6),
        new_sense(wordnet, "keyboard", "printer", "joystick", "modem"),
        relation(wordnet, "monitor", "machine"),
        proposal(wordnet, "Anna", ("hypernym", "animal"), flags=["name"]),
    )


def propose_concepts(project):
    return store(
        project,
        None,
        proposal(None, "animal", kind="concept"),
        proposal(None, "bird", ("hypernym", "animal"), kind="concept"),
        proposal(None, "heron", ("hypernym", "bird"), ("related", "marsh"), kind="concept", labels=["hern"]),
        proposal(None, "marsh", kind="concept"),
    )
