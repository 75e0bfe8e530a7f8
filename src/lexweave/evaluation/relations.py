"""How well similar pairs are typed, beside the rule of Biemann, Bordag and Quasthoff (2004), section 5."""

from typing import Any

import numpy as np
import polars as pl

from lexweave.evaluation.similar import percent, with_gold
from lexweave.similarity.classic.cooccurrence import order_significances
from lexweave.similarity.lookup import similar_rows
from lexweave.similarity.relations import RELATIONS
from lexweave.store.snapshot import Snapshot
from lexweave.wordnet import Wordnet

_NEAREST, _THRESHOLDS = 20, 40


def score_relations(snapshot: Snapshot, wordnet: Wordnet, words: pl.DataFrame) -> dict[str, Any]:
    """Figures in percent, on each test word's 20 most similar words.

    `classes` has precision, recall and F1 over the pairs that the wordnet relates, and `f1_all_pairs` also counts
    those that it does not, as "related". `co_hyponym_or_hypernym` has balanced accuracies on pairs of these two
    classes, a hypernym being either of the two words.
    """
    rows = similar_rows(snapshot, words["id"].drop_nulls()).filter(pl.int_range(pl.len()).over("id") < _NEAREST)
    pairs = with_gold(snapshot, wordnet, words, rows).with_columns(pl.col("gold").replace("none", "related"))
    related = pairs.filter(pl.col("gold") != "related")
    classes = class_figures(related).hstack(class_figures(pairs).select(f1_all_pairs="f1"))
    contrasted = pairs.filter(pl.col("gold").is_in(["co-hyponym", "hypernym", "hyponym"]))
    return {"pairs": related.height, "classes": classes, "co_hyponym_or_hypernym": _contrast(snapshot, contrasted)}


def class_figures(pairs: pl.DataFrame) -> pl.DataFrame:
    """For each relation, from the columns `gold` and `relation`; null for one that `gold` lacks."""
    rows = []
    for name in RELATIONS:
        gold, said = pl.col("gold") == name, pl.col("relation") == name
        right = pl.when(gold.any()).then((gold & said).sum())
        shares = {
            "precision": right / said.sum(),
            "recall": right / gold.sum(),
            "f1": 2 * right / (gold.sum() + said.sum()),
        }
        figures = {key: percent(share).fill_nan(None) for key, share in shares.items()}
        rows.append(pairs.select(relation=pl.lit(name), pairs=gold.sum(), **figures))
    return pl.concat(rows)


def balanced_accuracy(truth: np.ndarray, guess: np.ndarray) -> float:
    """The mean recall of two classes, in percent.

    >>> balanced_accuracy(np.array([True, False, False]), np.array([True, True, False]))
    75.0
    """
    return round(50 * float(guess[truth].mean() + (~guess[~truth]).mean()), 1)


def tune_rule(vertical: np.ndarray, first: np.ndarray, second: np.ndarray) -> tuple[float, float, float]:
    """The rule's best balanced accuracy on these very pairs, and its two thresholds.

    The paper leaves pairs that are weak in the second order untyped, so either class may take them.
    """
    grids = (np.unique(np.quantile(values, np.linspace(0, 1, _THRESHOLDS))) for values in (first, second))
    lows, highs = ([*grid.tolist(), float(grid[-1]) + 1] for grid in grids)
    return max(
        (balanced_accuracy(vertical, np.where(second >= high, first < low, rest)), round(low, 2), round(high, 2))
        for low in lows
        for high in highs
        for rest in (False, True)
    )


def _contrast(snapshot: Snapshot, pairs: pl.DataFrame) -> dict[str, float] | None:
    vertical = (pairs["gold"] != "co-hyponym").to_numpy()
    if vertical.all() or not vertical.any():
        return None
    orders = order_significances(snapshot, pairs.select("id", "other"))
    best, first, second = tune_rule(vertical, orders["first"].to_numpy(), orders["second"].to_numpy())
    guess = pairs["hypernym"] + pairs["hyponym"] > pairs["co-hyponym"]
    return {
        "pairs": pairs.height,
        "default": balanced_accuracy(vertical, guess.to_numpy()),
        "tuned_rule": best,
        "first_threshold": first,
        "second_threshold": second,
    }
