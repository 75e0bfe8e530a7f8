"""The group of `review` commands, and the options that they share."""

from dataclasses import fields
from typing import TYPE_CHECKING, Annotated, Any, ClassVar

import typer

from lexweave.cli.app import MOST, app
from lexweave.cli.printing import print_json, say
from lexweave.cli.usage import Commands, ProjectFirst
from lexweave.errors import UsageError

if TYPE_CHECKING:
    from lexweave.api.review import Action, Edit, Filter


class _Review(ProjectFirst):
    default = "list"
    sections: ClassVar = {
        "Read": "list show search tree history",
        "Decide": "walk accept reject defer reopen add pair undo",
        "Decide in a spreadsheet": "sheet import",
        "Edit a word's senses": "rename merge split prune drop senses",
    }


review = Commands(
    cls=_Review,
    help="Read proposals, and accept, edit, reject or defer them.\n\n"
    "\b\nExamples:\n  lexweave review wiki\n  lexweave review wiki show 'gene therapy'\n"
    "  lexweave review wiki accept 'gene therapy' --place 2\n  lexweave review wiki undo",
    subcommand_metavar="PROJECT [ACTION] ...",
)
app.add_typer(review, name="review")

Author = Annotated[
    str | None, typer.Option(metavar="NAME", help="Who decides. Default: $LEXWEAVE_AUTHOR, or the login name.")
]
Note = Annotated[str, typer.Option(help="A remark for the history.", show_default=False)]
Most = Annotated[
    int | None, typer.Option("--limit", "-n", metavar="N", min=1, max=MOST, help="Only the first so many.")
]
Offset = Annotated[int, typer.Option(metavar="N", min=0, max=MOST, help="How many to skip.")]

Status = Annotated[
    str, typer.Option(help="Only pending, accepted, rejected, deferred, covered, decided or detached items; or all.")
]
Kind = Annotated[str | None, typer.Option(help="Only new-word, new-sense, new-member, new-relation, concept or pair.")]
PlacedAs = Annotated[str | None, typer.Option(metavar="RELATION", help="Only items placed by this relation.")]
PlacedAt = Annotated[str | None, typer.Option(metavar="SYNSET", help="Only items placed at the synset of this id.")]
Text = Annotated[str | None, typer.Option("--match", metavar="TEXT", help="Only words that hold this text.")]
MinConfidence = Annotated[float | None, typer.Option(min=0, max=1, help="Only items at least this sure, from 0 to 1.")]
MaxConfidence = Annotated[float | None, typer.Option(min=0, max=1, help="Only items at most this sure.")]
MinFrequency = Annotated[int | None, typer.Option(help="Only words at least this frequent.")]
Flag = Annotated[str | None, typer.Option(help="Only proposals with this flag, such as name; or all, flagged or not.")]

Synset = Annotated[
    str | None, typer.Option(help="Place it at this synset: an id, an ILI or a lemma that has only one.")
]
Relation = Annotated[str | None, typer.Option(help="What that synset is to the word: hypernym, synonym, related...")]
Links = Annotated[
    list[str] | None, typer.Option("--link", metavar="RELATION=SYNSET", help="A further relation. Repeatable.")
]
Labels = Annotated[list[str] | None, typer.Option("--label", help="Another name for it; '' for none. Repeatable.")]
Definition = Annotated[str | None, typer.Option(help="Its definition; '' for none.")]
DefinitionSource = Annotated[str | None, typer.Option(help="Where the definition comes from.")]
Examples = Annotated[list[str] | None, typer.Option("--example", help="An example sentence. Repeatable.")]


def filter_of(options: dict[str, Any]) -> "Filter":
    """From a command's arguments by name."""
    from lexweave.api.review import Filter

    named = options | {"relation": options["placed_as"], "synset": options["placed_at"]}
    return Filter(**{field.name: named[field.name] for field in fields(Filter)})


def edit_of(options: dict[str, Any]) -> "Edit":
    from lexweave.api.review import Edit

    given = {field.name: options.get(field.name) for field in fields(Edit)}
    if any("=" not in link for link in given["links"] or ()):
        raise UsageError("--link needs a relation and a synset. Write it as related=insulin.")
    given["links"] = [tuple(link.split("=", 1)) for link in given["links"] or ()]
    chosen: dict[str, Any] = {name: value for name, value in given.items() if value or value == ""}
    if options.get("top"):
        chosen["places"] = []
    return Edit(**chosen)


def print_action(action: "Action | None", as_json: bool) -> None:
    if as_json:
        print_json(action)
    else:
        say(f"Step {action.id}: {action.summary}" if action else "Nothing changed.")
