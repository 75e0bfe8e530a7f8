"""`similar`, `synonyms`, `grow` and `compare`."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from lexweave.cli.app import Json, Limit, Pos, ProjectPath, WordText, app
from lexweave.cli.printing import print_json, print_sentences, print_table, say
from lexweave.errors import UsageError

if TYPE_CHECKING:
    import polars as pl

    from lexweave.api.word import Word
    from lexweave.extraction.quoting import Evidence

SenseNumber = Annotated[
    int | None, typer.Option("--sense", metavar="N", min=1, help="Only for this sense of the word.")
]
Order = Annotated[int, typer.Option(metavar="N", min=1, help="The order of co-occurrence.")]
Measure = Annotated[str, typer.Option(help="What ranks co-occurrences: poisson, log-likelihood or log-dice.")]
_REASONS = 4


def _print_ranking(rows: "pl.DataFrame", as_json: bool, empty: str) -> None:
    if not as_json:
        rows = rows.rename({"other": "word"}).select("rank", "word", *rows.drop("rank", "other").columns)
        if rows.height and rows["score"][0] < 0.1:  # such as the chance of a walk, which two decimals would hide
            rows = rows.with_columns(score=rows["score"].round(5).cast(str))
    print_table(rows, as_json, empty=empty)


def _check_sense(words: int, method: str) -> None:
    if words > 1 or method != "default":
        raise UsageError("--sense is for one word and the default method. Leave out one or the other.")


def _distinct(sentences: list["Evidence"]) -> list["Evidence"]:
    return list({sentence.place: sentence for sentence in sentences}.values())


def _reasons(word: "Word", other: "Word") -> dict[str, Any]:
    comparison = word.compare(other)
    contexts = comparison.shared(_REASONS).to_dicts()
    examples = comparison.examples(contexts[0]) if contexts else []
    return {"word": word.word, "contexts": contexts, "sentences": _distinct(examples + comparison.sentences(1))}


@app.command()
def similar(
    project: ProjectPath,
    words: Annotated[list[str], typer.Argument(metavar="WORD", help="One word, or several of one kind.")],
    pos: Pos = None,
    sense: SenseNumber = None,
    relation: Annotated[
        str | None, typer.Option(help="Only synonym, antonym, hypernym, hyponym, co-hyponym or related.")
    ] = None,
    why: Annotated[bool, typer.Option("--why", help="Show shared contexts, with sentences.")] = False,
    method: Annotated[str, typer.Option(help="default, neighbours, sentence, lists, t2 or t2-minus-t.")] = "default",
    order: Order = 2,
    measure: Measure = "poisson",
    fuzziness: Annotated[
        float, typer.Option(min=0, max=1, help="For several words: 0 asks for all of them, 1 for any.")
    ] = 0.4,
    pos_from: Annotated[
        str | None, typer.Option(metavar="FILE_OR_ID", help="Guess parts of speech from this wordnet or word list.")
    ] = None,
    limit: Annotated[
        int | None,
        typer.Option(
            "--limit", "-n", metavar="N", min=1, help="How many results to show. Default: 20, or 5 with --why."
        ),
    ] = None,
    as_json: Json = False,
) -> None:
    """Show the words most like one word, or like several.

    \b
    Examples:
      lexweave similar wiki crane --why
      lexweave similar wiki mouse keyboard
      lexweave similar wiki oak --relation hypernym
      lexweave similar wiki mouse rat --method neighbours --order 3
    """
    import lexweave

    opened, limit = lexweave.open(project), limit or (5 if why else 20)
    if sense:
        _check_sense(len(words), method)
        rows = opened.word(words[0], pos).sense(sense).similar(None if relation else limit)
        rows = (rows.filter(relation=relation) if relation else rows).head(limit)
    else:
        rows = opened.similar(
            *words,
            method=method,
            pos=pos,
            limit=limit,
            relation=relation,
            fuzziness=fuzziness,
            order=order,
            measure=measure,
            pos_from=pos_from,
        )
    chosen = opened.words_alike(words, None if pos_from else pos)
    if len(chosen) > 1:
        empty = f"{' and '.join(map(str, chosen))} have no similar words in common. A higher --fuzziness asks less."
    else:
        empty = f"No {f'{relation} of' if relation else 'word similar to'} {chosen[0]} was found."
    if not why or rows.is_empty():
        _print_ranking(rows, as_json, empty)
        return
    explained = [
        row | {"why": [_reasons(word, opened.words_alike([word, row["other"]])[-1]) for word in chosen]}
        for row in rows.to_dicts()
    ]
    (print_json if as_json else _print_reasons)(explained)


def _print_reasons(explained: list[dict[str, Any]]) -> None:
    for row in explained:
        say(f"{row['rank']}. {row['other']}  {row['score']:.2f}  {row.get('relation', '')}".rstrip(), bold=True)
        for reasons in row["why"]:
            phrases = ", ".join(context["phrase"] for context in reasons["contexts"])
            say(f"shares with {reasons['word']}: {phrases or 'no typical context'}", indent=3)
            print_sentences(reasons["sentences"], indent=3)


@app.command()
def synonyms(
    project: ProjectPath,
    word: WordText,
    pos: Pos = None,
    sense: SenseNumber = None,
    method: Annotated[str, typer.Option(help="default, t2 or t2-minus-t.")] = "default",
    min_score: Annotated[
        float | None, typer.Option(min=0, max=1, help="Show pairs from this score up. Default: only confident ones.")
    ] = None,
    limit: Limit = 20,
    as_json: Json = False,
) -> None:
    """Show a word's likely synonyms. Most words have none.

    \b
    Examples:
      lexweave synonyms wiki car
      lexweave synonyms wiki car --min-score 0.05
      lexweave synonyms wiki pedestrian --method t2
    """
    import lexweave

    opened = lexweave.open(project)
    chosen = opened.words_alike([word], pos)[0]
    if sense:
        _check_sense(1, method)
        of_sense = chosen.sense(sense)
        rows = (of_sense.synonyms() if min_score is None else of_sense.synonyms(min_score)).head(limit)
    else:
        rows = opened.synonyms(chosen, method=method, limit=limit, min_score=min_score)
    advice = " --min-score 0 shows the candidates." if method == "default" and min_score != 0 else ""
    _print_ranking(rows, as_json, f"No likely synonym of {chosen} was found.{advice}")


@app.command()
def grow(
    project: ProjectPath,
    seeds: Annotated[list[str], typer.Argument(metavar="SEED", help="Some members of the category.")],
    exclude: Annotated[
        list[str] | None,
        typer.Option("--exclude", "-x", metavar="WORD", help="Keep this and its like out. Repeatable."),
    ] = None,
    pos: Pos = None,
    method: Annotated[str, typer.Option(help="default, widdows-dorow, roark-charniak or riloff-shepherd.")] = "default",
    limit: Limit = 20,
    as_json: Json = False,
) -> None:
    """Grow a category from a few of its members.

    \b
    Examples:
      lexweave grow wiki oak birch maple
      lexweave grow wiki orange lemon --exclude purple
    """
    import lexweave

    rows = lexweave.open(project).grow(*seeds, exclude=exclude or (), method=method, pos=pos, limit=limit)
    _print_ranking(rows, as_json, "No further member was found. Give other seeds, or exclude less.")


@app.command()
def compare(
    project: ProjectPath,
    word: WordText,
    other: Annotated[str, typer.Argument(help="The word to set beside it.")],
    pos: Pos = None,
    limit: Limit = 10,
    as_json: Json = False,
) -> None:
    """Show the contexts that join two words or set them apart.

    \b
    Example:
      lexweave compare wiki big large
    """
    import lexweave

    opened = lexweave.open(project)
    related = opened.relation(word, other, pos=pos)
    first, second = opened.words_alike([word, other], pos)
    comparison = first.compare(second)
    shared, (own, others), sentences = comparison.shared(limit), comparison.distinct(limit), comparison.sentences()
    if as_json:
        print_json(comparison.to_dict() | related | {"shared": shared, "word_only": own, "other_only": others})
        return
    if related["relation"]:
        say(f"{first} and {second}: {related['relation']}, confidence {related['confidence']:.2f}", bold=True)
    else:
        say(f"{first} and {second} are not among each other's similar words.", bold=True)
    for title, contexts in ("Both", shared), (f"Only {first.word}", own), (f"Only {second.word}", others):
        say(f"{title}: {', '.join(contexts['phrase']) or 'no typical context'}")
    print_sentences(_distinct(sentences + (comparison.examples(shared.row(0, named=True)) if shared.height else [])))
