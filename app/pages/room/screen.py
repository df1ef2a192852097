"""What one browser sees of a room, as parts that can be sent one by one.

A part is a complete element with an id. The body holds the lobby's parts or the table's, and
is replaced whole when its `shape` changes. Dialogs lie outside it, so they stay open even then.
"""

from markupsafe import Markup

from ... import clock
from ...rooms import absence, daily, lists, lobby, seat_links
from ...rooms.model.caller import Caller
from ...rooms.model.room import Room, Status
from ...rooms.model.seat import Seat
from ...rooms.runtime.presence import Presence
from ...rules import Mode
from ...web.addresses import is_local_only
from .. import table
from ..assets import release
from ..templating import render
from ..viewer import Viewer
from ..visitor import Visitor
from . import chat

Parts = dict[str, Markup]

CLOCKS = (30, 60, 120, 300, 3600, 86400, 7 * 86400)  # seconds: the ones that the lobby offers

_DIALOG_PARTS = {
    "chat-people": "room/chat_people.html",
    "chat-form": "room/chat_form.html",
    "menu-seats": "room/menu_seats.html",
    "menu-game": "room/menu_game.html",
}
_BODY_PARTS = {
    Status.LOBBY: {
        "lobby-join": "lobby/join.html",
        "lobby-seats": "lobby/seats.html",
        "lobby-start": "lobby/start.html",
        "lobby-settings": "lobby/settings.html",
    },
    Status.PLAYING: {},
    Status.FINISHED: {"room-after": "room/what_next.html"},
}
_NOT_WAITING = Markup('<span id="room-turn" hidden></span>')


class Screen:
    """Follows one room for one visitor. Call `show` with each new state."""

    def __init__(self, visitor: Visitor, typed: str | None = None, error: str | None = None):
        self.inside: Parts = {}  # the body
        self.outside: Parts = {}
        self.shape = ""
        self.stalls_at: float | None = None
        # A page of another edition has other scripts or other words, and must load again.
        self.edition = f"{release()}-{visitor.locale}"
        self._visitor = visitor
        self._form = {"typed": visitor.name if typed is None else typed, "error": error}
        self._drawn_from: object = None

    def show(self, room: Room, presence: Presence) -> None:
        visitor, status = self._visitor, room.status
        self.stalls_at = absence.stalled_at(room, visitor.rooms.config.stalled_seconds)
        stalled = room.to_move if self.stalls_at and self.stalls_at <= clock.now() else None
        # All that the surroundings depend on. An ordinary move changes none of it, and so
        # costs this comparison and no rendering.
        facts = (
            (room.seats, room.host, room.settings, room.links, room.rematch, room.said),
            (status, room.paused, room.end_votes, room.end_votes and absence.voters(room)),
            (presence, stalled, room.daily and room.daily == daily.today()),
        )
        if facts != self._drawn_from:
            self._drawn_from = facts
            self._viewer = visitor.viewer(room)
            self.shape = "-".join([status, *map(str, self._viewer.seats)])
            self._draw_surroundings(room, presence, stalled)
        if room.game:
            self.inside.update(table.parts(room, self._viewer, presence))
        self.outside["room-turn"] = _turn_signal(room, visitor.caller, self._viewer)

    def body(self, room: Room) -> Markup:
        return render(
            "room/body.html",
            self._viewer.locale,
            room=room,
            viewer=self._viewer,
            parts=self.inside,
            shape=self.shape,
            **self.invitation(room),
        )

    def invitation(self, room: Room) -> dict[str, object]:
        origin = self._visitor.origin
        local = is_local_only(origin.partition("://")[2])
        return {"link": f"{origin}/r/{room.id}", "link_is_local": local}

    def _draw_surroundings(self, room: Room, presence: Presence, stalled: Seat | None) -> None:
        caller, viewer = self._visitor.caller, self._viewer
        mine = caller.seats(room)
        context = {
            "room": room,
            "path": f"/r/{room.id}",
            "viewer": viewer,
            "presence": presence,
            "mine": mine,
            "is_host": caller.holds(room, room.host),
            "acts_as_host": lobby.acts_as_host(caller, room, presence.away),
            "reclaimable": [seat for seat in mine if seat_links.can_reclaim(caller, room, seat)],
            "stalled": stalled,
            "voters": absence.voters(room),
            "todays_daily": room.daily == daily.today(),
            "modes": Mode,
            "clocks": CLOCKS,
            **self._form,
        }

        def drawn(templates: dict[str, str]) -> Parts:
            return {id: render(name, viewer.locale, **context) for id, name in templates.items()}

        self.inside = drawn({"room-situation": "room/strip.html", **_BODY_PARTS[room.status]})
        self.outside = {**drawn(_DIALOG_PARTS), "chat-lines": chat.lines(room, viewer)}


def _turn_signal(room: Room, caller: Caller, viewer: Viewer) -> Markup:
    """What the tab's title, icon and chime go by. Nobody needs a chime after their own move."""
    if not lists.waits_for(caller, room):
        return _NOT_WAITING
    news = "" if room.log and room.log[-1].seat in viewer.seats else " data-news"
    return Markup(f'<span id="room-turn" data-turn="{room.turn}"{news} hidden></span>')
