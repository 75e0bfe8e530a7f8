"""Compounds: the spans that could be one, and which of them the corpus treats as established."""

import re
from collections.abc import Iterator

import numpy as np
import polars as pl

from lexweave.corpus.tags import ADJ, NOUN, OPENING, PROPN
from lexweave.corpus.terms import Terms
from lexweave.extraction.hashes import extend, hash_strings
from lexweave.extraction.matcher import Matcher
from lexweave.extraction.vocabulary import fold
from lexweave.languages import Language

LONGEST = 5  # tokens; the user's own terms may be longer
_CLASSES = ("$compound_part", "$compound_joint", "$compound_agreeing", "$compound_oblique")
_NAME = np.uint64(0x5BD1E995)  # keeps the name "Post Office" apart from the noun


def term_tokens(term: str) -> list[str]:
    """The folded tokens of a compound as it is written.

    >>> term_tokens("Crohn’s disease")
    ['crohn', "'s", 'disease']
    """
    return re.sub(r"(?<=\w)('s?)(?= |$)", r" \1", term.lower().replace("’", "'")).split()


def _term_hash(term: str) -> int:
    parts = hash_strings(pl.Series(term_tokens(term)[::-1]))
    value = parts[:1]
    for at in range(1, len(parts)):
        value = extend(value, parts[at : at + 1])
    return int(value[0])


def candidate_spans(types: pl.DataFrame, ids: np.ndarray, language: Language, terms: Terms) -> pl.DataFrame:
    """Every span of `normal_types` that could be a compound.

    Its `hash` stands for the folded forms, the last word's lemma, and whether that is a name; `written` for all that
    `spell` reads, so that any span with that value spells alike. It is `whole` if no noun or name touches it, and
    `joined` if it holds a joint such as "of".
    """
    matcher = Matcher(types, language.phrases, _CLASSES)
    part, joint, agreeing, oblique = (matcher.test(pattern)[matcher.kinds] for pattern in _CLASSES)
    tag, opening = types["tag"].to_numpy(), types["before"].to_numpy() == OPENING
    spelling, key, form, lemma = (hash_strings(types[column]) for column in ("spelling", "key", "form", "lemma"))
    exact = extend(extend(form, lemma), tag.astype(np.uint64) * 4 + types["before"].to_numpy())
    spelling = np.where(agreeing, key, spelling)
    stop = types["key"].is_in([term.lower() for term in terms.stop]).to_numpy()
    part, name, nominal = part & ~stop, tag == PROPN, tag <= PROPN
    in_name = part & (name | types["form"].str.contains(r"^\p{Lu}").to_numpy())

    ends: np.ndarray = np.flatnonzero((nominal & ~stop & ~opening).take(ids)).astype(np.int32)
    ends = ends[(part | joint).take(ids.take(ends - 1))]
    last, after = ids.take(ends), ids.take(ends + 1, mode="clip")
    named: np.ndarray = name.take(last)
    hashes, written = key.take(last) + named * _NAME, exact.take(last)
    ended = opening.take(after) | ~np.where(named, name.take(after), nominal.take(after)) | (ends + 1 == len(ids))
    joined: np.ndarray = np.zeros(len(ends), np.bool_)
    found = []
    for length in range(2, LONGEST + 1):
        first, before = ids.take(ends - length + 1), ids.take(ends - length, mode="clip")
        hashes, written = extend(hashes, spelling.take(first)), extend(written, exact.take(first))
        starts, is_joint = np.where(named, in_name.take(first), part.take(first)), joint.take(first)
        alone = opening.take(first) | ~np.where(named, name.take(before), nominal.take(before))
        spans = {"start": ends - length + 1, "hash": hashes, "written": written, "whole": ended & alone}
        spans |= {"joined": joined, "oblique": oblique.take(first)}
        found.append(pl.DataFrame(spans).filter(starts & ~is_joint).with_columns(length=length))
        go = np.flatnonzero((starts | is_joint) & ~opening.take(first))
        ends, named, hashes, written, ended, joined = (
            values.take(go) for values in (ends, named, hashes, written, ended, joined | is_joint)
        )
    candidates = pl.concat(found)
    if forced := list(_forced_spans(types, ids, terms)):
        mine = pl.concat(forced).unique(["start", "length"], maintain_order=True)
        others = candidates.join(mine, on=["start", "length"], how="anti")
        candidates = pl.concat([others, mine.select(candidates.columns)])
    return candidates.with_columns(pl.col("length").cast(pl.UInt8))


def _forced_spans(types: pl.DataFrame, ids: np.ndarray, terms: Terms) -> Iterator[pl.DataFrame]:
    """The user's compounds, whatever their tags, with the last word in the given form or inflected."""
    forced = [term for term in terms.compound if len(term_tokens(term)) > 1]
    if not forced:
        return
    wanted = pl.Series(list(map(_term_hash, forced)), dtype=pl.UInt64).implode()
    spelling, opening = hash_strings(types["spelling"]), types["before"].to_numpy() == OPENING
    for column in ("spelling", "key"):
        ends = np.flatnonzero(types[column].is_in([term_tokens(t)[-1] for t in forced]).to_numpy()[ids])
        hashes = hash_strings(types[column])[ids[ends]]
        for length in range(2, max(len(term_tokens(term)) for term in forced) + 1):
            inside = ~opening[ids[ends - length + 2]]
            ends = ends[inside]
            hashes = extend(hashes[inside], spelling[ids[ends - length + 1]])
            spans = pl.DataFrame({"start": (ends - length + 1).astype(np.int32), "hash": hashes})
            spans = spans.with_columns(written=hashes + types["tag"].to_numpy()[ids[ends]])
            spans = spans.filter(pl.col("hash").is_in(wanted))
            yield spans.with_columns(whole=True, joined=False, oblique=False, length=length)


