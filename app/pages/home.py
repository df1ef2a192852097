"""The home page: ways to begin a game, one's own games, and the public rooms."""

from enum import StrEnum
from typing import Annotated, NamedTuple

from fastapi import APIRouter, Form, Response

from ..bots import Level
from ..players.daily import streak
from ..rooms import daily, lists, lobby, matchmaking
from ..rooms.model.errors import InvalidRequest, RateLimited
from ..rooms.model.room import Room, Status
from ..rooms.model.seat import Seat
from .refusals import in_words
from .scene import scene
from .templating import render
from .visitor import NoCookie, Visiting, Visitor

router = APIRouter()


class Play(StrEnum):
    FRIENDS = "friends"
    ANYONE = "anyone"
    BOT = "bot"
    SOLO = "solo"
    DAILY = "daily"


class OwnGame(NamedTuple):
    room: Room
    others: list[Seat]
    waiting: bool  # for this browser
    points: int | None
    won: bool

    @classmethod
    def of(cls, room: Room, visitor: Visitor) -> "OwnGame":
        mine, game = visitor.caller.seats(room), room.game
        others = [seat for seat in room.seats if seat is not mine[0]]
        waiting = lists.waits_for(visitor.caller, room)
        if game is None:
            return cls(room, others, waiting, None, False)
        number = room.order.index(mine[0].id)
        won = bool(others and game.ranking and game.ranking[0] == number)
        return cls(room, others, waiting, game.players[number].score.total, won)


@router.api_route("/", methods=["GET", "HEAD"])
async def home_page(visitor: Visiting, cursor: str | None = None) -> Response:
    return await _home(visitor, cursor, typed=visitor.name)


@router.get("/lists")
async def room_lists(visitor: Visiting, cursor: str | None = None) -> Response:
    lists = await _lists(visitor, cursor, await _own_games(visitor))
    return visitor.send(render("home/lists.html", visitor.locale, **lists))


@router.post("/")
async def begin(
    visitor: Visiting,
    play: Annotated[Play, Form()] = Play.FRIENDS,
    name: Annotated[str, Form()] = "",
    level: Annotated[Level, Form()] = Level.EASY,
) -> Response:
    try:
        room = await _begin(visitor, play, name, level)
    except (InvalidRequest, NoCookie, RateLimited) as refusal:
        error = in_words(refusal, visitor.locale)
        return await _home(visitor, None, name, level, error, refusal.status)
    await visitor.sat_down(name)
    return visitor.redirect(f"/r/{room.id}")


async def _begin(visitor: Visitor, play: Play, name: str, level: Level) -> Room:
    rooms, caller, deck = visitor.rooms, visitor.sitter(), visitor.rooms.decks.for_pages
    if play is Play.FRIENDS:
        return (await lobby.create(rooms, caller, name, {"hints": False, "deck": deck})).room
    if play is Play.ANYONE:
        return (await matchmaking.play_with_anyone(rooms, caller, name, deck=deck)).room
    # With no one else to read it, a name is not worth stopping for.
    name = name.strip() or visitor.name or visitor.words.gettext("Wanderer")
    if play is not Play.DAILY:
        opponent = level if play is Play.BOT else None
        return (await lobby.start_at_once(rooms, caller, name, opponent, deck=deck)).room
    for room in await lists.rooms_of(rooms, caller):
        if room.daily == daily.today() and room.status is Status.PLAYING:
            return room
    return (await daily.begin(rooms, caller, name)).room


async def _home(
    visitor: Visitor,
    cursor: str | None,
    typed: str,
    level: Level | None = None,
    error: str | None = None,
    status: int = 200,
) -> Response:
    games, player = await _own_games(visitor), visitor.player
    bots = (seat.bot for game in games for seat in game.others if not seat.is_person)
    return visitor.page(
        "home/home.html",
        status=status,
        scene=scene(),
        typed=typed,
        error=error,
        level=level or next(bots, Level.EASY),
        streak=(await streak(visitor.rooms, player.player)).streak if player else 0,
        todays=next((game for game in games if game.room.daily == daily.today()), None),
        **await _lists(visitor, cursor, games),
    )


async def _own_games(visitor: Visitor) -> list[OwnGame]:
    own = await lists.rooms_of(visitor.rooms, visitor.caller) if visitor.known else []
    return [OwnGame.of(room, visitor) for room in own if visitor.caller.seats(room)]


async def _lists(visitor: Visitor, cursor: str | None, games: list[OwnGame]) -> dict[str, object]:
    public, more = await lists.public(visitor.rooms, cursor)
    public = [room for room in public if not visitor.caller.seats(room)]
    return {
        "games": games,
        "public_rooms": visitor.rooms.config.public_rooms,
        "programs": [room for room in public if _is_a_programs(room)],
        "public": [room for room in public if not _is_a_programs(room)],
        "cursor": cursor,
        "more": more,
    }


def _is_a_programs(room: Room) -> bool:
    return all(seat.program for seat in room.people)
