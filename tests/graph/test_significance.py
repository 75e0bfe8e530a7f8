import math

import pytest
from scipy.stats import chi2_contingency

from lexweave.graph.significance import log_dice, log_likelihood, poisson


@pytest.mark.parametrize(
    ("a", "b", "k", "g2", "surprise"),
    [(100, 200, 2, 14.5198, 0.6179), (100, 200, 10, 105.8699, 3.9264), (1000, 2000, 50, 229.3989, 8.3834)],
)
def test_worked_values(a, b, k, g2, surprise):
    assert log_likelihood(k, a, b, 10**6) == pytest.approx(g2, abs=1e-4)
    assert poisson(k, a, b, 10**6) == pytest.approx(surprise, abs=1e-4)


@pytest.mark.parametrize("measure", [log_likelihood, poisson])
def test_pairs_no_commoner_than_chance_score_nothing(measure):
    assert measure([20, 100, 0, 0], [10_000, 10_000, 5, 0], [10_000, 10_000, 5, 0], 10**6).tolist() == [0, 0, 0, 0]


@pytest.mark.parametrize(("k", "a", "b", "n"), [(5, 5, 5, 50), (3, 3, 900, 10**4), (700, 10**5, 10**6, 10**10)])
def test_against_plain_formulas(k, a, b, n):
    table = [[k, a - k], [b - k, n - a - b + k]]
    assert log_likelihood(k, a, b, n) == pytest.approx(chi2_contingency(table, False, "log-likelihood").statistic)
    mean = a * b / n
    assert poisson(k, a, b, n) == pytest.approx((mean - k * math.log(mean) + math.lgamma(k + 1)) / math.log(n))


def test_log_dice_of_inseparable_words():
    assert log_dice(7, 7, 7) == 14
