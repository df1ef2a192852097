"""A daily forest's par and result. Par is no part of the room, so the page asks for it."""

from gettext import NullTranslations

from fastapi import APIRouter, Response

from ...rooms import daily
from ...rooms.model.errors import NotFound
from ...rooms.model.room import Room
from ..templating import render
from ..visitor import Visiting, Visitor

router = APIRouter(prefix="/r/{room_id}")

_SQUARES = ((6, "🟧"), (3, "🟨"), (1, "🟩"))  # by the least that a turn gained
_NO_GAIN = "🟫"
_TURNS_A_LINE = 5


@router.get("/par")
async def par(room_id: str, visitor: Visiting) -> Response:
    room, points = await _with_par(visitor, room_id)
    return visitor.send(render("daily/par.html", visitor.locale, room=room, par=points))


@router.get("/result")
async def result(room_id: str, visitor: Visiting) -> Response:
    room, points = await _with_par(visitor, room_id)
    text = f"{_summary(room, points, visitor.words)}\n{_squares(room)}\n{visitor.origin}"
    return visitor.send(
        render("daily/result.html", visitor.locale, room=room, par=points, text=text)
    )


async def _with_par(visitor: Visitor, room_id: str) -> tuple[Room, int | None]:
    room = await visitor.rooms.read(visitor.caller, room_id)
    if room.daily is None:
        raise NotFound("This room is not a daily forest.")
    return room, (await daily.of_day(visitor.rooms, room.daily)).par


def _summary(room: Room, par: int | None, words: NullTranslations) -> str:
    points = room.game.players[0].score.total if room.game else 0
    facts = [words.ngettext("%(num)d point", "%(num)d points", points) % {"num": points}]
    if par is not None:
        facts.append(words.gettext("par %(par)d") % {"par": par})
    if room.attempt > 1:
        facts.append(words.gettext("try %(number)d") % {"number": room.attempt})
    return f"🌰 Savernake {room.daily}\n{' · '.join(facts)}"


def _squares(room: Room) -> str:
    """How each turn went, with nothing of the cards: friends may not have played yet."""
    squares = "".join(
        next((square for least, square in _SQUARES if played.gain >= least), _NO_GAIN)
        for played in room.log
    )
    starts = range(0, len(squares), _TURNS_A_LINE)
    return "\n".join(squares[start : start + _TURNS_A_LINE] for start in starts)
