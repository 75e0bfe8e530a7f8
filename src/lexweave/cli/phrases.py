"""`idioms` and `order`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from lexweave.cli.app import ExampleCount, Json, Limit, OptionalOutput, Pos, ProjectPath, WordnetName, app
from lexweave.cli.evaluate import evaluate_app
from lexweave.cli.opening import open_tagged
from lexweave.cli.printing import print_json, print_sentences, print_table, say, warn, write_table
from lexweave.phrases.kinds import KINDS, SIGNALS

if TYPE_CHECKING:
    from lexweave.api.order import Order

Kind = Annotated[str | None, typer.Option(help=f"One of: {', '.join(KINDS)}. Default: pairs and triples.")]
_REASONS = 4


@app.command()
def idioms(
    project: ProjectPath,
    word: Annotated[str | None, typer.Argument(help="Only phrases with this word, in any form.")] = None,
    kind: Kind = None,
    sort: Annotated[
        str, typer.Option(metavar="SIGNAL", help=f"One of: {', '.join(SIGNALS)}, wordnet_anomaly.")
    ] = "score",
    signals: Annotated[bool, typer.Option("--signals", help="Print a table of every signal.")] = False,
    examples: ExampleCount = 1,
    wordnet: WordnetName = None,
    limit: Limit = 20,
    as_json: Json = False,
) -> None:
    """List fixed expressions, with reasons and sentences.

    \b
    Examples:
      lexweave idioms wiki
      lexweave idioms wiki bread --examples 3
      lexweave idioms wiki --kind verb-object --signals --sort noncompositionality
    """
    import lexweave

    opened = lexweave.open(project)
    # Loading the project's own wordnet takes longer than the look-up, so it waits until its signal is wanted.
    chosen = wordnet or (opened.base_wordnet() if signals or sort == "wordnet_anomaly" else None)
    found = opened.idioms(word, kind=kind, sort=sort, limit=limit, wordnet=chosen)
    if found.is_empty():
        which = f" with {word!r}" if word else ""
        advice = "Add more text, or build with a lower --min-count."
        print_table(found, as_json, empty=f"No such phrase{which} occurs often enough. {advice}")
    elif as_json:
        print_json([row | {"examples": opened.idiom_examples(row["phrase"], examples)} for row in found.to_dicts()])
    elif signals:
        print_table(found.drop("kind", "variants", "variant_counts", "reasons"))
    else:
        for row in found.to_dicts():
            _print_idiom(row, sort)
            print_sentences(opened.idiom_examples(row["phrase"], examples), indent=2)


def _print_idiom(row: dict[str, Any], sort: str) -> None:
    figures = {"score": f"{row['score']:.2f}", "count": f"{row['count']:,}"}
    figures.setdefault(sort, "empty" if row[sort] is None else f"{row[sort]:,g}")
    say(f"{row['phrase']}  ({', '.join(map(' '.join, figures.items()))})", bold=True)
    say(f"Why: {'; '.join(row['reasons'][:_REASONS])}.", indent=2)
    if row["variants"]:
        variants = zip(row["variants"], row["variant_counts"], strict=True)
        say(f"Variants: {'; '.join(f'{form} ({count:,})' for form, count in variants)}", indent=2)


@evaluate_app.command("idioms")
def evaluate_idioms(
    project: ProjectPath,
    phrases: Annotated[
        Path, typer.Option("--list", metavar="FILE", help='One idiom a line, or a table with a column "phrase".')
    ],
    kind: Kind = None,
    wordnet: WordnetName = None,
    as_json: Json = False,
) -> None:
    """Score the ranking of idioms against your own list. Each signal is also scored alone.

    \b
    Example:
      lexweave evaluate wiki idioms --list idioms.txt
    """
    import lexweave

    print_table(lexweave.open(project).evaluate_idioms(phrases, kind=kind, wordnet=wordnet), as_json)


@app.command()
def order(
    project: ProjectPath,
    words: Annotated[list[str] | None, typer.Argument(metavar="WORD", help="A word, a pair or a set.")] = None,
    pos: Pos = None,
    limit: Limit = 15,
    output: OptionalOutput = None,
    as_json: Json = False,
) -> None:
    """Show which words come first in lists.

    It tests a pair, gives a hierarchy for one word or a set, and with no word lists the surest orders.
    --output takes .svg, .graphml, .csv, .tsv, .jsonl or .parquet.

    \b
    Examples:
      lexweave order wiki bread butter
      lexweave order wiki father -o family.svg
      lexweave order wiki spring summer autumn winter
    """
    opened = open_tagged(project)
    if not words:
        if output:
            write_table(opened.table("order"), output, as_json)
        else:
            print_table(opened.table("order").head(limit), as_json, empty="No order is significant. Add more text.")
        return
    found = opened.order(*words, pos=pos, limit=limit)
    if output:
        found.export(output)
        warn(f"Wrote {output}.")
    if as_json:
        print_json(found)
    elif len(words) == 2:
        _print_pair(found)
    else:
        _print_hierarchy(found)


def _print_pair(found: "Order") -> None:
    from lexweave.phrases.order import CRITICAL

    if found.pairs.is_empty():
        say(f"No list joins {found.words[0]} and {found.words[-1]}.")
    for word, _, other, forward, backward, statistic, significant in found.pairs.rows():
        say(f"{word} before {other}: {forward:,}")
        say(f"{other} before {word}: {backward:,}")
        verdict = f"{word} comes first" if significant else "the pair is reversible"
        if forward + backward <= CRITICAL:
            verdict = "too little evidence to tell"
        say(f"Chi-square {statistic:,.2f} (significant over {CRITICAL}): {verdict}.", bold=True)


def _print_hierarchy(found: "Order") -> None:
    for depth, level in enumerate(found.levels, 1):
        say(f"{depth:>2}. {', '.join(level)}", bold=True)
    if found.unordered:
        say(f"No significant order for: {', '.join(found.unordered)}.")
    if found.levels:
        say()
        print_table(found.links.remove(role="implied").drop("pos"))
