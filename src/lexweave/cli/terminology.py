"""`terms` and `variants`."""

from pathlib import Path
from typing import Annotated

import typer

from lexweave.cli.app import Json, Limit, OptionalOutput, Pos, ProjectPath, WordText, app
from lexweave.cli.printing import print_table, say, write_table


@app.command()
def terms(
    project: ProjectPath,
    reference: Annotated[
        Path | None, typer.Option(metavar="PROJECT", help="Compare with this project, not with general language.")
    ] = None,
    pos: Pos = None,
    limit: Limit = 50,
    output: OptionalOutput = None,
    as_json: Json = False,
) -> None:
    """Show the words and phrases that mark the corpus. Each has its variants and a defining sentence.

    \b
    Examples:
      lexweave terms health
      lexweave terms health --reference wiki -n 500 -o terms.csv
    """
    import lexweave
    from lexweave.export.tables import check_extension

    if output:
        check_extension(output)
    rows = lexweave.open(project).terms(limit, reference=reference, pos=pos)
    if output:
        write_table(rows, output, as_json)
    elif as_json or rows.is_empty():
        print_table(rows, as_json, empty="No word is frequent enough, and markedly more so than in the reference.")
    else:
        for rank, row in enumerate(rows.iter_rows(named=True), 1):
            counts = "{frequency:,} times in {documents:,} documents, keyness {keyness:,.0f}".format(**row)
            say(f"{rank}. {row['term']}  ({counts})", bold=True)
            if row["variants"]:
                say(f"also: {', '.join(row['variants'])}", indent=4)
            if row["definition"]:
                say(f"{row['definition']} [{row['source']}]", indent=4)


@app.command()
def variants(project: ProjectPath, word: WordText, pos: Pos = None, as_json: Json = False) -> None:
    """Show a word's other spellings and abbreviations. Full forms and misspellings come too.

    \b
    Examples:
      lexweave variants wiki colour
      lexweave variants health MRI
    """
    import lexweave

    print_table(lexweave.open(project).variants(word, pos), as_json, empty=f"No variant of {word!r} was found.")
