"""A place at the table, and the tokens that open it."""

from dataclasses import dataclass

from ...bots import Level


@dataclass(frozen=True, slots=True)
class Key:
    """The hash of a token. Each link that the host issues for a seat starts a new generation."""

    digest: str
    generation: int = 0


@dataclass(frozen=True, slots=True)
class Seat:
    id: int
    name: str
    since: float
    bot: Level | None = None  # who plays it now, if not its owner
    keys: tuple[Key, ...] = ()
    request: str | None = None  # a hash of the request that took it, if that may be repeated

    @property
    def is_person(self) -> bool:
        return bool(self.keys)

    @property
    def stand_in(self) -> bool:
        """Whether a bot is playing for the person who owns this seat."""
        return self.bot is not None and self.is_person

    def key(self, digest: str | None) -> Key | None:
        for key in self.keys:
            if key.digest == digest:
                return key
        return None


@dataclass(frozen=True, slots=True)
class SeatLink:
    """A code that opens a seat on another device, once."""

    digest: str
    seat: int
    generation: int
    expires_at: float
