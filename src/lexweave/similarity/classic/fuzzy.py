"""The fuzzy intersection of several words' sets: Biemann, Bordag and Quasthoff (2004), section 4."""

import math

import polars as pl

from lexweave.errors import UsageError

FUZZINESS = 0.4  # two words of two, two of three, three of five


def intersect(sets: pl.DataFrame, words: list[int], fuzziness: float = FUZZINESS) -> pl.DataFrame:
    """From rows of `id, other, score`, what the `words` have in common: `other, score, shared`, best first.

    The paper gives no formula. Here a word's membership of a set is its score as a share of the set's highest, and it
    may be missing from a share `fuzziness` of the sets. Its score is (1 − fuzziness) · least + fuzziness · mean
    membership, so 0 gives the strict intersection and 1 the union. `shared` counts the sets that hold it.

    >>> sets = pl.DataFrame({"id": [1, 1, 2], "other": [7, 8, 8], "score": [4.0, 2.0, 9.0]})
    >>> intersect(sets, [1, 2], 0).rows(), intersect(sets, [1, 2], 1).rows()
    ([(8, 0.5, 2)], [(8, 0.75, 2), (7, 0.5, 1)])
    """
    check_fuzziness(fuzziness)
    size, score, shared = len(set(words)), pl.col("score"), pl.col("shared")
    sets = sets.filter(~pl.col("other").is_in(words), score > 0).with_columns(score / score.max().over("id"))
    found = sets.group_by("other").agg(least=score.min(), mean=score.sort().sum() / size, shared=pl.len())
    found = found.filter(shared >= math.ceil(round((1 - fuzziness) * size, 6)))
    blend = (1 - fuzziness) * pl.col("least") * (shared == size) + fuzziness * pl.col("mean")
    return found.select("other", blend.alias("score"), "shared").sort("score", "other", descending=[True, False])


def check_fuzziness(fuzziness: float) -> None:
    if not 0 <= fuzziness <= 1:
        raise UsageError(f"The fuzziness is {fuzziness}. Give a number from 0 (in every set) to 1 (in any).")
