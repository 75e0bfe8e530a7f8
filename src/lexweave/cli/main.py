"""The entry point: load the commands, show progress, and turn our errors into messages."""

import atexit
import gc
import io
import os
import sys
from importlib import import_module

from lexweave.cli.app import app
from lexweave.cli.bars import bar
from lexweave.errors import LexweaveError
from lexweave.progress import showing

# Each registers its commands when it is imported.
COMMAND_MODULES = (
    "building",
    "status",
    "show",
    "senses",
    "phrases",
    "thesaurus",
    "contexts",
    "terminology",
    "evidence",
    "serve",
    "propose",
    "review",
    "review_decisions",
    "review_senses",
    "export",
    "evaluate",
    "evaluate_senses",
    "evaluate_thesaurus",
)
for _name in COMMAND_MODULES:
    import_module(f"lexweave.cli.{_name}")


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    # Our own workers are the parallelism; BLAS threads would only spin, and cost time at start-up.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Importing libraries, and leaving, would each spend a tenth of a look-up's time on searching for garbage.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    try:
        with showing(bar):
            app()
    except LexweaveError as error:
        from lexweave.cli.printing import printable

        sys.exit(f"Error: {printable(str(error))}")
    except SystemExit as stop:
        if stop.code == 130:
            # A compiled loop cannot be interrupted, and nothing half-written is ever published: leave at once.
            print("Stopped.", file=sys.stderr, flush=True)
            os._exit(130)
        raise
