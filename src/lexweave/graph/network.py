"""A small feed-forward network whose weights are plain arrays, so that storing it needs no pickle."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from lexweave.npy import load_arrays
from lexweave.tasks import blocks


@dataclass(frozen=True)
class Network:
    """Layers of (outputs × inputs weights, biases), with a rectifier between them and a softmax at the end."""

    inputs: Sequence[str]
    layers: Sequence[tuple[np.ndarray, np.ndarray]]

    @classmethod
    def load(cls, path: Path) -> "Network":
        stored = load_arrays(path)
        layers = [(stored[f"weights{number}"], stored[f"biases{number}"]) for number in range(len(stored) // 2)]
        return cls(tuple(stored["inputs"].tolist()), layers)

    def save(self, path: Path) -> None:
        arrays = {"inputs": np.array(self.inputs)}
        for number, (weights, biases) in enumerate(self.layers):
            arrays |= {f"weights{number}": weights.astype(np.float32), f"biases{number}": biases.astype(np.float32)}
        np.savez(path, allow_pickle=False, **arrays)

    def probabilities(self, signals: np.ndarray) -> np.ndarray:
        """Classes × cases, from inputs × cases.

        >>> Network(["x"], [(np.array([[0.0], [1.0]]), np.zeros(2))]).probabilities(np.zeros((1, 1))).tolist()
        [[0.5], [0.5]]
        """
        out = np.empty((len(self.layers[-1][1]), signals.shape[1]), np.float32)
        for start, stop in blocks(signals.shape[1], 2048):  # small enough to stay in the processor's cache
            values = signals[:, start:stop]
            for number, (weights, biases) in enumerate(self.layers):
                values = weights @ (np.maximum(values, 0, out=values) if number else values)
                values += biases[:, None]
            out[:, start:stop] = values
        out = np.exp(out - out.max(axis=0))
        return np.asarray(out / out.sum(axis=0))
