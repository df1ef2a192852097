"""The move to play when a bot has failed. It shares no code with the bots: only the plain rules."""

from ..rules import Forest, Game, Move, Option, Tile
from ..rules.bonuses import grant
from ..rules.scoring import score
from ..rules.trails import trail_of

TRIES_A_CARD = 6  # keeps it quick enough for an event loop


def simple_move(game: Game) -> Move:
    """A legal move that feeds a hungry animal if it can."""
    forest = game.players[game.waiting[0]].forest
    trails = [(animal, trail_of(forest, animal)) for animal in forest.animals]
    hungry = {trail.end for animal, trail in trails if len(trail.foods) < animal.capacity}
    tries: list[tuple[Option, Forest]] = []
    for option in game.options():
        card = game.on_offer[option.pick]
        promising = sorted(option.placements, key=lambda placement: placement[:2] not in hungry)
        tries += [(option, forest.with_tile(Tile(*at, card))) for at in promising[:TRIES_A_CARD]]
    option, laid = max(tries, key=lambda each: (score(each[1]).total, bool(each[0].bonuses)))
    bonus = max(
        option.bonuses[-TRIES_A_CARD:],
        key=lambda bonus: score(grant(laid, option.pick, bonus)).total,
        default=None,
    )
    tile = laid.tiles[-1]
    return Move(option.pick, tile.x, tile.y, tile.rotation, bonus)
