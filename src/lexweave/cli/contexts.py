"""`cooccurrences`, `collocations` and `relation`."""

from typing import Annotated

import typer

from lexweave.cli.app import Json, Limit, Pos, ProjectPath, WordText, app
from lexweave.cli.printing import print_json, print_table, say
from lexweave.cli.thesaurus import Measure, Order


@app.command()
def cooccurrences(
    project: ProjectPath,
    word: WordText,
    unit: Annotated[str, typer.Option(help="sentence, left, right, or neighbours for both sides.")] = "sentence",
    order: Order = 1,
    measure: Measure = "poisson",
    pos: Pos = None,
    other_pos: Annotated[str | None, typer.Option(help="Show only words of this part of speech.")] = None,
    limit: Limit = 20,
    as_json: Json = False,
) -> None:
    """Show the words that occur with a word more than by chance.

    \b
    Examples:
      lexweave cooccurrences wiki crane
      lexweave cooccurrences wiki tea --unit left --measure log-dice
      lexweave cooccurrences wiki tea --unit neighbours --order 2
    """
    import lexweave

    opened = lexweave.open(project)
    rows = opened.cooccurrences(word, unit, order=order, measure=measure, pos=pos, other_pos=other_pos, limit=limit)
    empty = f"{opened.word(word, pos)} has no significant co-occurrences of this kind."
    print_table(rows if as_json else rows.rename({"other": "word"}), as_json, empty=empty)


@app.command()
def collocations(
    project: ProjectPath, word: WordText, pos: Pos = None, limit: Limit = 8, as_json: Json = False
) -> None:
    """Show a word's partners in each grammatical relation. Each has its count and logDice.

    \b
    Example:
      lexweave collocations wiki tea
    """
    import lexweave

    chosen = lexweave.open(project).word(word, pos)
    rows = chosen.collocations(limit)
    if as_json or rows.is_empty():
        print_table(rows, as_json, empty=f"{chosen} has no collocations. `lexweave cooccurrences` needs no grammar.")
        return
    for (slot,), partners in rows.group_by("slot", maintain_order=True):
        say(str(slot), bold=True)
        shown = partners.select("phrase", "count", "log_dice").iter_rows()
        say(", ".join(f"{phrase} ({count:,}; {dice:.1f})" for phrase, count, dice in shown), indent=2)


@app.command()
def relation(
    project: ProjectPath,
    word: WordText,
    other: Annotated[str | None, typer.Argument(help="A second word. Default: each of the most similar.")] = None,
    pos: Pos = None,
    method: Annotated[str, typer.Option(help="default, or orders for the rule of Biemann and others.")] = "default",
    limit: Limit = 20,
    as_json: Json = False,
) -> None:
    """Say what one word is to another. It is a synonym, antonym, hypernym, hyponym, co-hyponym or related.

    \b
    Examples:
      lexweave relation wiki oak tree
      lexweave relation wiki oak --method orders
    """
    import lexweave

    opened = lexweave.open(project)
    if other is None:
        rows = opened.relations(word, method=method, pos=pos, limit=limit)
        print_table(rows, as_json, empty=f"No word similar to {opened.word(word, pos)} was found.")
        return
    found = opened.relation(word, other, method=method, pos=pos)
    if as_json:
        print_json(found)
    elif found["relation"] is None:
        say("{word} and {other} are not similar enough to tell their relation.".format(**found))
    else:
        figures = "confidence {confidence:.2f}" if "confidence" in found else "orders {first:.2f} and {second:.2f}"
        say(f"{{word}} → {{other}}: {{relation}} ({figures})".format(**found))
