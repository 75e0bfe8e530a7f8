"""`review`: deciding about entries."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lexweave.cli import review_group as shared
from lexweave.cli.app import Json, Pos, ProjectPath
from lexweave.cli.loading import load_polars
from lexweave.cli.printing import say, warn
from lexweave.cli.review import print_proposal
from lexweave.cli.review_group import edit_of, filter_of, print_action, review
from lexweave.errors import DecisionError, UsageError

if TYPE_CHECKING:
    from lexweave.api.review import Edit, Proposal

_ACTIONS = {
    "accept": "Accept items, as proposed or edited. It also edits accepted ones.",
    "reject": "Reject items, so that they do not come back.",
    "defer": "Put items aside for later.",
    "reopen": "Put decided items back into the queue.",
}
_KEYS = {"a": "accept", "r": "reject", "d": "defer"}


def _could_quote(proposal: "Proposal") -> bool:
    joins = any(place.relation == "synonym" for place in proposal.chosen)
    return proposal.status == "accepted" and bool(proposal.suggested_definition) and not (proposal.definition or joins)


def _decide(
    context: typer.Context,
    project: ProjectPath,
    items: Annotated[list[str] | None, typer.Argument(metavar="ITEM", help="Words, or items' keys.")] = None,
    places: Annotated[
        list[int] | None, typer.Option("--place", metavar="N", help="Take the place of this rank. Repeatable.")
    ] = None,
    top: Annotated[bool, typer.Option("--top", help="Take no place: make it a top concept.")] = False,
    synset: shared.Synset = None,
    relation: shared.Relation = None,
    links: shared.Links = None,
    lemma: Annotated[str | None, typer.Option(help="Enter it with this spelling.")] = None,
    labels: shared.Labels = None,
    definition: shared.Definition = None,
    definition_source: shared.DefinitionSource = None,
    quote_definition: Annotated[
        bool,
        typer.Option(
            "--quote-definition",
            help="Take the corpus's defining sentence as the definition; with --all, only where there is none yet.",
        ),
    ] = False,
    examples: shared.Examples = None,
    everything: Annotated[bool, typer.Option("--all", help="Every item that the following filters take.")] = False,
    status: shared.Status = "pending",
    kind: shared.Kind = None,
    pos: Pos = None,
    placed_as: shared.PlacedAs = None,
    placed_at: shared.PlacedAt = None,
    text: shared.Text = None,
    min_confidence: shared.MinConfidence = None,
    max_confidence: shared.MaxConfidence = None,
    min_frequency: shared.MinFrequency = None,
    flag: shared.Flag = None,
    limit: shared.Most = None,
    author: shared.Author = None,
    note: shared.Note = "",
    as_json: Json = False,
) -> None:
    import lexweave
    from lexweave.api.review import Filter, Verdict

    verb, where, edit = str(context.info_name), filter_of(context.params), edit_of(context.params)
    if bool(items) == everything or (items and (where != Filter() or limit)):
        raise UsageError(f"Name the items to {verb}, or else give --all, which alone takes filters.")
    if len(items or ()) != 1 and (lemma or labels or definition or examples):
        raise UsageError("A lemma, labels, a definition and examples belong to one item. Name just one.")
    opened = lexweave.open(project)
    if items:
        verdicts = [Verdict(opened.find_key(item), verb, edit) for item in items]
        print_action(opened.decide_many(verdicts, author=author, note=note), as_json)
        if len(items) == 1 and edit.definition is None and _could_quote(opened.proposal(verdicts[0].key)):
            warn("It has no definition yet. Accept it again with --definition TEXT or --quote-definition.")
    else:
        print_action(opened.decide_all(where, verb, edit, limit=limit, author=author, note=note), as_json)


for _verb, _help in _ACTIONS.items():
    _examples = f"  lexweave review wiki {_verb} 'gene therapy'\n  lexweave review wiki {_verb} --all --match therapy"
    review.command(_verb, help=f"{_help}\n\n\b\nExamples:\n{_examples}")(_decide)


def _asked_definition(proposal: "Proposal", edit: "Edit") -> "Edit":
    quote = "c to quote the corpus, " * bool(proposal.suggested_definition)
    text = typer.prompt(f"Definition ({quote}Enter for none)", default="", show_default=False).strip()
    return replace(edit, quote_definition=True) if text == "c" else replace(edit, definition=text)


@review.command()
def walk(
    project: ProjectPath,
    kind: shared.Kind = None,
    pos: Pos = None,
    define: Annotated[bool, typer.Option("--define", help="Ask for a definition of each accepted item.")] = False,
    author: shared.Author = None,
) -> None:
    """Go through the queue, one proposal at a time.

    \b
    Example:
      lexweave review wiki walk --define
    """
    load_polars()
    import lexweave
    from lexweave.api.review import Edit, Filter

    opened, skipped = lexweave.open(project), 0
    while (page := opened.queue(Filter(kind=kind, pos=pos), offset=skipped, limit=1)).rows.height:
        proposal = opened.proposal(page.rows["key"][0])
        print_proposal(proposal, opened.proposal_sentences(proposal, 3))
        question = f"\n{page.total:,} left. (a)ccept, a place's number, (r)eject, (d)efer, (s)kip, (u)ndo, (q)uit"
        answer = typer.prompt(question, default="s", show_default=False).strip().lower()
        try:
            if answer == "q":
                return
            if answer == "s":
                skipped += 1
            elif answer == "u":
                print_action(opened.undo(author=author), False)
            else:
                edit = Edit(places=[int(answer[:9])] if answer.isdecimal() else None)
                verb = "accept" if edit.places else _KEYS.get(answer, answer)
                if verb == "accept" and define:
                    edit = _asked_definition(proposal, edit)
                print_action(opened.decide(proposal.key, verb, edit, revision=proposal.revision, author=author), False)
        except DecisionError as error:
            warn(str(error))
        say()
    say("The queue is at its end.")


@review.command()
def add(
    context: typer.Context,
    project: ProjectPath,
    word: Annotated[str, typer.Argument(help="The lemma. It need not be in the corpus.")],
    pos: Annotated[str, typer.Option(help="NOUN, PROPN, ADJ, VERB or ADV.")] = "NOUN",
    synset: shared.Synset = None,
    relation: shared.Relation = None,
    links: shared.Links = None,
    labels: shared.Labels = None,
    definition: shared.Definition = None,
    definition_source: shared.DefinitionSource = None,
    examples: shared.Examples = None,
    author: shared.Author = None,
    note: shared.Note = "",
    as_json: Json = False,
) -> None:
    """Add an entry by hand.

    \b
    Example:
      lexweave review wiki add 'base editing' --synset 'genetic engineering' --definition 'changing one base'
    """
    import lexweave

    opened = lexweave.open(project)
    key = opened.add_entry(word, pos, edit_of(context.params), author=author, note=note)
    print_action(opened.history(key, limit=1)[0], as_json)


@review.command()
def pair(
    project: ProjectPath,
    word: Annotated[str, typer.Argument(help="A word or phrase.")],
    other: Annotated[str, typer.Argument(help="Its synonym.")],
    reject: Annotated[bool, typer.Option("--reject", help="Keep the pair out of the search rules instead.")] = False,
    author: shared.Author = None,
    note: shared.Note = "",
    as_json: Json = False,
) -> None:
    """Accept or reject two words as synonyms for search.

    \b
    Example:
      lexweave review wiki pair sodium salt --reject
    """
    import lexweave

    verb = "reject" if reject else "accept"
    print_action(lexweave.open(project).decide_pair(word, other, verb, author=author, note=note), as_json)


@review.command("import")
def import_sheet(
    project: ProjectPath,
    file: Annotated[Path, typer.Argument(help="A filled sheet, as CSV or TSV.")],
    author: shared.Author = None,
    note: shared.Note = "",
    as_json: Json = False,
) -> None:
    """Record the decisions of a filled sheet. If one is at fault, none is recorded.

    \b
    Example:
      lexweave review wiki import batch.csv
    """
    import lexweave

    print_action(lexweave.open(project).read_sheet(file, author=author, note=note), as_json)


@review.command()
def undo(
    project: ProjectPath,
    step: Annotated[int | None, typer.Argument(help="Its number in the history. Default: your latest.")] = None,
    author: shared.Author = None,
    note: shared.Note = "",
    as_json: Json = False,
) -> None:
    """Take back a step, however many items it decided.

    \b
    Example:
      lexweave review wiki undo
    """
    import lexweave

    print_action(lexweave.open(project).undo(step, author=author, note=note), as_json)
