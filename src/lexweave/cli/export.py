"""`export`."""

from typing import Annotated

import typer

from lexweave.cli.app import Output, ProjectPath, app


@app.command()
def export(
    project: ProjectPath,
    table: Annotated[str, typer.Argument(help="words, links, senses, similar, synonyms, idioms or proposals.")],
    output: Output,
) -> None:
    """Write a table to a file; the extension picks .jsonl, .tsv, .csv or .parquet.

    \b
    Example:
      lexweave export wiki senses -o senses.csv
    """
    import lexweave

    lexweave.open(project).export(table, output)
