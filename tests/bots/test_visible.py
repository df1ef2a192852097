from random import Random

import pytest

from savernake.bots.visible import Onlooker
from savernake.rules.formats.shapes import game_shape
from tests.bots.positions import TABLES, positions


@pytest.mark.parametrize("table", TABLES)
def test_an_onlooker_rebuilds_each_position_from_what_the_api_shows(table):
    onlooker = Onlooker(Random(0))
    for game in positions(table, seed=1):
        variant = game.variant
        settings = {name: getattr(variant, name) for name in ("shared_trails", "rooster_point")}
        seen = onlooker.game(game_shape(game), {"mode": variant.mode, **settings})
        assert (seen.players, seen.waiting, seen.rooster, seen.variant, seen.market) == (
            game.players,
            game.waiting,
            game.rooster,
            game.variant,
            game.market,
        )
        if table != "solo":  # the magpie steals cards that nobody sees
            assert seen.undealt == game.undealt
