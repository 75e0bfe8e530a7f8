"""`evaluate`: a group that takes the project folder first, and then the name of a test.

A test is a command of `evaluate_app` in any command module. Its `context.obj` is the folder.
"""

import typer

from lexweave.cli.app import ProjectPath, app

evaluate_app = typer.Typer(no_args_is_help=True, rich_markup_mode=None, subcommand_metavar="TEST [OPTIONS]")
app.add_typer(evaluate_app, name="evaluate")


@evaluate_app.callback()
def evaluate(context: typer.Context, project: ProjectPath) -> None:
    """Measure a project's results against a wordnet or your own judgements.

    \b
    Examples:
      lexweave evaluate wiki similar --wordnet oewn:2024
      lexweave evaluate wiki ratings pairs.csv
    """
    context.obj = project
