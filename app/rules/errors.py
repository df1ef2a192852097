"""One error for each way in which a move can be wrong."""

from typing import ClassVar


class IllegalMove(ValueError):
    """A move that the rules refuse. `code` is stable; the message says what to do instead."""

    code: ClassVar[str]


class GameOver(IllegalMove):
    code = "game_not_running"


class CardUnavailable(IllegalMove):
    code = "card_unavailable"


class BadRotation(IllegalMove):
    code = "invalid_request"


class CellOccupied(IllegalMove):
    code = "cell_occupied"


class NotAdjacent(IllegalMove):
    code = "not_adjacent"


class OutsideForest(IllegalMove):
    code = "outside_forest"


class SharedTrail(IllegalMove):
    code = "shared_trail"


class BadBonus(IllegalMove):
    code = "bad_bonus"
