"""Work that takes more than a moment. It runs beside the pages, once for all who ask, and says how far it is."""

import time
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass, field
from threading import Lock, Semaphore, Thread
from typing import Any

from lexweave.errors import LimitError
from lexweave.progress import Advance, showing

AT_ONCE, MOST_WAITING = 4, 32
_KEPT_SECONDS = 10  # for a result that nobody has fetched; a waiting page asks every second


class BusyError(LimitError):
    """More long work than the server takes on at once."""


@dataclass(eq=False)
class Step:
    title: str
    total: float | None
    unit: str
    done: float = 0


@dataclass(eq=False)
class Job:
    result: Future[Any] = field(default_factory=Future)
    steps: list[Step] = field(default_factory=list)  # those under way, the outermost first
    started: float = field(default_factory=time.monotonic)
    ended: float | None = None

    @property
    def seconds(self) -> int:
        return int(time.monotonic() - self.started)

    @contextmanager
    def display(self, title: str, total: float | None, unit: str) -> Iterator[Advance]:
        step = Step(title, total, unit)

        def advance(amount: float) -> None:
            step.done += amount

        self.steps.append(step)
        try:
            yield advance
        finally:
            self.steps.remove(step)


class Jobs:
    def __init__(self) -> None:
        self._jobs: dict[Hashable, Job] = {}
        self._lock, self._places = Lock(), Semaphore(AT_ONCE)

    def start(self, key: Hashable, work: Callable[[], Any]) -> Job:
        """The job under this key, which is started unless it is there already."""
        with self._lock:
            stale = time.monotonic() - _KEPT_SECONDS
            self._jobs = {name: job for name, job in self._jobs.items() if job.ended is None or job.ended > stale}
            if key not in self._jobs:
                if sum(job.ended is None for job in self._jobs.values()) >= MOST_WAITING:
                    raise BusyError(f"{MOST_WAITING} long computations are under way. Try again in a minute.")
                self._jobs[key] = Job()
                # Nothing half-done is ever stored, so stopping the server need not wait for the thread.
                Thread(target=self._run, args=(self._jobs[key], work), daemon=True).start()
            return self._jobs[key]

    def forget(self, key: Hashable, job: Job) -> None:
        """Once a result is delivered, the next request must see later decisions."""
        with self._lock:
            if self._jobs.get(key) is job:
                del self._jobs[key]

    def _run(self, job: Job, work: Callable[[], Any]) -> None:
        try:
            with self._places, showing(job.display):
                job.result.set_result(work())
        except BaseException as error:  # a panic in Polars is no Exception, and must not leave a page waiting for ever
            job.result.set_exception(error if isinstance(error, Exception) else RuntimeError(error))
        job.ended = time.monotonic()
