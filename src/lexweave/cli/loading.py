"""Loading Polars for a command that runs long or waits."""

import os
import signal
from importlib import import_module


def load_polars(workers: int | None = None) -> None:
    """Polars reads its number of threads once, when it is imported."""
    if workers:
        os.environ["POLARS_MAX_THREADS"] = str(workers)
    import_module("polars")
    # It also asks that Ctrl-C should not interrupt a wait, such as that for standard input or for a task.
    if hasattr(signal, "siginterrupt"):
        signal.siginterrupt(signal.SIGINT, True)
