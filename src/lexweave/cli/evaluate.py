"""The group of `evaluate` commands, and the options that they share."""

from pathlib import Path
from typing import Annotated, ClassVar

import typer

from lexweave.cli.app import app
from lexweave.cli.usage import Commands, ProjectFirst


class _Evaluate(ProjectFirst):
    sections: ClassVar = {
        "Against a wordnet": "similar relations distractors senses polysemy placement",
        "Against your own judgements": "ratings idioms",
    }


evaluate_app = Commands(
    cls=_Evaluate,
    help="Measure results against a wordnet or your own judgements.\n\n"
    "\b\nExamples:\n  lexweave evaluate wiki similar --wordnet oewn:2024\n  lexweave evaluate wiki ratings pairs.csv",
    subcommand_metavar="PROJECT TEST ...",
)
app.add_typer(evaluate_app, name="evaluate")

Words = Annotated[Path | None, typer.Option(metavar="FILE", help="The words to test, with an optional pos column.")]
Sample = Annotated[
    int, typer.Option(metavar="N", min=1, help="Without --words, how many to test for each part of speech.")
]
