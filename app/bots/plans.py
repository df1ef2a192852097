"""Looking one move ahead on a sketch: what every level starts from."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from ..rules import Card, Game, Move, Pick
from .sketch.sketch import Sketch, Token

# What a forest is worth, in points.
Appraise: TypeAlias = Callable[[Sketch], float]


class Plan(NamedTuple):
    """A move, the forest that it leaves, and what that is worth."""

    value: float
    sketch: Sketch
    pick: Pick
    spot: int
    rotation: int
    token: Token | None = None

    @property
    def move(self) -> Move:
        return self.sketch.move(self.pick, self.spot, self.rotation, self.token)


def own_sketch(game: Game) -> Sketch:
    """The forest of the player to move."""
    return Sketch.of(game.players[game.waiting[0]].forest, game.variant)


def best_plan(sketch: Sketch, pick: Pick, card: Card, appraise: Appraise) -> Plan:
    """The best placement of a card, and then the best place for its token."""
    layings = sketch.layings(card)
    values = [appraise(laid) for _, _, laid in layings]
    best = max(values)
    spot, rotation, laid = layings[values.index(best)]
    return with_best_token(Plan(best, laid, pick, spot, rotation), appraise)


def with_best_token(plan: Plan, appraise: Appraise) -> Plan:
    return max(with_each_token(plan, appraise), key=value_of)


def each_placement(sketch: Sketch, pick: Pick, card: Card, appraise: Appraise) -> list[Plan]:
    layings = sketch.layings(card)
    return [Plan(appraise(laid), laid, pick, spot, rotation) for spot, rotation, laid in layings]


def with_each_token(plan: Plan, appraise: Appraise) -> list[Plan]:
    """Every way to finish a placement: just itself, if there is no token to place."""
    _, laid, pick, spot, rotation, _ = plan
    plans = []
    for token in laid.tokens(pick):
        granted = laid.granted(token)
        plans.append(Plan(appraise(granted), granted, pick, spot, rotation, token))
    return plans or [plan]


def value_of(plan: Plan) -> float:
    return plan.value


def points_now(sketch: Sketch) -> float:
    return sketch.score


def rooster_point(game: Game, pick: Pick) -> int:
    """The point that this pick wins at once, at a table that gives one for the rooster token."""
    return int(game.variant.rooster_point and pick is Pick.ROOSTER and _lacks_rooster(game))


def _lacks_rooster(game: Game) -> bool:
    # A solo player's token lasts one round, so it has to be won anew each time.
    return game.rooster != game.to_move or len(game.players) == 1
