"""How soon the workbench is ready, how fast its pages are, and whether it holds under many clients.

    python bench/web.py PROJECT [--words 100] [--clients 20] [--seconds 60]

PROJECT needs proposals. It is copied first, since the clients decide. Every timed page is asked for once, so no
answer comes from a cache of results. A static file of the same server stands beside them, as the cost of HTTP itself.
"""

import argparse
import random
import shutil
import subprocess
import sys
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
import numpy as np
import polars as pl
import psutil

import lexweave
from lexweave.api.review import Filter
from lexweave.web.rendering import address, word_address

Words = list[tuple[str, str]]
COMMONEST = 30


@contextmanager
def serving(project: Path) -> Iterator[tuple[str, psutil.Process]]:
    command = [sys.executable, "-m", "lexweave", "serve", str(project), "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            yield server.stdout.readline().split()[-1], psutil.Process(server.pid)
        finally:
            server.terminate()


def connect(url: str) -> httpx.Client:
    return httpx.Client(base_url=url, timeout=120, trust_env=False)


def cpu_seconds(server: psutil.Process) -> float:
    return sum(server.cpu_times()[:2])


def wait_until_idle(server: psutil.Process) -> None:
    while server.cpu_percent(0.5) > 5:
        pass


def samples(project: Path, count: int) -> dict[str, Words]:
    """The commonest words of any kind, the commonest that have senses, and a sample of the next 20,000 of those."""
    words = lexweave.open(project).table("words").sort("frequency", descending=True, maintain_order=True)
    content = words.filter(pl.col("pos").is_in(["NOUN", "PROPN", "VERB", "ADJ"]))
    parts = {
        "commonest words": words.head(COMMONEST),
        "commonest content words": content.join(words.head(COMMONEST), on=["word", "pos"], how="anti").head(COMMONEST),
        "other words": content.slice(2 * COMMONEST, 20_000).sample(count, seed=0),
    }
    return {name: rows.select("word", "pos").rows() for name, rows in parts.items()}


def report(name: str, client: httpx.Client, server: psutil.Process, paths: Iterable[str]) -> None:
    times, before = [], cpu_seconds(server)
    for path in paths:
        start = time.perf_counter()
        client.get(path).raise_for_status()
        times.append(1000 * (time.perf_counter() - start))
    cpu = 1000 * (cpu_seconds(server) - before) / len(times)
    print(f"{name:<42}{np.median(times):>8.0f}{np.percentile(times, 95):>8.0f}{max(times):>8.0f}{cpu:>10.0f}")


def crowd(url: str, project: Path, words: Words, clients: int, seconds: float) -> bool:
    """Each client reads pages and decides proposals of its own. Every answered decision must then be on disk."""
    keys = lexweave.open(project).queue(limit=1000 * clients).rows.select("key", "revision").to_dicts()
    end = time.monotonic() + seconds

    def work(number: int) -> tuple[int, int, dict[str, str]]:
        choose, requests, errors, decided = random.Random(number), 0, 0, {}
        with connect(url) as client:
            for item in keys[number::clients]:
                word, pos = choose.choice(words)
                for path in (
                    word_address(word, pos),
                    address("/concordance", q=word),
                    address("/review", key=item["key"]),
                ):
                    errors += not client.get(path).is_success
                # Accepting a relation may rightly be refused, if another client's has made it a cycle.
                status = choose.choice(["rejected", "deferred", *["accepted"] * item["key"].startswith("new word")])
                if client.post("/api/review/decide", json=item | {"status": status}).is_success:
                    decided[item["key"]] = status
                else:
                    errors += 1
                requests += 4
                if time.monotonic() > end:
                    break
        return requests, errors, decided

    with ThreadPoolExecutor(clients) as pool:
        requests, errors, decided = zip(*pool.map(work, range(clients)), strict=True)
    stored = lexweave.open(project).queue(Filter(status="decided"), limit=None).rows.select("key", "status").rows()
    answered = {pair for each in decided for pair in each.items()}
    lost = answered - set(stored)
    print(
        f"{clients} clients for {seconds:.0f} s: {sum(requests):,} requests, {sum(errors)} errors; "
        f"{len(answered):,} decisions, {len(lost)} lost"
    )
    return not lost and not sum(errors)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("project", type=Path)
    parser.add_argument("--words", type=int, default=100)
    parser.add_argument("--clients", type=int, default=20)
    parser.add_argument("--seconds", type=float, default=60)
    options = parser.parse_args()
    if not lexweave.open(options.project).queue(limit=0).total:
        sys.exit("The project has no open proposals. Run lexweave propose first.")
    with TemporaryDirectory() as folder:
        project = Path(shutil.copytree(options.project, Path(folder) / "project"))
        words, start = samples(project, options.words), time.perf_counter()
        with serving(project) as (url, server), connect(url) as client:
            client.get("/static/icon.svg").raise_for_status()
            print(f"Answers after {time.perf_counter() - start:.2f} s")
            client.get("/").raise_for_status()
            print(f"Home page after {time.perf_counter() - start:.2f} s")
            wait_until_idle(server)
            print(f"Tables in memory after {time.perf_counter() - start - 0.5:.1f} s")

            print(f"\n{'milliseconds':<42}{'median':>8}{'95%':>8}{'most':>8}{'mean CPU':>10}")
            report("static file", client, server, ["/static/icon.svg"] * 50)
            for name, chosen in words.items():
                report(f"word page, {name}", client, server, (word_address(*word) for word in chosen))
            for name, chosen in words.items():
                paths = (address("/concordance", q=word, pos=pos) for word, pos in chosen)
                report(f"concordance, {name}", client, server, paths)
            report("review, one proposal", client, server, (f"/review?at={at}" for at in range(options.words)))
            report("review, table", client, server, (f"/review/table?page={page}" for page in range(1, 21)))

            print()
            everything = [word for chosen in words.values() for word in chosen]
            sound = crowd(url, project, everything, options.clients, options.seconds)
            print(f"Memory of the server, with mapped files: {server.memory_info().rss / 1e6:,.0f} MB")
    sys.exit(not sound)


if __name__ == "__main__":
    main()
