"""`review`: deciding about a word's senses."""

from typing import Annotated

import typer

from lexweave.cli import review_group as shared
from lexweave.cli.app import Json, Pos, ProjectPath, WordText
from lexweave.cli.printing import print_json, say
from lexweave.cli.review_group import print_action, review
from lexweave.errors import UsageError

_ACTIONS = {
    "rename": ("Give a sense another label.", "2 --label 'lifting machine'"),
    "merge": ("Make one sense of several.", "1 2"),
    "split": ("Move members of a sense into a new one.", "1 --member duck --member swan --label waterfowl"),
    "prune": ("Take members out of a sense.", "1 --member eagle"),
    "drop": ("Take a sense away.", "2"),
}


def _edit(
    context: typer.Context,
    project: ProjectPath,
    word: WordText,
    senses: Annotated[list[int], typer.Argument(metavar="SENSE", help="The number, as `lexweave show` gives it.")],
    pos: Pos = None,
    label: Annotated[str | None, typer.Option(help="The label of the renamed, merged or new sense.")] = None,
    members: Annotated[list[str] | None, typer.Option("--member", help="To split off or prune. Repeatable.")] = None,
    author: shared.Author = None,
    note: shared.Note = "",
    as_json: Json = False,
) -> None:
    import lexweave

    action = lexweave.open(project).edit_senses(
        word, str(context.info_name), senses, pos=pos, label=label, members=members or (), author=author, note=note
    )
    print_action(action, as_json)


for _verb, (_help, _example) in _ACTIONS.items():
    review.command(_verb, help=f"{_help}\n\n\b\nExample:\n  lexweave review wiki {_verb} crane {_example}")(_edit)


@review.command()
def senses(
    project: ProjectPath,
    word: Annotated[str | None, typer.Argument(help="Only this lemma.")] = None,
    pos: Pos = None,
    withdraw: Annotated[int | None, typer.Option(metavar="NUMBER", help="Take back this decision of the word.")] = None,
    author: shared.Author = None,
    as_json: Json = False,
) -> None:
    """List these edits, or take one back. One is detached if the latest build has no such sense.

    \b
    Examples:
      lexweave review wiki senses
      lexweave review wiki senses crane --withdraw 1
    """
    import lexweave

    opened = lexweave.open(project)
    decisions = opened.sense_decisions(word, pos)
    if withdraw is not None:
        chosen = [decision for decision in decisions if decision.number == withdraw]
        if word is None or len(chosen) != 1:
            raise UsageError("Give a word, its --pos if it has several, and the number of one of its decisions.")
        print_action(opened.withdraw_sense_decision(chosen[0], author=author), as_json)
    elif as_json:
        print_json(decisions)
    else:
        for each in decisions:
            say(f"{each.word} ({each.pos}) {each.number}: {each.description}" + "  (detached)" * (not each.attached))
        if not decisions:
            say("No sense has been edited.")
