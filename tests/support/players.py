"""Players over plain HTTP."""

from dataclasses import dataclass

from tests.support.api import Api, Seat


@dataclass
class Player:
    """One device of a player."""

    api: Api
    id: str
    name: str
    token: str

    @classmethod
    def new(cls, api, name="Fern"):
        return cls.of(api, api.post("/players", json={"name": name}))

    @classmethod
    def of(cls, api, response):
        answer = response.raise_for_status().json()
        return cls(api, answer["player"]["id"], answer["player"]["name"], answer["token"])

    def ask(self, method, path, body=None, *, key=None):
        headers = {"Authorization": f"Bearer {self.token}"}
        headers |= {"Idempotency-Key": key} if key else {}
        return self.api.request(method, path, json=body, headers=headers)

    def do(self, method, path, body=None, *, key=None):
        response = self.ask(method, path, body, key=key).raise_for_status()
        return response.json() if response.content else None

    def get(self, path):
        return self.do("GET", path)

    def sit(self, path, **body):
        answer = self.do("POST", path, {"name": self.name, **body})
        return Seat(answer["room"]["id"], answer["seat"], answer["token"])

    def code(self):
        return self.do("POST", "/me/links")["code"]

    def another_device(self):
        return Player.of(self.api, self.api.post("/players/claims", json={"code": self.code()}))

    def results(self):
        return self.get("/me/results")["results"]

    def found(self, *members, name="Thursdays"):
        """The path of a new circle."""
        path = f"/circles/{self.do('POST', '/circles', {'name': name})['id']}"
        for member in members:
            member.do("POST", f"{path}/members")
        return path


def start(host, *others, **body):
    """The seats of a started game, the host's first."""
    first = host.sit("/rooms", **body)
    seats = [first, *(other.sit(f"/rooms/{first.room}/seats") for other in others)]
    host.do("POST", f"/rooms/{first.room}/start")
    return seats


def finish(host, *others, **body):
    """The room of a game that was played to its end."""
    return host.api.play(start(host, *others, **body))


def end_early(host, *others, **body):
    seats = start(host, *others, **body)
    for seat in seats:
        room = host.api.act(seat, "PUT", "/end-vote").raise_for_status().json()
    return room
