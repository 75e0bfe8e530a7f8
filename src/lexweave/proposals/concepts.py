"""A thesaurus from nothing: the corpus's terms as concepts, placed among each other and the accepted ones."""

from collections.abc import Sequence

import polars as pl

from lexweave.proposals.additions import additions
from lexweave.proposals.entries import as_proposals, key_of, with_definitions
from lexweave.proposals.lemmas import KIND, Lemmas, corpus_words, similar_pairs
from lexweave.proposals.placing import PLACES, Placer
from lexweave.proposals.subjects import as_subjects, lessons
from lexweave.proposals.table import CONCEPT
from lexweave.proposals.variant_groups import grouped
from lexweave.proposals.voting import corpus_shares
from lexweave.proposals.worth import judge
from lexweave.similarity.terms import all_terms
from lexweave.similarity.variants import all_variants
from lexweave.store.snapshot import Snapshot
from lexweave.wordnet.concepts import Concept, wordnet_from_concepts
from lexweave.wordnet.records import Lexicon

_NOUNS = ["NOUN", "PROPN"]
_PENDING = "term|"  # begins the id of a term that is not yet a concept
_SURE, _RELATED, _LEAST_RELATED = 0.4, 3, 0.15


def concepts(snapshot: Snapshot, accepted: Sequence[Concept], threads: int) -> pl.DataFrame:
    """Proposals of concepts, and of members and relations among the `accepted` ones."""
    lexicon = Lexicon("thesaurus", "1", "Thesaurus", snapshot.settings.lang)
    base = Lemmas(snapshot, wordnet_from_concepts(lexicon, accepted))
    terms = _terms(snapshot)
    terms = terms.filter(base.find(terms["word"], terms["pos"]) < 0)
    heads = terms.filter(pl.col("flags").list.len() == 0).select("id", "word", "labels")
    pending = [Concept(f"{_PENDING}{id}", [word, *labels]) for id, word, labels in heads.iter_rows()]
    lemmas = Lemmas(snapshot, wordnet_from_concepts(lexicon, [*accepted, *pending]))
    placer = Placer.learn(lemmas, lessons(lemmas).filter(pl.col("own") < len(accepted)), threads)
    own = lemmas.wordnet.synset_numbers(_PENDING + terms["id"].cast(pl.String))
    subjects = as_subjects(lemmas.words[terms["number"]]).with_columns(own=own, whole=own >= 0)
    places = placer.place(subjects, _NOUNS, "Placing terms")
    places = _ranked(lemmas, terms, subjects, places, len(accepted))

    terms = with_definitions(snapshot, terms.with_columns(key=key_of(CONCEPT)))
    scores = terms.select("key", "score").unique("key", keep="first")
    rows = as_proposals(CONCEPT, terms, places, lemmas.wordnet).join(scores, on="key", maintain_order="left")
    waiting = pl.col("synset").str.starts_with(_PENDING)
    linked = (pl.col("confidence") * pl.col("relation").is_not_null()).first().over("key")
    rows = rows.with_columns(
        synset=pl.when(~waiting).then("synset"),
        lemmas=pl.when(waiting).then(pl.col("lemmas").list.head(1)).otherwise(pl.col("lemmas").fill_null([])),
        # A term is wanted for its own sake, so its place counts for little.
        priority=(pl.col("worth") * pl.col("score") * (3 + linked) / 12).round(5),
    ).drop("score")
    return pl.concat([rows, additions(base, corpus_shares(base), relations=True)]) if accepted else rows


def _terms(snapshot: Snapshot) -> pl.DataFrame:
    """Judged words with their `score` as terms. An abbreviation's score goes to its full form."""
    scores = all_terms(snapshot).select("id", "score")
    short = all_variants(snapshot).filter(~pl.col("ambiguous"), kind="abbreviation")
    full = short.join(scores, left_on="other", right_on="id").select(pl.col("id").cast(scores["id"].dtype), "score")
    scores = pl.concat([scores, full]).group_by("id").agg(pl.col("score").max())
    words = corpus_words(snapshot).filter("known", KIND == "NOUN").join(scores, on="id", maintain_order="left")
    return grouped(snapshot, judge(snapshot, words, None))


