"""What clients send."""

from typing import Annotated, Literal, cast

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StrictBool, StrictInt

from .. import rules
from ..bots import Level
from ..rooms.lobby import MAX_SEED, SettingsChange
from ..rooms.model.room import PUBLIC_TURN_SECONDS, TURN_SECONDS
from ..rooms.model.text import MAX_CHAT, MAX_NAME


def _no_bool(value: object) -> object:
    if isinstance(value, bool):  # to Python, False is the rotation 0
        raise ValueError("use 0, 90, 180 or 270")
    return value


Name = Annotated[
    str,
    Field(description=f"1 to {MAX_NAME} characters once trimmed.", min_length=1, examples=["Ana"]),
]
Rotation = Annotated[
    Literal[0, 90, 180, 270], BeforeValidator(_no_bool), Field(description="Degrees clockwise.")
]
TurnSeconds = Annotated[StrictInt, Field(ge=TURN_SECONDS[0], le=TURN_SECONDS[-1])]
Seed = Annotated[StrictInt, Field(description=f"No further from 0 than {MAX_SEED}.")]


class Body(BaseModel):
    # A misspelt field is refused: ignoring it would quietly do something else than was meant.
    model_config = ConfigDict(extra="forbid")


class NewSettings(Body):
    """What is left out keeps its default, or its present value."""

    model_config = ConfigDict(json_schema_extra={"examples": [{"mode": "duel", "public": True}]})

    mode: rules.Mode = rules.Mode.STANDARD
    shared_trails: StrictBool = False
    rooster_point: StrictBool = False
    public: StrictBool = False
    turn_seconds: TurnSeconds | None = Field(
        None, description=f"Null for no clock. Left out, a public room gets {PUBLIC_TURN_SECONDS}."
    )
    seed: Seed | None = None
    hints: StrictBool | None = Field(None, description="Null: on where only one person plays.")
    locked: StrictBool = Field(False, description="Nobody else may sit down.")

    def change(self) -> SettingsChange:
        return cast(SettingsChange, self.model_dump(exclude_unset=True))


class NewSeat(Body):
    name: Name


class NewRoom(NewSeat):
    settings: NewSettings | None = None
    deal_of: str | None = Field(
        None, description="The id of a finished room, to play on its cards.", examples=[None]
    )


class NewGame(NewSeat):
    opponent: Level | None = Field(None, description="A bot's level, or null for solo.")


class NewBot(Body):
    level: Level


class NewMessage(Body):
    text: str = Field(min_length=1, description=f"Up to {MAX_CHAT} characters.", examples=["Hi!"])


class Claim(Body):
    code: str = Field(description="A seat link's code: what follows the `#` in its URL.")


class Bonus(Body):
    """An animal's cell: with `food` for the goat, without for the armadillo."""

    x: StrictInt
    y: StrictInt
    food: rules.Food | None = None


class TriedMove(Body):
    """A move to try. `turn` is checked if it is given."""

    turn: StrictInt | None = Field(None, examples=[3])
    pick: rules.Pick = Field(examples=["goat"])
    x: StrictInt = Field(description="Grows to the east.", examples=[0])
    y: StrictInt = Field(description="Grows to the south.", examples=[1])
    rotation: Rotation
    bonus: Bonus | None = Field(None, examples=[{"x": 0, "y": 0, "food": "egg"}])

    def move(self) -> rules.Move:
        given = self.bonus
        bonus = rules.Bonus(given.x, given.y, given.food) if given else None
        return rules.Move(self.pick, self.x, self.y, self.rotation, bonus)


class Move(TriedMove):
    """One whole turn."""

    turn: StrictInt = Field(description="The `game.turn` that this answers.", examples=[3])
