"""A whole game as one JSON file."""

import json
from dataclasses import dataclass

from ..deal import Deal
from ..errors import IllegalMove
from ..game import Game
from ..moves import Move
from ..variant import Variant
from .allowed import check_cards
from .fields import BadFile, BadValue, field, list_of, text
from .files import FORMATS, read_file
from .parsing import parse_deal, parse_move, parse_variant
from .shapes import Shape, deal_shape, move_shape, variant_shape

FORMAT = FORMATS["record"]


class IllegalRecord(BadFile):
    """A record that reads well, but holds a move that the rules refuse."""

    def __init__(self, number: int, cause: IllegalMove) -> None:
        super().__init__(f"move {number}: {cause.code}: {cause}", "illegal_move")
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
    return {
        "format": FORMAT,
        "settings": variant_shape(record.variant),
        "players": list(record.players),
        **deal_shape(record.deal),
        "moves": [move_shape(move) for move in record.moves],
    }


def record_file(record: Record) -> bytes:
    """With a card or a move to a line, for those who open the file."""
    lines = [f' "{key}": {_by_lines(value)}' for key, value in record_shape(record).items()]
    return ("{\n" + ",\n".join(lines) + "\n}\n").encode(errors="replace")


def _by_lines(value: object) -> str:
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return "[\n" + ",\n".join(f"  {_by_lines(item)}" for item in value) + "\n ]"
    return json.dumps(value, ensure_ascii=False)


def read_record(data: bytes) -> Record:
    """Read a record's file. Raises `BadFile`; the moves are checked by `Record.positions`."""
    shape = read_file(data, "record")
    variant = field(shape, "settings", parse_variant)
    players = field(shape, "players", list_of(text))
    counts = variant.mode.player_counts
    if len(players) not in counts:
        seats = f"{counts[0]} to {counts[-1]}" if len(counts) > 1 else counts[0]
        raise BadValue(f"a {variant.mode} game seats {seats}, not {len(players)}.", "players")
    deal = check_cards(parse_deal(shape))
    return Record(variant, players, deal, field(shape, "moves", list_of(parse_move)))
