"""Spreading work: blocks of rows over threads, and tasks over an executor."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import TypeVar

from lexweave.progress import progress

Item = TypeVar("Item")
Result = TypeVar("Result")


def available_cores() -> int:
    """The cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def blocks(size: int, step: int) -> list[tuple[int, int]]:
    """Cut `range(size)` into (start, stop) pairs.

    >>> blocks(5, 2)
    [(0, 2), (2, 4), (4, 5)]
    """
    return [(start, min(start + step, size)) for start in range(0, size, step)]


def run_blocks(work: Callable[[int, int], Result], size: int, threads: int = 1, step: int = 2048) -> list[Result]:
    """Call `work(start, stop)` over `range(size)`. The blocks do not depend on `threads`, so neither do results."""
    spans = blocks(size, step)
    if threads == 1 or len(spans) < 2:
        return [work(*span) for span in spans]
    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(lambda span: work(*span), spans))


@dataclass(frozen=True)
class Workers:
    """An executor, of threads or of a cluster, and how many tasks it runs at once.

    A task is a module-level function (or a `partial` of one) that takes paths and small values, reads and writes
    files in the project folder, and returns little. Running it twice does no harm.
    """

    executor: Executor
    count: int

    def stream(self, task: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        """Results in the order of `items`, which are drawn only as fast as they are worked off."""
        pending: deque[Future[Result]] = deque()
        try:
            for item in items:
                pending.append(self.executor.submit(task, item))
                if len(pending) > self.count:
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
        finally:
            for future in pending:
                future.cancel()

    def each(self, title: str, task: Callable[[Item], Result], items: Sequence[Item]) -> Iterator[Result]:
        """`stream`, with progress under `title`."""
        with progress(title, len(items)) as advance:
            for result in self.stream(task, items):
                yield result
                advance(1)

    def map(self, title: str, task: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
        """All results of `each`."""
        return list(self.each(title, task, items))
