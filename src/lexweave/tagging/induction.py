"""Read the rules of a language's `tokens.toml` off a treebank, for a language that has no such file."""

from collections import Counter
from typing import Any

import polars as pl

from lexweave.corpus.tags import ADJ, ADP, CCONJ, DET, GLUED, NOUN, OPENING, PRON, SCONJ, SPACED, TAGS, VERB

from .rules import WordLists

FEWEST_WORDS = 2  # that share a rule
REGULAR_SHARE = 0.9  # of a tag's inflected words that the rules explain
GUESS_WORDS, GUESS_SHARE, GUESS_LETTERS = 4, 0.8, 5


def learn_word_lists(tokens: pl.DataFrame) -> WordLists:
    """Read the tokeniser's lists off the way a treebank cuts its text."""
    word, before = pl.col("form").str.to_lowercase().str.replace_all("’", "'"), pl.col("before")

    def common(words: pl.Expr, *conditions: pl.Expr) -> list[str]:
        counts = tokens.select(words.filter(*conditions)).group_by("form").len()
        return counts.filter(pl.col("len") > 1)["form"].sort().to_list()

    return {
        "abbreviations": common(word.str.head(-1), word.str.contains(r"^\p{L}{2,}\.$"), before.shift(-1) == SPACED),
        "clitics": common(word, word.str.contains(r"^\p{L}?'\p{L}+$"), before == GLUED),
        "proclitics": common(word, word.str.contains(r"^\p{L}+'$")),
        "openers": common(word, before == OPENING, pl.col("tag").is_in([ADP, CCONJ, DET, PRON, SCONJ])),
        "suspenders": common(word, pl.col("tag") == CCONJ),
    }


def learn_lemma_rules(tokens: pl.DataFrame) -> dict[str, Any]:
    """A `[lemmas]` table from the tokens' own lemmas, so that a noun takes only the endings that nouns have."""
    words = tokens.select(pl.col("form", "lemma").str.to_lowercase(), "tag").unique()
    words = words.filter(pl.all_horizontal(pl.col("form", "lemma").str.contains(r"^[\p{L}\p{M}]+$")))
    endings, guesses, irregular = {}, {}, []
    for tag in (NOUN, ADJ, VERB):
        pairs = words.filter(tag=tag).select("form", "lemma").rows()
        changes = Counter(_rule(form, lemma, 1) for form, lemma in pairs if form != lemma)
        shared = sorted(rule for rule, count in changes.items() if count >= FEWEST_WORDS)
        if shared:
            endings[TAGS[tag]], guesses[TAGS[tag]] = " ".join(map(">".join, shared)), _guesses(pairs)
        if tag == VERB or sum(changes[rule] for rule in shared) < REGULAR_SHARE * changes.total():
            irregular.append(TAGS[tag])
    nouns = tokens.filter(tag=NOUN)["lemma"].drop_nulls()
    capitalised = "NOUN" if nouns.str.contains(r"^\p{Lu}").sum() > REGULAR_SHARE * len(nouns) else ""
    return {"endings": endings, "guesses": guesses, "irregular": " ".join(irregular), "capitalised": capitalised}


def _rule(form: str, lemma: str, shortest: int) -> tuple[str, str]:
    """The ending, of at least `shortest` letters, and what replaces it."""
    alike = next((at for at, (a, b) in enumerate(zip(form, lemma, strict=False)) if a != b), len(lemma))
    cut = max(min(alike, len(form) - shortest), 0)
    return form[cut:], lemma[cut:]


def _guesses(pairs: list[tuple[str, str]]) -> str:
    """The rules that hold for most words with their ending, be it that the ending stays."""
    sizes = range(1, GUESS_LETTERS + 1)
    seen = Counter(form[-size:] for form, _ in pairs for size in sizes if size < len(form))
    rules = Counter(rule for form, lemma in pairs for rule in {_rule(form, lemma, size) for size in sizes})
    safe = (rule for rule, count in rules.items() if count >= max(GUESS_WORDS, GUESS_SHARE * seen[rule[0]]))
    return " ".join(map(">".join, sorted(safe)))
