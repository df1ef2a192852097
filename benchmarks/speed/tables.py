"""Rooms that play rehearsed games, with a stream open for each seat."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from random import Random
from time import perf_counter
from typing import Self

from savernake.rooms.model.room import Chooser, Settings
from savernake.rooms.model.seating import Sitter, dealt, new_room
from savernake.rules import Mode, Move, standard_deck
from savernake.rules.bonuses import bonuses
from savernake.rules.formats.shapes import Shape, move_shape
from savernake.rules.laying import placements

from .sockets import Asker, Listener, bearer, request


@cache
def rehearse(seed: int, mode: Mode) -> list[tuple[int, Shape]]:
    """A random game on the deal that the server will make of this seed: each seat and its move."""
    room = new_room("", "", Sitter("", "", False), Settings(mode, seed=seed))
    seats = (replace(room.seats[0], id=n + 1) for n in range(mode.player_counts[-1]))
    room, random = dealt(replace(room, seats=tuple(seats)), standard_deck()), Random(seed)
    while (game := room.game) and game.to_move is not None:
        forest = game.players[game.to_move].forest
        pick, card = random.choice(list(game.on_offer.items()))
        spot = random.choice(placements(forest, card, game.variant))
        bonus = random.choice(bonuses(forest, pick) or [None])
        room = room.after(Move(pick, *spot, bonus), Chooser.PERSON)
    return [(p.seat, {"turn": turn, **move_shape(p.move)}) for turn, p in enumerate(room.log)]


class Table:
    def __init__(self) -> None:
        self.id = ""
        self.waits: list[float] = []  # from sending each move until every stream has shown it
        self.streams: list[Listener] = []
        self._asker = Asker()
        self._moves: list[bytes] = []
        self._version = 0
        self._all_heard: asyncio.Future[None] | None = None

    @classmethod
    async def sit_down(
        cls, ports: Sequence[int], seed: int, mode: Mode = Mode.STANDARD, html: bool = False
    ) -> Self:
        """With several ports, the seats of each room are spread over them."""
        table = cls()
        await table._asker.connect(ports[seed % len(ports)])
        ask = table._asker.ask
        host = await ask("POST", "/rooms", {"name": "P1", "settings": {"seed": seed, "mode": mode}})
        table.id = host["room"]["id"]
        room, tokens = f"/rooms/{table.id}", [host["token"]]
        for seat in range(2, mode.player_counts[-1] + 1):
            tokens.append((await ask("POST", f"{room}/seats", {"name": f"P{seat}"}))["token"])
        table._version = (await ask("POST", f"{room}/start", token=tokens[0]))["version"]
        table._moves = [
            request("POST", f"/api/v1{room}/moves", move, bearer(tokens[seat - 1]))
            for seat, move in reversed(rehearse(seed, mode))
        ]
        for number, token in enumerate(tokens):
            stream = Listener(table._heard)
            table.streams.append(stream)
            await stream.connect(ports[number % len(ports)])
            stream.transport.write(_following(table.id, token, html))
        await table._until_all_have_heard()
        return table

    @property
    def moves_left(self) -> int:
        return len(self._moves)

    async def play(self, moves: int | None = None) -> None:
        for _ in range(self.moves_left if moves is None else moves):
            began = perf_counter()
            self._version += 1
            await self._asker.reconnect_if_dropped()
            await self._asker.send(self._moves.pop())
            await self._until_all_have_heard()
            self.waits.append(perf_counter() - began)

    def leave(self) -> None:
        for socket in (self._asker, *self.streams):
            socket.transport.close()

    async def _until_all_have_heard(self) -> None:
        self._all_heard = asyncio.get_running_loop().create_future()
        self._heard()
        await self._all_heard

    def _heard(self) -> None:
        waiting = self._all_heard
        if waiting and not waiting.done() and all(s.version >= self._version for s in self.streams):
            waiting.set_result(None)


def _following(room_id: str, token: str, html: bool) -> bytes:
    if html:
        return request("GET", f"/r/{room_id}/events", headers=f"Cookie: savernake={token}\r\n")
    return request("GET", f"/api/v1/rooms/{room_id}/events", headers=bearer(token))
