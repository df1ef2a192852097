"""All that a room's page shows besides the table: its parts, and the facts that they are told."""

from ... import clock
from ...rooms import absence, chat, daily, lobby, pace, seat_links
from ...rooms.model.caller import Caller
from ...rooms.model.messages import Kind
from ...rooms.model.room import Room, Status
from ...rooms.model.votes import voters
from ...rooms.runtime.presence import Presence
from ...rules import Mode
from ...rules.variant import RULES
from ..visitor import Visitor
from .clocks import CLOCKS, is_slow

_NUDGE_SECONDS = 60  # of one turn, before the others are offered a nudge
_LONELY_SECONDS = 20  # alone at a public table, before a bot is offered

# Each part's id, and its template.
DIALOG_PARTS = {
    "chat-people": "room/chat_people.html",
    "chat-form": "room/chat_form.html",
    "menu-seats": "room/menu_seats.html",
    "menu-game": "room/menu_game.html",
}
_ALWAYS = {"room-situation": "room/strip.html"}
BODY_PARTS = {
    Status.LOBBY: {
        **_ALWAYS,
        "lobby-join": "lobby/join.html",
        "lobby-seats": "lobby/seats.html",
        "lobby-start": "lobby/start.html",
        "lobby-settings": "lobby/settings.html",
    },
    Status.PLAYING: _ALWAYS,
    Status.FINISHED: {**_ALWAYS, "room-after": "finale/what_next.html"},
}


def facts(room: Room, visitor: Visitor, presence: Presence) -> dict[str, object]:
    """Asked for each page after each move, so it must be cheap, and seldom change with one.

    Templates also get room, presence, viewer, path, link, link_is_local, typed and error.
    """
    caller, status = visitor.caller, room.status
    mine = caller.seats(room)
    linked = [seat for seat in mine if len(seat.keys) > 1 or room.links]
    return {
        "mine": mine,
        "owned": caller.owned(room),
        "acts_as_host": lobby.acts_as_host(caller, room, presence.away),
        "reclaimable": [
            (seat, seat_links.lender(room, seat))
            for seat in linked
            if seat_links.can_reclaim(caller, room, seat)
        ],
        "droppable": [seat for seat in linked if seat_links.can_drop(caller, seat)],
        "chat_is_open": chat.is_open(visitor.rooms, room),
        "clocks": CLOCKS,
        "rules": RULES,
        **_BY_STATUS[status](room, visitor),
    }


def changes_at(room: Room, visitor: Visitor) -> float | None:
    """When time alone next changes a fact. Pages are redrawn then, and anyway every ten seconds."""
    now = clock.now()
    moments = (_lonely_at(room), _nudge_at(room, visitor), _stalled_at(room, visitor))
    return min((moment for moment in moments if moment and moment > now), default=None)


def _in_lobby(room: Room, visitor: Visitor) -> dict[str, object]:
    caller, rooms = visitor.caller, visitor.rooms
    return {
        "is_host": caller.is_host(room),
        "removed": _is_removed(caller, room),
        "lonely": _has_come(_lonely_at(room)),
        "over_days": is_slow(room.settings.turn_seconds),
        "modes": Mode,
        "decks": rooms.decks.names,
        "public_rooms": rooms.config.public_rooms,
    }


def _at_table(room: Room, visitor: Visitor) -> dict[str, object]:
    slow = _has_come(_nudge_at(room, visitor))
    return {
        "awaited": room.to_move if slow else None,
        "can_nudge": slow and pace.can_nudge(visitor.caller, room),
        "stalled": slow and _has_come(_stalled_at(room, visitor)),
        "voters": voters(room) if room.end_votes or room.clock_vote else [],
    }


def _afterwards(room: Room, visitor: Visitor) -> dict[str, object]:
    invitations = (message for message in reversed(room.messages) if message.kind is Kind.INVITED)
    return {
        "invitation": next(invitations, None) if room.rematch else None,
        "todays_daily": room.daily is not None and room.daily == daily.today(),
    }


_BY_STATUS = {Status.LOBBY: _in_lobby, Status.PLAYING: _at_table, Status.FINISHED: _afterwards}


def _is_removed(caller: Caller, room: Room) -> bool:
    return any(key in room.barred for key in caller.keys)


def _has_come(moment: float | None) -> bool:
    return moment is not None and moment <= clock.now()


def _lonely_at(room: Room) -> float | None:
    alone = room.game is None and room.listed and len(room.seats) == 1
    return room.changed_at + _LONELY_SECONDS if alone else None


def _nudge_at(room: Room, visitor: Visitor) -> float | None:
    if room.status is not Status.PLAYING:
        return None
    return room.turn_started_at + min(_NUDGE_SECONDS, visitor.rooms.config.stalled_seconds)


def _stalled_at(room: Room, visitor: Visitor) -> float | None:
    return absence.stalled_at(room, visitor.rooms.config.stalled_seconds)
