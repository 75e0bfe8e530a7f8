"""A corpus's terms, and the ways in which each is written."""

import os
from pathlib import Path

import polars as pl

from lexweave.api.base import ProjectBase
from lexweave.extraction.lookup import parse_pos, words_by_id
from lexweave.extraction.quoting import quote
from lexweave.similarity.terms import TERM_POS, all_terms, best_definitions
from lexweave.similarity.variants import variants_of


class TerminologyMethods(ProjectBase):
    def terms(
        self,
        limit: int | None = 50,
        *,
        reference: "str | os.PathLike[str] | ProjectBase | None" = None,
        pos: str | None = None,
    ) -> pl.DataFrame:
        """The nouns, names and noun phrases that mark this corpus, or the words of another `pos`, most telling first.

        The columns are `term, pos, frequency, documents, keyness, score, variants, definition, source`. `keyness` says
        how many times more frequent a term is than in general language, or than in the `reference` project.
        """
        snapshot = self.snapshot
        if reference is not None and not isinstance(reference, ProjectBase):
            reference = ProjectBase(Path(reference).expanduser().absolute())
        terms = all_terms(snapshot, None if reference is None else reference.snapshot)
        terms = terms.filter(pl.col("pos").is_in([parse_pos(pos)] if pos else TERM_POS))[:limit]
        variants = variants_of(snapshot, terms["id"]).group_by("id").agg(variants="variant")

        def define() -> pl.DataFrame:
            hits = best_definitions(snapshot, terms["id"])
            rows = [(sentence.text, sentence.citation) for sentence in quote(snapshot, hits)]
            schema = {"definition": pl.String, "source": pl.String}
            return hits.select("id").hstack(pl.DataFrame(rows, schema=schema, orient="row"))

        definitions = snapshot.cached("definitions", terms["id"].to_list(), define).collect()
        for more in variants, definitions:
            terms = terms.join(more, on="id", how="left", maintain_order="left")
        terms = terms.with_columns(pl.col("variants").fill_null([]))
        return terms.select(words_by_id(snapshot, terms["id"])["word"].alias("term"), pl.exclude("id"))

    def variants(self, word: str, pos: str | None = None) -> pl.DataFrame:
        """Other ways to write a word: `variant, kind, frequency, ambiguous`, the commonest first.

        `kind` is spelling, spacing, abbreviation, full form, misspelling or correct form.
        """
        words = self.words(word, pos)
        rows = variants_of(self.snapshot, [each.entry.id for each in words]).drop("id")
        rows = rows.sort("frequency", descending=True, maintain_order=True)
        spelling = pl.col("variant").str.to_lowercase()
        return rows.filter(spelling.is_first_distinct(), spelling != words[0].word.lower())
