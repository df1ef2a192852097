"""Who took what. The stream carries the latest moves; the whole log is fetched on demand."""

from functools import lru_cache
from itertools import groupby

from markupsafe import Markup

from ...rooms.model.room import Chooser, Room
from ...rules import Pick
from .. import drawing
from ..templating import render
from ..wording import seat_name
from .pieces import pieces

LATEST = 7  # a move, and all that can happen before that player moves again


def latest(room: Room, locale: str) -> Markup:
    turns = range(room.turn - 1, max(room.turn - LATEST, 0) - 1, -1)
    lines = "".join([_line_of(room, turn, locale) for turn in turns])
    return Markup(f'<div id="table-log" class="log">{lines}</div>')


def whole(room: Room, locale: str) -> Markup:
    """Round by round, the latest first, with each card and where its bonus went."""
    assert room.game is not None
    forests = {seat: p.forest for seat, p in zip(room.order, room.game.players, strict=True)}
    rounds = [
        (number, [(room.log[turn], _line_of(room, turn, locale)) for turn in turns])
        for number, turns in groupby(reversed(range(room.turn)), lambda t: room.log[t].round)
    ]
    context = {"draw": drawing, "pieces": pieces(locale), "rounds": rounds, "forests": forests}
    return render("table/log.html", locale, **context)


def _line_of(room: Room, turn: int, locale: str) -> Markup:
    played = room.log[turn]
    seat = room.seat(played.seat)
    by = played.by if seat.is_person else Chooser.PERSON  # a bot's own moves need no remark
    name, hinted = seat_name(seat, locale), room.is_hinted(turn)
    return _line(seat.id, name, played.move.pick, played.gain, by, hinted, locale)


@lru_cache(maxsize=8192)
def _line(
    seat: int, name: str, pick: Pick, gain: int, by: Chooser, hinted: bool, locale: str
) -> Markup:
    return Markup(pieces(locale).log_line(seat, name, pick, gain, by, hinted))
