"""`savernake replay`"""

import json
from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

import typer

from ..rules import AnimalCard, Card, Game, IllegalRecord, Record, Stores, read_record
from ..rules.formats.shapes import game_shape
from ..rules.variant import ROUNDS
from .support.failing import fail, failing_on, printable
from .support.reading import read_or_fail
from .support.terminal import clipped, points, say
from .support.text_forest import LEGEND, forest_lines

_NAME_WIDTH = 64


def replay(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A record; - for standard input.")],
    turn: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="Show the game after N moves.")
    ] = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print Room's `game`, with seats numbered from 0.")
    ] = False,
) -> None:
    """Check a game's record, and draw its forests."""
    record = read_or_fail(file, read_record)
    last = len(record.moves)
    if turn is not None and turn > last:
        fail(f"This record ends at turn {last}. Give --turn a number from 0 to {last}.", 2)
    with failing_on(IllegalRecord):
        game = replace(record, moves=record.moves[:turn]).positions()[-1]
        say(json.dumps(game_shape(game)) if as_json else "\n".join(_report(record, game)))
        # Later moves are checked last, so that the position before an illegal one can be seen.
        record.positions()


def _report(record: Record, game: Game) -> Iterator[str]:
    names = [clipped(name, _NAME_WIDTH) for name in record.players]
    round_ = f"round {game.round} of {ROUNDS}" if game.round else "before round 1"
    yield f"{game.variant.mode.title()} game, turn {game.turn} of {len(record.moves)}, {round_}"
    yield LEGEND
    for number, player in enumerate(game.players):
        rooster = ", with the rooster token" if number == game.rooster else ""
        yield from ("", f"{names[number]}: {points(player.score.total)}{rooster}")
        yield from forest_lines(player)
        yield from (f"   {_sum(stores)}" for stores in player.score.animals)
        if player.score.rooster:
            yield f"   rooster token: {player.score.rooster}"
    yield ""
    if game.to_move is not None:
        yield f"To move: {names[game.to_move]}"
        yield from (f"   {pick:<9}  {_card(card)}" for pick, card in game.on_offer.items())
    for place, number in enumerate(game.ranking or (), 1):
        yield f"{place}. {names[number]}: {points(game.players[number].score.total)}"


def _sum(stores: Stores) -> str:
    tile = stores.animal
    tokens = [f"drop on {food}" for food in tile.water]
    if tile.burrows:
        tokens.insert(0, f"{tile.burrows} burrow{'s' if tile.burrows > 1 else ''}")
    who = ", ".join([f"{printable(tile.card.id)} ({tile.x}, {tile.y})", *tokens])
    if stores.discarded:
        return f"{who}: discarded, since it shares a trail"
    terms = [str(tile.animal.points), *(f"{food} {tile.worth(food)}" for food in stores.foods)]
    return f"{who}: {' + '.join(terms)}" + (f" = {stores.points}" if stores.foods else "")


def _card(card: Card) -> str:
    if isinstance(card, AnimalCard):
        values = ", ".join(f"{food} {value}" for food, value in card.value_of.items())
        return f"{printable(card.id)}: {points(card.points)}, capacity {card.capacity}; {values}"
    return " and ".join("-".join([t.start.name, *t.foods, t.end.name]) for t in card.trails)
