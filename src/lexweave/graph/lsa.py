"""Latent semantic analysis: rows of a sparse matrix as short dense vectors."""

from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from scipy.sparse import csr_array


def unit(vectors: np.ndarray) -> np.ndarray:
    """Each row at length 1, or left at 0."""
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))[:, None]
    return np.ascontiguousarray(vectors / np.where(lengths > 0, lengths, 1), dtype=np.float32)


def projection(matrix: "csr_array", dimensions: int, *, passes: int = 2, seed: int = 0) -> np.ndarray:
    """The columns × dimensions map onto the leading singular directions of `matrix`, less the first.

    It is found by randomised subspace iteration (Halko, Martinsson and Tropp 2011). The first direction is shared by
    all rows of a positive matrix, and tells none from another. The others are scaled so that a row's vector is U·√Σ.
    """
    rank = min(dimensions + 1, *matrix.shape)
    basis = np.random.default_rng(seed).standard_normal((matrix.shape[1], rank), np.float32)
    for _ in range(passes):
        basis = matrix.T @ (matrix @ basis)
        basis = basis @ _whitening(basis, 0.5)
    images = matrix @ basis
    out = np.zeros((matrix.shape[1], dimensions), np.float32)
    out[:, : max(rank - 1, 0)] = basis @ _whitening(images, 0.25)[:, 1:]
    return out


def _whitening(vectors: np.ndarray, power: float) -> np.ndarray:
    """The eigenvectors of the Gram matrix, largest first, each divided by its eigenvalue to this power."""
    precise = vectors.astype(np.float64)
    values, directions = np.linalg.eigh(precise.T @ precise)
    sound = values > 1e-10 * values.max(initial=0)
    return np.asarray((directions * sound / np.where(sound, values, 1) ** power)[:, ::-1], np.float32)
