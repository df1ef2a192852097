"""The `savernake` command. Each subcommand has a file of its own."""

import sys
from importlib import import_module

import typer

COMMANDS = ("serve", "replay", "play", "arena", "deck", "backup", "rooms")


def build(names: tuple[str, ...] = COMMANDS) -> typer.Typer:
    # Plain tracebacks: the pretty ones can print local variables, and those can hold tokens.
    cli = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    cli.callback(help="Savernake Forest, played in a browser.")(lambda: None)
    for name in names:
        command = getattr(import_module(f".{name}", __package__), name)
        if isinstance(command, typer.Typer):
            cli.add_typer(command, name=name)
        else:
            cli.command(name)(command)
    return cli


def main() -> None:
    # Load only the command that was asked for, so that `replay` does not wait for a web framework.
    asked = tuple(name for name in COMMANDS if [name] == sys.argv[1:2])
    build(asked or COMMANDS)(prog_name="savernake")
