"""Reading NumPy's files from several threads."""

from pathlib import Path
from threading import Lock
from typing import Literal

import numpy as np

# NumPy reads a header with `ast`, which in Python 3.11 can fail when two threads use it at once.
_headers = Lock()


def load_array(path: Path, mapping: Literal["r", "c"] = "c") -> np.ndarray:
    """An array mapped into memory: read-only, or by default copied on write, which kernels take as writable."""
    with _headers:
        return np.asarray(np.load(path, mapping))


def load_arrays(path: Path) -> dict[str, np.ndarray]:
    with _headers, np.load(path) as stored:
        return dict(stored)
