"""Between a `Room` and its rows."""

from dataclasses import fields, replace
from functools import lru_cache
from operator import attrgetter
from typing import Any

import orjson
from pydantic import TypeAdapter

from ...rules import Deal, Game
from ...rules.formats.parsing import parse_deal, parse_move
from ...rules.formats.shapes import deal_shape, move_shape
from ...store import reading
from ...store.writing import KEPT_MESSAGES, Change
from ..model.messages import Message
from ..model.room import Chooser, Room, RoomDocument

_DOCUMENT = TypeAdapter(RoomDocument)
_MESSAGE = TypeAdapter(Message)
_document_fields = attrgetter(*(field.name for field in fields(RoomDocument)))


def change_between(old: Room | None, new: Room, process: str) -> Change:
    """What must be written to turn the stored `old` into `new`."""
    columns = {
        "status": new.status.value,
        "listed": new.listed,
        "turn": new.turn,
        "said": new.said,
        "created_at": new.created_at,
        "changed_at": new.changed_at,
        "turn_started_at": new.turn_started_at,
        "due_at": new.due_at,
        "minder": process,
    }
    change = Change(new.id, new.version, columns)
    if old is None or _document_fields(old) != _document_fields(new):
        change.state = _DOCUMENT.dump_json(new).decode()
        if old is None or _digests(old) != _digests(new):
            change.digests = _digests(new)
    if new.deal is not None and (old is None or old.deal is None):
        change.cards = write_deal(new.deal)
    for turn in range(old.turn if old else 0, new.turn):
        played = new.log[turn]
        change.moves.append((turn, orjson.dumps(move_shape(played.move)).decode(), played.by.value))
    said = old.said if old else 0
    if new.said > said:
        change.messages = [
            (message.number, _MESSAGE.dump_json(message).decode())
            for message in new.messages
            if message.number > said
        ]
    return change


def load(connection: Any, room_id: str, known: Room | None) -> Room | None:
    """The stored room, reading only what `known` lacks. Damaged data raises all sorts."""
    row = reading.room(connection, room_id)
    if row is None:
        return None
    if known and (known.created_at != row.created_at or known.version > row.version):
        known = None  # another room by the same id, or a database restored under us
    if known and known.version == row.version:
        return known

    document = read_document(row.state)
    room = Room(**vars(document), id=row.id, version=row.version, created_at=row.created_at)
    if known:
        room = replace(
            room, deal=known.deal, game=known.game, log=known.log, messages=known.messages
        )
    if room.deal is None and (cards := reading.deal(connection, room_id)):
        room = replace(room, deal=read_deal(cards))
    if room.order:
        room = _replayed(connection, room, row)
    if row.said > room.said:
        said = map(_MESSAGE.validate_json, reading.messages_since(connection, row, room.said))
        room = replace(room, messages=(*room.messages, *said)[-KEPT_MESSAGES:])
    for seat_id in (room.host, *room.order):
        room.seat(seat_id)
    return replace(room, changed_at=row.changed_at, turn_started_at=row.turn_started_at)


def _replayed(connection: Any, room: Room, row: reading.RoomRow) -> Room:
    if room.deal is None:
        raise ValueError("the game has no cards")
    if room.game is None:
        room = replace(room, game=Game.new(room.deal, len(room.order), room.settings.variant))
    if row.turn > room.turn:
        for move, chosen_by in reading.moves_since(connection, row, room.turn):
            room = room.after(parse_move(orjson.loads(move)), Chooser(chosen_by))
    if room.turn != row.turn:
        raise ValueError(f"{room.turn} of {row.turn} moves are stored")
    return replace(room, game=room.game.stopped()) if room.ended_early and room.game else room


def read_document(state: str) -> RoomDocument:
    return _DOCUMENT.validate_json(state)


def write_deal(deal: Deal) -> str:
    return orjson.dumps(deal_shape(deal)).decode()


def read_deal(cards: str) -> Deal:
    deal = parse_deal(orjson.loads(cards))
    return Deal(tuple(map(_shared, deal.animals)), tuple(map(_shared, deal.paths)))


@lru_cache(maxsize=1024)
def _shared(card: Any) -> Any:
    """One object for equal cards, so that what was worked out for a card serves every room."""
    return card


def _digests(room: Room) -> set[str]:
    return {key.digest for seat in room.seats for key in seat.keys}
