"""The `ascstudio` command. Each subcommand is a module, imported only when it is run."""

import sys

import click

from ascmodel.errors import InputError, Refusal
from ascstudio.cli.output import print_error, tolerate_encodings

COMMANDS = (
    "open",
    "show",
    "check",
    "compile",
    "convert",
    "formula",
    "render",
    "diff",
    "run",
    "cost",
    "schedule",
    "rule",
    "options",
    "bisect",
    "profile",
)


def _command(name: str) -> click.Command | None:
    command: click.Command | None = None
    match name:
        case "open":
            from ascstudio.cli.open import command
        case "show":
            from ascstudio.cli.show import command
        case "check":
            from ascstudio.cli.check import command
        case "compile":
            from ascstudio.cli.compile import command
        case "convert":
            from ascstudio.cli.convert import command
        case "formula":
            from ascstudio.cli.formula import command
        case "render":
            from ascstudio.cli.render import command
        case "diff":
            from ascstudio.cli.diff import command
        case "run":
            from ascstudio.cli.run import command
        case "cost":
            from ascstudio.cli.cost import command
        case "schedule":
            from ascstudio.cli.schedule import command
        case "rule":
            from ascstudio.cli.rule import command
        case "options":
            from ascstudio.cli.options import command
        case "bisect":
            from ascstudio.cli.bisect import command
        case "profile":
            from ascstudio.cli.profile import command
    return command


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return _command(cmd_name)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        tolerate_encodings()
        names_a_command = bool(args) and (args[0] in COMMANDS or args[0].startswith("-"))
        return super().parse_args(ctx, args if names_a_command else ["open", *args])

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except InputError as error:
            print_error(error)
            sys.exit(1 if isinstance(error, Refusal) else 2)


@click.group(cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="ascstudio")
def main() -> None:
    """Edit, check and run Asc graphs; resolve pass switches; break down profiles.

    With no command, or with files only, the window opens.
    Exit status: 0 fine, 1 errors found or files differ, 2 unusable input.
    """
