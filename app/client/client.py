"""A server, and a seat in one of its rooms."""

import secrets
from collections.abc import Callable, Generator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from typing import Any, Self, cast
from urllib.parse import quote

from .connection import Connection
from .errors import ClientError, Refused
from .shapes import Game, LegalMoves, Move, Option, Preview, Room


class Client:
    """Each call tries again through restarts and rate limits, for up to `patience` seconds.

    A connection that is silent for `timeout` seconds is taken for lost. Keep that above 15,
    which is how long a healthy event stream may be quiet.
    """

    def __init__(self, server: str, *, patience: float = 600, timeout: float = 30) -> None:
        self.patience = patience
        server = server.strip().rstrip("/")
        if not server.lower().startswith(("http://", "https://")):
            raise ClientError(
                f"{server!r} is not a server's address. Start with http:// or https://."
            )
        self._connection = Connection(server, timeout)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._connection.http.close()

    def create_room(self, name: str, *, key: str | None = None, **settings: object) -> "Seat":
        """Sit down as host of a new room. The same secret `key` gives the same seat again."""
        return self._sit("/rooms", {"name": name, "settings": settings}, key)

    def join(self, room: str, name: str, *, key: str | None = None) -> "Seat":
        """Sit down in a room. The same secret `key` gives the same seat again."""
        return self._sit(_path(room, "/seats"), {"name": name}, key)

    def room(self, room: str) -> Room:
        return cast(Room, self.request("GET", _path(room)))

    def legal_moves(self, room: str) -> LegalMoves:
        return cast(LegalMoves, self.request("GET", _path(room, "/legal-moves")))

    def preview(self, room: str, move: Move) -> Preview:
        """The score that a move would bring the seat to move."""
        return cast(Preview, self.request("POST", _path(room, "/preview"), move, repeatable=True))

    def record(self, room: str) -> dict[str, Any]:
        return cast(dict[str, Any], self.request("GET", _path(room, "/record")))

    def watch(self, room: str, *, token: str | None = None) -> Generator[Room, None, None]:
        """The room as it is, then after each change, up to the end of its game."""
        http = self._connection.http
        request = http.build_request("GET", _path(room, "/events"), headers=_bearing(token))
        version = None
        with closing(self._connection.events(request, self.patience)) as events:
            for state in events:
                if state["version"] != version:  # a new connection repeats the latest
                    version = state["version"]
                    yield state
                if state["status"] == "finished":
                    return

    def request(
        self,
        method: str,
        path: str,
        body: object = None,
        *,
        token: str | None = None,
        repeatable: bool = False,
        headers: Mapping[str, str] | None = None,
    ) -> Any:
        """Any route under /api/v1. A POST whose answer is lost is sent again if `repeatable`."""
        headers = {**_bearing(token), **(headers or {})}
        request = self._connection.http.build_request(method, path, json=body, headers=headers)
        repeatable = repeatable or request.method != "POST"
        return self._connection.ask(request, self.patience, repeatable=repeatable)

    def _sit(self, path: str, body: object, key: str | None) -> "Seat":
        headers = {"Idempotency-Key": key or secrets.token_urlsafe()}
        seated = self.request("POST", path, body, repeatable=True, headers=headers)
        return Seat(self, seated["room"]["id"], seated["seat"], seated["token"])


@dataclass(frozen=True)
class Seat:
    """Keep `room`, `id` and `token`, and the seat can be made again in another process."""

    client: Client = field(repr=False)
    room: str
    id: int
    token: str = field(repr=False)

    def add_bot(self, level: str) -> Room:
        return self._act("POST", "/bots", {"level": level}, repeatable=False)

    def start(self) -> Room:
        """Start the game, unless it has started."""
        with _unless("already_started"):
            return self._act("POST", "/start")
        return self.client.room(self.room)

    def move(self, turn: int, move: Move) -> Room:
        """Answer the game's `turn`. However often this has to be sent, it is played once."""
        return self._act("POST", "/moves", {**move, "turn": turn})

    def play(
        self,
        bot: Callable[[Game, list[Option]], Move],
        on_change: Callable[[Room], object] | None = None,
    ) -> Room:
        """Wait for the start, and play each turn with `bot(game, options)`. Gives the last room."""
        with closing(self.client.watch(self.room, token=self.token)) as rooms:
            for number, room in enumerate(rooms):
                if all(seat["id"] != self.id for seat in room["seats"]):
                    raise Refused(401, "unauthorized", "This seat was removed from the room.")
                if on_change:
                    on_change(room)
                if number == 0 and room["status"] == "playing":
                    self._come_back(room)
                if (game := room["game"]) and game["to_move"] == self.id:
                    self._take_turn(game, bot)
        return room

    def _come_back(self, room: Room) -> None:
        if self.id in room["stand_ins"]:
            self._act("DELETE", f"/seats/{self.id}/stand-in")
        elif room["paused"]:
            with _unless("game_not_running"):
                self._act("POST", "/resume")

    def _take_turn(self, game: Game, bot: Callable[[Game, list[Option]], Move]) -> None:
        # Events queue up while the bot thinks, and a clock may move first. Then this one is old.
        legal = self.client.legal_moves(self.room)
        if (legal["turn"], legal["seat"]) == (game["turn"], self.id):
            move = bot(game, legal["options"])
            with _unless("stale_turn", "game_not_running"):
                self.move(legal["turn"], move)

    def _act(self, method: str, path: str, body: object = None, *, repeatable: bool = True) -> Room:
        path = _path(self.room, path)
        answer = self.client.request(method, path, body, token=self.token, repeatable=repeatable)
        return cast(Room, answer)


@contextmanager
def _unless(*codes: str) -> Generator[None, None, None]:
    """Ignores the refusals that mean that there is nothing left to do."""
    try:
        yield
    except Refused as refusal:
        if refusal.code not in codes:
            raise


def _path(room: str, rest: str = "") -> str:
    return f"/rooms/{quote(room, safe='')}{rest}"


def _bearing(token: str | None) -> dict[str, str]:
    return {"Authorization": f"Bearer {token}"} if token else {}
