"""What one browser sees of a room, as parts that can be sent one by one.

A part is a complete element with an id. The frame is the body with a gap for each of the lobby's
parts or the table's. Dialogs lie outside it, so they stay open when it changes.
"""

import re

from markupsafe import Markup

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
        self._visitor = visitor
        self._surroundings, self._frame = Redrawing(), Redrawing()
        self._chat = chat.Lines()

    def show(self, room: Room, presence: Presence) -> tuple[Parts, Parts]:
        """The parts that moves and chat change; and any others that have been drawn again.

        The others, `FRAME` among them, are large and seldom change, so they are not kept.
        """
        visitor = self._visitor
        viewer = visitor.viewer(room)
        live = {
            **(table.parts(room, viewer, presence) if room.game else {}),
            "chat-lines": self._chat.of(room, viewer),
            "room-turn": turn_signal(room, visitor.caller, viewer),
        }
        facts = surroundings.facts(room, visitor, presence)
        facts["viewer"], facts["presence"] = viewer, presence
        redrawn = self._surroundings.if_changed(self._draw_surroundings, room, facts) or {}
        if frame := self._frame.if_changed(self._draw_frame, room, (viewer, tuple(live))):
            redrawn[FRAME] = frame
        return live, redrawn

    def _draw_surroundings(self, room: Room, facts: dict[str, object]) -> Parts:
        templates = surroundings.BODY_PARTS[room.status] | surroundings.DIALOG_PARTS
        if isinstance(before := self._surroundings.earlier_facts(room), dict):
            changed = {name for name, fact in facts.items() if fact != before[name]}
            templates = {id: name for id, name in templates.items() if changed & names_in(name)}
        context = {"room": room, **facts, **self.constants}
        return {id: render(name, self._visitor.locale, **context) for id, name in templates.items()}

    def _draw_frame(self, room: Room, facts: tuple[Viewer, tuple[str, ...]]) -> Markup:
        viewer, live = facts
        ids = [*live, *surroundings.BODY_PARTS[room.status]]
        context = {"room": room, "viewer": viewer, "parts": {id: _GAP % id for id in ids}}
        return render("room/body.html", viewer.locale, **context, **self.constants)


def body(parts: Parts) -> Markup:
    """The frame, with its gaps filled."""
    return Markup(_GAPS.sub(lambda gap: parts[gap[1]], parts[FRAME]))
