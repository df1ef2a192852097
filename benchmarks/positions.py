"""How many positions a second the rules library tries: python -m benchmarks.positions

It uses only public names that the first release had too, so any install's Python can run it.
"""

from collections.abc import Callable
from functools import partial
from random import Random
from time import process_time

from savernake.rules import Game, Mode, Move, Variant, standard_deck

TABLES = {"two players": (Mode.STANDARD, 2), "duel": (Mode.DUEL, 2), "solo": (Mode.SOLO, 1)}
REPEATS = 5


def seconds(work: Callable[[], object]) -> float:
    """CPU time, the least of some runs: whatever else the machine does can only add to it."""
    runs = []
    for _ in range(REPEATS):
        began = process_time()
        work()
        runs.append(process_time() - began)
    return min(runs)


def scores(game: Game) -> list[int]:
    """A bot's inner loop."""
    me = game.to_move or 0
    return [game.play(move).players[me].score.total for move in game.legal_moves()]


def replay(game: Game, moves: list[Move]) -> None:
    """As a server does, which shares no work between one move and the next."""
    for move in moves:
        game = game.play(move)


def measure(mode: Mode, players: int) -> tuple[float, float]:
    """Positions a second when every legal move is tried, and moves a second along one game."""
    first = game = Game.new(standard_deck().shuffled(Random(1)), players, Variant(mode))
    moves: list[Move] = []
    tried, spent = 0, 0.0
    while not game.over:
        totals = scores(game)
        tried, spent = tried + len(totals), spent + seconds(partial(scores, game))
        moves.append(game.legal_moves()[totals.index(max(totals))])
        game = game.play(moves[-1])
    along = min(seconds(partial(replay, first, moves)) for _ in range(20))
    return tried / spent, len(moves) / along


def main() -> None:
    print(f"{'A second of CPU':16}{'every legal move':>18}{'along one game':>18}")
    for name, table in TABLES.items():
        print(f"{name:16}" + "".join(f"{round(rate, -2):18,.0f}" for rate in measure(*table)))


if __name__ == "__main__":
    main()
