"""How commands are described and grouped, for `--help` and for the reference."""

import inspect
import re
from collections.abc import Callable
from typing import Any, ClassVar

import typer
from typer.core import TyperCommand, TyperGroup


def summary(command: Any) -> str:
    """The first sentence of its help, never cut short."""
    return re.split(r"(?<=\.)\s", " ".join(inspect.cleandoc(command.help).split("\n\n")[0].split()))[0]


def _argument(parameter: Any) -> str:
    name = parameter.metavar or parameter.name.upper()
    return (name if parameter.required else f"[{name}]") + ("..." if parameter.nargs == -1 else "")


def _option(parameter: Any) -> str:
    names = ", ".join(sorted(parameter.opts, key=len) + parameter.secondary_opts)
    return names if parameter.is_flag else f"{names} {parameter.metavar or parameter.opts[0].split('-')[-1].upper()}"


def parameter_rows(command: Any, kind: str) -> list[tuple[str, str]]:
    """Each "argument" or "option" as it is typed, with what it does and its default."""
    rows = []
    for parameter in command.params:
        if parameter.param_type_name == kind:
            default, text = parameter.default, parameter.help
            if parameter.required:
                text += " Required." * (kind == "option")
            elif default is not None and default is not False and default != "":
                text += f" Default: {', '.join(default) if isinstance(default, tuple) else default}."
            rows.append((_argument(parameter) if kind == "argument" else _option(parameter), text))
    return rows


def usage(command: Any, names: list[str]) -> str:
    """What follows the program's name. `names` is the command, or a group and one of its commands."""
    arguments = [name for name, _ in parameter_rows(command, "argument")]
    return " ".join([names[0], *arguments[:1], *names[1:], *arguments[1:], "[OPTIONS]"])


class Command(TyperCommand):
    """Its help names what to type, where Typer's names Python's types."""

    def format_usage(self, ctx: Any, formatter: Any) -> None:
        program, names = ctx.find_root().info_name, [ctx.info_name]
        formatter.write_usage(program, usage(self, [ctx.parent.info_name, *names] if ctx.parent.parent else names))

    def format_options(self, ctx: Any, formatter: Any) -> None:
        for kind in ("argument", "option"):
            with formatter.section(f"{kind.capitalize()}s"):
                formatter.write_dl(parameter_rows(self, kind))


class Sections(TyperGroup):
    """Lists its commands under headings, by what a user does with them."""

    sections: ClassVar[dict[str, str]]  # each heading's commands, with spaces between

    def list_commands(self, ctx: Any) -> list[str]:
        return " ".join(self.sections.values()).split()

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, self.commands))
        for heading, names in self.sections.items():
            with formatter.section(heading):
                formatter.write_dl([(name.ljust(width), summary(self.commands[name])) for name in names.split()])


class ProjectFirst(Sections):
    """Takes `GROUP PROJECT COMMAND ...`, as every command has the project first."""

    default: ClassVar[str | None] = None

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        choice = f"Choose one of: {', '.join(self.list_commands(ctx))}."
        if len(args) > 1 and args[1] in self.commands:
            args = [args[1], args[0], *args[2:]]
        elif ctx.resilient_parsing and len(args) == 1:  # the shell asks what may follow the project
            ctx.obj, args = args[0], []
        elif args[1:] and args[1] in ctx.help_option_names and args[0] not in self.commands:
            args = args[1:]
        elif args and args[0] not in (*self.commands, *ctx.help_option_names):
            named = len(args) > 1 and not (args[0].startswith("-") or args[1].startswith("-"))
            if self.default and not named:
                args = [self.default, *args]
            elif not ctx.resilient_parsing:
                ctx.fail(f"There is no {args[1]!r} here. {choice}" if named else f"Say what to do. {choice}")
        return super().parse_args(ctx, args)

    def shell_complete(self, ctx: Any, incomplete: str) -> list[Any]:
        """Nothing until the project is given, so that the shell offers folders."""
        return super().shell_complete(ctx, incomplete) if ctx.obj else []


class Commands(typer.Typer):
    """A Typer application with plain help."""

    def __init__(self, **options: Any) -> None:
        super().__init__(no_args_is_help=True, rich_markup_mode=None, pretty_exceptions_enable=False, **options)

    def command(self, name: str | None = None, **options: Any) -> Callable[[Any], Any]:
        return super().command(name, cls=Command, **options)
