"""`show` and `disambiguate`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from lexweave.cli.app import Json, OptionalOutput, Pos, ProjectPath, WordText, app
from lexweave.cli.printing import print_json, print_sentences, print_table, say, write_table
from lexweave.errors import UsageError

if TYPE_CHECKING:
    from lexweave import Word


def print_heading(word: "Word") -> None:
    say(f"{word}: {word.frequency:,} occurrences in {word.documents:,} documents", bold=True)


def print_sense(sense: dict[str, Any], members: int = 10) -> None:
    """A `Sense.to_dict`."""
    facts = [text.format(sense[name]) for name, text in _SENSE_FACTS.items() if sense.get(name) is not None]
    say(f"{sense['sense']}. {sense['label']}" + (f" ({', '.join(facts)})" if facts else ""), indent=2, bold=True)
    say(", ".join(sense["members"][:members]), indent=5)
    if sense.get("contexts"):
        say("; ".join(sense["contexts"][:6]), indent=5, dim=True)
    print_sentences(sense["examples"], indent=5)


_SURE = 0.45  # the confidence from which a relation is named
_SENSE_FACTS = {"share": "{:.0%} of uses", "confidence": "confidence {:.2f}"}


def _print_profile(profile: dict[str, Any]) -> None:
    for sense in profile["senses"]:
        print_sense(sense)
    unsure = profile["similar"]["confidence"] < _SURE
    similar = profile["similar"].with_columns(profile["similar"]["relation"].set(unsure, "related"))
    lines = {"Synonyms": profile["synonyms"]["other"].to_list()}
    for (relation,), rows in similar.partition_by("relation", as_dict=True).items():
        if relation != "synonym":
            lines["Related" if relation == "related" else f"{relation.capitalize()}s"] = rows["other"].to_list()[:8]
        else:
            lines["Near synonyms"] = [other for other in rows["other"] if other not in lines["Synonyms"]][:8]
    lines["Collocations"] = profile["collocations"]["phrase"].to_list()
    lines["Idioms"] = profile["idioms"]["phrase"].to_list()
    for title, words in lines.items():
        if words:
            say(f"{title}: {', '.join(words)}", indent=2)


@app.command()
def show(project: ProjectPath, word: WordText, pos: Pos = None, as_json: Json = False) -> None:
    """Show a word's whole profile. That is its senses, similar words, collocations, idioms and examples.

    \b
    Example:
      lexweave show wiki crane
    """
    import lexweave

    opened = lexweave.open(project)
    first, *others = opened.words(word, pos)
    profile = opened.profile(word, pos)
    if as_json:
        print_json(profile)
        return
    print_heading(first)
    _print_profile(profile)
    for other in others:
        if other.entry.known and (senses := other.senses()):
            print_heading(other)
            for sense in senses:
                say(f"{sense.number}. {sense.label}: {', '.join(sense.members[:6])}", indent=2)


@app.command()
def disambiguate(
    project: ProjectPath,
    file: Annotated[
        Path | None, typer.Argument(help="Rows of id, word, left, target, right; or text; - for input.")
    ] = None,
    text: Annotated[str | None, typer.Option(help="Tag this text instead of a file.")] = None,
    output: OptionalOutput = None,
    as_json: Json = False,
) -> None:
    """Tag the words of new text with the project's senses. The sense is empty where the context says nothing.

    \b
    Examples:
      lexweave disambiguate wiki --text "The crane lifted the steel beams."
      lexweave disambiguate wiki rows.jsonl -o senses.jsonl
    """
    import lexweave
    from lexweave.export.tables import check_extension

    if (file is None) == (text is None):
        raise UsageError("Give either a file or --text.")
    if output:
        check_extension(output)
    opened = lexweave.open(project)
    table = opened.disambiguate_file(file) if file else opened.disambiguate(text or "").table
    if output:
        write_table(table, output, as_json)
    else:
        print_table(table, as_json, empty="The text has no word that the project has senses for.")
