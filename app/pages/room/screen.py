"""What one browser sees of a room, as parts that can be sent one by one.

A part is a complete element with an id. The frame is the body with a gap for each of the lobby's
parts or the table's. Dialogs lie outside it, so they stay open when it changes.
"""

import re
from math import inf

from markupsafe import Markup

from ... import clock
from ...rooms.model.room import Room
from ...rooms.runtime.presence import Presence
from ...web.addresses import is_local_only
from .. import table
from ..alerts.signal import turn_signal
from ..assets import release
from ..redrawing import Redrawing
from ..templating import names_in, render
from ..viewer import Viewer
from ..visitor import Visitor
from . import chat, surroundings

Parts = dict[str, Markup]

FRAME = "room"

_GAP = Markup("<!--part:%s-->")
_GAPS = re.compile(r"<!--part:([\w-]+)-->")


class Screen:
    """Follows one room for one visitor. Call `show` with each new state."""

    def __init__(
        self, visitor: Visitor, room_id: str, typed: str | None = None, error: str | None = None
    ) -> None:
        # A page of another edition has other scripts or other words, and must load again.
        self.edition = f"{release()}-{visitor.locale}"
        self.constants = {
            "path": f"/r/{room_id}",
            "link": f"{visitor.origin}/r/{room_id}",
            "link_is_local": is_local_only(visitor.origin.partition("://")[2]),
            "typed": visitor.name if typed is None else typed,
            "error": error,
        }
        # Not the visitor itself, whose request would then be kept for as long as a stream is open.
        self._rooms, self._caller, self._locale = visitor.rooms, visitor.caller, visitor.locale
        self._standing, self._surroundings, self._frame = Redrawing(), Redrawing(), Redrawing()
        self._viewer = Viewer(visitor.locale)
        self._facts: dict[str, object] = {}
        self._chat = chat.Lines()
        self.lasts = inf  # seconds until time alone changes what was shown last

    def show(self, room: Room, presence: Presence) -> tuple[Parts, Parts]:
        """The parts that moves and chat change; and any others that have been drawn again.

        The others, `FRAME` among them, are large and seldom change, so they are not kept.
        """
        now, moments = clock.now(), surroundings.moments(room, self._rooms.config.stalled_seconds)
        self.lasts = min([moment - now if moment > now else inf for moment in moments])
        passed = [moment <= now for moment in moments]
        self._standing.if_changed(self._take_stock, room, (self._caller.keys, presence, passed))

        viewer = self._viewer
        live = table.parts(room, viewer, presence) if room.game else {}
        live["chat-lines"] = self._chat.of(room, viewer)
        live["room-turn"] = turn_signal(room, viewer)
        redrawn = self._surroundings.if_changed(self._draw_surroundings, room, self._facts) or {}
        if frame := self._frame.if_changed(self._draw_frame, room, (viewer, tuple(live))):
            redrawn[FRAME] = frame
        return live, redrawn

    def _take_stock(self, room: Room, given: tuple[object, Presence, list[bool]]) -> None:
        _, presence, passed = given
        self._viewer = Viewer.of(self._caller, room, self._locale)
        self._facts = surroundings.facts(
            self._rooms, self._caller, room, presence, surroundings.Passed(*passed)
        ) | {"viewer": self._viewer, "presence": presence}

    def _draw_surroundings(self, room: Room, facts: dict[str, object]) -> Parts:
        templates = surroundings.BODY_PARTS[room.status] | surroundings.DIALOG_PARTS
        if isinstance(before := self._surroundings.earlier_facts(room), dict):
            changed = {name for name, fact in facts.items() if fact != before[name]}
            templates = {id: name for id, name in templates.items() if changed & names_in(name)}
        context = {"room": room, **facts, **self.constants}
        return {id: render(name, self._locale, **context) for id, name in templates.items()}

    def _draw_frame(self, room: Room, facts: tuple[Viewer, tuple[str, ...]]) -> Markup:
        viewer, live = facts
        ids = [*live, *surroundings.BODY_PARTS[room.status]]
        context = {"room": room, "viewer": viewer, "parts": {id: _GAP % id for id in ids}}
        return render("room/body.html", viewer.locale, **context, **self.constants)


def body(parts: Parts) -> Markup:
    """The frame, with its gaps filled."""
    return Markup(_GAPS.sub(lambda gap: parts[gap[1]], parts[FRAME]))
