"""`savernake deck`"""

import shlex
import sys
from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from ..rules import Deal, DeckName, Food, read_deck, standard_deck
from .support.failing import fail, printable
from .support.reading import deck_file, read_or_fail
from .support.terminal import say


def deck(
    file: Annotated[
        str | None,
        typer.Argument(metavar="[FILE]", help="A deck to check; - for standard input."),
    ] = None,
    name: Annotated[
        DeckName | None,
        typer.Option(case_sensitive=False, help="The deck to print or write; harvest by default."),
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Write the deck to this file.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Let --output replace a file.")] = False,
) -> None:
    """Print a built-in deck as a start for your own, or check a deck's FILE."""
    if file is not None and (output or name):
        other = "--output to write" if output else "--name to print"
        fail(f"Give FILE to check a deck, or {other} one, but not both.", 2)
    name = name or DeckName.HARVEST
    if file is not None:
        _check(file)
    elif output is not None:
        _write(name, output, force)
    else:
        sys.stdout.buffer.write(deck_file(name))


def _write(which: DeckName, path: Path, force: bool) -> None:
    name, data = _as_typed(str(path)), deck_file(which)
    try:
        with path.open("wb" if force else "xb") as file:
            file.write(data)
    except FileExistsError:
        fail(f"{name} already exists. Choose another name, or add --force to replace it.")
    except OSError as error:
        fail(f"Cannot write {name}: {error.strerror}.")
    say(f"Wrote the {which} deck. Change it, then check it with: savernake deck {name}")


def _check(file: str) -> None:
    if file != "-" and not Path(file).exists():
        name = _as_typed(file)
        fail(f"There is no {name} to check. To start one: savernake deck --output {name}")
    cards = read_or_fail(file, read_deck)
    say(f"The deck is good: {len(cards.animals)} animals and {len(cards.paths)} paths.")
    foods = Counter(food for path in cards.paths for trail in path.trails for food in trail.foods)
    say("Food on its trails: " + ", ".join(f"{food} {foods[food]}" for food in Food) + ".")
    if strangers := _without_a_picture(cards):
        say(f"Drawn with a stand-in picture: {', '.join(map(printable, strangers))}.")
    if file != "-":
        say(f"Play with it: savernake serve --deck {_as_typed(file)}")


def _without_a_picture(cards: Deal) -> list[str]:
    pictured = {animal.id for animal in standard_deck().animals}
    return sorted({animal.id for animal in cards.animals if animal.id.lower() not in pictured})


def _as_typed(name: str) -> str:
    return printable(shlex.quote(name))
