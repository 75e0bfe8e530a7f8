"""What a user can say about how inputs are read."""

from dataclasses import dataclass

from lexweave.errors import UsageError

FORMATS = (
    "text", "lines", "markdown", "html", "jsonl", "json", "csv", "tsv", "parquet", "leipzig", "tei", "wikiextractor",
    "pdf", "docx", "conllu", "vertical", "bnc", "wordtag",
)  # fmt: skip


@dataclass(frozen=True)
class ReadOptions:
    """Whatever is left as None is worked out for each file."""

    lang: str = "en"  # picks the code page of a file that is not Unicode
    format: str | None = None  # one of FORMATS
    encoding: str | None = None
    text_field: str | None = None  # the field or column that holds the text; several are separated by commas
    columns: str | None = None  # the layout of a vertical file, such as "word,_,lemma,tag"
    skip_bad: bool = False

    def __post_init__(self) -> None:
        if self.format is not None and self.format not in FORMATS:
            raise UsageError(f"There is no format {self.format!r}. Choose one of: {', '.join(FORMATS)}.")
        try:
            "".encode(self.encoding or "utf-8")
        except LookupError:
            raise UsageError(
                f"There is no encoding {self.encoding!r}. Give one such as utf-8, utf-16 or windows-1252."
            ) from None
