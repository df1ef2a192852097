"""Lines of a room's chat: what people say, and notices of what they did."""

from dataclasses import dataclass
from enum import StrEnum

KEPT_MESSAGES = 200


class Kind(StrEnum):
    CHAT = "chat"  # only those seated read these; everyone reads the notices below
    HINT = "hint"
    HANDED_OVER = "handed_over"
    TOOK_BACK = "took_back"
    LINK_ISSUED = "link_issued"
    LINK_USED = "link_used"
    RECLAIMED = "reclaimed"
    NEW_HOST = "new_host"
    VOTED_TO_END = "voted_to_end"
    DECLINED_TO_END = "declined_to_end"
    ENDED = "ended"
    DESERTED = "deserted"
    REMOVED = "removed"
    INVITED = "invited"
    DROPPED_OUT = "dropped_out"
    NUDGE = "nudge"
    CLOCK_PROPOSED = "clock_proposed"
    CLOCK_DECLINED = "clock_declined"
    CLOCK_CHANGED = "clock_changed"


@dataclass(frozen=True, slots=True)
class Message:
    number: int  # from 1, in its room
    kind: Kind
    seat: int  # who said or did it
    name: str  # kept here, since a seat can leave the lobby
    at: float
    text: str = ""  # the words; in a notice, the other seat's name, or a clock's seconds
    borrowed: bool = False  # it came from someone whom another's link let into the seat
    nonce: str | None = None  # the sender's mark, so that a line sent twice is posted once
