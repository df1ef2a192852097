"""Where the lines of a chart of scores go."""

from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

_WIDTH, _HEIGHT = 360, 220
_LEFT, _RIGHT, _TOP, _BOTTOM = 34, 350, 10, 196
_MOST_GRID_LINES = 6


class Chart(NamedTuple):
    lines: list[list[tuple[float, float]]]  # a player's points, round by round
    scores: list[tuple[int, float]]  # a label, and its y
    rounds: list[tuple[int, float]]  # a label, and its x
    view_box: str = f"0 0 {_WIDTH} {_HEIGHT}"
    left: int = _LEFT
    right: int = _RIGHT
    bottom: int = _BOTTOM


def chart(totals: Sequence[Sequence[int]]) -> Chart:
    """`totals` has each player's score before round 1, and after each round."""
    rounds, best = len(totals[0]) - 1, max(1, *map(max, totals))
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step: int = next(step for step in steps if step * _MOST_GRID_LINES >= best)
    top = -(-best // step) * step

    def x(round_: int) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * round_ / max(rounds, 1), 1)

    def y(score: int) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * score / top, 1)

    return Chart(
        [[(x(round_), y(score)) for round_, score in enumerate(line)] for line in totals],
        [(score, y(score)) for score in range(0, top + 1, step)],
        [(round_, x(round_)) for round_ in range(1, rounds + 1, 2)],
    )
