"""Each streaming format beside plain text, and many small files beside one large one.

    python bench/readers.py corpus.jsonl [--words 10000000] [--files 50000] [--only conllu bnc]

The same words are written in every format. Times are CPU time, as a multiple of plain text's: "stored" runs from the
file to tagged, stored text, and "build" is the whole of `lexweave.build`.
"""

import argparse
import html
import json
import shutil
import textwrap
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import numpy as np
import polars as pl

import lexweave
from lexweave.corpus.document import Document
from lexweave.corpus.tags import GLUED, OPENING, TAGS
from lexweave.pipeline import build
from lexweave.readers.clean import clean_text
from lexweave.readers.tagged.tagsets import TAGSETS
from lexweave.tagging.load import load_tagger


def sample(corpus: Path, words: int) -> list[str]:
    texts = []
    with corpus.open(encoding="utf-8") as file:
        while words > 0 and (line := file.readline()):
            texts.append(clean_text(json.loads(line)["text"]).strip())
            words -= len(texts[-1].split())
    return texts


def token_table(texts: list[str]) -> pl.DataFrame:
    tokens = load_tagger("en").tag([Document(text) for text in texts])
    sentences = np.repeat(np.arange(len(tokens.sentences) - 1), np.diff(tokens.sentences))
    claws = {tag: own for own, tag in reversed(TAGSETS["CLAWS5"].items())}
    return tokens.types[tokens.ids].with_columns(
        sentence=sentences,
        number=np.arange(len(sentences)) - tokens.sentences[sentences] + 1,
        document=np.searchsorted(tokens.documents, sentences, "right"),
        upos=pl.col("tag").replace_strict(dict(enumerate(TAGS))),
        claws=pl.col("tag").replace_strict(claws, default="UNC"),
        tight=pl.col("before").shift(-1, fill_value=OPENING) == GLUED,
    )


def nested(tokens: pl.DataFrame, token: pl.Expr, sentence: str, document: str) -> str:
    """Tokens in sentences in documents. Each template takes the content, perhaps after a number."""
    table = tokens.select("document", "sentence", text=token)
    for keys, template in ((["document", "sentence"], sentence), (["document"], document)):
        table = table.group_by(keys, maintain_order=True).agg(pl.col("text").str.join(""))
        table = table.with_columns(text=pl.format(template, *[keys[-1], "text"][-template.count("{}") :]))
    return table["text"].str.join("").item()


def tagged_formats(tokens: pl.DataFrame) -> dict[str, Callable[[], str]]:
    def when_tight(then: str, otherwise: str) -> pl.Expr:
        return pl.when("tight").then(pl.lit(then)).otherwise(pl.lit(otherwise))

    form, lemma = (
        pl.col(name).str.replace_many(["&", "<", '"'], ["&amp;", "&lt;", "&quot;"]) for name in tokens.columns[:2]
    )
    head, misc = pl.col("number") - 1, when_tight("SpaceAfter=No", "_")
    conllu = pl.format(
        "{}\t{}\t{}\t{}\t{}\tNumber=Sing\t{}\tnmod\t_\t{}\n", "number", "form", "lemma", "upos", "claws", head, misc
    )
    vertical = pl.format("{}\t{}\t{}\n{}", "form", "claws", "lemma", when_tight("<g/>\n", ""))
    bnc = pl.format('<w c5="{}" hw="{}" pos="{}">{}{}</w>', "claws", lemma, "upos", form, when_tight("", " "))
    words = pl.format("{}{}", "form", when_tight("", " "))
    pairs = pl.format("{}/{} ", pl.col("form").str.replace_all(" ", ""), "claws")
    return {
        "leipzig": lambda: nested(tokens, words, "{}\t{}\n", "{}"),
        "conllu": lambda: nested(tokens, conllu, "# sent_id = {}\n{}\n", "# newdoc id = {}\n{}"),
        "vertical": lambda: nested(tokens, vertical, '<s id="{}">\n{}</s>\n', '<doc id="{}">\n{}</doc>\n'),
        "bnc": lambda: (
            "<bnc>\n" + nested(tokens, bnc, '<s n="{}">{}</s>\n', '<bncDoc xml:id="D{}">{}</bncDoc>\n') + "</bnc>"
        ),
        "wordtag": lambda: nested(tokens, pairs, "{}\n", "{}"),
    }


