"""Players and readers. Each request goes to any server, and is sent again until it is answered."""

import json
import threading
import time
from contextlib import suppress
from random import Random

import httpx

from .history import Event, Game, History, Json

PATIENCE_SECONDS = 120  # only so that a run that has failed also ends
_RETRY_SECONDS = 0.1
_THINKING_SECONDS = 0.02


class Unexpected(Exception):
    """An answer that no fault excuses."""


class Client:
    def __init__(self, urls: list[str], history: History, random: Random) -> None:
        self.urls, self.history, self.random = urls, history, random
        self.http = httpx.Client(timeout=PATIENCE_SECONDS, verify=False)

    def ask(
        self, method: str, path: str, body: Json | None = None, token: str = "", harmless: str = ""
    ) -> Json:
        """`harmless` is the refusal that means an earlier try did get through."""
        headers = {"Idempotency-Key": f"{self.random.getrandbits(128):x}"}
        if token:
            headers["Authorization"] = f"Bearer {token}"
        give_up_at = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < give_up_at:
            try:
                response = self.http.request(method, self.url(path), json=body, headers=headers)
            except httpx.TransportError:
                self.history.answered(0, None)
            else:
                self.history.answered(response.status_code, response.headers.get("retry-after"))
                if response.is_success or (harmless and harmless in response.text):
                    return dict(response.json())
                if response.status_code != 503:
                    raise Unexpected(f"{method} {path}: {response.status_code} {response.text}")
            time.sleep(_RETRY_SECONDS)
        raise Unexpected(f"{method} {path}: the site never came back")

    def url(self, path: str) -> str:
        return f"{self.random.choice(self.urls)}/api/v1{path}"


class Reader(threading.Thread):
    """One seat's event stream, opened again whenever it breaks, until the game is over."""

    def __init__(self, client: Client, game: Game) -> None:
        super().__init__(daemon=True)
        self._client, self._path = client, f"/rooms/{game.room}/events"
        self._events: list[Event] = []
        self.wanted = True
        game.streams.append(self._events)

    def run(self) -> None:
        connection = 0
        with self._client.http:
            while self.wanted:
                connection += 1
                with suppress(httpx.TransportError):
                    self._follow(connection)
                time.sleep(_RETRY_SECONDS)

    def _follow(self, connection: int) -> None:
        history = self._client.history
        with self._client.http.stream("GET", self._client.url(self._path)) as response:
            history.answered(response.status_code, response.headers.get("retry-after"))
            if response.status_code not in (200, 503):
                history.complaints.append(f"GET {self._path}: {response.status_code}")
                self.wanted = False
            for line in response.iter_lines():
                if line.startswith("data: "):
                    room = json.loads(line.removeprefix("data: "))
                    digest = hash(json.dumps({**room, "url": None}))
                    self._events.append(Event(connection, room["version"], digest))
                    self.wanted &= room["status"] != "finished"
                if not self.wanted:
                    return


class Table(threading.Thread):
    """Plays one game after another: two or three people, and perhaps a bot."""

    def __init__(
        self, client: Client, playing: threading.Event, last: threading.Event, *, bot: bool
    ) -> None:
        super().__init__(daemon=True)
        self._client, self._playing, self._last, self._bot = client, playing, last, bot
        self.readers: list[Reader] = []
        self.moves = 0
        self.host = ""  # the token of the player who hosts each of its games

    def run(self) -> None:
        with self._client.http:
            while not self._last.is_set():
                try:
                    self._play(*self._sit_down())
                except Exception as error:
                    self._client.history.complaints.append(str(error) or repr(error))

    def _sit_down(self) -> tuple[Game, dict[int, str]]:
        client, random = self._client, self._client.random
        settings = {"seed": random.getrandbits(32), "turn_seconds": random.choice([None, 3600])}
        self.host = self.host or client.ask("POST", "/players", {"name": "Ana"})["token"]
        host = client.ask("POST", "/rooms", {"name": "Ana", "settings": settings}, self.host)
        game, tokens = Game(host["room"]["id"]), {host["seat"]: host["token"]}
        client.history.games.append(game)
        path = f"/rooms/{game.room}"
        for name in ("Bo", "Cy")[: random.randint(1, 2)]:
            guest = client.ask("POST", f"{path}/seats", {"name": name})
            tokens[guest["seat"]] = guest["token"]
        if self._bot:
            client.ask("POST", f"{path}/bots", {"level": "easy"}, host["token"], "room_full")
        client.ask("POST", f"{path}/start", None, host["token"], "already_started")
        for _ in tokens:
            reader = Reader(Client(client.urls, client.history, Random(random.random())), game)
            self.readers.append(reader)
            reader.start()
        return game, tokens

    def _play(self, game: Game, tokens: dict[int, str]) -> None:
        client, random, path = self._client, self._client.random, f"/rooms/{game.room}"
        turn, since = -1, 0.0
        while (legal := client.ask("GET", f"{path}/legal-moves"))["seat"] is not None:
            if legal["turn"] != turn:
                turn, since = legal["turn"], time.monotonic()
            if token := tokens.get(legal["seat"]):
                self._playing.wait()
                option = random.choice(legal["options"])
                bonus = random.choice(option["bonuses"] or [None])
                move = {"pick": option["pick"], **random.choice(option["placements"])}
                move["bonus"] = bonus
                # Now and then twice, as a client does that never heard the answer.
                for _ in range(1 + (random.random() < 0.1)):
                    room = client.ask("POST", f"{path}/moves", {"turn": turn, **move}, token)
                    game.version = max(game.version, room["version"])
                game.acknowledged.append((turn, move))
                self.moves += 1
            elif time.monotonic() - since > PATIENCE_SECONDS:
                raise Unexpected(f"{path}: the bot never played turn {turn}")
            time.sleep(_THINKING_SECONDS)
        room = client.ask("GET", path)
        game.version = max(game.version, room["version"])
        game.scores = sorted(
            (each["score"]["total"] for each in room["game"]["players"]), reverse=True
        )
