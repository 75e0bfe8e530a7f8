"""Write docs/reference.md from the help text, the settings, the tables and the public classes.

python scripts/write_reference.py
"""

import inspect
import re
from collections.abc import Iterable, Iterator
from dataclasses import fields
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import typer

import lexweave
from lexweave.api.tables import TABLES
from lexweave.cli.main import app
from lexweave.cli.usage import parameter_rows, summary, usage
from lexweave.settings import Settings, describe

PAGE = Path(__file__).resolve().parents[1] / "docs" / "reference.md"
NOT_RUN = ("demo", "train-tagger")  # their examples need real text, a treebank or a spaCy model
_OPENING = """# Reference

<!-- Written by scripts/write_reference.py. Change the help text or docstring, and run that. -->

[Commands](#commands) · [Settings](#settings) · [Tables](#tables) · [Python](#python)

Results go to standard output, and progress and warnings to standard error. A command that fails says why, and exits
with a code other than 0. `lexweave --install-completion` makes your shell complete commands, options and words.

| variable | sets |
| --- | --- |
| `LEXWEAVE_AUTHOR` | who decides, where `--author` is not given |
| `LEXWEAVE_CACHE` | the folder for wordnets that have been read |
| `LEXWEAVE_TOKEN` | the workbench's `--token` |
"""


def _cell(text: str) -> str:
    """Options become code, and nothing else becomes markup."""
    parts = re.split(r"(`[^`]*`)", text)
    parts[::2] = (re.sub(r"(?<!\w)(--[a-z-]+|-o\b|\$[A-Z_]+)", r"`\1`", part) for part in parts[::2])
    return "".join(parts).replace("|", r"\|")


def _table(header: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ("---",) * len(header), *rows))


def _command(command: Any, names: list[str], twin: str | None) -> Iterator[str]:
    prose, _, examples = inspect.cleandoc(command.help).partition("\b")
    yield f"{'#' * (2 + len(names))} {' '.join(names)}"
    if not hasattr(command, "commands"):
        yield f"`lexweave {usage(command, names)}`"
    yield _cell(prose.strip())
    if hasattr(command, "commands"):
        yield from _listing(command, names)
        return
    rows = [row for kind in ("argument", "option") for row in parameter_rows(command, kind) if row[0] != "PROJECT"]
    if twin:
        yield f"It takes the arguments and options of `{twin}`."
    else:
        yield _table(("give", "for"), ((_cell(f"`{name}`"), _cell(text)) for name, text in rows))
    if command.epilog:
        yield "```text\n" + command.epilog.replace("\b\n", "") + "\n```"
    lines = [line.strip() for line in examples.splitlines() if line.strip().startswith("lexweave")]
    yield "<!-- not run -->\n" * (names[0] in NOT_RUN) + "\n".join(["```sh", *lines, "```"])


def _listing(group: Any, names: list[str]) -> Iterator[str]:
    def row(name: str) -> tuple[str, str]:
        return f"[`{name}`](#{'-'.join([*names, name])})", _cell(summary(group.commands[name]))

    for heading, listed in group.sections.items():
        yield _table((heading, ""), map(row, listed.split()))
    first: dict[object, str] = {}  # of the commands that one function serves
    for name in group.list_commands(None):
        command = group.commands[name]
        twin = first.setdefault(inspect.unwrap(command.callback) or name, name)
        yield from _command(command, [*names, name], None if twin == name else twin)


def _tables() -> str:
    with TemporaryDirectory() as folder:
        project = lexweave.build(folder, texts=["The columns of a table do not depend on the text."])
        project.propose()
        rows = [(f"`{n}`", table.about, f"`{', '.join(project.table(n).columns)}`") for n, table in TABLES.items()]
    return _table(("table", "holds", "columns"), rows)


def _is_needed(parameter: inspect.Parameter) -> bool:
    return parameter.default is parameter.empty and parameter.kind != parameter.VAR_KEYWORD


def _described(name: str, thing: Any) -> tuple[str, str]:
    """A function with its required arguments, or any other name; and the first paragraph of its docstring."""
    if inspect.isfunction(thing):
        parameters = [p for p in inspect.signature(thing).parameters.values() if p.name != "self"]
        needed = ["*" * (p.kind == p.VAR_POSITIONAL) + p.name for p in parameters if _is_needed(p)]
        name += f"({', '.join(needed + ['…'] * (len(needed) < len(parameters)))})"
    return f"`{name}`", _cell(" ".join((inspect.getdoc(thing) or "").split("\n\n")[0].split()))


def _python() -> Iterator[str]:
    yield "`help()` gives each one's further arguments. Tables are Polars frames."
    yield _table(("in `lexweave`", "is or does"), (_described(n, getattr(lexweave, n)) for n in lexweave.__all__))
    for kind in lexweave.Project, lexweave.Word, lexweave.Sense, lexweave.Concordance, lexweave.Evidence:
        members = inspect.getmembers(kind, lambda thing: inspect.isfunction(thing) or isinstance(thing, property))
        rows = (_described(name, thing) for name, thing in members if not name.startswith("_"))
        yield f"### {kind.__name__}"
        yield _table(("member", "gives or does"), rows)


def reference() -> str:
    settings = ((f"`{f.name}`", f"`--{f.name.replace('_', '-')}`", _cell(describe(f.name))) for f in fields(Settings))
    parts = [
        _OPENING.strip(),
        "## Commands",
        *_listing(typer.main.get_command(app), []),
        "## Settings",
        "The project records these in `lexweave.json`, and a later build keeps each unless it is given again.",
        _table(("setting", "option of `build`", "meaning"), settings),
        "## Tables",
        "`lexweave export PROJECT TABLE -o FILE` writes one, and `project.table(name)` gives it as a frame.",
        _tables(),
        "## Python",
        *_python(),
    ]
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8", newline="\n")
