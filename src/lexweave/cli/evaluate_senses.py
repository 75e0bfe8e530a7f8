"""`evaluate PROJECT senses` and `polysemy`."""

from typing import Annotated

import typer

from lexweave.cli.app import Json, ProjectPath, RequiredWordnet
from lexweave.cli.evaluate import Sample, Words, evaluate_app
from lexweave.cli.opening import open_tagged
from lexweave.cli.printing import print_table
from lexweave.senses.classic.methods import SENSE_METHODS

TestedPos = Annotated[str, typer.Option(help="NOUN, VERB or ADJ.")]


@evaluate_app.command()
def senses(
    project: ProjectPath,
    wordnet: RequiredWordnet,
    methods: Annotated[
        list[str] | None, typer.Option("--method", help=f"{', '.join(SENSE_METHODS)} or all. Repeatable.")
    ] = None,
    similarities: Annotated[
        list[float] | None,
        typer.Option("--similarity", help="How like a synset a right sense is. Default: 0.25. Repeatable."),
    ] = None,
    thresholds: Annotated[
        list[float] | None, typer.Option("--threshold", help="The method's own, as for senses. Repeatable.")
    ] = None,
    pos: TestedPos = "NOUN",
    words: Words = None,
    sample: Sample = 3000,
    as_json: Json = False,
) -> None:
    """Score senses by precision and recall, in percent. Relaxed precision does not mind one sense being found twice.

    \b
    Examples:
      lexweave evaluate wiki senses --wordnet oewn:2024 --method all
      lexweave evaluate wiki senses --wordnet oewn:2024 --method link-graph --threshold 7 --threshold 14
    """
    rows = open_tagged(project).evaluate_senses(
        wordnet,
        methods=methods or "default",
        pos=pos,
        words=words,
        sample=sample,
        similarities=similarities or [0.25],
        thresholds=thresholds or (),
    )
    print_table(rows if thresholds or as_json else rows.drop("threshold"), as_json)


@evaluate_app.command()
def polysemy(project: ProjectPath, wordnet: RequiredWordnet, pos: TestedPos = "NOUN", as_json: Json = False) -> None:
    """Correlate curvature with the number of synsets. Degree and frequency are there to compare.

    \b
    Example:
      lexweave evaluate wiki polysemy --wordnet oewn:2024
    """
    print_table(open_tagged(project).evaluate_polysemy(wordnet, pos=pos), as_json)
