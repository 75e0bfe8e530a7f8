"""Relations between similar words, and how the thesaurus stores their probabilities."""

import polars as pl

# What the other word is to the word. The model's last class is "none of these", which users see as "related".
TYPED = ("synonym", "antonym", "hypernym", "hyponym", "co-hyponym")
RELATIONS = (*TYPED, "related")
CONFIDENT = 0.3  # the synonym score from which a pair is shown as one
STEPS = {"score": 10_000, "closeness": 250, "synonym": 10_000} | dict.fromkeys(TYPED[1:], 100)
# A wordnet leaves out many true relations, and nearly all indirect antonyms, so its odds are corrected by these.
_ODDS = {"synonym": 1.0, "antonym": 3.0, "hypernym": 1.0, "hyponym": 1.0, "co-hyponym": 1.2, "related": 0.17}


def decoded(stored: pl.DataFrame) -> pl.DataFrame:
    """Rows of `thesaurus/similar` with numbers from 0 to 1, and the likeliest `relation` with its `confidence`."""
    rows = stored.with_columns((pl.col(name) / steps).round(4) for name, steps in STEPS.items())
    chances = {name: pl.col(name) for name in TYPED} | {"related": (1 - pl.sum_horizontal(TYPED)).clip(0)}
    odds = rows.select((chance * _ODDS[name]).alias(name) for name, chance in chances.items()).to_numpy()
    return rows.with_columns(
        relation=pl.Series(RELATIONS).gather(odds.argmax(axis=1)),
        confidence=(odds.max(axis=1, initial=0) / odds.sum(axis=1)).round(2),
    )
