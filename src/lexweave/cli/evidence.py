"""`evidence`."""

from typing import Annotated

import typer

from lexweave.cli.app import Json, Limit, Pos, ProjectPath, Where, app, parse_where
from lexweave.cli.printing import print_json, print_sentences, warn


@app.command()
def evidence(
    project: ProjectPath,
    word: Annotated[str, typer.Argument(help="A word, in any form, or a phrase in quotes.")],
    other: Annotated[str | None, typer.Argument(help="A second word in the same sentence.")] = None,
    pos: Pos = None,
    where: Where = None,
    in_list: Annotated[bool, typer.Option("--in-list", help="Only where the two words share a list.")] = False,
    within: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Only where they are this many tokens apart or fewer.")
    ] = None,
    exact: Annotated[bool, typer.Option("--exact", help="Only the form given.")] = False,
    sense: Annotated[int | None, typer.Option(metavar="N", help="Only where the word has this sense.")] = None,
    sort: Annotated[str | None, typer.Option(metavar="left|right", help="Sort by the neighbouring words.")] = None,
    scatter: Annotated[bool, typer.Option("--scatter", help="Draw from the whole corpus, not from its start.")] = False,
    limit: Limit = 10,
    as_json: Json = False,
) -> None:
    """Show the sentences behind a word, a phrase or a link.

    \b
    Examples:
      lexweave evidence wiki crane
      lexweave evidence wiki crane --sense 2
      lexweave evidence wiki crane heron --in-list
      lexweave evidence wiki "nuts and bolts" --where title=Screw
    """
    import lexweave

    found = lexweave.open(project).evidence(
        word, other, pos=pos, where=parse_where(where), in_list=in_list, within=within, exact=exact, sense=sense
    )
    shown = found.sample(limit) if scatter else found
    sentences = (shown.sorted(sort) if sort else shown)[:limit]
    (print_json if as_json else print_sentences)(sentences)
    warn(f"{len(sentences):,} of {len(found):,} occurrences." if sentences else "No sentence matches.")
