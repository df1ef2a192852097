"""Before the game: creating a room, sitting down, the host's settings, and the start."""

from dataclasses import replace
from random import Random, SystemRandom
from typing import NamedTuple, TypedDict

from .. import clock
from ..bots import Level
from ..rules import Deal, Game, Mode
from .model import tokens
from .model.caller import Caller
from .model.errors import (
    AlreadyStarted,
    Forbidden,
    InvalidRequest,
    NameTaken,
    RoomFull,
    RoomLocked,
    WrongPlayerCount,
)
from .model.room import PUBLIC_TURN_SECONDS, TURN_SECONDS, Room, Settings
from .model.seat import Key, Seat
from .model.text import clean_name, name_key
from .runtime.service import Rooms

MAX_SEED = 2**63 - 1
_BOT_NAMES = ("Bramble", "Hazel", "Thistle", "Rowan")


class SettingsChange(TypedDict, total=False):
    """What is left out stays as it is."""

    mode: Mode
    shared_trails: bool
    rooster_point: bool
    public: bool
    turn_seconds: int | None
    seed: int | None
    hints: bool | None
    locked: bool


class Seated(NamedTuple):
    room: Room
    seat: int
    token: str


async def create(
    rooms: Rooms,
    caller: Caller,
    name: str,
    settings: SettingsChange | None = None,
    *,
    deal: Deal | None = None,
    idempotency_key: str | None = None,
) -> Seated:
    """A new room with the caller as host. `deal` fixes its cards, as a known deal."""
    name, chosen = clean_name(name), _changed(Settings(), settings or {})
    token, source, request = token_for(caller), None, None
    if idempotency_key is not None:
        token = await rooms.derive("create", idempotency_key)
        source = await rooms.derive("room", idempotency_key)
        request = tokens.digest_of(repr((name, chosen, deal)))
    rooms.limits.rooms.spend(caller.address)
    room = new_room(tokens.room_id(source), name, token, chosen, request)
    room = replace(room, deal=deal, borrowed_deal=deal is not None)
    room = await rooms.ledger.create(room) or await rooms.ledger.read(room.id)
    seat = _taken_before(room, token, request) if request else room.seat(room.host)
    if seat is None:
        raise InvalidRequest("Idempotency-Key", "its seat has left the room. Use a new key.")
    return Seated(room, seat.id, token)


async def start_at_once(
    rooms: Rooms, caller: Caller, name: str, opponent: Level | None = None
) -> Seated:
    """A game that is already running: against one bot, or solo."""
    token = token_for(caller)
    settings = Settings(Mode.STANDARD if opponent else Mode.SOLO)
    room = new_room(tokens.room_id(), clean_name(name), token, settings)
    rooms.limits.rooms.spend(caller.address)
    room = started(_with_bot(room, opponent) if opponent else room, rooms.deck)
    return Seated(await rooms.ledger.create(room) or room, room.host, token)


async def join(
    rooms: Rooms, caller: Caller, room_id: str, name: str, *, idempotency_key: str | None = None
) -> Seated:
    """Take a seat. A browser that asks twice under one name gets the seat that it has."""
    name, token, request = clean_name(name), token_for(caller), None
    if idempotency_key is not None:
        token = await rooms.derive("join", room_id, idempotency_key)
        request = tokens.digest_of(name)

    def own_seat(room: Room) -> Seat | None:
        if request:
            return _taken_before(room, token, request)
        digest = tokens.digest_of(token)
        return next((s for s in room.seats if s.key(digest) and s.name == name), None)

    def decide(room: Room) -> Room:
        if own_seat(room):
            return room
        _check_vacancy(room)
        if room.settings.locked and not caller.holds(room, room.host):
            raise RoomLocked
        if name_key(name) in {name_key(seat.name) for seat in room.seats}:
            raise NameTaken
        return _with_new(room, _person(room.seats_made + 1, name, token, request))

    room = await rooms.change(caller, room_id, decide)
    return Seated(room, (own_seat(room) or room.seats[-1]).id, token)


async def add_bot(rooms: Rooms, caller: Caller, room_id: str, level: Level) -> Room:
    def decide(room: Room) -> Room:
        caller.as_host(room)
        _check_vacancy(room)
        return _with_bot(room, level)

    return await rooms.change(caller, room_id, decide)


