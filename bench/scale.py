"""Time per word and peak memory at a tenth of a corpus, at its size, and at ten times that.

    uv run bench/scale.py FOLDER_OF_JSONL SCRATCH_FOLDER

The tenth is every tenth document. The large corpus is the real one and nine changed copies. Plain copies would add
nothing, since repeats count once. So in each copy a third of the tokens outside the 300 commonest are swapped for a
word of like frequency, case and ending, which makes new sentences and pairs. And enough rare words are respelt for
the vocabulary to follow Heaps's law, with the exponent that the tenth and the whole give.
"""

import argparse
import shutil
from pathlib import Path

import numpy as np
import polars as pl
from measure import lexweave, megabytes

from lexweave import open as open_project

COPIES, COMMON, SWAPPED, NEIGHBOURS = 10, 300, 1 / 3, 20


def pieces(documents):
    """Batches of documents, as rows of `document` and a `piece`: a word, or what stands between two."""
    for batch in documents.with_row_index("document").iter_slices(2000):
        yield (
            batch.select("document", piece=pl.col("text").str.extract_all(r"\p{L}+|\P{L}+"))
            .explode("piece")
            .drop_nulls()
        )


def count_types(documents):
    counts = pl.concat(batch.group_by("piece").len() for batch in pieces(documents))
    return counts.group_by("piece").agg(pl.col("len").sum()).sort("len", "piece", descending=True)


def write_copies(documents, folder):
    types, piece = count_types(documents), pl.col("piece")
    exponent = np.log10(types.height / count_types(documents[::10]).height)
    fixed = (pl.int_range(pl.len()) < COMMON) | ~piece.str.contains(r"^\p{L}{3}")
    group = (
        pl.when(fixed).then("=" + piece).otherwise(piece.str.tail(2) + piece.str.contains(r"^\p{Lu}").cast(pl.String))
    )
    types = types.with_columns(group=group, fixed=fixed).sort("group", maintain_order=True).with_row_index("type")
    first, last = (
        types.select(first=pl.col("type").min().over("group"), last=pl.col("type").max().over("group")).to_numpy().T
    )
    numbered = [
        batch.join(types, on="piece", maintain_order="left").select("document", "type") for batch in pieces(documents)
    ]
    for copy in range(1, COPIES):
        random = np.random.default_rng(copy)
        chance = ((copy + 1) ** exponent - copy**exponent) * 1.5
        respelt = pl.Series(random.random(types.height) < chance) & ~types["fixed"] & (types["len"] < 200)
        infix = piece.str.head(1) + "aeiou"[copy % 5] + "bdfgklmnp"[copy - 1] + piece.str.slice(1)
        spellings = types.select(pl.when(respelt).then(infix).otherwise(piece)).to_series()
        with (folder / f"copy-{copy}.jsonl").open("wb") as file:
            for batch in numbered:
                own = batch["type"].to_numpy()
                steps = random.integers(-NEIGHBOURS, NEIGHBOURS + 1, len(own)) * (random.random(len(own)) < SWAPPED)
                changed = batch.with_columns(text=spellings.gather((own + steps).clip(first[own], last[own])))
                changed.group_by("document", maintain_order=True).agg(pl.col("text").str.join("")).write_ndjson(file)
    print(f"Heaps's exponent: {exponent:.2f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("scratch", type=Path, help="keeps the made corpora for another run")
    arguments = parser.parse_args()
    corpus, scratch = arguments.corpus, arguments.scratch
    if not (scratch / "tenth.jsonl").exists():
        (scratch / "copies").mkdir(parents=True, exist_ok=True)
        documents = pl.concat(pl.read_ndjson(path).select("text") for path in sorted(corpus.glob("*.jsonl")))
        write_copies(documents, scratch / "copies")
        documents[::10].write_ndjson(scratch / "tenth.jsonl")
    for inputs in [scratch / "tenth.jsonl"], [corpus], [corpus, scratch / "copies"]:
        shutil.rmtree(scratch / "project", ignore_errors=True)
        cost, info = lexweave("build", scratch / "project", *inputs), open_project(scratch / "project").info()
        millions, links = info["words"] / 1e6, sum(step["links"] for step in info["graph"] if step["step"] == "lists")
        print(
            f"{millions:.1f}M words, {info['distinct_words']:,} distinct, {info['known_words']:,} known, "
            f"{links:,} links: "
            f"{cost.wall / millions:.2f} s and {cost.cpu / millions:.2f} CPU-s a million, {cost.peak_gb:.1f} GB, "
            f"folder {megabytes(scratch / 'project'):.0f} MB\n{cost.stages()}",
            flush=True,
        )


if __name__ == "__main__":
    main()
