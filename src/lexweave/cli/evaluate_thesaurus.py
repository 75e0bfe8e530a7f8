"""`evaluate PROJECT similar`, `relations`, `distractors` and `ratings`."""

from pathlib import Path
from typing import Annotated

import typer

from lexweave.cli.app import Json, ProjectPath, RequiredWordnet
from lexweave.cli.evaluate import Sample, Words, evaluate_app
from lexweave.cli.printing import print_json, print_table, say
from lexweave.cli.thesaurus import Measure, Order

Methods = Annotated[
    list[str],
    typer.Option("--method", help="default, synonyms, neighbours, sentence, lists, t2, t2-minus-t or all. Repeatable."),
]


@evaluate_app.command()
def similar(
    project: ProjectPath,
    wordnet: RequiredWordnet,
    methods: Methods = ("default", "synonyms"),  # type: ignore[assignment]
    words: Words = None,
    sample: Sample = 1000,
    order: Order = 2,
    measure: Measure = "poisson",
    as_json: Json = False,
) -> None:
    """Score similar words and synonyms.

    It gives how many of the first five the wordnet relates, and how often the first is a synonym, in percent.

    \b
    Example:
      lexweave evaluate wiki similar --wordnet oewn:2024 --method all
    """
    import lexweave

    opened = lexweave.open(project)
    rows = opened.evaluate_similar(wordnet, methods=methods, words=words, sample=sample, order=order, measure=measure)
    print_table(rows, as_json)


@evaluate_app.command()
def relations(
    project: ProjectPath, wordnet: RequiredWordnet, words: Words = None, sample: Sample = 1000, as_json: Json = False
) -> None:
    """Score the relations of similar pairs. It gives F1 for each, and co-hyponym against hypernym, in percent.

    \b
    Example:
      lexweave evaluate wiki relations --wordnet oewn:2024 --words held-out.tsv
    """
    import lexweave

    figures = lexweave.open(project).evaluate_relations(wordnet, words=words, sample=sample)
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
    project: ProjectPath,
    wordnet: RequiredWordnet,
    methods: Methods = ("synonyms", "t2", "t2-minus-t"),  # type: ignore[assignment]
    pos: Annotated[str, typer.Option(help="NOUN, ADJ or VERB.")] = "NOUN",
    sample: Annotated[int, typer.Option(metavar="N", min=1, help="How many problems to set.")] = 2000,
    order: Order = 2,
    measure: Measure = "poisson",
    as_json: Json = False,
) -> None:
    """Pick a word's synonym from among nine others. These are random or close; the result is in percent.

    \b
    Example:
      lexweave evaluate wiki distractors --wordnet oewn:2024
    """
    import lexweave

    opened = lexweave.open(project)
    rows = opened.evaluate_distractors(wordnet, methods=methods, pos=pos, sample=sample, order=order, measure=measure)
    print_table(rows, as_json)


@evaluate_app.command()
def ratings(
    project: ProjectPath,
    file: Annotated[Path, typer.Argument(help="CSV, TSV or plain text, with two words and a rating on each line.")],
    methods: Methods = ("default",),  # type: ignore[assignment]
    order: Order = 2,
    measure: Measure = "poisson",
    as_json: Json = False,
) -> None:
    """Correlate similarity with your ratings of word pairs.

    \b
    Example:
      lexweave evaluate wiki ratings pairs.csv --method all
    """
    import lexweave

    print_table(lexweave.open(project).evaluate_ratings(file, methods=methods, order=order, measure=measure), as_json)
