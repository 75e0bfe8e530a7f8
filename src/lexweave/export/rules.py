"""Pairs of words that a search engine may exchange.

A search engine knows neither senses nor parts of speech nor letter case, so a true synonym can still hurt: a rule
needs the shared meaning to be the usual one of both spellings. Pairs are never joined into groups.
"""

from itertools import combinations

import polars as pl

from lexweave.errors import UsageError
from lexweave.export.candidates import corpus_pairs
from lexweave.extraction.lookup import with_words
from lexweave.review.growth import Growth
from lexweave.review.records import ACCEPTED, PAIR, REJECTED, SYNONYM
from lexweave.review.state import State
from lexweave.similarity.variants import all_variants
from lexweave.store.snapshot import Snapshot
from lexweave.wordnet.records import wordnet_pos

_USUAL = 0.5  # the share of a spelling's uses that a meaning must have
_PLAIN = 0.9  # and the share below which an abbreviation is ambiguous
_SIGNED = r"\w[+#*]+(\s|$)"  # C++, C# and A* are c and a to the usual tokenisers
_PAIRS = pl.Schema(dict.fromkeys(("word", "other", "pos", "kind"), pl.String()))
_SHORT, _LABEL = "abbreviation", "label"


def search_rules(state: State, senses: pl.DataFrame, min_confidence: float | None) -> tuple[pl.DataFrame, list[str]]:
    """The rules, accepted and then useful ones first; and the accepted pairs that would hurt, each with its cause."""
    if min_confidence is not None and not 0 <= min_confidence <= 1:
        raise UsageError("A confidence lies between 0 and 1. For 80%, give --min-confidence 0.8.")
    snapshot = state.snapshot
    accepted, left_out = _accepted(state.growth)
    variants = with_words(snapshot, all_variants(snapshot), "other")
    pairs = [accepted.with_columns(accepted=True, confidence=pl.lit(None, pl.Float64))]
    if min_confidence is not None:
        found = corpus_pairs(snapshot, state.growth.base.wordnet, variants, min_confidence)
        pairs.append(found.with_columns(accepted=False).filter(~_pair().is_in(_refused(state))))
    names = {*accepted["word"], *accepted["other"]}
    polysemous = [name for name in names if len(state.growth.senses(name, "NOUN")) > 1]
    rules = _with_abbreviations(pl.concat(pairs, how="diagonal"), variants, polysemous)
    for side, opposite in ("word", "other"), ("other", "word"):
        rules = _with_usage(snapshot, senses, rules, side, opposite)
    kind, stated = pl.col("kind"), pl.col("kind") == PAIR
    rules = rules.with_columns(
        cause=pl.when(~pl.all_horizontal(pl.col("word", "other").str.contains(r"[\p{L}\p{N}]")))
        .then(pl.lit("a search engine drops a term without letters"))
        .when(~stated & pl.any_horizontal(pl.col("word", "other").str.contains(_SIGNED)))
        .then(pl.lit("a search engine drops the signs that tell it from another word"))
        .when(_pair().is_in(_decided_pairs(state, REJECTED)))
        .then(pl.lit("the pair was rejected"))
        .when(~stated & (pl.min_horizontal("word_usual", "other_usual") < _USUAL))
        .then(pl.lit("one of the spellings is usually another word"))
        .when((kind == SYNONYM) & (pl.col("word_minor") | pl.col("other_minor")))
        .then(pl.lit("the shared sense is a minor one in the corpus")),
        one_way=pl.col("short") & (pl.col("ambiguous") | (pl.col("word_usual") < _PLAIN)),
        use=pl.min_horizontal("word_uses", "other_uses").log1p() * pl.col("confidence").fill_null(1),
    )
    harmful = rules.filter("accepted", pl.col("cause").is_not_null(), ~_pair().is_in(_decided_pairs(state, ACCEPTED)))
    left_out += harmful.select(pl.format("{} and {}: {}.", "word", "other", "cause")).to_series().to_list()
    rules = rules.filter(pl.col("cause").is_null()).with_columns(pl.col("word", "other").str.to_lowercase())
    rules = rules.with_columns(pl.col("one_way").any().over(_pair())).filter(pl.col("word") != pl.col("other"))
    # Of a pair that came several ways, the row that knows its abbreviation is kept, and then the surest.
    rules = rules.with_columns(pl.col("accepted").any().over(_pair())).sort(
        "short", pl.col("confidence").is_null(), "use", "word", "kind", descending=[True, True, True, False, False]
    )
    rules = rules.filter(_pair().is_first_distinct())
    rules = rules.sort("accepted", "use", "word", "other", descending=[True, True, False, False])
    return rules.select("word", "other", "kind", "one_way", "accepted", "confidence"), sorted(set(left_out))


def _pair() -> pl.Expr:
    """The same for a pair in either order and any letter case."""
    word, other = pl.col("word").str.to_lowercase(), pl.col("other").str.to_lowercase()
    return pl.concat_str(pl.min_horizontal(word, other), pl.max_horizontal(word, other), separator="\t")


def _name(word: str, other: str) -> str:
    return "\t".join(sorted((word.lower(), other.lower())))


