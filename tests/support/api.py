"""Plain HTTP helpers. They use none of the project's code, so they see what any client sees."""

import json
from contextlib import contextmanager
from dataclasses import dataclass
from random import Random

import httpx


@dataclass
class Seat:
    room: str
    id: int
    token: str

    @property
    def headers(self):
        return {"Authorization": f"Bearer {self.token}"}


def refusal(response):
    """The status and code of a problem document."""
    assert response.headers["content-type"] == "application/problem+json", response.text
    assert response.json()["detail"]
    return response.status_code, response.json()["code"]


class Api(httpx.Client):
    def __init__(self, server):
        # No certificates: loading them takes longer than most tests.
        super().__init__(base_url=f"{server.url}/api/v1", timeout=30, verify=False)

    def act(self, seat, method, path, body=None):
        """A request in a seat's room, with its token."""
        return self.request(method, f"/rooms/{seat.room}{path}", json=body, headers=seat.headers)

    def sit(self, path, body):
        answer = self.post(path, json=body).raise_for_status().json()
        return Seat(answer["room"]["id"], answer["seat"], answer["token"])

    def create(self, name="Ana", **settings):
        return self.sit("/rooms", {"name": name, "settings": settings})

    def join(self, room, name):
        return self.sit(f"/rooms/{room}/seats", {"name": name})

    def lobby(self, players=2, **settings):
        host = self.create(**settings)
        return [host, *(self.join(host.room, name) for name in ("Bo", "Cy", "Di")[: players - 1])]

    def game(self, players=2, *, seed=1, **settings):
        """The seats of a started game, in order of play. Every run gets the same deal."""
        seats = self.lobby(players, seed=seed, **settings)
        room = self.act(seats[0], "POST", "/start").raise_for_status().json()
        order = [player["seat"] for player in room["game"]["players"]]
        return sorted(seats, key=lambda seat: order.index(seat.id))

    def room(self, room):
        return self.get(f"/rooms/{room}").raise_for_status().json()

    def some_move(self, room):
        """The id of the seat to move, and a legal move, the same one for the same position."""
        legal = self.get(f"/rooms/{room}/legal-moves").raise_for_status().json()
        random = Random(legal["turn"])
        option = random.choice(legal["options"])
        bonus = random.choice(option["bonuses"] or [None])
        placement = random.choice(option["placements"])
        move = {"turn": legal["turn"], "pick": option["pick"], **placement, "bonus": bonus}
        return legal["seat"], move

    def play(self, seats, moves=None):
        """Play some moves, or to the end, waiting for any seat that is not among `seats`."""
        by_id, room = {seat.id: seat for seat in seats}, self.room(seats[0].room)
        while room["status"] == "playing" and moves != 0:
            if room["game"]["to_move"] in by_id:
                mover, move = self.some_move(room["id"])
                room = self.act(by_id[mover], "POST", "/moves", move).raise_for_status().json()
                moves = moves and moves - 1
            else:
                room = self.newer(room)
        return room

    def newer(self, room):
        newer = self.get(f"/rooms/{room['id']}", params={"after": room["version"]}).json()
        assert newer["version"] > room["version"], "nothing happened in the room"
        return newer

    @contextmanager
    def events(self, room, headers=None):
        """The Rooms of an open event stream."""
        with self.stream("GET", f"/rooms/{room}/events", headers=headers) as response:
            lines = response.raise_for_status().iter_lines()
            yield (json.loads(line[6:]) for line in lines if line.startswith("data: "))
