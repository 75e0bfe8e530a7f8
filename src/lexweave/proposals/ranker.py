"""Learning to choose one of several answers, or none, with chances that can be taken at their word."""

from dataclasses import dataclass

import numpy as np

FEWEST_CASES = 200  # from fewer, nothing is learnt
_HIDDEN, _EPOCHS, _BATCH = 48, 5, 32
_RATE, _DECAY = 4e-3, 0.6
_IMPOSSIBLE = np.float32(-40)


@dataclass(frozen=True)
class Ranker:
    """P(answer) = exp(score) / (1 + Σ exp(score)), where score = prior + a linear part + one hidden layer.

    Signals are signals × cases × answers; a prior is cases × answers, in log odds against "none", and minus infinity
    where there is no such answer. What is learnt starts at nothing, so with few cases the prior stands.
    """

    weights: np.ndarray  # the hidden units and then the linear part × signals
    biases: np.ndarray
    outputs: np.ndarray

    def chances(self, signals: np.ndarray, prior: np.ndarray) -> np.ndarray:
        """Cases × answers. What a row lacks of 1 is the chance that none is right."""
        return self._forward(signals.reshape(len(signals), -1), prior)[1]

    def _forward(self, flat: np.ndarray, prior: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        hidden = self.weights @ flat
        hidden += self.biases[:, None]
        np.maximum(hidden[:-1], 0, out=hidden[:-1])
        scores = (self.outputs @ hidden[:-1] + hidden[-1]).reshape(prior.shape) + prior
        odds = np.exp(scores.clip(_IMPOSSIBLE, -_IMPOSSIBLE))
        return hidden, odds / (1 + odds.sum(axis=1, keepdims=True))


def fit_ranker(signals: np.ndarray, prior: np.ndarray, right: np.ndarray, batch: int = _BATCH) -> Ranker:
    """Maximum likelihood, by Adam with weight decay. `right` marks each case's answers; it may have none.

    Here the signals are cases × signals × answers.

    >>> signals = np.random.default_rng(0).normal(size=(4000, 1, 3)).astype(np.float32)
    >>> right, prior = signals[:, 0] == signals.max(axis=2), np.zeros((4000, 3), np.float32)
    >>> int(fit_ranker(signals, prior, right).chances(np.array([[[0, 2, -1]]], np.float32), prior[:1]).argmax())
    1
    """
    cases, count, _ = signals.shape
    random = np.random.default_rng(0)
    weights = (random.standard_normal((_HIDDEN + 1, count)) * 0.5 / count**0.5).astype(np.float32)
    weights[-1] = 0
    ranker = Ranker(weights, np.zeros(_HIDDEN + 1, np.float32), np.zeros(_HIDDEN, np.float32))
    if cases < FEWEST_CASES or not right.any():
        return Ranker(0 * weights, ranker.biases, ranker.outputs)
    sample = signals[:: 1 + right.size // 50_000].swapaxes(0, 1).reshape(count, -1)
    mean, spread = sample.mean(axis=1, keepdims=True), sample.std(axis=1, keepdims=True) + np.float32(0.03)
    targets = (right / right.sum(axis=1, keepdims=True).clip(1)).astype(np.float32)
    arrays = ranker.weights, ranker.biases, ranker.outputs
    moments = [np.zeros((2, *array.shape), np.float32) for array in arrays]
    order = np.concatenate([random.permutation(cases) for _ in range(_EPOCHS)])
    steps = len(order) // batch
    for step, chosen in enumerate(order[: steps * batch].reshape(steps, batch), 1):
        flat = np.subtract(signals[chosen].swapaxes(0, 1), mean[:, None], order="C").reshape(count, -1)
        flat /= spread
        hidden, chances = ranker._forward(flat, prior[chosen])
        errors = (chances - targets[chosen]).ravel() / batch
        back = np.append(ranker.outputs, np.float32(1))[:, None] * errors
        back[:-1] *= hidden[:-1] > 0
        rate, gradients = _RATE * (1 - step / steps), (back @ flat.T, back.sum(axis=1), hidden[:-1] @ errors)
        for array, (first, second), gradient in zip(arrays, moments, gradients, strict=True):
            first += 0.1 * (gradient - first)
            second += 0.01 * (gradient**2 - second)
            array -= rate * first / (1 - 0.9**step) / (np.sqrt(second / (1 - 0.99**step)) + 1e-8)
            array *= 1 - rate * _DECAY * (array is not ranker.biases)
    weights = ranker.weights / spread.T
    return Ranker(weights, ranker.biases - (weights @ mean).ravel(), ranker.outputs)
