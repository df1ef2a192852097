"""What `savernake play` prints while its game goes on."""

from ...client import Game, Room
from ...rules.variant import ROUNDS
from ..support.failing import printable
from ..support.terminal import points, say


class Commentary:
    def __init__(self, seat: int) -> None:
        self.turn = 0
        self._seat = seat
        self._round: int | None = None
        self._greeted = False

    def follow(self, room: Room) -> None:
        names = {seat["id"]: printable(seat["name"]) for seat in room["seats"]}
        game = room["game"]
        if not self._greeted:
            self._greeted = True
            say(f"Seated as {names[self._seat]}. Watch at {printable(room['url'])}")
            if game is None:
                say("Waiting for the host to start the game.")
        if game is not None:
            self.turn = game["turn"]
            self._report(game, names)

    def _report(self, game: Game, names: dict[int, str]) -> None:
        totals = {player["seat"]: player["score"]["total"] for player in game["players"]}
        if game["ranking"]:
            say("The game is over.")
            for place, seat in enumerate(game["ranking"], 1):
                say(f"{place}. {names[seat]}: {points(totals[seat])}")
        elif game["round"] and game["round"] != self._round:
            self._round = game["round"]
            scores = ", ".join(f"{names[seat]} {total}" for seat, total in totals.items())
            say(f"Round {game['round']} of {ROUNDS}: {scores}")
