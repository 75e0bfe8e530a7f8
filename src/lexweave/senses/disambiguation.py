"""Telling which sense an occurrence has, in new text and in the corpus."""

from dataclasses import dataclass
from functools import partial

import numpy as np
import polars as pl

from lexweave.corpus.shard import kept_shard, offsets, spread
from lexweave.corpus.tags import NOUN, OPENING, PROPN
from lexweave.corpus.tokens import Tokens
from lexweave.extraction import compounds
from lexweave.extraction.hits import kept_spans
from lexweave.extraction.lexicon import lexicon_of
from lexweave.extraction.rules import language_of, terms_of
from lexweave.extraction.stream import Stream, make_stream, type_words
from lexweave.extraction.vocabulary import fold, normal_types
from lexweave.senses.occurrences import INSIDE, ROW, describe
from lexweave.senses.scoring import Contexts, load_models, normalised, score
from lexweave.similarity.counts import FILLERS
from lexweave.store.snapshot import Snapshot

_OTHER_TAG = 5.0  # log odds against a part of speech that the tagger did not choose
_TOPIC, _FREQUENCY = 8.0, 0.7  # weights in the choice between words of one spelling
_LEAST_EVIDENCE = 0.6  # log odds between the best and the worst sense, below which the context says nothing
_ANSWERS = pl.Schema({"target": pl.Int64, "id": pl.Int32, "sense": pl.Int32, "confidence": pl.Float64})


@dataclass(frozen=True)
class Text:
    """Tokens in the project's terms. A type that is no word of it has the word -2."""

    types: pl.DataFrame
    ids: np.ndarray
    sentences: np.ndarray
    words: np.ndarray  # by type
    spans: pl.DataFrame  # of compounds: start, length, id


def _vocabulary(snapshot: Snapshot) -> pl.DataFrame:
    """The words that can matter, with their folded `key` and `tag`."""

    def query(words: pl.LazyFrame) -> pl.LazyFrame:
        columns = "id", "known", "alone", fold(pl.col("word")).alias("key"), pl.col("pos").to_physical().alias("tag")
        return words.filter(pl.col("known") | (pl.col("id") < FILLERS)).select(columns).cast({"tag": pl.UInt8})

    return snapshot.keep("vocabulary", lambda: snapshot.table("words/words", query))


def read_tokens(snapshot: Snapshot, tokens: Tokens) -> Text:
    terms = terms_of(snapshot)
    types = normal_types(tokens.types, terms)
    by_key = _vocabulary(snapshot).unique(["key", "tag"], keep="first")
    exact = types.join(by_key, on=["key", "tag"], how="left", maintain_order="left")["id"]
    # A word that the corpus has only under another tag still tells the topic.
    loose = types.join(by_key.sort("id").unique("key", keep="first"), on="key", how="left", maintain_order="left")["id"]
    words = exact.fill_null(loose).fill_null(-2).to_numpy()
    established = snapshot.keep("compounds", lambda: snapshot.table("words/compounds"))
    found = compounds.candidate_spans(types, tokens.ids, language_of(snapshot), terms)
    return Text(types, tokens.ids, tokens.sentences, words, compounds.claim(found, established, len(tokens.ids)))


def _stream(snapshot: Snapshot, text: Text, spans: pl.DataFrame) -> Stream:
    chosen = np.arange(len(text.sentences) - 1)
    return make_stream(text.types, text.ids, text.sentences, chosen, text.words, spans, lexicon_of(snapshot).tags)


def _occurrences_at(snapshot: Snapshot, text: Text, starts: np.ndarray, stops: np.ndarray) -> np.ndarray:
    """The occurrences at these spans of tokens. A compound around one is taken apart, and becomes its context."""
    lexicon, first = lexicon_of(snapshot), np.append(text.spans["start"].to_numpy(), np.int32(-1))
    stop, word = first + np.append(text.spans["length"].to_numpy(), 0), np.append(text.spans["id"].to_numpy(), -1)
    span = np.searchsorted(first[:-1], starts, "right") - 1
    inside = (starts < stop[span]) & ((starts != first[span]) | (stops != stop[span]))
    stream = _stream(snapshot, text, text.spans.filter(~np.isin(np.arange(text.spans.height), span[inside])))
    found = describe(stream, lexicon, np.searchsorted(stream.starts, starts, "right") - 1)
    found[inside, INSIDE] = lexicon.rows[word[span[inside]]]
    return found


def _choose(snapshot: Snapshot, occurrences: np.ndarray, rivals: pl.DataFrame) -> pl.DataFrame:
    """The `id`, `sense` and `confidence` of each `target`, from `rivals`: a word `id` and its `prior` for a target."""
    lexicon, rivals = lexicon_of(snapshot), rivals.sort("id", "target")
    target, found = rivals["target"].to_numpy(), occurrences.take(rivals["target"].to_numpy(), axis=0)
    found[:, ROW] = lexicon.rows[rivals["id"].to_numpy()]
    models = load_models(snapshot, np.unique(found[:, ROW]))
    scores = score(models, Contexts(snapshot, found))
    fits = np.full(len(found), -1, np.float32)
    np.maximum.at(fits, scores.occurrences, scores.fits)
    word_chances = normalised(rivals["prior"].to_numpy() + _TOPIC * fits, target)
    chance, evidence = pl.col("confidence"), pl.col("evidence")
    options = pl.DataFrame(
        {
            "target": target[scores.occurrences],
            "id": rivals["id"].gather(scores.occurrences),
            "sense": (np.arange(len(models.rows)) - np.searchsorted(models.rows, models.rows) + 1)[scores.senses],
            "confidence": scores.chances * word_chances[scores.occurrences],
            "evidence": scores.evidence,
        }
    )
    best = options.group_by("target").agg(
        pl.col("id", "sense", "confidence").get(chance.arg_max()),
        told=evidence.max() - evidence.min() >= _LEAST_EVIDENCE,
    )
    answered = pl.when(pl.col("told") | (chance > 0.95))
    best = best.with_columns(answered.then(pl.col("sense", "confidence"))).select(_ANSWERS.names()).cast(_ANSWERS)
    return best.with_columns(chance.round(3)).sort("target")