def forced_terms(terms: Terms) -> pl.DataFrame:
    """The user's compounds, as `hash` and the `term` as it was typed."""
    rows = {_term_hash(term): term for term in terms.compound}
    return pl.DataFrame(list(rows.items()), schema={"hash": pl.UInt64, "term": pl.String}, orient="row")


def least_counts(words: int) -> tuple[int, int]:
    """How often a name, and a common compound, must occur in a corpus of this many words."""
    return 1 + int(words > 300_000) + int(words > 100_000_000), max(4, round(words**0.25 / 10))


def association(candidates: pl.DataFrame, types: pl.DataFrame, simple: pl.DataFrame) -> pl.DataFrame:
    """Add `pmi` and `dice` (in bits) at the weaker of two cuts: after the first word, and before the last."""
    total, parts, frequency = types["count"].sum(), pl.col("parts"), pl.col("frequency")
    forms = types.group_by(piece="spelling").agg(size=pl.col("count").sum())
    heads = simple.filter(pl.col("tag") <= PROPN).group_by(piece="key").agg(size=frequency.sum())
    phrases = candidates.group_by(piece=parts.list.join(" ")).agg(size=frequency.sum())
    inner = pl.col("length") - 1 - pl.col("joined").cast(pl.UInt8)
    pieces = {
        "first": (parts.list.first(), forms),
        "last": (parts.list.last(), heads),
        "front": (parts.list.head(inner).list.join(" "), pl.concat([forms, phrases])),
        "back": (parts.list.tail(inner).list.join(" "), pl.concat([heads, phrases])),
    }
    for name, (piece, sizes) in pieces.items():
        candidates = (
            candidates.with_columns(piece=piece)
            .join(sizes, on="piece", how="left")
            .with_columns(pl.max_horizontal("size", frequency).cast(pl.Float64).alias(name))
            .drop("piece", "size")
        )
    first, last, front, back = map(pl.col, pieces)
    return candidates.with_columns(
        pmi=(frequency * float(total) / pl.max_horizontal(first * back, front * last)).log(2),
        dice=14 + (2 * frequency / pl.max_horizontal(first + back, front + last)).log(2),
    ).drop(*pieces)


def established(candidates: pl.DataFrame, words: int, documents: int, terms: Terms) -> pl.DataFrame:
    """The candidates that become words, each with the `priority` by which it wins where two overlap."""
    least_name, least = least_counts(words)
    whole, pmi, dice, joined, frequency = map(pl.col, ("whole", "pmi", "dice", "joined", "frequency"))
    forced = pl.col("term").is_not_null()
    name = pl.when(joined).then((whole >= least) & (pmi >= 6)).otherwise(whole >= least_name)
    # An adjective or a joint makes a free phrase far more often than a noun does.
    strictness = pl.when(joined).then(3.0).when(pl.col("first_tag") == ADJ).then(1.5).otherwise(0.0)
    strictness += 0.75 * (pl.col("length") - 2 - joined.cast(pl.UInt8))
    common = (
        (whole >= least + 2 * least * joined)
        & (4 * whole >= frequency)
        & (pl.col("documents") >= min(3, 1 + documents // 50))
        & (pmi + dice / 2 >= 10 + strictness)
        & (pmi >= 4)
    )
    forbidden = [" ".join(term_tokens(term)) for term in terms.split]
    allowed = ~pl.col("parts").list.join(" ").is_in(forbidden) & ~pl.col("as_seen").is_in(forbidden)
    return (
        candidates.filter(forced | (allowed & pl.when(pl.col("tag") == PROPN).then(name).otherwise(common)))
        .sort(forced, "length", "frequency", "hash", descending=True)
        .with_row_index("priority")
    )


def spell(types: pl.DataFrame, owner: np.ndarray) -> pl.DataFrame:
    """The `word`, `key`, `parts` and tags of spans, from their tokens' types and the span that owns each."""
    final = pl.col("owner") != pl.col("owner").shift(-1, fill_value=-1)
    initial = pl.col("owner") != pl.col("owner").shift(1, fill_value=-1)
    plain = (pl.col("before") == OPENING) & (fold(pl.col("lemma")) == pl.col("spelling"))
    piece = pl.when(final | plain).then("lemma").otherwise("form")
    glued = initial | (pl.col("before") == 0)
    return (
        types.with_columns(owner=owner)
        .with_columns(
            piece=pl.when(glued).then(piece).otherwise(" " + piece),
            part=pl.when(final).then("key").otherwise("spelling"),
        )
        .group_by("owner", maintain_order=True)
        .agg(
            word=pl.col("piece").str.join(""),
            parts="part",
            as_seen=pl.col("spelling").str.join(" "),
            first_tag=pl.col("tag").first(),
            tag=pl.col("tag").last(),
        )
        .with_columns(tag=pl.when(pl.col("tag") == PROPN).then(PROPN).otherwise(NOUN).cast(pl.UInt8))
        .drop("owner")
    )


def claim(candidates: pl.DataFrame, compounds: pl.DataFrame, size: int) -> pl.DataFrame:
    """The spans (`start`, `length`, `id`) that become words in a text of `size` tokens; the longest wins."""
    from lexweave.extraction._kernels import claim_spans

    spans = candidates.select("start", "length", "hash").join(compounds, on="hash").sort("priority", "start")
    kept = np.empty(spans.height, np.bool_)
    claim_spans(spans["start"].to_numpy(), spans["length"].to_numpy(), np.zeros(size, np.bool_), kept)
    return spans.filter(kept).sort("start").select("start", "length", "id")
