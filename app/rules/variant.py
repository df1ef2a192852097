"""Which game is being played: the mode, and the optional rules."""

from dataclasses import dataclass, field, fields
from enum import StrEnum

ROUNDS = 15


class Mode(StrEnum):
    STANDARD = "standard"
    DUEL = "duel"
    SOLO = "solo"

    @property
    def player_counts(self) -> range:
        return _PLAYER_COUNTS[self]

    @property
    def forest_size(self) -> tuple[int, int]:
        """The long and the short side of a full forest, which may lie either way."""
        return (8, 4) if self is Mode.DUEL else (4, 4)

    @property
    def picks_per_round(self) -> int:
        return 2 if self is Mode.DUEL else 1


_PLAYER_COUNTS = {Mode.STANDARD: range(2, 5), Mode.DUEL: range(2, 3), Mode.SOLO: range(1, 2)}


@dataclass(frozen=True, slots=True)
class Variant:
    mode: Mode = Mode.STANDARD
    shared_trails: bool = field(
        default=False, metadata={"about": "Allow two animals on one trail."}
    )
    rooster_point: bool = field(
        default=False, metadata={"about": "A point for ending with the rooster token."}
    )


# The optional rules. Settings, files, schemas and the lobby all take their names from here.
RULES = tuple(each.name for each in fields(Variant) if each.name != "mode")


def about(rule: str) -> str:
    """An optional rule in one sentence, for a command's help and the API's schema."""
    return next(str(each.metadata["about"]) for each in fields(Variant) if each.name == rule)
