"""`evaluate PROJECT similar`, `relations`, `distractors` and `ratings`."""

from pathlib import Path
from typing import Annotated

import typer

from lexweave.cli.app import Json
from lexweave.cli.evaluate import evaluate_app
from lexweave.cli.printing import print_json, print_table, say
from lexweave.cli.thesaurus import Measure, Order

Gold = Annotated[
    str, typer.Option("--wordnet", metavar="FILE_OR_ID", help="A WN-LMF file, or a lexicon installed in wn.")
]
Methods = Annotated[
    list[str],
    typer.Option("--method", help="default, synonyms, neighbours, sentence, lists, t2, t2-minus-t or all. Repeatable."),
]
Words = Annotated[Path | None, typer.Option(metavar="FILE", help="The words to test, with an optional pos column.")]
Sample = Annotated[int, typer.Option(min=1, help="Without --words, how many to test for each part of speech.")]


@evaluate_app.command()
def similar(
    context: typer.Context,
    wordnet: Gold,
    methods: Methods = ("default", "synonyms"),  # type: ignore[assignment]
    words: Words = None,
    sample: Sample = 1000,
    order: Order = 2,
    measure: Measure = "poisson",
    as_json: Json = False,
) -> None:
    """How many of the first five similar words the wordnet relates, and how often the first is a synonym, in percent.

    \b
    Example:
      lexweave evaluate wiki similar --wordnet oewn:2024 --method all
    """
    import lexweave

    project = lexweave.open(context.obj)
    rows = project.evaluate_similar(wordnet, methods=methods, words=words, sample=sample, order=order, measure=measure)
    print_table(rows, as_json)


@evaluate_app.command()
def relations(
    context: typer.Context, wordnet: Gold, words: Words = None, sample: Sample = 1000, as_json: Json = False
) -> None:
    """How well similar pairs are typed: F1 for each relation, and co-hyponym against hypernym, in percent.

    \b
    Example:
      lexweave evaluate wiki relations --wordnet oewn:2024 --words held-out.tsv
    """
    import lexweave

    figures = lexweave.open(context.obj).evaluate_relations(wordnet, words=words, sample=sample)
    if as_json:
        print_json(figures)
        return
    print_table(figures["classes"])
    if contrast := figures["co_hyponym_or_hypernym"]:
        say(
            "Co-hyponym against hypernym, balanced accuracy on {pairs:,} pairs: {default:.1f}. The rule of orders, "
            "tuned on them: {tuned_rule:.1f} (thresholds {first_threshold} and {second_threshold}).".format(**contrast)
        )
    else:
        say("Co-hyponyms cannot be set against hypernyms: the wordnet does not give both for these pairs.")


@evaluate_app.command()
def distractors(
    context: typer.Context,
    wordnet: Gold,
    methods: Methods = ("synonyms", "t2", "t2-minus-t"),  # type: ignore[assignment]
    pos: Annotated[str, typer.Option(help="NOUN, ADJ or VERB.")] = "NOUN",
    sample: Annotated[int, typer.Option(min=1, help="How many problems to set.")] = 2000,
    order: Order = 2,
    measure: Measure = "poisson",
    as_json: Json = False,
) -> None:
    """How often a word's synonym is picked from among nine random words, and from nine close ones, in percent.

    \b
    Example:
      lexweave evaluate wiki distractors --wordnet oewn:2024
    """
    import lexweave

    project = lexweave.open(context.obj)
    rows = project.evaluate_distractors(wordnet, methods=methods, pos=pos, sample=sample, order=order, measure=measure)
    print_table(rows, as_json)


@evaluate_app.command()
def ratings(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(help="CSV, TSV or plain text, with two words and a rating on each line.")],
    methods: Methods = ("default",),  # type: ignore[assignment]
    order: Order = 2,
    measure: Measure = "poisson",
    as_json: Json = False,
) -> None:
    """How similarity scores correlate with your ratings of word pairs.

    \b
    Example:
      lexweave evaluate wiki ratings pairs.csv --method all
    """
    import lexweave

    print_table(
        lexweave.open(context.obj).evaluate_ratings(file, methods=methods, order=order, measure=measure), as_json
    )
