"""`propose`, `proposals`, and `evaluate PROJECT placement`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lexweave.cli.app import Json, Limit, Pos, ProjectPath, RequiredWordnet, WordnetName, Workers, app
from lexweave.cli.evaluate import evaluate_app
from lexweave.cli.opening import open_tagged
from lexweave.cli.printing import print_json, print_table, say, warn
from lexweave.errors import UsageError

if TYPE_CHECKING:
    import polars as pl

Method = Annotated[str, typer.Option(help="default, or cluster-label for Dorow's placement.")]
_STEPS = 6  # the histogram's last row and column hold all longer paths


@app.command()
def propose(
    project: ProjectPath,
    wordnet: WordnetName = None,
    again: Annotated[
        bool, typer.Option("--again", help="Use the wordnet of the last run, which the project keeps.")
    ] = False,
    method: Method = "default",
    workers: Workers = None,
    as_json: Json = False,
) -> None:
    """Find what a wordnet lacks, or start a thesaurus from nothing.

    With --wordnet, it proposes words, senses and relations, each with its places. Without, it proposes concepts.
    The proposals replace any earlier ones. Decisions stay.

    \b
    Examples:
      lexweave propose wiki --wordnet oewn:2024
      lexweave propose wiki
    """
    from lexweave.proposals.table import read_origin

    if again and wordnet is not None:
        raise UsageError("--again takes the wordnet that the project keeps. Leave out --again or --wordnet.")
    opened = open_tagged(project)
    earlier = read_origin(opened.snapshot) if wordnet is None else None
    counts = opened.propose(opened.base_wordnet() if again else wordnet, method=method, workers=workers)
    if earlier and earlier.wordnet and not again:
        warn(f"These proposals replace those for {earlier.wordnet}. To go back to it, propose with --wordnet.")
    print_table(counts, as_json, empty="Nothing to propose: the corpus has too few frequent words. Add more text.")
    if counts.height and not as_json:
        say(f"Read them with `lexweave review {project}`, or in the browser with `lexweave serve {project}`.", dim=True)


@app.command()
def proposals(
    project: ProjectPath,
    word: Annotated[str | None, typer.Argument(help="Only the proposals for this word.")] = None,
    synset: Annotated[str | None, typer.Option(metavar="ID", help="New members and relations for a synset.")] = None,
    pos: Pos = None,
    limit: Limit = 10,
    as_json: Json = False,
) -> None:
    """Show the proposals for a word or a synset. Flagged and decided ones come too, with all places and reasons.

    \b
    Examples:
      lexweave proposals wiki "gene therapy"
      lexweave proposals wiki --synset oewn-14093842-n
    """
    import polars as pl

    import lexweave
    from lexweave.errors import TooLittleEvidenceError

    opened = lexweave.open(project)
    rows, common = opened.proposals(word, pos=pos, synset=synset), None
    rows = rows.filter(pl.col("key").is_first_distinct().cum_sum() <= limit)
    if not opened.proposals_are_current():
        warn(f"These proposals are older than the last build. Renew them with: lexweave propose {project} --again")
    if synset is not None:
        try:
            common = opened.expand_synset(synset, limit)
        except TooLittleEvidenceError as error:
            warn(str(error))
    if as_json:
        print_json(rows if synset is None else {"proposals": rows, "in_common": [] if common is None else common})
        return
    for places in rows.partition_by("key"):
        _print_proposal(places)
    if rows.is_empty():
        say(
            "No proposal." if word is None else f"No proposal for {word!r}: it is known already, or rare in the corpus."
        )
    if common is not None:
        say("What its members' similar words have in common", bold=True)
        print_table(common)


def _print_proposal(places: "pl.DataFrame") -> None:
    head = places.row(0, named=True)
    say(f"{', '.join([head['word'], *head['labels']])} ({head['pos']}): {head['kind']}", bold=True)
    flags = f"; flagged as {', '.join(head['flags'])}" if head["flags"] else ""
    say(f"Seen {head['frequency']:,} times; worth {head['worth']:.2f}{flags}", indent=2)
    if head["definition"]:
        say(f"{head['definition']} [{head['definition_source']}]", indent=2)
    for place in places.iter_rows(named=True):
        link = f"{place['relation']} {', '.join(place['lemmas'][:3])}" if place["relation"] else "no link"
        about = ": ".join(filter(None, (place["synset"], place["gloss"])))
        say(f"{place['rank']}. {place['confidence']:.2f} {link}{about and f' ({about})'}", indent=2)
        say(place["reason"], indent=5, dim=True)
    say()


@evaluate_app.command()
def placement(
    project: ProjectPath,
    wordnet: RequiredWordnet,
    newer: Annotated[
        str | None, typer.Option(metavar="FILE_OR_ID", help="A later release: test the nouns that it adds.")
    ] = None,
    words: Annotated[Path | None, typer.Option(metavar="FILE", help="The nouns to test.")] = None,
    sample: Annotated[
        int, typer.Option(metavar="N", min=1, help="Without --words or --newer, how many nouns to hide.")
    ] = 600,
    method: Method = "default",
    workers: Workers = None,
    as_json: Json = False,
) -> None:
    """Hide nouns of a wordnet and place them again. It gives the share placed exactly, in percent.

    \b
    Examples:
      lexweave evaluate wiki placement --wordnet oewn:2024
      lexweave evaluate wiki placement --wordnet oewn:2023 --newer oewn:2024
    """
    import polars as pl

    figures = open_tagged(project).evaluate_placement(
        wordnet, newer=newer, words=words, sample=sample, method=method, workers=workers
    )
    if as_json:
        print_json(figures)
        return
    say(f"{figures.words:,} nouns, of which {figures.covered}% got a {figures.relation}.")
    say(f"Right: {figures.exact_at_1}% first, {figures.exact_at_5}% among the first five.")
    say(f"Right first, in the surest quarter: {figures.exact_at_1_surest_quarter}%.")
    say("\nFirst places by confidence", bold=True)
    print_table(figures.calibration)
    if figures.relation == "hypernym":
        say("\nWords by the steps up and then down from their own synset to the first place", bold=True)
        cells = figures.paths.group_by(pl.col("up", "down").clip(0, _STEPS)).agg(pl.col("words").sum())
        counts, steps = {(up, down): words for up, down, words in cells.iter_rows()}, range(_STEPS + 1)
        names = [f"{step}{'+' * (step == _STEPS)}" for step in steps]
        columns = {f"down {names[down]}": [counts.get((up, down), 0) for up in steps] for down in steps}
        print_table(pl.DataFrame({"up": names} | columns))