def raw_formats(texts: list[str]) -> dict[str, Callable[[], str | pl.DataFrame]]:
    lines = [line for text in texts for line in text.split("\n") if line]
    records = pl.DataFrame({"text": texts}).with_row_index("id")

    def marked(emphasis: str) -> Iterator[str]:
        """Paragraphs in which every twentieth word stands out."""
        for line in lines:
            words = html.escape(line, quote=False).split()
            yield " ".join(emphasis.format(word) if at % 20 == 9 else word for at, word in enumerate(words))

    return {
        "text": lambda: "\n\n".join(texts),
        "wrapped": lambda: "\n\n".join(textwrap.fill(line, 72, break_on_hyphens=False) for line in lines),
        "md": lambda: "\n\n".join(marked("[{}](page.md)")),
        "html": lambda: "<html><p>" + "</p>\n<p>".join(marked('<a href="page.html">{}</a>')) + "</p></html>",
        "tei": lambda: "<TEI><text><p>" + "</p>\n<p>".join(marked("<hi>{}</hi>")) + "</p></text></TEI>",
        "jsonl": records.write_ndjson,
        "json": records.write_json,
        "csv": records.write_csv,
        "tsv": partial(records.write_csv, separator="\t"),
        "parquet": lambda: records,
    }


def measure(source: Path, project: Path) -> np.ndarray:
    """CPU seconds until the text is stored, and until the build ends."""
    stored, run_stages = [], build.run_stages

    def noting(*arguments):
        stored.append(time.process_time())
        return run_stages(*arguments)

    with patch.object(build, "run_stages", noting):
        start = time.process_time()
        lexweave.build(project, source, workers=1)
        seconds = np.array([stored[0], time.process_time()]) - start
    shutil.rmtree(project)
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", type=Path, help="English JSON Lines with a field 'text'")
    parser.add_argument("--words", type=int, default=10_000_000)
    parser.add_argument("--files", type=int, default=50_000)
    parser.add_argument("--only", nargs="*", help="formats, or 'files'")
    arguments = parser.parse_args()
    texts = sample(arguments.corpus, arguments.words)
    formats = raw_formats(texts) | tagged_formats(token_table(texts))
    with TemporaryDirectory() as name:
        folder = Path(name)

        def write(format: str) -> Path:
            path = folder / f"corpus.{format}"
            if format == "files":
                path.mkdir()
                words = "\n".join(texts).split(" ")
                for number, (start, stop) in enumerate(
                    pairwise(np.linspace(0, len(words), arguments.files + 1, dtype=int))
                ):
                    (path / f"{number}.txt").write_text(" ".join(words[start:stop]), encoding="utf-8")
            elif isinstance(content := formats[format](), str):
                path.write_text(content, encoding="utf-8")
            else:
                content.write_parquet(path)
            return path

        (folder / "warm.txt").write_text("\n".join(texts[:20]), encoding="utf-8")
        measure(folder / "warm.txt", folder / "project")
        plain = measure(write("text"), folder / "project")
        print(f"{'plain text':12} stored {plain[0]:.1f} s   build {plain[1]:.1f} s")
        for format in arguments.only or [*list(formats)[1:], "files"]:
            stored, built = measure(path := write(format), folder / "project") / plain
            print(f"{format:12} stored {stored:.2f} x  build {built:.2f} x", flush=True)
            if path.is_file():
                path.unlink()


if __name__ == "__main__":
    main()
