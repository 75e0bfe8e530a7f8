"""New members and relations for a synset, from what the similar words of its members have in common.

This is the fuzzy intersection of Biemann, Bordag and Quasthoff (2004), section 4, for all synsets at once. What a
common word is to the synset is learnt from the members and relations that the wordnet already has.
"""

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from lexweave.proposals.entries import as_proposals, described, key_of
from lexweave.proposals.lemmas import Lemmas, numbered, similar_pairs
from lexweave.proposals.matrices import best_columns, shared_out, weighted
from lexweave.proposals.ranker import FEWEST_CASES, fit_ranker
from lexweave.proposals.reasons import sentence
from lexweave.proposals.table import NEW_MEMBER, NEW_RELATION, SCHEMA
from lexweave.proposals.voting import synset_files
from lexweave.proposals.worth import flagged
from lexweave.similarity.classic.fuzzy import FUZZINESS
from lexweave.similarity.relations import TYPED

CLOSE, UNSTATED, AMBIGUOUS = "already close", "never stated", "ambiguous"
_NEAREST, _LEAST_SHARE = 15, 0.25  # the words taken for a member, and how far a member must mean the synset
_LESSONS, _LEAST_CONFIDENCE = 40_000, 0.12
# That a pair is missing speaks against it. The learnt odds are scaled by this assumed ratio of the true pairs that a
# wordnet overlooks to those that it has.
_OVERLOOKED = 0.25