def _rivals(snapshot: Snapshot, text: Text, tokens: np.ndarray, keys: pl.DataFrame) -> pl.DataFrame:
    """Every word with senses that has one of a target's `keys`, and its prior. `tokens` has each target's last."""
    words = snapshot.keep("words with senses", lambda: _vocabulary(snapshot).join(
        snapshot.table("senses/senses", lambda rows: rows.select("id")), on="id", how="semi"
    ))  # fmt: skip
    rivals = keys.unique().join(words, on="key")
    at = tokens[rivals["target"].to_numpy()]
    seen, tag = text.types["tag"].to_numpy()[text.ids[at]], rivals["tag"].to_numpy()
    # Letter case tells a name from a noun, but not in a sentence's first word, nor where nothing has a capital.
    capital = (text.types["form"] != text.types["form"].str.to_lowercase()).to_numpy().take(text.ids)
    sentence = np.searchsorted(text.sentences, at, "right") - 1
    cased = (np.diff(offsets(capital)[text.sentences]) > 0)[sentence]
    telling = cased & (text.types["before"].to_numpy()[text.ids[at]] != OPENING)
    nominal = np.isin(seen, (NOUN, PROPN)) & np.isin(tag, (NOUN, PROPN))
    differs = (seen != tag) & ~(nominal & ~telling)
    against = _OTHER_TAG * (differs.astype(np.float32) + (telling & ~capital[at] & (tag == PROPN)))
    return rivals.select("target", "id", prior=_FREQUENCY * pl.col("alone").log() - against)


def tag_targets(
    snapshot: Snapshot, text: Text, starts: np.ndarray, stops: np.ndarray, words: pl.Series
) -> pl.DataFrame:
    """Senses for spans of tokens, each of which is a form of one of `words`, or of its own lemma where that is null."""
    asked = pl.DataFrame({"word": words, "key": text.types["key"].gather(text.ids[stops - 1])}).with_row_index("target")
    known = fold(pl.col("word")).is_in(_vocabulary(snapshot)["key"].implode())
    keys = asked.select("target", key=pl.when(known).then(fold(pl.col("word"))).otherwise("key"))
    return _choose(snapshot, _occurrences_at(snapshot, text, starts, stops), _rivals(snapshot, text, stops - 1, keys))


def tag_text(snapshot: Snapshot, text: Text) -> pl.DataFrame:
    """Senses for all content words and compounds, with the `start` and `stop` of each in tokens."""
    lexicon = lexicon_of(snapshot)
    stream = _stream(snapshot, text, text.spans.filter(lexicon.rows[text.spans["id"].to_numpy()] >= 0))
    places = np.flatnonzero(np.isin(stream.types["tag"].to_numpy(), np.unique(lexicon.tags[lexicon.known]))[stream.ids])
    starts, stops = stream.starts[places], stream.starts[places + 1]
    own = pl.DataFrame({"id": stream.words[places]}).join(
        _vocabulary(snapshot), on="id", how="left", maintain_order="left"
    )
    keys = own["key"].fill_null(text.types["key"].gather(text.ids[starts])).to_frame().with_row_index("target")
    answers = _choose(snapshot, describe(stream, lexicon, places), _rivals(snapshot, text, stops - 1, keys))
    target = answers["target"].to_numpy()
    return answers.with_columns(start=starts[target], stop=stops[target])


def tag_hits(snapshot: Snapshot, word: int, hits: pl.DataFrame) -> pl.DataFrame:
    """Hits on a word in the corpus, in the order of the text, with their `sense` and `confidence`."""
    parts = []
    for (number,), part in hits.partition_by("shard", as_dict=True).items():
        shard, starts = kept_shard(snapshot, number), part["start"].to_numpy()
        sentences = np.unique(shard.sentence_of(starts))
        at, _ = spread(shard.sentences[sentences], shard.sentences[sentences + 1])
        used, ids = np.unique(shard.ids_at(at), return_inverse=True)
        spans = kept_spans(snapshot, number).filter(pl.col("start").is_in(pl.Series(at).implode()))
        text = Text(
            shard.types[used],
            ids.astype(np.int32),
            offsets(np.diff(shard.sentences)[sentences]),
            snapshot.keep(("type words", number), partial(type_words, snapshot, number))[used],
            spans.with_columns(start=np.searchsorted(at, spans["start"].to_numpy())),
        )
        first = np.searchsorted(at, starts)
        parts.append(_occurrences_at(snapshot, text, first, first + part["stop"].to_numpy() - starts))
    if not parts:
        return hits.with_columns(sense=pl.lit(None, pl.Int32), confidence=pl.lit(None, pl.Float64))
    rivals = pl.DataFrame({"target": np.arange(hits.height), "id": np.int32(word), "prior": 0.0})
    return hits.hstack(_choose(snapshot, np.concatenate(parts), rivals).select("sense", "confidence"))
