"""The whole site in this process, where time and the sender move only when a test says so."""

from contextlib import contextmanager
from functools import partial
from time import sleep

import httpx
from sqlalchemy import text

from savernake.config import Config
from savernake.main import create_app
from savernake.rooms.runtime.watching import Watch
from savernake.store.migrate import migrate
from savernake.store.rooms.processes import beat
from tests.support.api import Api
from tests.support.players import Player
from tests.support.push import Phone

ORIGIN = "https://play.example"
SEED = 1


class Friend(Player):
    phone: Phone | None = None

    def subscribe(self, phone, **more):
        self.do("PUT", "/me/push", phone.subscription | more)
        self.phone = phone
        return self


class Friends(Api):
    """REST as players use it."""

    def friend(self, name, phone=None, **more):
        friend = Friend.new(self, name)
        return friend.subscribe(phone, **more) if phone else friend

    def gather(self, host, *others, **settings):
        """A lobby. With two, this seed has the host go first."""
        first = host.sit("/rooms", settings={"seed": SEED, **settings})
        return [first, *(each.sit(f"/rooms/{first.room}/seats") for each in others)]

    def begin(self, *friends, **settings):
        seats = self.gather(*friends, **settings)
        self.act(seats[0], "POST", "/start").raise_for_status()
        return seats

    def play_until_turn_of(self, seat, seats):
        """At least one move."""
        while self.play(seats, moves=1)["game"]["to_move"] != seat.id:
            pass


class Site(Friends):
    def __init__(self, portal, time, database_url, push_hosts):
        self.portal, self.time = portal, time
        config = Config(
            database_url=database_url, push_hosts=push_hosts, rate_limits=False, bot_processes=1
        )
        self.app = create_app(config)
        self.rooms, self.sender = self.app.state.rooms, self.app.state.alerts.sender
        migrate(self.rooms.database)
        self.rooms.database.write_now(beat, self.rooms.process, 10**9, False)
        transport = httpx.MockTransport(lambda request: portal.call(self._answer, request))
        httpx.Client.__init__(self, base_url=f"{ORIGIN}/api/v1", transport=transport)

    async def _answer(self, request):
        response = await httpx.ASGITransport(self.app).handle_async_request(request)
        content = b"".join([chunk async for chunk in response.stream])
        return httpx.Response(response.status_code, headers=response.headers, content=content)

    def sql(self, statement, **values):
        with self.rooms.database.engine.begin() as connection:
            result = connection.execute(text(statement), values)
            return [tuple(row) for row in result] if result.returns_rows else []

    def under_way(self, *friends, **settings):
        """A game in which the first of them is to move. The news of its start is put aside."""
        seats = self.begin(*friends, **settings)
        self.wait()
        for friend in friends:
            if friend.phone:
                friend.phone.accepted.clear()
                friend.phone.tries.clear()
        return seats

    def wait(self, seconds=1):
        """Let time pass, and then let the sender do all that is due."""
        self.time.advance(seconds)
        self.portal.call(self.sender.send_due)
        while self.sender.under_way:
            sleep(0.002)

    @contextmanager
    def watching(self, friend, seat, **options):
        """With the room's page open."""
        caller = self.portal.call(self.app.state.players.caller, friend.token, "")
        watch = self.portal.call(partial(Watch.open, self.rooms, caller, seat.room, **options))
        yield
        self.portal.call(watch.__exit__)

    def shut(self):
        self.portal.call(self.sender.stop)
        self.portal.call(self.rooms.background.stop)
        self.rooms.bot_pool.close()
        self.rooms.database.close()
