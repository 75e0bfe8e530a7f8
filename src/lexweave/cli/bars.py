"""Progress on standard error: bars on a terminal, and a line now and then in a log."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING

from lexweave.progress import Advance

if TYPE_CHECKING:
    from rich.progress import Progress

_LOG_SECONDS = 10


def _pace(done: float, total: float | None, unit: str, seconds: float) -> str:
    """Such as "40%, 12.0 MB/s, 3 s left"."""
    if not done:
        return ""
    rate = done / max(seconds, 1e-3)
    speed = f"{rate / 1e6:.1f} MB/s" if unit == "bytes" else f"{rate:,.1f} {unit}/s"
    return f"{min(done / total, 1):.0%}, {speed}, {max(total - done, 0) / rate:.0f} s left" if total else speed


@cache
def _bars() -> "Progress":
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    columns = TextColumn("{task.description:<22}"), BarColumn(), TimeElapsedColumn(), TextColumn("{task.fields[pace]}")
    return Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)


@contextmanager
def bar(title: str, total: float | None, unit: str) -> Iterator[Advance]:
    bars = _bars() if sys.stderr.isatty() else None
    start = shown = time.monotonic()
    done = 0.0
    if bars:
        bars.start()
        task = bars.add_task(title, total=total, pace="")

    def advance(amount: float) -> None:
        nonlocal done, shown
        done, now = done + amount, time.monotonic()
        if now - shown > (0.1 if bars else _LOG_SECONDS):
            shown, pace = now, _pace(done, total, unit, now - start)
            if bars:
                bars.update(task, completed=done, pace=pace)
            else:
                print(f"{title}: {pace}", file=sys.stderr, flush=True)

    try:
        yield advance
    finally:
        if bars:
            bars.remove_task(task)
            if not bars.tasks:
                bars.stop()
    if unit in ("stage", "bytes"):
        print(f"{title}: {time.monotonic() - start:.1f} s", file=sys.stderr, flush=True)
