"""How a run of games went."""

from statistics import fmean
from typing import TypeAlias

from ...client import Room

Outcome: TypeAlias = tuple[bool, int]  # whether it won, and its score


class Tally:
    def __init__(self) -> None:
        self.games: dict[str, Outcome] = {}  # by room, so that none is counted twice

    def count(self, room: Room, seat: int) -> None:
        """As on the pages, a game that was ended early has no winner."""
        places = standing(room)
        won = places[0][0] == seat and not room["ended_early"]
        self.games[room["id"]] = (won, dict(places)[seat])

    def shape(self) -> dict[str, float]:
        wins, scores = zip(*self.games.values(), strict=True)
        return {"games": len(scores), "wins": sum(wins), "mean_score": round(fmean(scores), 2)}

    def __str__(self) -> str:
        return "Won {wins} of {games}, with a mean score of {mean_score:.1f}.".format(
            **self.shape()
        )


def standing(room: Room) -> list[tuple[int, int]]:
    """Each seat with its score: in order of play, and at the end with the winner first."""
    game = room["game"]
    assert game
    totals = {player["seat"]: player["score"]["total"] for player in game["players"]}
    return [(seat, totals[seat]) for seat in game["ranking"] or totals]
