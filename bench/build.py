"""The whole default build beside gensim's default Word2Vec, on the same text and cores.

    uv run --group bench bench/build.py FOLDER_OF_JSONL

gensim gets its text already tokenised and in memory, and only its training is timed. Kernels are compiled beforehand.
The floor of a stage is the time to read and checksum, once, the files that it reads.
"""

import argparse
import hashlib
import re
import shutil
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import orjson
from gensim.models import Word2Vec
from measure import lexweave, megabytes


def texts(folder):
    for path in sorted(folder.glob("*.jsonl")):
        with path.open("rb") as file:
            yield from (orjson.loads(line)["text"] for line in file)


def train_word2vec(folder):
    lines = (line for text in texts(folder) for line in re.split(r"\n|(?<=[.!?]) ", text.lower()))
    sentences = [list(map(sys.intern, re.findall(r"\w+", line))) for line in lines]
    wall, cpu = time.perf_counter(), time.process_time()
    Word2Vec(sentences)
    return time.perf_counter() - wall, time.process_time() - cpu


def read_once(folder):
    start = time.perf_counter()
    for path in filter(Path.is_file, folder.rglob("*")):
        hashlib.sha256(path.read_bytes())
    return time.perf_counter() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--keep", type=Path, help="where to leave the project, for other measurements")
    arguments = parser.parse_args()
    corpus = arguments.corpus
    with TemporaryDirectory() as scratch:
        scratch = Path(scratch)
        lexweave("demo", scratch / "demo")
        one, two = (lexweave("build", scratch / str(count), corpus, "--workers", count) for count in (1, 2))
        size, floors = megabytes(scratch / "2"), (read_once(corpus), read_once(scratch / "2" / "text"))
        if arguments.keep:
            shutil.move(scratch / "2", arguments.keep)
    wall, cpu = train_word2vec(corpus)
    print(f"Word2Vec: {wall:.0f} s, {cpu:.0f} CPU-s")
    for name, cost in ("two workers", two), ("one worker", one):
        shares = f"{cost.wall:.0f} s ({cost.wall / wall:.2f}), {cost.cpu:.0f} CPU-s ({cost.cpu / cpu:.2f})"
        print(f"lexweave, {name}: {shares}, {cost.peak_gb:.1f} GB")
    print(f"Two workers are {one.wall / two.wall:.2f} times as fast.")
    print(f"Project folder: {size:.0f} MB. Raw text: {megabytes(corpus):.0f} MB.")
    print("stage: one worker's seconds, share of Word2Vec's CPU time, times its floor; two workers' seconds")
    for number, (stage, seconds) in enumerate(one.stages().items()):
        ratios = f"{seconds / cpu:.3f}, {seconds / floors[number > 0]:.0f}"
        print(f"{stage}: {seconds:.1f}, {ratios}; {two.stages()[stage]:.1f}")


if __name__ == "__main__":
    main()
