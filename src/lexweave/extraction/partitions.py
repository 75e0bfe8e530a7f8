"""Partition files: written a shard at a time, sorted, and read back a range of keys at a time."""

from itertools import pairwise
from pathlib import Path

import polars as pl

from lexweave.store.job import Job


def partition_count(total_bytes: int, job: Job) -> int:
    """Enough parts to fit the memory of a task, and to keep every worker busy where that pays."""
    return max(-(-total_bytes // job.task_bytes), min(2 * job.workers.count, 1 + total_bytes // 20_000_000))


def hash_ranges(total_bytes: int, job: Job) -> list[tuple[int, int]]:
    """Closed ranges that share out all 64-bit hashes."""
    count = partition_count(total_bytes, job)
    return [(low, high - 1) for low, high in pairwise(2**64 * part // count for part in range(count + 1))]


def read_range(scratch: Path, name: str, span: tuple[int, int]) -> pl.LazyFrame:
    """The rows of every `name-*.parquet` whose `hash` lies in a range."""
    low, high = (pl.lit(end, pl.UInt64) for end in span)
    files = sorted(scratch.glob(f"{name}-*.parquet"))
    return pl.scan_parquet(files, glob=False).filter(pl.col("hash") >= low, pl.col("hash") <= high)
