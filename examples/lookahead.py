"""A bot that looks ahead. Try it with: savernake arena examples/lookahead.py:choose medium"""

from savernake import bots
from savernake.rules import Food, Game, Move


def worth(game: Game, player: int) -> float:
    """The score, and a share of what the hungry animals could get from the cards to come."""
    forest, score = game.players[player].forest, game.players[player].score
    size = game.variant.mode.forest_size
    hopes: list[float] = []
    for stores in score.animals:
        if stores.trail.end not in forest.cells and forest.fits(*stores.trail.end, size):
            values = [stores.animal.worth(food) for food in Food]
            hungry = stores.animal.capacity - len(stores.foods)
            hopes += [max(values) / 2 + sum(values) / 8] * hungry
    cards_to_come = size[0] * size[1] - len(forest.tiles)
    return score.total + 0.6 * sum(sorted(hopes, reverse=True)[:cards_to_come])


def lead(game: Game, me: int, last_round: int) -> float:
    """How far ahead I am once the medium bot has played everyone's turns through that round."""
    while not game.over and game.round <= last_round:
        game = game.play(bots.choose(bots.Level.MEDIUM, game, seed=0))
    others = [worth(game, player) for player in range(len(game.players)) if player != me]
    return worth(game, me) - max(others, default=0)


def choose(game: Game) -> Move:
    """Find the best way to lay each card, and play each on through a few guesses at the deal."""
    me = game.to_move or 0
    best = [max(o.moves(), key=lambda move: worth(game.play(move), me)) for o in game.options()]
    guesses = [game.reshuffled() for _ in range(4)]
    return max(best, key=lambda move: sum(lead(g.play(move), me, game.round + 1) for g in guesses))
