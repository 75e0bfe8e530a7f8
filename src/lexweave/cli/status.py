"""`info` and `check`."""

from typing import Annotated, Any

import typer

from lexweave.cli.app import Json, ProjectPath, app
from lexweave.cli.printing import print_json, print_table, say, warn

_NAMED = 10


def print_summary(info: dict[str, Any]) -> None:
    say(f"{info['path']} ({info['settings']['lang']})", bold=True)
    say("Read: words {words:,}, sentences {sentences:,}, documents {documents:,}, inputs {inputs:,}.".format(**info))
    say(
        "Counted once: {repeated_documents:,} repeated documents, {repeated_sentences:,} repeated sentences.".format(
            **info
        )
    )
    if info["skipped_records"] or info["empty_records"]:
        say("Skipped: {skipped_records:,} malformed and {empty_records:,} empty records.".format(**info))
    say(
        "Found: {distinct_words:,} distinct words, {compounds:,} of them compounds, and {lists:,} lists.".format(**info)
    )
    for name, cause in list(info["set_aside"].items())[:_NAMED]:
        warn(f"Set aside {name}: {cause}")
    if (more := len(info["set_aside"]) - _NAMED) > 0:
        warn(f"Set aside {more:,} more files; `lexweave info --files` names them.")


@app.command()
def info(
    project: ProjectPath,
    files: Annotated[bool, typer.Option("--files", help="Report on each input.")] = False,
    as_json: Json = False,
) -> None:
    """Show what was read and found. It also gives the settings, and the list graph at each filter step.

    \b
    Example:
      lexweave info wiki --files
    """
    import polars as pl

    import lexweave

    facts = lexweave.open(project).info(files=files)
    if as_json:
        print_json(facts)
        return
    print_summary(facts)
    chosen = (f"{name} {value}" for name, value in facts["settings"].items() if value and name != "min_count")
    say(f"Settings: {', '.join(chosen)}, min_count {facts['min_count']}.")
    say()
    print_table(pl.DataFrame(facts["graph"]), empty="The corpus has no lists.")
    for name, report in facts.get("files", {}).items():
        say(f"\n{name}", bold=True)
        how = ", ".join(filter(None, (report["format"], report["encoding"]))) or "not read"
        say("{}: {documents:,} documents, {empty:,} empty, {skipped:,} skipped".format(how, **report), indent=2)
        for cause in report["skipped_causes"]:
            say(f"skipped {cause}", indent=2)
        for member, cause in report["set_aside"].items():
            say(f"set aside {member}: {cause}", indent=2)


@app.command()
def check(project: ProjectPath, as_json: Json = False) -> None:
    """Verify every file, and say how to repair any damage.

    \b
    Example:
      lexweave check wiki
    """
    import lexweave

    problems = lexweave.open(project).check()
    if as_json:
        print_json(problems)
    else:
        for problem in problems:
            say(f"{problem.file}: {problem.cause} {problem.remedy}")
        say(f"Problems found: {len(problems)}." if problems else "The project is whole.")
    raise typer.Exit(1 if problems else 0)
