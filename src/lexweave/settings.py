"""Everything that changes a project's tables. The manifest records it, and the reference is written from it."""

from dataclasses import dataclass, field

from lexweave.errors import UsageError


@dataclass(frozen=True)
class Settings:
    """A later build keeps each setting unless it is given again."""

    lang: str = field(default="en", metadata={"help": "The language of the corpus, as an ISO 639 code."})
    tagger: str | None = field(
        default=None,
        metadata={"help": "A file from train-tagger, spacy:MODEL, or none. Default: the language's own tagger."},
    )
    min_count: int | None = field(
        default=None,
        metadata={
            "help": "How often a word must occur to get similar words and senses; names need twice as many. "
            "Default: grows with the corpus, from 3 to about 20 at a billion words."
        },
    )
    terms: str | None = field(
        default=None,
        metadata={"help": "A list that forces or forbids compounds, fixes lemmas and names stop words."},
    )
    patterns: str | None = field(
        default=None, metadata={"help": "A TOML file of conjunctions and patterns, laid over the language's own."}
    )

    def __post_init__(self) -> None:
        if not (self.lang.isascii() and self.lang.isalpha() and self.lang.islower() and len(self.lang) in (2, 3)):
            raise UsageError(f"{self.lang!r} is not a language code. Give two or three letters, such as en or de.")
        if self.min_count is not None and self.min_count < 1:
            raise UsageError(f"--min-count is {self.min_count}. Give a number of 1 or more.")

    def min_count_for(self, words: int) -> int:
        """The evidence that a word needs in a corpus of this size.

        >>> [Settings().min_count_for(words) for words in (200_000, 56_000_000, 10**9)]
        [3, 11, 22]
        """
        return self.min_count or max(3, round(words**0.25 / 8))


def describe(name: str) -> str:
    """The help text of a setting."""
    return str(Settings.__dataclass_fields__[name].metadata["help"])
