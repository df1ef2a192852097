"""The part of a room that is stored as one JSON document.

These names are a storage format: add fields with a default, and rename none.
"""

from dataclasses import dataclass

from ...bots.coach import Verdict
from .seat import Seat, SeatLink
from .settings import Settings


@dataclass(frozen=True, slots=True)
class ClockVote:
    seconds: int | None
    seats: tuple[int, ...]  # in favour; the first proposed it


@dataclass(frozen=True, slots=True)
class KeptClock:
    """The clock of the turn in which the table agreed on another."""

    turn: int
    seconds: int | None


@dataclass(frozen=True, kw_only=True)
class RoomDocument:
    settings: Settings
    seats: tuple[Seat, ...]
    host: int
    seats_made: int  # so that an id is never used again
    order: tuple[int, ...] = ()  # seat ids in order of play, once the game has started
    seating: tuple[int, ...] = ()  # the order wished for, if so many play; 0 stands for anyone
    borrowed_deal: bool = False  # the cards come from an earlier game
    uploaded: bool = False  # made from a record, to be watched
    daily: str | None = None  # the day, if this is a daily forest
    attempt: int = 1  # which try at that day it is, by one player
    lesson: bool = False
    circle: str | None = None  # the lasting key of the circle that this game counts for
    has_players: bool = False  # False spares a move all work for results and alerts

    was_public: bool = False  # so strangers may be here, whatever the setting says now
    public_clock: bool = False  # the clock came with "public", and goes with it
    barred: tuple[str, ...] = ()  # the keys of those whom the host removed
    left: tuple[tuple[int, str], ...] = ()  # seat and key of those whom only the chat remembers
    redactions: int = 0  # how often stored messages have been rewritten
    links: tuple[SeatLink, ...] = ()

    hinted: tuple[int, ...] = ()  # turns
    borrowed_turns: tuple[int, ...] = ()
    nudges: tuple[tuple[int, int], ...] = ()  # turn and seat, for the latest turn that had any
    woken_turn: int = 0  # when a person last did something other than move
    clock_vote: ClockVote | None = None
    kept_clock: KeptClock | None = None
    end_votes: tuple[int, ...] = ()
    ended_early: bool = False

    rematch: str | None = None
    rematch_of: str | None = None
    first_game: str | None = None  # the `series` of the game that a run of rematches began with
    earlier_wins: tuple[tuple[int, int], ...] = ()  # seat and wins, in that run
    review: tuple[Verdict, ...] | None = None  # None until asked for; then grows, turn by turn