async def remove_seat(rooms: Rooms, caller: Caller, room_id: str, seat_id: int) -> Room:
    """Leave, or as host remove someone. The room is deleted when its last person goes."""

    def decide(room: Room) -> Room:
        caller.seated(room)
        gone = room.seat(seat_id)
        if not caller.holds(room, seat_id):
            caller.as_host(room)
        if room.game:
            raise AlreadyStarted("The game has started. Hand the seat to a bot instead.")
        room = replace(
            room,
            seats=tuple(seat for seat in room.seats if seat is not gone),
            links=tuple(link for link in room.links if link.seat != seat_id),
        )
        if not room.people:
            return replace(room, seats=())
        return replace(room, host=room.people[0].id) if room.host == seat_id else room

    return await rooms.change(caller, room_id, decide)


async def configure(rooms: Rooms, caller: Caller, room_id: str, change: SettingsChange) -> Room:
    def decide(room: Room) -> Room:
        caller.as_host(room)
        if room.game:
            raise AlreadyStarted("The game has started, so its settings are fixed.")
        settings = _changed(room.settings, change)
        most = settings.mode.player_counts[-1]
        if len(room.seats) > most:
            raise WrongPlayerCount(f"A {settings.mode} game seats {most}. Remove a player first.")
        return room if settings == room.settings else replace(room, settings=settings)

    return await rooms.change(caller, room_id, decide)


async def start(rooms: Rooms, caller: Caller, room_id: str) -> Room:
    away = (await rooms.presence.of(await rooms.read(caller, room_id))).away

    def decide(room: Room) -> Room:
        caller.seated(room)
        if not acts_as_host(caller, room, away):
            raise Forbidden("Only the host can start, unless they have been away for a while.")
        if room.game:
            raise AlreadyStarted("The game has already started. Read the room to see it.")
        if not room.can_start:
            fewest = room.settings.mode.player_counts[0]
            raise WrongPlayerCount(f"This game needs {fewest} players. Invite one, or add a bot.")
        return started(room, rooms.deck)

    return await rooms.change(caller, room_id, decide)


def acts_as_host(caller: Caller, room: Room, away: frozenset[int]) -> bool:
    """The host does, and so does anyone seated while the host is away."""
    return caller.holds(room, room.host) or (room.host in away and bool(caller.seats(room)))


def token_for(caller: Caller) -> str:
    return caller.token if caller.browser and caller.token else tokens.new_token()


def new_room(
    room_id: str, name: str, token: str, settings: Settings, request: str | None = None
) -> Room:
    host = _person(1, name, token, request)
    return Room(
        id=room_id, created_at=clock.now(), settings=settings, seats=(host,), host=1, seats_made=1
    )


def started(room: Room, deck: Deal) -> Room:
    seed = room.settings.seed
    random = SystemRandom() if seed is None else Random(str(seed))  # as a number, -1 would be 1
    deal = room.deal or deck.shuffled(random)
    order = tuple(random.sample([seat.id for seat in room.seats], len(room.seats)))
    game = Game.new(deal, len(order), room.settings.variant)
    return replace(room, deal=deal, order=order, game=game, turn_started_at=clock.now())


def _changed(settings: Settings, change: SettingsChange) -> Settings:
    if change.get("public") and not settings.public and "turn_seconds" not in change:
        # Strangers walk away without a word, so their games need a clock.
        change = {**change, "turn_seconds": settings.turn_seconds or PUBLIC_TURN_SECONDS}
    settings = replace(settings, **change)
    if settings.turn_seconds is not None and settings.turn_seconds not in TURN_SECONDS:
        span = f"{TURN_SECONDS[0]} to {TURN_SECONDS[-1]}"
        raise InvalidRequest("turn_seconds", f"use {span} seconds, or null for no clock.")
    if settings.seed is not None and abs(settings.seed) > MAX_SEED:
        raise InvalidRequest("seed", f"use a whole number no further from 0 than {MAX_SEED}.")
    return settings


def _check_vacancy(room: Room) -> None:
    if room.game:
        raise AlreadyStarted
    if room.full:
        raise RoomFull


def _taken_before(room: Room, token: str, request: str) -> Seat | None:
    """The seat that an earlier request with the same Idempotency-Key took."""
    seats = Caller(token).seats(room)
    if seats and seats[0].request != request:
        raise InvalidRequest("Idempotency-Key", "it was used for another request. Use a new key.")
    return seats[0] if seats else None


def _person(seat_id: int, name: str, token: str, request: str | None) -> Seat:
    return Seat(seat_id, name, clock.now(), keys=(Key(tokens.digest_of(token)),), request=request)


def _with_bot(room: Room, level: Level) -> Room:
    taken = {name_key(seat.name) for seat in room.seats}
    name = next(name for name in _BOT_NAMES if name_key(name) not in taken)
    return _with_new(room, Seat(room.seats_made + 1, name, clock.now(), bot=level))


def _with_new(room: Room, seat: Seat) -> Room:
    return replace(room, seats=(*room.seats, seat), seats_made=seat.id)
