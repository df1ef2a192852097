"""A room as JSON. Each part is serialised once, for all who read it and for as long as it stays.

`responses.py` describes these shapes, and a test holds the two together.
"""

from datetime import UTC, datetime

import orjson
from fastapi import Response

from ..memo import per_object
from ..rooms.room import Room
from ..rules import Card, Player, Tile
from ..rules.shapes import card_shape, game_shape, player_shape, tile_shape

fragment = orjson.Fragment


def response(body: object, status: int = 200) -> Response:
    content = body if isinstance(body, bytes) else orjson.dumps(body)
    return Response(content, status, {"cache-control": "no-store"}, "application/json")


def moment(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="milliseconds")[:-6] + "Z"


def room_json(room: Room, origin: str) -> bytes:
    # The link is spliced in, since the sender chooses the origin and must not grow a cache.
    return b'{"url":%b,%b' % (orjson.dumps(f"{origin}/r/{room.id}"), _all_but_the_link(room))


def room_event(room: Room, origin: str) -> bytes:
    return b"event: room\nid: %d\ndata: %b\n\n" % (room.version, room_json(room, origin))


@per_object
def _all_but_the_link(room: Room) -> bytes:
    deadline = room.deadline
    shape = {
        "id": room.id,
        "version": room.version,
        "status": room.status,
        "settings": room.settings,
        "host": room.host,
        "seats": [{"id": seat.id, "name": seat.name, "bot": seat.bot} for seat in room.seats],
        "game": room.game and game_shape(room.game, room.order, _player, _card),
        "known_deal": room.known_deal,
        "hints_on": room.hints_on,
        "deadline": deadline and moment(deadline),
        "paused": room.paused,
        "stand_ins": [seat.id for seat in room.seats if seat.stand_in],
        "end_votes": room.end_votes,
        "ended_early": room.ended_early,
        "rematch": room.rematch,
        "daily": room.daily and {"day": room.daily, "attempt": room.attempt},
        "last_message": room.said,
    }
    return orjson.dumps(shape)[1:]


def _kept(shape: object) -> orjson.Fragment:
    # orjson's own buffer is a few times too large to keep; a copy is the right size.
    return fragment(bytes(memoryview(orjson.dumps(shape))))


@per_object
def _player(player: Player, seat: int) -> orjson.Fragment:
    return _kept(player_shape(player, seat, _tile))


def _tile(tile: Tile) -> orjson.Fragment:
    # `per_object` by hand: this is looked up for every tile of a forest, on every move.
    try:
        kept: orjson.Fragment = tile.__dict__["_json"]
    except KeyError:
        kept = tile.__dict__["_json"] = _kept(tile_shape(tile, _card))
    return kept


@per_object
def _card(card: Card) -> orjson.Fragment:
    return _kept(card_shape(card))
