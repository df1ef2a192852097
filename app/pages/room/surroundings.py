"""All that a room's page shows besides the table: its parts, and the facts that they are told."""

from ... import clock
from ...rooms import absence, daily, lobby, seat_links
from ...rooms.model.room import Room, Status
from ...rooms.runtime.presence import Presence
from ...rules import Mode
from ..visitor import Visitor

CLOCKS = (30, 60, 120, 300, 3600, 86400, 7 * 86400)  # seconds: the ones that the lobby offers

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
    Status.FINISHED: {**_ALWAYS, "room-after": "room/what_next.html"},
}


def facts(room: Room, visitor: Visitor, presence: Presence) -> dict[str, object]:
    """Asked for each page after each move, so it must be cheap.

    Templates also get room, presence, viewer, path, link, link_is_local, typed and error.
    """
    caller = visitor.caller
    mine = caller.seats(room)
    stalls_at = changes_at(room, visitor)
    return {
        "mine": mine,
        "is_host": caller.holds(room, room.host),
        "acts_as_host": lobby.acts_as_host(caller, room, presence.away),
        "reclaimable": [seat for seat in mine if seat_links.can_reclaim(caller, room, seat)],
        "stalled": room.to_move if stalls_at and stalls_at <= clock.now() else None,
        "voters": absence.voters(room) if room.end_votes else [],
        "todays_daily": room.daily is not None and room.daily == daily.today(),
        "modes": Mode,
        "clocks": CLOCKS,
    }


def changes_at(room: Room, visitor: Visitor) -> float | None:
    """When time alone changes a fact. Pages are redrawn then, and anyway every ten seconds."""
    return absence.stalled_at(room, visitor.rooms.config.stalled_seconds)
