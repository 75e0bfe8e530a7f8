"""Fit the weights of the idiom score, and print cross-validated figures.

    python scripts/train_idioms.py wiki demo medical --list idioms.tsv --wordnet oewn-2024.xml

Pairs are fitted to the list. The other kinds are fitted to the wordnet: its verbs of several words, and those of its
adjective-noun entries that are not a kind of their noun (red tape is no tape). Each figure comes from a model that saw
no phrase with the same words, in any of the projects.
"""

import argparse
import json
import tempfile
import zlib
from pathlib import Path

import numpy as np
import polars as pl
from sklearn.linear_model import LogisticRegression

import lexweave
from lexweave.evaluation.idioms import ranking_figures, read_phrases
from lexweave.phrases.kinds import ADJECTIVE_NOUN, KINDS, PAIR, VERB_OBJECT
from lexweave.phrases.score import WEIGHTS, combine, features
from lexweave.phrases.stage import judged_candidates
from lexweave.pipeline.executors import local_workers
from lexweave.store.job import Job
from lexweave.wordnet import Wordnet, load_wordnet

FOLDS = 5
PENALTY = 0.05  # scikit-learn's C, on standardised features
# These mean something only between the members of a coordination.
JOINED_ONLY = (
    "asymmetry",
    "triangles",
    "repetition",
    "parallel",
    "listed",
    "unlike",
    "particles",
    "nouns",
    "numbers",
    "loose_repetition",
)


def candidates_of(path: Path) -> pl.DataFrame:
    with tempfile.TemporaryDirectory() as folder, local_workers(1) as workers:
        return judged_candidates(Job(lexweave.open(path).snapshot, Path(folder), Path(folder), workers, 2**30))


def figurative_nouns(wordnet: Wordnet) -> set[str]:
    """Two-word nouns with a sense that lies under no sense of their last word."""
    words = wordnet.words.with_row_index().filter(pl.col("pos") == "NOUN", pl.col("word").str.count_matches(" ") == 1)
    heads = wordnet.word_numbers(words["word"].str.split(" ").list.last(), "NOUN")
    words, heads = words.filter(heads >= 0), heads[heads >= 0]
    senses, ancestors = wordnet.taxonomy.senses, wordnet.taxonomy.ancestors
    under = (senses[words["index"].to_numpy()] @ ancestors).multiply(senses[heads])
    return set(words.filter(np.diff(under.indptr) == 0)["word"])


def fit(values: np.ndarray, listed: np.ndarray) -> np.ndarray:
    """A weight for each feature, and then the constant."""
    mean, spread = values.mean(axis=0), values.std(axis=0).clip(0.12)
    model = LogisticRegression(C=PENALTY, solver="newton-cholesky").fit((values - mean) / spread, listed)
    weights = model.coef_[0] / spread
    return np.append(weights, model.intercept_[0] - weights @ mean)


def train(rows: pl.DataFrame, kind: int, known: set[str]) -> dict[str, float]:
    rows = rows.filter(kind=kind).sort("project", "phrase", "count")
    table = features(rows).drop(() if kind == PAIR else JOINED_ONLY)
    values, marked = table.to_numpy(), rows["mark"].is_not_null().to_numpy()
    listed = rows["phrase"].str.to_lowercase().is_in(list(known)).to_numpy()
    words = rows.select(pl.concat_list("first_word", "last_word").list.sort().list.join(" ")).to_series()
    fold, odds = np.array([zlib.crc32(text.encode()) % FOLDS for text in words]), np.zeros(rows.height)
    for held in range(FOLDS):
        weights = fit(values[(fold != held) & ~marked], listed[(fold != held) & ~marked])
        odds[fold == held] = values[fold == held] @ weights[:-1] + weights[-1]
    rows = rows.with_columns(listed=listed, score=combine(odds, marked))
    for (project,), part in rows.partition_by("project", as_dict=True).items():
        present = int(part["listed"].sum())
        print(f"{KINDS[kind]}, {project}: {present} listed among {part.height} candidates")
        for signal in ("score", "likelihood"):
            hits = part.sort(signal, descending=True, maintain_order=True)["listed"].to_numpy()
            print(f"  {signal}: {ranking_figures(hits, max(present, 1))}")
    weights = fit(values[~marked], listed[~marked]).round(3).tolist()
    return dict(zip([*table.columns, "constant"], weights, strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("projects", nargs="+", type=Path, help="built English projects, large and small")
    parser.add_argument("--list", required=True, type=Path, help='idioms of the form "X and Y"')
    parser.add_argument("--wordnet", required=True)
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    arguments = parser.parse_args()
    wordnet = load_wordnet(arguments.wordnet, "en")
    known = {
        PAIR: {phrase.lower() for phrase in read_phrases(arguments.list)},
        ADJECTIVE_NOUN: figurative_nouns(wordnet),
        VERB_OBJECT: set(wordnet.words.filter(pos="VERB")["word"]),
    }
    rows = pl.concat(candidates_of(path).with_columns(project=pl.lit(path.name)) for path in arguments.projects)
    models = {KINDS[kind]: train(rows, kind, phrases) for kind, phrases in known.items()}
    arguments.output.write_text(json.dumps(models, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
