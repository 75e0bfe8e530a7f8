"""`demo`, `build` and `train-tagger`."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from lexweave.cli.app import Json, Output, ProjectPath, Workers, app
from lexweave.cli.loading import load_polars
from lexweave.cli.printing import print_json, say, warn
from lexweave.cli.status import print_summary
from lexweave.settings import describe

Inputs = Annotated[
    list[str] | None, typer.Argument(metavar="INPUT", help="Files, folders, globs, or - for standard input.")
]


@app.command()
def demo(
    project: Annotated[Path, typer.Argument(help="The project folder to make.")] = Path("lexweave-demo"),
    workers: Workers = None,
    as_json: Json = False,
) -> None:
    """Build a project from real text, and show what it found. The text comes with the demo extra.

    \b
    Example:
      lexweave demo
    """
    load_polars(workers)
    import lexweave
    from lexweave.cli.tour import print_tour

    warn("Building a project from the State of the Union addresses. A first run also compiles, for about a minute.")
    built = lexweave.demo(project, workers=workers)
    if as_json:
        print_json(built.info())
    else:
        print_tour(built, project)


@app.command()
def build(
    project: ProjectPath,
    inputs: Inputs = None,
    remove: Annotated[list[str] | None, typer.Option(metavar="INPUT", help="Take an input out. Repeatable.")] = None,
    lang: Annotated[str | None, typer.Option(metavar="CODE", help=describe("lang") + " Default: en.")] = None,
    tagger: Annotated[str | None, typer.Option(help=describe("tagger"))] = None,
    min_count: Annotated[int | None, typer.Option(help=describe("min_count"))] = None,
    terms: Annotated[str | None, typer.Option(metavar="FILE", help=describe("terms"))] = None,
    patterns: Annotated[str | None, typer.Option(metavar="FILE", help=describe("patterns"))] = None,
    format: Annotated[str | None, typer.Option(help="The inputs' format, where it cannot be recognised.")] = None,
    encoding: Annotated[str | None, typer.Option(help="The inputs' encoding, where it cannot be recognised.")] = None,
    text_field: Annotated[str | None, typer.Option(help="The field or column that holds the text.")] = None,
    columns: Annotated[str | None, typer.Option(help="A vertical file's layout, such as word,_,lemma,tag.")] = None,
    skip_bad: Annotated[bool, typer.Option("--skip-bad", help="Count malformed records, and go on.")] = False,
    workers: Workers = None,
    memory: Annotated[str | None, typer.Option(metavar="SIZE", help="The memory to stay within, such as 4GB.")] = None,
    cluster: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask scheduler.")] = None,
    as_json: Json = False,
) -> None:
    """Make a project from text, or add text to one.

    An input that has changed is replaced, and one that has not is not read again. Without inputs, the tables are
    brought up to date with the settings, and repaired.

    \b
    Examples:
      lexweave build wiki corpus/
      lexweave build zeitung 'texte/*.jsonl.gz' --lang de --text-field inhalt
      lexweave build wiki --remove corpus/drafts.txt
    """
    load_polars(workers)
    import lexweave

    built = lexweave.build(
        project,
        [Path(name) for name in inputs or ()],
        remove=remove or (),
        lang=lang,
        tagger=tagger,
        min_count=min_count,
        terms=terms,
        patterns=patterns,
        format=format,
        encoding=encoding,
        text_field=text_field,
        columns=columns,
        skip_bad=skip_bad,
        workers=workers,
        memory=memory,
        cluster=cluster,
    )
    (print_json if as_json else print_summary)(built.info())
    if not as_json:
        folder = shlex.quote(str(project))
        warn(f"Next: `lexweave show {folder} WORD`, `lexweave terms {folder}` or `lexweave serve {folder}`.")


@app.command()
def train_tagger(
    inputs: Annotated[list[Path], typer.Argument(metavar="INPUT", help="A treebank; with --spacy, raw text.")],
    output: Output,
    lang: Annotated[str, typer.Option(metavar="CODE", help=describe("lang"))],
    spacy: Annotated[str | None, typer.Option(metavar="MODEL", help="Learn from this spaCy model's tags.")] = None,
    as_json: Json = False,
) -> None:
    """Train a tagger for another language. Give it to build as --tagger.

    \b
    Examples:
      lexweave train-tagger nl.conllu --lang nl -o nl.npz
      lexweave train-tagger corpus/ --lang fr --spacy fr_core_news_sm -o fr.npz
    """
    import lexweave

    result = lexweave.train_tagger(output, inputs, lang=lang, spacy=spacy)
    if as_json:
        print_json(result)
    else:
        say(
            f"Trained on {result.tokens:,} tokens. Held out: {result.accuracy:.1%} right, noun F1 {result.noun_f1:.1%}."
        )
        say(f"Next: lexweave build PROJECT INPUT --lang {lang} --tagger {output}")