def _decided_pairs(state: State, status: str) -> list[str]:
    decisions = state.ledger.decisions.values()
    return [_name(pair.lemma, pair.labels[0]) for pair in decisions if pair.kind == PAIR and pair.status == status]


def _refused(state: State) -> list[str]:
    """Pairs that a reviewer rejected as synonyms, or related in another way."""
    return [
        _name(decision.lemma, lemma)
        for decision in state.ledger.decisions.values()
        for link in decision.links
        if decision.status == (REJECTED if link.relation == SYNONYM else ACCEPTED)
        for lemma in link.target.lemmas
    ]


def _accepted(growth: Growth) -> tuple[pl.DataFrame, list[str]]:
    """The labels of one entry with each other, and a synonym with the words that its synset had to start with."""
    rows: list[tuple[str, ...]] = [
        (pair.lemma, pair.labels[0], pair.pos, PAIR) for pair in growth.accepted if pair.kind == PAIR
    ]
    left_out = []
    for synset, added in growth.additions.items():
        first = added.decisions[0]
        members = (first.lemma, *first.labels) if added.new else growth.base.synset(synset).members
        for decision in added.decisions:
            rows += [(*pair, decision.pos, _LABEL) for pair in combinations((decision.lemma, *decision.labels), 2)]
            for member in members if decision.joins else ():
                pair = decision.lemma, member
                if minor := [word for word in pair if growth.senses(word, decision.pos)[:1] not in ([], [synset])]:
                    left_out.append(f"{pair[0]} and {pair[1]}: this is not the first sense of {minor[0]}.")
                else:
                    rows.append((*pair, decision.pos, SYNONYM))
    return pl.DataFrame(rows, _PAIRS, orient="row"), left_out


def _with_abbreviations(rules: pl.DataFrame, variants: pl.DataFrame, polysemous: list[str]) -> pl.DataFrame:
    """Put an abbreviation first, and say whether the word is `short` and `ambiguous`."""
    from lexweave.similarity.abbreviations import looks_short

    known = variants.filter(kind=_SHORT).group_by(word="other").agg(pl.col("ambiguous").any())

    def short(side: str, opposite: str) -> pl.Expr:
        shape = looks_short(pl.col(side)) | pl.col(side).str.to_uppercase().is_in(known["word"].implode())
        return shape & (2 * pl.col(side).str.len_chars() < pl.col(opposite).str.len_chars() + 2)

    turned = short("other", "word")
    rules = rules.with_columns(
        word=pl.when(turned).then("other").otherwise("word"), other=pl.when(turned).then("word").otherwise("other")
    ).with_columns(short=short("word", "other"))
    # Two letters nearly always have other meanings, whether or not the corpus spells them out.
    tiny = (pl.col("word").str.len_chars() < 3) & (pl.col("kind") != PAIR)
    rules = rules.join(known, on="word", how="left", maintain_order="left")
    return rules.with_columns(
        ambiguous=pl.col("ambiguous").fill_null(False) | tiny | pl.col("word").is_in(polysemous),
        kind=pl.when("short", pl.col("kind") != PAIR).then(pl.lit(_SHORT)).otherwise("kind"),
    )


def _with_usage(
    snapshot: Snapshot, senses: pl.DataFrame, rules: pl.DataFrame, side: str, opposite: str
) -> pl.DataFrame:
    """For one side: its `_uses`, the share of its spelling that is `_usual`ly it, and whether the sense is `_minor`."""
    spelling, noun = pl.col("word").str.to_lowercase(), wordnet_pos(pl.col("pos").cast(pl.String))
    asked = rules.select(word=side, other=opposite, pos="pos", kind="kind", short=pl.col("short") & (side == "word"))
    asked = asked.with_columns(spelling=spelling, pos=noun).with_row_index("row")
    wanted = spelling.is_in(asked["spelling"].implode())
    words = snapshot.table(
        "words/words", lambda t: t.filter(wanted).select("word", noun, "frequency", spelling=spelling)
    )
    # Taggers guess at abbreviations, which their capitals tell better; a variant is one in any part of speech.
    itself = (
        pl.when("short")
        .then(pl.col("word_right") == pl.col("word"))
        .otherwise((pl.col("pos_right") == pl.col("pos")) | (pl.col("kind") != SYNONYM))
    )
    usage = asked.join(words, on="spelling")
    usage = usage.group_by("row").agg(uses=pl.col("frequency").filter(itself).sum(), total=pl.col("frequency").sum())
    # Senses are often split too finely, so the commonest one counts as usual whatever its share.
    shared = pl.col("members").list.contains(pl.col("other"))
    meanings = asked.join(senses.select("word", noun, "sense", "share", "members"), on=["word", "pos"])
    usual = (pl.col("share").filter(shared).sum() >= _USUAL) | (shared & (pl.col("sense") == 1)).any()
    meanings = meanings.group_by("row").agg(minor=shared.any() & ~usual)
    found = asked.select("row").join(usage, on="row", how="left").join(meanings, on="row", how="left").sort("row")
    return rules.hstack(
        found.select(
            pl.col("uses").fill_null(0).alias(f"{side}_uses"),
            (pl.col("uses") / pl.col("total")).fill_null(1).alias(f"{side}_usual"),
            pl.col("minor").fill_null(False).alias(f"{side}_minor"),
        )
    )
