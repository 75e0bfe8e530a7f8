"""One score from all signals: a logistic model for each kind, and marks for what only looks like an idiom."""

import json
from functools import cache
from pathlib import Path

import numpy as np
import polars as pl

from lexweave.corpus.tags import ADJ, ADP, ADV, NOUN, NUM, PROPN, VERB, X
from lexweave.phrases.families import SAMPLE
from lexweave.phrases.kinds import KINDS, MARKS, PAIR, TRIPLE

WEIGHTS = Path(__file__).with_name("weights.json")  # made by scripts/train_idioms.py
_SYNCHRONY = 3.0  # no dictionary has enough triples to fit this weight
_FEWEST_DOCUMENTS = 5  # in a corpus of fewer, keeping to one document says nothing
_ALWAYS = 0.75

_count, _first, _last = pl.col("count"), pl.col("first_word").str.to_lowercase(), pl.col("last_word").str.to_lowercase()
_doubled = _first == _last


def sound() -> pl.Expr:
    """Whether the members repeat, rhyme or alliterate, as far as their letters show."""
    ending = r"([aeiouyäöü]+[^aeiouyäöü]*(?:e[nrls]?|y)?)$"
    rhyme = _first.str.extract(ending) == _last.str.extract(ending)
    # A shared suffix, as in "reading and writing", is no rhyme.
    short = pl.max_horizontal(word.str.count_matches("[aeiouyäöü]+") for word in (_first, _last))
    rhyme &= short == _first.str.extract(ending).str.count_matches("[aeiouyäöü]+")
    return (
        pl.when(_doubled)
        .then(pl.lit("repetition"))
        .when(rhyme & (_first.str.extract(ending).str.len_chars() > 1))
        .then(pl.lit("rhyme"))
        .when(_first.str.head(1) == _last.str.head(1))
        .then(pl.lit("alliteration"))
    )


def _trusted(signal: pl.Expr, usual: float) -> pl.Expr:
    """A signal's distance from its usual value, discounted where few occurrences stand behind it."""
    seen = _count.clip(upper_bound=SAMPLE)
    return ((signal - usual) * seen / (seen + 2)).fill_null(0)


def _both(*tags: int) -> pl.Expr:
    return pl.col("first_pos").is_in(tags) & pl.col("last_pos").is_in(tags)


def features(candidates: pl.DataFrame) -> pl.DataFrame:
    """What the models weigh. An empty signal counts as 0, so that it speaks neither for a phrase nor against it."""
    others, frequencies = pl.col("total") - pl.col("same_order"), ("first_frequency", "last_frequency")
    odd = (_first + _last).str.contains(r"[^\p{L}\p{M}]") | (_first.str.len_chars() < 2) | (_last.str.len_chars() < 2)
    uses = {"named": 0, "quoted": 0, "parallel": 1, "listed": 0, "cut": 0, "modified": 0, "attributive": 0.2}
    uses |= {"closing": 0.3, "determined": 0.1, "governed": 0.2, "continued": 0.2, "after_verb": 0.2}
    columns = {
        "count": _count.log(),
        "documents": pl.col("documents").log().clip(upper_bound=2.5),
        "once": _count == 1,
        "asymmetry": (((pl.col("same_order") + 1) / (others + 1)).log() * ~_doubled).clip(-2, 4),
        "fixity": _trusted(_count / pl.col("total"), 0.5),
        "form_entropy": pl.col("form_entropy"),
        "first_bond": (_count / (pl.col("first_slot") + 10)).log(),
        "last_bond": (_count / (pl.col("last_slot") + 10)).log(),
        "best_bond": (_count / (pl.min_horizontal("first_slot", "last_slot") + 10)).log(),
        "rarer": (pl.min_horizontal(frequencies) / pl.col("words") + 1e-6).log(),
        "commoner": (pl.max_horizontal(frequencies) / pl.col("words") + 1e-6).log(),
        "hyphenated": pl.col("hyphenated") > 0,
        "repetition": _doubled,
        "loose_repetition": _doubled
        * pl.max_horizontal("modified", "attributive", "cut")
        * _both(NOUN),  # oil and oil seeds
        "one_writing": _trusted(pl.col("one_writing"), 0.7),  # a verb that never inflects is none: hearing loss
        "echo": pl.col("sound").is_in(["rhyme", "alliteration"]).fill_null(False),
        "first_length": _first.str.len_chars().clip(3, 12).log(),
        "last_length": _last.str.len_chars().clip(3, 12).log(),
        "odd_letters": odd,
        "tokens": (pl.col("length") > 3) & (pl.col("kind") != TRIPLE),
        "triangles": (pl.col("triangles") - 0.3).fill_null(0),
        "anomaly": (pl.col("anomaly") - 0.5).fill_null(0),
        "noncompositionality": _trusted(pl.col("noncompositionality"), 0.4),
        "dispersion": _trusted(pl.col("dispersion"), 1.2),
        "box": _trusted(pl.col("box") / _count.clip(2, SAMPLE).log().sqrt(), 1.7),
        "topic_entropy": _trusted(pl.col("topic_entropy") / _count.clip(2, SAMPLE).log(2), 0.5),
        "also_title": (pl.col("named") > 0) & ~pl.col("name"),
        "ever_quoted": pl.col("quoted") > 0,
        "unlike": pl.col("parallel") < 0.25,
        "particles": _both(ADP, ADV),
        "nouns": _both(NOUN),
        "grammatical": ~_both(NOUN, PROPN, ADJ, VERB, ADV, ADP, NUM, X),
        "numbers": (pl.col("first_pos") == NUM) | (pl.col("last_pos") == NUM),
        "same_before": pl.col("same_before"),
        "same_after": pl.col("same_after"),
        **{use: _trusted(pl.col(use), usual) for use, usual in uses.items()},
    }
    return candidates.select(**{name: column.cast(pl.Float64) for name, column in columns.items()})


def mark(documents: int) -> pl.Expr:
    """Why a phrase is kept out of the top, in a corpus of this many documents."""
    joined = pl.col("kind") <= TRIPLE
    attached = (pl.max_horizontal("same_before", "same_after") >= _ALWAYS) & (_count > 2)
    broken = joined & (pl.max_horizontal("cut", "listed", "dangling") > _ALWAYS)
    confined = (pl.col("documents") == 1) & (_count > 1) & (documents >= _FEWEST_DOCUMENTS)
    reasons = zip((pl.col("name"), attached | broken, confined), MARKS, strict=True)
    return pl.coalesce(pl.when(holds).then(pl.lit(name)) for holds, name in reasons).alias("mark")


def combine(odds: np.ndarray, marked: np.ndarray) -> np.ndarray:
    """Log odds as a score from 0 to 1, or from −1 to 0 for a marked phrase."""
    return np.asarray(np.round(1 / (1 + np.exp(-odds / 2)) - marked, 4))


@cache
def _models() -> dict[str, dict[str, float]]:
    return dict(json.loads(WEIGHTS.read_bytes()))


def scores(candidates: pl.DataFrame) -> np.ndarray:
    """For candidates with their `mark`. Triples are judged as pairs are, and by their synchrony."""
    values, kind = features(candidates).with_columns(constant=1.0), candidates["kind"].to_numpy()
    models = [_models()[KINDS[PAIR if number == TRIPLE else number]] for number in range(len(KINDS))]
    odds = _SYNCHRONY * candidates.select(_trusted(pl.col("synchrony"), 0)).to_series().to_numpy()
    for column in values:
        odds += np.array([model.get(column.name, 0) for model in models]).take(kind) * column.to_numpy()
    return combine(odds, candidates["mark"].is_not_null().to_numpy())
