"""How surely two things attract each other, from their counts.

Throughout, `k` counts the two together, `a` and `b` count each one, and `n` counts all observations.
"""

import numpy as np
from numpy.typing import ArrayLike

_LOG_FACTORIALS = np.concatenate([[0.0], np.cumsum(np.log(np.arange(1, 64)))])


def log_likelihood(k: ArrayLike, a: ArrayLike, b: ArrayLike, n: ArrayLike) -> np.ndarray:
    """G² = 2 Σ O ln(O / E) over the 2×2 table, or 0 for a pair seen no more often than expected.

    Dunning (1993), as in Dorow (2006), 3.5, where pairs that avoid each other score high too.

    >>> log_likelihood([10, 20], [100, 10_000], [200, 10_000], 10**6).round(4).tolist()
    [105.8699, 0.0]
    """
    k, a, b, n = _floats(k, a, b, n)
    with np.errstate(divide="ignore", invalid="ignore"):
        excess = k - a * b / n
        total = _cell(k, excess) + _cell(a - k, -excess) + _cell(b - k, -excess) + _cell(n - a - b + k, excess)
        return np.where(excess > 0, np.maximum(2 * total, 0.0), 0.0)


def poisson(k: ArrayLike, a: ArrayLike, b: ArrayLike, n: ArrayLike) -> np.ndarray:
    """(λ − k ln λ + ln k!) / ln n with λ = ab / n, or 0 for a pair seen no more often than expected.

    Quasthoff and Wolff (2002).

    >>> poisson([10, 20], [100, 10_000], [200, 10_000], 10**6).round(4).tolist()
    [3.9264, 0.0]
    """
    k, a, b, n = _floats(k, a, b, n)
    with np.errstate(divide="ignore", invalid="ignore"):
        expected = a * b / n
        return np.where(k > expected, (expected - k * np.log(expected) + _log_factorial(k)) / np.log(n), 0.0)


def log_dice(k: ArrayLike, a: ArrayLike, b: ArrayLike) -> np.ndarray:
    """14 + log2(2k / (a + b)): at most 14, whatever the size of the corpus. Rychlý (2008).

    >>> float(log_dice(25, 100, 100))
    12.0
    """
    k, a, b = _floats(k, a, b)
    with np.errstate(divide="ignore"):
        return np.asarray(14 + np.log2(2 * k / (a + b)))


def _floats(*counts: ArrayLike) -> list[np.ndarray]:
    return [np.asarray(count, dtype=np.float64) for count in counts]


def _cell(observed: np.ndarray, excess: np.ndarray) -> np.ndarray:
    """O ln(O / E) with E = O − excess. `log1p` keeps the digits of the huge cell, where O and E nearly agree."""
    return np.where(observed > 0, observed * np.log1p(excess / (observed - excess)), 0.0)


def _log_factorial(k: np.ndarray) -> np.ndarray:
    """From a table, and past its end by Stirling's series."""
    size = len(_LOG_FACTORIALS)
    stirling = (k + 0.5) * np.log(k) - k + 0.5 * np.log(2 * np.pi) + 1 / (12 * k)
    return np.asarray(np.where(k < size, _LOG_FACTORIALS[np.minimum(k, size - 1).astype(np.intp)], stirling))
