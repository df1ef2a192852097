"""A place at the table, and the tokens that open it."""

from dataclasses import dataclass

from ...bots import Level


@dataclass(frozen=True, slots=True)
class Key:
    """The hash of a token. Each link that another issues for a seat starts a new generation."""

    digest: str
    generation: int = 0
    lender: int | None = None  # the seat that made that link

    @property
    def borrowed(self) -> bool:
        return self.generation > 0


@dataclass(frozen=True)
class Seat:
    id: int
    name: str
    since: float
    bot: Level | None = None  # who plays it now, if not its owner
    keys: tuple[Key, ...] = ()  # the first is the one that took it
    request: str | None = None  # a hash of the request that took it, if that may be repeated
    guest: bool = False  # taken on someone else's device, so its result is nobody's
    program: bool = False
    accepted: bool = True  # False while an invitation waits for its answer
    deserted: bool = False  # the bot stepped in unasked, and leaves when the owner is seen
    chair: int | None = None  # unlike the id, this passes to whoever sits down next

    @property
    def is_person(self) -> bool:
        return bool(self.keys)

    @property
    def stand_in(self) -> bool:
        """Whether a bot is playing for the person who owns this seat."""
        return self.bot is not None and self.is_person

    @property
    def lent(self) -> bool:
        """Whether it has been opened by a link that its owner did not make."""
        return any(key.borrowed for key in self.keys)


@dataclass(frozen=True, slots=True)
class SeatLink:
    """A code that opens a seat on another device, once."""

    digest: str
    seat: int
    generation: int
    expires_at: float
    lender: int | None = None
