"""The Typer application, and the arguments and options that several commands share.

Command modules import the library inside their functions, so that `--help` stays quick.
"""

from pathlib import Path
from typing import Annotated

import typer

from lexweave.errors import UsageError

app = typer.Typer(
    name="lexweave",
    help="Turn a text corpus into a thesaurus that knows word senses, and grow a wordnet from it.\n\n"
    "\b\nExamples:\n  lexweave demo\n  lexweave build wiki corpus/\n  lexweave show wiki crane\n  lexweave serve wiki",
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)

ProjectPath = Annotated[Path, typer.Argument(metavar="PROJECT", help="The project folder.")]
WordText = Annotated[str, typer.Argument(metavar="WORD", help="A lemma or form. Quote a compound.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Pos = Annotated[str | None, typer.Option(help="Only this part of speech: NOUN, PROPN, ADJ or VERB.")]
Limit = Annotated[int, typer.Option("--limit", "-n", min=1, help="How many results to show.")]
Output = Annotated[Path, typer.Option("--output", "-o", help="The file to write.")]
OptionalOutput = Annotated[Path | None, typer.Option("--output", "-o", help="The file to write.")]
Workers = Annotated[int | None, typer.Option(min=1, help="How many cores to use. Default: all.")]
WordnetName = Annotated[
    str | None, typer.Option("--wordnet", metavar="FILE_OR_ID", help="A WN-LMF file, or a lexicon installed in wn.")
]
Where = Annotated[
    list[str] | None, typer.Option(metavar="FIELD=VALUE", help="Only documents with this field value. Repeatable.")
]


def parse_where(conditions: list[str] | None) -> dict[str, str]:
    for condition in conditions or ():
        if "=" not in condition:
            raise UsageError(f"--where {condition} has no value. Write it as FIELD=VALUE, such as title=Acid.")
    return dict(condition.split("=", 1) for condition in conditions or ())
