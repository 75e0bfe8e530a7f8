"""`senses`, `contrasts`, `classes`, `ambiguous` and `percolation`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lexweave.cli.app import ExampleCount, Json, Limit, OptionalOutput, Pos, ProjectPath, WordnetName, WordText, app
from lexweave.cli.opening import open_tagged
from lexweave.cli.printing import print_json, print_table, say, warn, write_table
from lexweave.cli.show import print_heading, print_sense
from lexweave.errors import UsageError
from lexweave.senses.classic.methods import CLASS_METHODS, SENSE_METHODS

if TYPE_CHECKING:
    from lexweave.api.sense_methods import Tuning

Threshold = Annotated[
    float | None,
    typer.Option(help="For curvature, the least curvature (default: from the sweep). Else the G² of links (7)."),
]
Inflation = Annotated[float | None, typer.Option(help="Of Markov clustering; more gives finer clusters. Default: 2.")]
Overlap = Annotated[
    bool | None, typer.Option("--overlap/--no-overlap", help="Whether curvature classes take in their neighbours.")
]
Mixed = Annotated[
    bool | None, typer.Option("--mixed/--no-mixed", help="Whether link classes with few triangles are kept.")
]
OnePos = Annotated[str, typer.Option(help="NOUN, PROPN, ADJ or VERB.")]
_MEMBERS = 15  # shown of a class


@app.command(epilog="\b\nMethods:\n" + "\n".join(f"  {name:11} {line}" for name, line in SENSE_METHODS.items()))
def senses(
    project: ProjectPath,
    word: Annotated[str | None, typer.Argument(help="A lemma or form. Quote a compound.")] = None,
    pos: Pos = None,
    method: Annotated[str, typer.Option(help="One of the methods below.")] = "default",
    wordnet: WordnetName = None,
    examples: ExampleCount = 2,
    limit: Limit = 12,
    threshold: Threshold = None,
    inflation: Inflation = None,
    overlap: Overlap = None,
    mixed: Mixed = None,
    output: OptionalOutput = None,
    as_json: Json = False,
) -> None:
    """Show a word's senses, with examples.

    Every word with this spelling is shown. With -o and no word, it writes the senses of all words.

    \b
    Examples:
      lexweave senses wiki mouse
      lexweave senses wiki rock --method discovery --wordnet oewn:2024
      lexweave senses wiki --method contrast -o senses.jsonl
    """
    import lexweave
    from lexweave.export.tables import check_extension
    from lexweave.extraction.lookup import parse_pos

    opened = lexweave.open(project)
    tuning: Tuning = {"threshold": threshold, "inflation": inflation, "overlap": overlap, "mixed": mixed}
    if output and word is None:
        check_extension(output)
        tag, table = parse_pos(pos), opened.sense_table(method, wordnet=wordnet, **tuning)
        write_table(table.filter(pos=tag) if tag else table, output, as_json)
        return
    if output or word is None:
        raise UsageError("Give either a word, or -o and a file for the senses of all words.")
    first, *others = opened.words(word, pos)
    rows = []
    for each in [first, *(other for other in others if other.entry.known)]:
        found = opened.senses(each, method=method, wordnet=wordnet, **tuning)
        shown = [sense.to_dict(examples) for sense in found[:limit]]
        rows += shown
        if not as_json:
            print_heading(each)
            for sense in shown:
                print_sense(sense)
        if not found:
            (warn if as_json else say)(f"  Too little evidence: the method {method} finds no sense of {each}.")
        elif len(found) > limit:
            (warn if as_json else say)(f"  {each} has {len(found) - limit} more. Raise --limit to see them.")
    if as_json:
        print_json(rows)


@app.command()
def contrasts(
    project: ProjectPath,
    word: WordText,
    pos: Pos = None,
    limit: Limit = 5,
    threshold: Threshold = None,
    inflation: Inflation = None,
    mixed: Mixed = None,
    as_json: Json = False,
) -> None:
    """Show which link classes of a word are different senses.

    \b
    Example:
      lexweave contrasts wiki bass
    """
    opened = open_tagged(project)
    pairs = opened.contrasts(word, pos=pos, limit=limit, threshold=threshold, inflation=inflation, mixed=mixed)
    if as_json or pairs.is_empty():
        print_table(
            pairs, as_json, empty=f"{word} is in fewer than two link classes. Try --mixed or a lower --threshold."
        )
        return
    for pair in pairs.iter_rows(named=True):
        say("Contrast {contrast:.2f}, similarity {similarity:.2f}".format(**pair), bold=True)
        for side in ("", "other_"):
            say(f"affinity {pair[side + 'affinity']:.2f}: {', '.join(pair[side + 'members'][:10])}", indent=2)


@app.command()
def classes(
    project: ProjectPath,
    word: Annotated[str | None, typer.Argument(help="Only the classes that hold this word.")] = None,
    pos: Pos = None,
    method: Annotated[str, typer.Option(help=f"One of: {', '.join(CLASS_METHODS)}.")] = "curvature",
    wordnet: WordnetName = None,
    limit: Limit = 20,
    threshold: Threshold = None,
    inflation: Inflation = None,
    overlap: Overlap = None,
    mixed: Mixed = None,
    output: OptionalOutput = None,
    as_json: Json = False,
) -> None:
    """Cluster the list graph into classes of like words. It shows the largest, and -o writes them all.

    \b
    Examples:
      lexweave classes wiki --pos NOUN --wordnet oewn:2024
      lexweave classes wiki mouse --method link-graph --no-mixed
      lexweave classes wiki --method markov --threshold 14 -o classes.tsv
    """
    from lexweave.export.tables import check_extension

    if output:
        check_extension(output)
    tuning: Tuning = {"threshold": threshold, "inflation": inflation, "overlap": overlap, "mixed": mixed}
    rows = open_tagged(project).classes(
        method, pos=pos, word=word, limit=None if output else limit, wordnet=wordnet, **tuning
    )
    if output:
        write_table(rows, output, as_json)
    elif as_json or rows.is_empty():
        print_table(rows, as_json, empty="No class was found. Try a lower --threshold or another --method.")
    else:
        for row in rows.iter_rows(named=True):
            note = f", {row['core']:,} in the core" if "core" in row else ", mixed" if row.get("mixed") else ""
            say("{class}. {label} ({pos}, {size:,} words".format(**row) + f"{note})", bold=True)
            say(", ".join(row["members"][:_MEMBERS]) + (", …" if row["size"] > _MEMBERS else ""), indent=3)


@app.command()
def ambiguous(
    project: ProjectPath,
    pos: OnePos = "NOUN",
    limit: Limit = 30,
    min_degree: Annotated[int, typer.Option(min=2, help="Only words with this many list neighbours.")] = 2,
    as_json: Json = False,
) -> None:
    """Rank words by curvature. It is low for a word whose list neighbours are not linked to each other.

    \b
    Example:
      lexweave ambiguous wiki --pos ADJ
    """
    rows = open_tagged(project).ambiguous(pos, limit=limit, min_degree=min_degree)
    print_table(rows, as_json, empty="No such word has enough list neighbours. Add more text.")


@app.command()
def percolation(
    project: ProjectPath,
    pos: OnePos = "NOUN",
    plot: Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE", help="Also draw it, as .svg.")] = None,
    as_json: Json = False,
) -> None:
    """Show how the list graph falls apart. The curvature threshold rises, beside taking words out at random.

    \b
    Example:
      lexweave percolation wiki -o sweep.svg
    """
    from lexweave.export.tables import output_file

    if plot and plot.suffix.lower() != ".svg":
        raise UsageError(f"The plot is SVG, which {plot.name} is not. End its name in .svg.")
    opened = open_tagged(project)
    rows = opened.percolation(pos)
    if plot:
        with output_file(plot) as draft:
            draft.write_text(opened.percolation_svg(pos), encoding="utf-8")
    if not as_json:
        rows = rows.with_columns(
            rows["threshold"].map_elements("{:.3f}".format), rows["random_largest"].round().cast(int)
        )
    print_table(rows, as_json)