def _ranked(
    lemmas: Lemmas, terms: pl.DataFrame, subjects: pl.DataFrame, places: pl.DataFrame, accepted: int
) -> pl.DataFrame:
    """A sure place first, or else no link at all; then the other places, and related concepts."""
    at, target, confidence = pl.col("at"), pl.col("target"), pl.col("confidence")
    # Terms are ordered by generality, and a term is put only under an earlier one, so that no cycle is proposed.
    order = subjects.select(target="own", order=_generality(lemmas.snapshot, terms))
    places = places.with_columns(mine=order["order"].gather(places["at"]))
    places = places.join(order.filter(target >= 0), on="target", how="left", maintain_order="left")
    broader = (pl.col("relation") == "hypernym") & (pl.col("order") < pl.col("mine"))
    places = places.filter((target < accepted) | broader, confidence >= 0.02).select(PLACES.names())

    best = subjects.select(at=pl.int_range(pl.len())).join(
        places.group_by("at").agg(confidence.max(), total=confidence.sum()), on="at", how="left"
    )
    alone = best.filter(confidence.fill_null(0) < _SURE).select(
        at,
        confidence=(1 - pl.col("total").fill_null(0)).clip(0).round(4),
        reason=pl.lit("It is a term of this corpus, and no broader term is sure."),
    )
    related = _related(lemmas, subjects)
    related = related.join(places, on=["at", "target"], how="anti", maintain_order="left")
    return pl.concat([PLACES.to_frame(), alone, places, related], how="diagonal_relaxed").sort(at, maintain_order=True)


def _generality(snapshot: Snapshot, terms: pl.DataFrame) -> pl.Series:
    """Ranks from 1, by how many words the text puts under a term, or under the compounds that it heads."""
    stated = snapshot.table(
        "thesaurus/statements", lambda t: t.filter(pl.col("kind").is_in(["hypernym", "definition"]))
    )
    kinds = stated.group_by("other").agg(kinds=pl.col("id").n_unique())
    terms = terms.join(kinds, left_on="id", right_on="other", how="left", maintain_order="left")
    own = pl.col("kinds").fill_null(0).cast(pl.Int64) + 1
    breadth = (
        pl.when(pl.col("key").str.contains("[ -]"))
        .then(own)
        .otherwise(own.sum().over(pl.col("stem").str.extract(r"([^ -]*)$")))
    )
    return terms.select(pl.struct(-breadth, -pl.col("frequency"), "id").rank("ordinal")).to_series()


def _related(lemmas: Lemmas, subjects: pl.DataFrame) -> pl.DataFrame:
    mine = subjects.select("number", "own", at=pl.int_range(pl.len()))
    pairs = mine.join(similar_pairs(lemmas.snapshot), on="number", maintain_order="left_right")
    pairs = pairs.with_columns(voter=lemmas.voters[pairs["other"].to_numpy()]).filter(pl.col("voter") >= 0)
    senses, witness = lemmas.senses, lemmas.words["word"].gather(pairs["other"])
    pairs = pairs.with_columns(
        relation=pl.lit("related"),
        target=senses.indices[senses.indptr[pairs["voter"].to_numpy()]],
        confidence=pl.sum_horizontal("co-hyponym", "antonym", "synonym").cast(pl.Float64).clip(0, 1).round(4),
        reason="It is used like “" + witness + "”.",
        witness=witness,
    )
    target, confidence = pl.col("target"), pl.col("confidence")
    pairs = pairs.filter(target != pl.col("own"), confidence >= _LEAST_RELATED)
    pairs = pairs.sort("at", -confidence, target).unique(["at", "target"], keep="first", maintain_order=True)
    return pairs.filter(pl.int_range(pl.len()).over("at") < _RELATED).select(PLACES.names())
