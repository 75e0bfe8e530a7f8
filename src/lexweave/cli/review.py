"""`review`: reading the queue, the history and the tree."""

from typing import TYPE_CHECKING, Annotated

import typer

from lexweave.cli import review_group as shared
from lexweave.cli.app import Json, Limit, Output, Pos, ProjectPath
from lexweave.cli.printing import print_json, print_sentences, print_table, say, warn
from lexweave.cli.review_group import filter_of, review

if TYPE_CHECKING:
    from lexweave.api.review import Proposal, SynsetView
    from lexweave.extraction.quoting import Evidence

Item = Annotated[str, typer.Argument(metavar="ITEM", help="A word, or an item's key.")]
_HYPONYMS_SHOWN = 15


@review.command("list")
def list_items(
    context: typer.Context,
    project: ProjectPath,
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
    offset: shared.Offset = 0,
    limit: Limit = 20,
    as_json: Json = False,
) -> None:
    """List the queue, with the progress. This is the default action.

    \b
    Examples:
      lexweave review wiki --kind new-word --min-confidence 0.6
      lexweave review wiki --status detached
    """
    import polars as pl

    import lexweave

    page = lexweave.open(project).queue(filter_of(context.params), offset=offset, limit=limit)
    if as_json:
        print_json(page)
        return
    rows = page.rows.with_columns(pl.col("lemmas", "labels").list.head(3))
    columns = ["word", "pos", "kind", "relation", "lemmas", "confidence", "frequency"]
    columns += [name for name in ("labels", "flags") if rows[name].list.len().sum()]
    columns += ["status"] * (status != "pending") + ["problem"] * rows["problem"].is_not_null().any()
    counts = vars(page.progress)
    totals = ", ".join(f"{name} {count:,}" for name, count in counts.items())
    advice = "Try other filters." if any(counts.values()) else f"Make proposals with: lexweave propose {project}"
    print_table(rows.select(columns), empty=f"Nothing to show. {advice}")
    warn(f"Shown: {rows.height:,} of {page.total:,}. In all: {totals}.")


@review.command()
def show(project: ProjectPath, item: Item, limit: Limit = 3, as_json: Json = False) -> None:
    """Show one item with its places and sentences. The hierarchy around its place comes too.

    \b
    Example:
      lexweave review wiki show 'gene therapy'
    """
    import lexweave

    opened = lexweave.open(project)
    proposal = opened.proposal(opened.find_key(item))
    sentences = opened.proposal_sentences(proposal, limit)
    if as_json:
        print_json(vars(proposal) | {"sentences": sentences})
    else:
        print_proposal(proposal, sentences)


def _described(synset: "SynsetView") -> str:
    return f"{', '.join(synset.lemmas)} [{synset.id}]" + (f": {synset.definition}" if synset.definition else "")


def print_proposal(proposal: "Proposal", sentences: "list[Evidence]") -> None:
    say(f"{proposal.lemma} ({proposal.pos}): {proposal.kind}, {proposal.status}", bold=True)
    suggested, target = proposal.suggested_definition, proposal.target
    facts = {
        "Key": proposal.key,
        "Frequency": f"{proposal.frequency:,}" if proposal.frequency else None,
        "Problem": proposal.problem,
        "Flags": ", ".join(proposal.flags),
        "Labels": ", ".join(proposal.labels),
        "In the sense of": ", ".join(proposal.members[:10]),
        "From": proposal.source and _described(proposal.source),
        "Definition": proposal.definition and proposal.definition.text,
        "The corpus says": suggested and f"{suggested.text} [{suggested.source}]",
        "Decided": proposal.author and f"by {proposal.author}, {proposal.time}. {proposal.note}",
    }
    for name, fact in facts.items():
        if fact:
            say(f"{name}: {fact}", indent=2)
    for synset in proposal.existing:
        say(f"Already in: {_described(synset)}", indent=2)
    say()
    for place in [place for place in proposal.chosen if place.rank is None] + proposal.places:
        named = (
            _described(place.synset) if place.synset else f"{', '.join(place.lemmas)} (waits until that is accepted)"
        )
        number = f"{place.rank}. {place.confidence or 0:.2f} " if place.rank else ""
        say(f"{'*' if place in proposal.chosen else ' '} {number}{place.relation}: {named}")
        if place.reason:
            say(place.reason, indent=5, dim=True)
    if target:
        say("\nPath: " + " > ".join(synset.name for synset in (*target.path, target.synset)))
        names = ", ".join(synset.name for synset in target.hyponyms[:_HYPONYMS_SHOWN])
        say(f"Hyponyms ({target.hyponym_count:,}): {names or 'none'}")
    say()
    print_sentences(sentences)


@review.command()
def search(
    project: ProjectPath,
    text: Annotated[str, typer.Argument(help="A lemma, a part of one, an id or an ILI.")],
    limit: Limit = 20,
    as_json: Json = False,
) -> None:
    """Find a synset or an accepted concept, to place a word at.

    \b
    Example:
      lexweave review wiki search therapy
    """
    import lexweave

    found = lexweave.open(project).search_synsets(text, limit)
    if as_json:
        print_json(found)
    else:
        say("\n".join(f"{synset.pos} {_described(synset)}" for synset in found) or "Nothing found.")


@review.command()
def tree(project: ProjectPath, as_json: Json = False) -> None:
    """Show what has been accepted, as an outline. A + marks a new synset.

    \b
    Example:
      lexweave review wiki tree
    """
    import lexweave

    rows, _ = lexweave.open(project).concept_tree()
    if as_json or rows.is_empty():
        print_table(rows, as_json, empty="Nothing has been accepted yet.")
        return
    for depth, lemmas, new in rows.select("depth", "lemmas", "new").iter_rows():
        say(("+ " if new else "") + ", ".join(lemmas), indent=2 * depth)


@review.command()
def history(
    project: ProjectPath,
    item: Annotated[str | None, typer.Argument(help="Only the steps on this word or key.")] = None,
    author: Annotated[str | None, typer.Option(help="Only this person's steps.")] = None,
    offset: shared.Offset = 0,
    limit: Limit = 20,
    as_json: Json = False,
) -> None:
    """List who decided what and when, the latest first.

    \b
    Example:
      lexweave review wiki history
    """
    import lexweave

    opened = lexweave.open(project)
    actions = opened.history(item and opened.find_key(item), author=author, offset=offset, limit=limit)
    if as_json:
        print_json(actions)
        return
    for action in actions:
        remarks = "  (undone)" * action.undone + (action.note and f"  # {action.note}")
        say(f"{action.id:>4}  {action.time[:19]}Z  {action.author}: {action.summary}{remarks}")
    if not actions:
        say("Nothing has been decided yet.")


@review.command()
def sheet(
    context: typer.Context,
    project: ProjectPath,
    output: Output,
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
    as_json: Json = False,
) -> None:
    """Write the queue as CSV or TSV, to be filled in.

    \b
    Example:
      lexweave review wiki sheet -o batch.csv -n 200
    """
    import lexweave

    count = lexweave.open(project).write_sheet(output, filter_of(context.params), limit)
    if as_json:
        print_json({"items": count})
    warn(f"Wrote {count:,} items. Fill in the column `decision`, and then: lexweave review {project} import {output}")
