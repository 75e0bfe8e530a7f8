"""The Typer application, and the arguments and options that several commands share.

Command modules import the library inside their functions, so that `--help` stays quick.
"""

from contextlib import suppress
from pathlib import Path
from typing import Annotated, ClassVar

import typer

from lexweave.cli.usage import Commands, Sections
from lexweave.errors import LexweaveError, UsageError


class _Lexweave(Sections):
    sections: ClassVar = {
        "Make a project": "demo build info check train-tagger",
        "Look up a word": "show senses similar synonyms variants collocations compare relation evidence",
        "Explore the corpus": "serve terms idioms grow disambiguate",
        "Grow a wordnet or thesaurus": "propose proposals review export",
        "Study the methods": "cooccurrences order classes contrasts ambiguous percolation evaluate",
    }


app = Commands(
    name="lexweave",
    cls=_Lexweave,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 120},
)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        typer.echo(f"lexweave {version('lexweave')}")
        raise typer.Exit


@app.callback()
def _lexweave(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    """Turn a text corpus into a thesaurus that knows word senses, and grow a wordnet from it.

    \b
    Examples:
      lexweave demo
      lexweave build wiki corpus/
      lexweave show wiki crane
      lexweave serve wiki
    """


def _complete_word(context: typer.Context, incomplete: str) -> list[str]:
    import lexweave
    from lexweave.extraction.lookup import complete

    with suppress(LexweaveError):
        words = complete(lexweave.open(context.params["project"]).snapshot, incomplete, 50)["word"]
        return [word for word in dict.fromkeys(words) if word.replace("-", "").isalnum()]  # these need no quotes
    return []


MOST = 10**9  # of any count; far larger ones overflow in Polars and SQLite

ProjectPath = Annotated[Path, typer.Argument(help="The project folder.")]
WordText = Annotated[str, typer.Argument(help="A lemma or form. Quote a compound.", autocompletion=_complete_word)]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Pos = Annotated[str | None, typer.Option(help="Only this part of speech: NOUN, PROPN, ADJ or VERB.")]
Limit = Annotated[int, typer.Option("--limit", "-n", metavar="N", min=1, max=MOST, help="How many results to show.")]
ExampleCount = Annotated[int, typer.Option(metavar="N", min=0, max=MOST, help="How many sentences to show for each.")]
Output = Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The file to write.")]
OptionalOutput = Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write to this file.")]
Workers = Annotated[int | None, typer.Option(metavar="N", min=1, help="How many cores to use. Default: all.")]
_WORDNET = typer.Option("--wordnet", metavar="FILE_OR_ID", help="A WN-LMF file, or a lexicon installed in wn.")
WordnetName = Annotated[str | None, _WORDNET]
RequiredWordnet = Annotated[str, _WORDNET]
Where = Annotated[
    list[str] | None, typer.Option(metavar="FIELD=VALUE", help="Only documents with this field value. Repeatable.")
]


def parse_where(conditions: list[str] | None) -> dict[str, str]:
    for condition in conditions or ():
        if "=" not in condition:
            raise UsageError(f"--where {condition} has no value. Write it as FIELD=VALUE, such as title=Acid.")
    return dict(condition.split("=", 1) for condition in conditions or ())
