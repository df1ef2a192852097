"""Two yardsticks to measure the levels by."""

from random import Random

from ...rules import Game, Move
from ..plans import each_placement, own_sketch, points_now, rooster_point, with_each_token


def random_move(game: Game, random: Random) -> Move:
    """Any legal move, each as likely as another."""
    return random.choice(game.legal_moves())


def greedy_move(game: Game, random: Random) -> Move:
    """Any of the moves that score the most points now."""
    sketch = own_sketch(game)
    plans = [
        plan
        for pick, card in game.on_offer.items()
        for placement in each_placement(sketch, pick, card, points_now)
        for plan in with_each_token(placement, points_now)
    ]
    random.shuffle(plans)
    return max(plans, key=lambda plan: plan.value + rooster_point(game, plan.pick)).move
