"""`savernake deck`"""

import shlex
import sys
from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from ..rules import Deal, Food, read_deck, standard_deck
from ..rules.deck import standard_deck_file
from .reading import read_or_fail
from .support.failing import fail, printable
from .support.terminal import say


def deck(
    file: Annotated[
        str | None,
        typer.Argument(metavar="[FILE]", help="A deck to check; - for standard input."),
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Write the built-in deck to this file.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Let --output replace a file.")] = False,
) -> None:
    """Print the built-in deck as a start for your own, or check a deck's FILE."""
    if file is not None and output is not None:
        fail("Give FILE to check a deck, or --output to write one, but not both.", 2)
    if file is not None:
        _check(file)
    elif output is not None:
        _write(output, force)
    else:
        sys.stdout.buffer.write(standard_deck_file())


def _write(path: Path, force: bool) -> None:
    name = _as_typed(str(path))
    try:
        with path.open("wb" if force else "xb") as file:
            file.write(standard_deck_file())
    except FileExistsError:
        fail(f"{name} already exists. Choose another name, or add --force to replace it.")
    except OSError as error:
        fail(f"Cannot write {name}: {error.strerror}.")
    say(f"Wrote the built-in deck. Change it, then check it with: savernake deck {name}")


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
