"""The one matcher for tag patterns. Words are tested once a type, and a kernel walks the text."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import reduce

import numpy as np
import polars as pl

from lexweave.corpus.shard import offsets, spread
from lexweave.corpus.tags import TAGS
from lexweave.extraction.patterns import LABELS, Node, compile_pattern, parse_test

EDGE = len(TAGS)  # the tag of the mark between sentences


@dataclass(frozen=True)
class Matches:
    """Where a pattern matched, and the words that it marked, in the order of the text."""

    anchors: np.ndarray
    starts: np.ndarray
    stops: np.ndarray
    _marks: np.ndarray  # rows of (match, label, position)

    def marked(self, label: str) -> tuple[np.ndarray, np.ndarray]:
        """The match and the position of each word with this mark."""
        chosen = self._marks[:, 1] == LABELS.index(label)
        return self._marks[:, 0][chosen], self._marks[:, 2][chosen]

    def pairs(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The match and the two positions of every a with every b."""
        (match, a), (match_b, b) = self.marked("a"), self.marked("b")
        first = offsets(np.bincount(match_b, minlength=len(self.anchors)))
        at_b, at_a = spread(first[match], first[match + 1])
        return match[at_a], a[at_a], b[at_b]


class Matcher:
    """Matches patterns against sequences of the given types (`form`, `lemma`, `tag`).

    Types that none of `patterns` can tell apart share a kind, so that each test is a table of a few hundred entries.
    """

    def __init__(self, types: pl.DataFrame, phrases: Mapping[str, str], patterns: Iterable[str]) -> None:
        self._phrases = phrases
        programs = (compile_pattern(f"ANY ({pattern.replace('@', '')})", phrases) for pattern in patterns)
        leaves = {node for program in programs for node in program.leaves}
        texts = [node.value for node in leaves if node.kind == "text"]
        endings = sorted(node.value for node in leaves if node.kind == "ending")
        form, lemma = pl.col("form"), pl.col("lemma")
        traits = types.select("tag", form.str.to_lowercase(), lemma.str.to_lowercase()).select(
            "tag",
            pl.when(form.is_in(texts)).then(form).otherwise(pl.lit("")).alias("form"),
            pl.when(lemma.is_in(texts)).then(lemma).otherwise(pl.lit("")).alias("lemma"),
            (form != lemma).alias("INFLECTED"),
            *(form.str.ends_with(ending).alias(f"*{ending}") for ending in endings),
        )
        kinds = traits.unique(maintain_order=True)
        numbers = traits.join(kinds.with_row_index("kind"), on=traits.columns, how="left", maintain_order="left")
        self.kinds: np.ndarray = numbers["kind"].to_numpy().astype(np.uint16)
        self._traits = {column.name: column.to_numpy() for column in kinds}
        self._tables: dict[Node, np.ndarray] = {}

    def _table(self, test: Node) -> np.ndarray:
        if test not in self._tables:
            self._tables[test] = self._evaluate(test)
        return self._tables[test]

    def _evaluate(self, test: Node) -> np.ndarray:
        traits, parts = self._traits, [self._table(part) for part in test.parts]
        inside = traits["tag"] != EDGE
        match test.kind, test.value:
            case "text", text:
                table = (traits["form"] == text) | (traits["lemma"] == text)
            case "ending", ending:
                table = traits[f"*{ending}"]
            case "not", _:
                table = ~parts[0] & inside
            case ("all" | "any") as kind, _:
                table = reduce(np.logical_and if kind == "all" else np.logical_or, parts)
            case _, "ANY":
                table = inside
            case _, "INFLECTED":
                table = traits["INFLECTED"]
            case _, tag:
                table = traits["tag"] == (*TAGS, "EDGE").index(tag)
        return np.asarray(table)

    def test(self, pattern: str) -> np.ndarray:
        """For each kind, whether it is what a one-word pattern stands for."""
        return self._table(parse_test(pattern, self._phrases))

    def find(self, pattern: str, kinds: np.ndarray, *, disjoint: bool = False) -> Matches:
        """Match once at each anchor in `kinds`, which start and end with an edge. `disjoint` forbids overlaps."""
        from lexweave.extraction._kernels import run_pattern

        program = compile_pattern(pattern, self._phrases)
        tables = np.array([self._table(test) for test in program.tests])
        edge = self._traits["tag"] == EDGE
        spans, marks = run_pattern(np.array(program.code, np.int32), tables, edge, kinds, disjoint)
        return Matches(spans[:, 0], spans[:, 1], spans[:, 2], marks)
