"""Time look-ups as commands, beside starting Python with Polars, and from Python; tagging; and the demo.

uv run bench/commands.py PROJECT... [--demo]
"""

import argparse
import statistics
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl
from measure import lexweave, python

from lexweave import open as open_project

ABOUT_A_WORD = (
    "show",
    "senses",
    "similar",
    "synonyms",
    "collocations",
    "cooccurrences",
    "variants",
    "evidence",
    "idioms",
)
OF_A_WORD = "senses", "similar", "synonyms", "collocations", "evidence"


def look_ups(path, floor):
    project = open_project(path)
    nouns = project.table("words").filter(pl.col("degree") > 20, pl.col("frequency") > 100, pos="NOUN")["word"]
    words = nouns.gather_every(max(1, len(nouns) // 30)).head(30).to_list()
    for command in [
        *([name, path, words[1]] for name in ABOUT_A_WORD),
        *([n, path] for n in ("info", "terms", "idioms")),
    ]:
        first, *later = (lexweave(*command).wall for _ in range(3))
        print(f"  {command[0]}: {min(later):.2f} s ({min(later) / floor:.1f} times the floor); first {first:.2f} s")
    for method in OF_A_WORD:
        times = []
        for word in words:
            start = time.perf_counter()
            getattr(project.word(word, "NOUN"), method)()
            times.append(1000 * (time.perf_counter() - start))
        print(f"  word().{method}(): median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms")
    text = "\n".join(sentence.text for sentence in project.evidence(project.table("words")["word"][0]).sample(40_000))
    project.disambiguate(text[:1000])
    start = time.process_time()
    project.disambiguate(text)
    print(f"  disambiguate: {len(text.split()) / (time.process_time() - start):,.0f} words a CPU-second")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("projects", nargs="*", type=Path)
    parser.add_argument("--demo", action="store_true", help="also the demo, before and after kernels are compiled")
    arguments = parser.parse_args()
    floor = min(python("-c", "import polars, numpy").wall for _ in range(3))
    print(f"Floor: {floor:.2f} s. --help: {min(lexweave('--help').wall for _ in range(3)):.2f} s")
    for path in arguments.projects:
        print(path)
        look_ups(path, floor)
    if arguments.demo:
        with TemporaryDirectory() as scratch:
            runs = [lexweave("demo", Path(scratch, name), NUMBA_CACHE_DIR=scratch).wall for name in ("first", "second")]
        print("demo: {:.0f} s the first time, {:.1f} s later".format(*runs))


if __name__ == "__main__":
    main()
