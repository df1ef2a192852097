"""Lines of a room's chat: what people say, and notices of what they did."""

from dataclasses import dataclass
from enum import StrEnum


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
    ENDED = "ended"


@dataclass(frozen=True, slots=True)
class Message:
    number: int  # from 1, in its room
    kind: Kind
    seat: int  # who said or did it
    name: str  # kept here, since a seat can leave the lobby
    at: float
    text: str = ""  # the words; in a notice about a seat, that seat's name
