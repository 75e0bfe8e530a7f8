"""The stage that ranks idioms beside gensim's Word2Vec on the same text, each on one thread.

    python bench/idioms.py PROJECT corpus/*.jsonl [--share 0.1]

Word2Vec has its default settings and reads tokens that were split beforehand; only its training is timed. With --share
it trains on that share of the documents, and its time is scaled up by the words. That flatters it a little.
"""

import argparse
import json
import os
import re
import time
from pathlib import Path
from tempfile import TemporaryDirectory

os.environ["POLARS_MAX_THREADS"] = "1"

from gensim.models import Word2Vec

import lexweave
from lexweave.phrases.stage import find_phrases
from lexweave.pipeline.executors import local_workers
from lexweave.store.job import Job


def stage_seconds(project: Path) -> float:
    with TemporaryDirectory() as folder, local_workers(1) as workers:
        job = Job(lexweave.open(project).snapshot, Path(folder), Path(folder), workers, 2**30)
        start = time.process_time()
        find_phrases(job)
        return time.process_time() - start


def word2vec_seconds(files: list[Path], share: float) -> float:
    words = kept = 0
    with TemporaryDirectory() as folder:
        tokens = Path(folder) / "tokens.txt"
        with tokens.open("w", encoding="utf-8") as out:
            for path in files:
                with path.open(encoding="utf-8") as lines:
                    for line in lines:
                        found = re.findall(r"\w+", json.loads(line)["text"].lower())
                        words += len(found)
                        if kept < share * words:
                            kept += len(found)
                            out.writelines(" ".join(found[at : at + 1000]) + "\n" for at in range(0, len(found), 1000))
        model = Word2Vec(workers=1)
        model.build_vocab(corpus_file=str(tokens))
        start = time.process_time()
        model.train(corpus_file=str(tokens), total_words=model.corpus_total_words, epochs=model.epochs)
        return (time.process_time() - start) * words / kept


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("project", type=Path)
    parser.add_argument("files", nargs="+", type=Path, help="the project's text, as JSON Lines")
    parser.add_argument("--share", type=float, default=1.0)
    arguments = parser.parse_args()
    ours = min(stage_seconds(arguments.project) for _ in range(2))  # the first run loads the kernels
    theirs = word2vec_seconds(arguments.files, arguments.share)
    print(f"idioms {ours:.1f} CPU-s, Word2Vec {theirs:.0f} CPU-s: 1/{theirs / ours:.0f} of its time")


if __name__ == "__main__":
    main()
