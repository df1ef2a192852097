"""The shapes of hints and reviews."""

from pydantic import BaseModel, Field

from .game_schemas import RecordedMove
from .requests import Move


class Hint(BaseModel):
    move: Move
    gain: int = Field(description="Points at once; the bot may be playing for later ones.")


class CostlyTurn(BaseModel):
    turn: int
    played: RecordedMove
    better: RecordedMove
    cost: float = Field(description="An estimate of the final points lost.")


class PlayerReview(BaseModel):
    seat: int
    totals: list[int] = Field(description="The score before round 1, and after each round.")
    costliest: list[CostlyTurn] = Field(description="Up to three; final once `done`.")


class Review(BaseModel):
    started: bool
    done: bool
    judged: int
    turns: int
    players: list[PlayerReview]
