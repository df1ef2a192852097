"""What one server process needs to look after rooms."""

from collections.abc import Callable
from secrets import token_hex

from ...config import Config
from ...rules import Deal, read_deck, standard_deck
from ...rules.formats.files import MAX_BYTES
from ...store import reading, secrets
from ...store.database import Database, DatabaseUnavailable
from ..model import tokens
from ..model.caller import Caller
from ..model.room import Room
from .background import Background
from .bot_pool import BotPool
from .cache import RoomCache
from .feeds import Feeds
from .ledger import Ledger
from .limits import Limits
from .presence import PresenceTracker

__all__ = ["DatabaseUnavailable", "Rooms", "deck_of"]


def deck_of(config: Config) -> Deal:
    if config.deck is None:
        return standard_deck()
    with config.deck.open("rb") as file:
        return read_deck(file.read(MAX_BYTES + 1))  # enough to see that it is too large


class Rooms:
    def __init__(self, config: Config) -> None:
        self.config = config
        self.process = token_hex(6)
        self.deck = deck_of(config)
        self.database = Database(config.database_url)
        self.feeds = Feeds()
        self.ledger = Ledger(self.database, self.feeds, self.process, RoomCache(config))
        self.presence = PresenceTracker(self.database, self.process, config.away_seconds)
        self.limits = Limits(config)
        self.bot_pool = BotPool(config.bot_processes)
        self.background = Background()
        self._secret: str | None = None

    async def read(self, caller: Caller, room_id: str) -> Room:
        room = await self.ledger.read(room_id)
        self.seen(caller, room)
        return room

    async def change(self, caller: Caller, room_id: str, decide: Callable[[Room], Room]) -> Room:
        """`Ledger.change` on a caller's behalf, for anything but a move."""
        self.limits.changes.spend(caller.address)

        def noting(room: Room) -> Room:
            self.seen(caller, room)
            return decide(room)

        return await self.ledger.change(room_id, noting)

    def seen(self, caller: Caller, room: Room) -> None:
        if caller.digest:
            self.presence.note(room.id, [seat.id for seat in caller.seats(room)])

    def sponsor(self, room_id: str) -> str:
        """Whose share of the bots' pool a room's own work comes out of."""
        return room_id

    async def derive(self, *words: str) -> str:
        """A secret that all of this database's processes agree on."""
        if self._secret is None:
            self._secret = await self.database.write(secrets.secret, "derive", tokens.new_token())
        return tokens.derived(self._secret, *words)

    async def check_health(self) -> None:
        await self.database.read(reading.ping)
