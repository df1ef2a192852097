"""A whole game as one JSON file."""

import json
from dataclasses import dataclass

from .deal import Deal
from .errors import IllegalMove
from .game import Game
from .moves import Move
from .parsing import BadFile, parse_deal, parse_move
from .shapes import Shape, deal_shape, move_shape
from .variant import Mode, Variant

FORMAT = "savernake/1"


class IllegalRecord(BadFile):
    """A record that reads well, but holds a move that the rules refuse."""

    def __init__(self, number: int, cause: IllegalMove) -> None:
        super().__init__(f"move {number}: {cause.code}: {cause}")
        self.number = number
        self.cause = cause


@dataclass(frozen=True, slots=True)
class Record:
    variant: Variant
    players: tuple[str, ...]  # names, in order of play
    deal: Deal
    moves: tuple[Move, ...]

    def positions(self) -> list[Game]:
        """The game before any move, and after each one."""
        games = [Game.new(self.deal, len(self.players), self.variant)]
        for number, move in enumerate(self.moves):
            try:
                games.append(games[-1].play(move))
            except IllegalMove as cause:
                raise IllegalRecord(number, cause) from cause
        return games


def record_shape(record: Record) -> Shape:
    variant = record.variant
    return {
        "format": FORMAT,
        "settings": {
            "mode": variant.mode.value,
            "shared_trails": variant.shared_trails,
            "rooster_point": variant.rooster_point,
        },
        "players": list(record.players),
        **deal_shape(record.deal),
        "moves": [move_shape(move) for move in record.moves],
    }


def read_record(data: bytes) -> Record:
    """Read a record's file. Raises `BadFile`; the moves are checked by `Record.positions`."""
    shape = json.loads(data)
    settings = shape["settings"]
    variant = Variant(Mode(settings["mode"]), settings["shared_trails"], settings["rooster_point"])
    moves = tuple(map(parse_move, shape["moves"]))
    return Record(variant, tuple(shape["players"]), parse_deal(shape), moves)
