import pytest
from pydantic import TypeAdapter

from savernake.bots import Level, choose
from savernake.bots.coach import Verdict, judge
from savernake.rules import IllegalMove, Move, Pick, named_deck
from tests.bots.positions import positions


def by_medium(game, _random):
    return choose(Level.MEDIUM, game, 0)


def points_after(game, move):
    return game.play(move).players[game.to_move].score.total


def test_on_the_last_turn_a_move_costs_just_the_points_that_it_misses():
    game = positions("solo", 1, by_medium)[-1]
    worst, *_, best = sorted(game.legal_moves(), key=lambda move: points_after(game, move))
    verdict = judge(game, worst, seed=0)
    assert verdict.cost == points_after(game, best) - points_after(game, worst) > 0
    assert points_after(game, verdict.better) == points_after(game, best)


def test_the_hard_bots_own_move_costs_nothing():
    game = positions("two", 1, by_medium)[12]
    move = choose(Level.HARD, game, 7)
    verdict = judge(game, move, seed=7)
    assert (verdict.turn, verdict.better, verdict.cost) == (12, move, 0)


def test_an_illegal_move_is_not_judged():
    with pytest.raises(IllegalMove):
        judge(positions("two", 1)[0], Move(Pick.ROOSTER, 0, 0, 0), seed=0)


def test_on_small_cards_a_small_loss_is_a_mistake():
    for game in positions("solo", 1, by_medium, named_deck("classic"))[:-1]:
        if 0 < judge(game, by_medium(game, None), seed=0).cost < 0.75:
            return
    pytest.fail("no mistake was smaller than those of harvest")


def test_a_verdict_stored_by_the_first_release_is_read():
    stored = (
        '{"turn": 3, "cost": 2.5,'
        ' "better": {"pick": "goat", "x": 0, "y": 1, "rotation": 90, "bonus": [0, 0, "egg"]}}'
    )
    verdict = TypeAdapter(Verdict).validate_json(stored)
    assert (verdict.better.bonus.food, verdict.cost, verdict.merit) == ("egg", 2.5, 0)