def additions(lemmas: Lemmas, shares: csr_array, *, relations: bool) -> pl.DataFrame:
    wordnet, taxonomy, pairs = lemmas.wordnet, lemmas.wordnet.taxonomy, _common_words(lemmas, shares)
    if pairs.is_empty():
        return SCHEMA.to_frame()
    sources, voters = pairs["source"].to_numpy(), pairs["voter"].to_numpy()
    meanings, clarity = (array.ravel()[voters] for array in best_columns(shares, 1, 0))
    up = taxonomy.hypernyms
    linked = taxonomy.relation(*wordnet.tables.relations["type"].unique())
    theirs = lemmas.meanings(voters)

    def reached(relation: csr_array) -> np.ndarray:
        return np.asarray(theirs.multiply(relation[sources]).sum(axis=1) > 0)

    member, above = theirs[np.arange(len(sources)), sources] > 0, reached(taxonomy.ancestors)
    below = (theirs @ taxonomy.ancestors)[np.arange(len(sources)), sources] > 0
    near = reached(linked + linked.T) | ((theirs @ up).multiply(up[sources]).sum(axis=1) > 0)
    words = lemmas.words[pairs["other"]]
    pairs = pairs.with_columns(
        words["word"], words["pos"], close=near | above | below, target=meanings, clarity=clarity, common=words["alone"]
    )
    pairs = pairs.with_columns(field=_field_shares(lemmas, shares, pairs))
    signals = (
        pairs.select(
            pl.col("field").sqrt(),
            pl.col("fuzzy", "strongest", "share", "clarity", "agreeing", "speakers"),
            pl.col(TYPED).sqrt(),
            pl.col("alias", "stated", "inverse", "listed", "common", "frequency").log1p(),
            verb=pl.col("pos") == "VERB",
            adjective=pl.col("pos") == "ADJ",
        )
        .to_numpy()
        .astype(np.float32)
    )

    def rated(prior: pl.Expr, known: np.ndarray, among: np.ndarray) -> pl.DataFrame:
        """The pairs that the wordnet lacks, with the chance that they are true."""
        chance = pairs.select(prior.clip(0.002, 0.95)).to_numpy().astype(np.float32)
        odds, cases = np.log(chance / (1 - chance)), np.flatnonzero(among)
        cases = cases[:: 1 + len(cases) // _LESSONS]
        if known[cases].sum() >= FEWEST_CASES:
            ranker = fit_ranker(signals[cases, :, None], odds[cases], known[cases, None], batch=256)
            chance = ranker.chances(signals.T[:, :, None], odds + np.float32(np.log(_OVERLOOKED)))
        chances = chance.ravel().astype(np.float64).round(4)
        return pairs.with_columns(confidence=chances).filter(among & ~known & (chances >= _LEAST_CONFIDENCE))

    used = pl.format("it is used like {}", _quoted("members"))
    found = [_members(lemmas, rated(pl.col("synonym"), member, np.ones_like(member)), used)]
    layered = wordnet.tables.synsets["pos"].gather(sources).is_in(["NOUN", "VERB"]).to_numpy()
    if relations:
        hypernyms = rated(pl.col("hypernym") + 0.1 * pl.col("stated").log1p(), above, ~member & ~below & layered)
        related = rated(pl.col("co-hyponym") + pl.col("antonym"), near, ~member & ~above & ~below)
        found += [_relations(lemmas, hypernyms, "hypernym"), _relations(lemmas, related, "related")]
    return pl.concat(found)


def _field_shares(lemmas: Lemmas, shares: csr_array, pairs: pl.DataFrame) -> np.ndarray:
    """How many of each word's similar words are in its synset's lexicographer file: this tells homographs apart."""
    files, similar = synset_files(lemmas.wordnet), similar_pairs(lemmas.snapshot)
    shape = lemmas.words.height, len(lemmas)
    ties = weighted(similar["number"], lemmas.voters[similar["other"].to_numpy()], similar["score"], shape)
    filed = shares @ weighted(np.arange(len(files)), files, 1, (len(files), int(files.max()) + 1))
    return np.asarray((shared_out(ties) @ filed)[pairs["other"].to_numpy(), files[pairs["source"].to_numpy()]])


def _quoted(words: str) -> pl.Expr:
    return "“" + pl.col(words).list.head(3).list.join("”, “") + "”"


def _common_words(lemmas: Lemmas, shares: csr_array) -> pl.DataFrame:
    """A row for each synset `source` and each word `other` that enough of its members have among their nearest."""
    snapshot, words, kind, weight = lemmas.snapshot, lemmas.words, pl.col("kind"), pl.col("weight")
    speakers = words.filter("speaks", pl.col("pos") != "PROPN")
    meant = shares[speakers["voter"].to_numpy()].tocoo()
    members: pl.DataFrame = speakers.select("number", "word", "alone")[meant.row]
    members = members.with_columns(source=meant.col, weight=meant.data)
    members = members.filter(weight >= _LEAST_SHARE).sort("source", -weight, "number")
    members = members.with_columns(speakers=pl.len().over("source"), total=weight.sum().over("source"))
    pairs = similar_pairs(snapshot).filter(pl.int_range(pl.len()).over("number") < _NEAREST)
    pairs = pairs.with_columns(membership=pl.col("score") / pl.col("score").max().over("number"))
    pairs = pairs.filter(words["speaks"].gather(pairs["other"]), words["speaks"].gather(pairs["number"]))

    said = numbered(snapshot, snapshot.table("thesaurus/statements", lambda rows: rows.select("id", "other", "kind")))
    said = said.group_by("number", "other").agg(
        alias=(kind == "alias").sum(), stated=kind.is_in(["hypernym", "definition"]).sum()
    )
    back = said.select(number="other", other="number", alias_back="alias", inverse="stated")
    listed = numbered(snapshot, snapshot.table("links/links", lambda rows: rows.select("id", "other", listed="count")))
    for counts in said, back, listed:
        pairs = pairs.join(counts, on=["number", "other"], how="left", maintain_order="left")
    pairs = members.join(pairs.fill_null(0), on="number", maintain_order="left_right")
    # A member is not among its own nearest words, so it is judged by the others, as a word outside the synset is.
    own = members.select("source", other="number", own="weight")
    pairs = pairs.join(own, on=["source", "other"], how="left", maintain_order="left").with_columns(
        speakers=pl.col("speakers") - pl.col("own").is_not_null(), total=pl.col("total") - pl.col("own").fill_null(0)
    )
    found = pairs.group_by("source", "other", maintain_order=True).agg(
        *((pl.col(name) * weight).sum() / pl.col("total").first() for name in TYPED),
        pl.col("speakers").first(),
        pl.col("stated", "inverse", "listed").sum(),
        alias=(pl.col("alias") + pl.col("alias_back")).sum(),
        fuzzy=(pl.col("membership") * weight).sum() / pl.col("total").first(),
        strongest=pl.col("score").max(),
        share=weight.max(),
        agreeing=pl.len(),
        frequency=(pl.col("alone") * weight).sum().round().cast(pl.Int64),
        members="word",
    )
    found = found.filter(pl.col("agreeing") >= ((1 - FUZZINESS) * pl.col("speakers") - 1e-6).ceil())
    return found.with_columns(voter=lemmas.voters[found["other"].to_numpy()])


def _one_place(lemmas: Lemmas, kind: str, rows: pl.DataFrame, flags: dict[str, pl.Expr], worth: float) -> pl.DataFrame:
    rows = flagged(rows, flags, worth).drop("members")
    rows = rows.sort(-pl.col("confidence"), "key").unique("key", keep="first", maintain_order=True)
    places = rows.with_row_index("at").select("at", "relation", "target", "confidence", "reason", "witness")
    return as_proposals(kind, rows.drop(places.columns, strict=False), places, lemmas.wordnet)


def _members(lemmas: Lemmas, rows: pl.DataFrame, used: pl.Expr) -> pl.DataFrame:
    synsets = described(lemmas.wordnet, rows["source"])
    named = pl.when(pl.col("alias") > 0).then(pl.lit("the text gives it as another name"))
    rows = rows.with_columns(
        key=key_of(NEW_MEMBER, pl.lit(synsets["ili"].fill_null(synsets["synset"]))),
        relation=pl.lit("synonym"),
        target="source",
        frequency=pl.min_horizontal("frequency", "common"),
        reason=sentence([named, used], ""),
        witness=pl.col("members").list.first(),
    )
    word, member = pl.col("word"), pl.col("members").list.first()
    nested = word.str.contains(member, literal=True) | member.str.contains(word, literal=True)
    flags = {
        CLOSE: pl.col("close") | nested,
        UNSTATED: pl.col("alias") + pl.col("agreeing") < 3,
        AMBIGUOUS: (pl.col("field") < 0.15) | (pl.col("share") < 0.5) | (pl.col("antonym") > 0.15),
    }
    return _one_place(lemmas, NEW_MEMBER, rows.drop("source"), flags, 0.5)


def _relations(lemmas: Lemmas, rows: pl.DataFrame, relation: str) -> pl.DataFrame:
    if relation == "related":  # it holds both ways, and is proposed once
        ends = [
            measure("source", "target").alias(measure.__name__) for measure in (pl.min_horizontal, pl.max_horizontal)
        ]
        rows = rows.sort(-pl.col("confidence"), "source", "target").filter(pl.struct(ends).is_first_distinct())
    source, target = (described(lemmas.wordnet, rows[end]) for end in ("source", "target"))
    count = pl.col("stated" if relation == "hypernym" else "listed")
    said = "the text calls it a kind of “{}” {}" if relation == "hypernym" else "it is listed with “{}” {}"
    times = pl.when(count > 1).then(pl.format("{} times", count)).otherwise(pl.lit("once"))
    clauses = [
        pl.when(count > 0).then(pl.format(said, "word", times)),
        pl.format("“{}” is used like {}", "word", _quoted("members")),
    ]
    rows = rows.with_columns(
        reason=sentence(clauses, ""),
        witness="word",
        word=source["lemmas"].list.first(),
        source=source["synset"],
        source_ili=source["ili"],
        source_lemmas=source["lemmas"],
        relation=pl.lit(relation),
    )
    first, second = (pl.lit(end["ili"].fill_null(end["synset"])) for end in (source, target))
    rows = rows.with_columns(key=key_of(NEW_RELATION, first, "relation", second))
    flags = {UNSTATED: count < 2, AMBIGUOUS: pl.min_horizontal("clarity", "share") < 0.8}
    flags |= {CLOSE: pl.col("close")}
    return _one_place(lemmas, NEW_RELATION, rows, flags, 0.3 if relation == "hypernym" else 0.1)
