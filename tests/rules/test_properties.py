"""What must hold in any game, checked on seeded random ones."""

import copy
import operator
import pickle
from collections.abc import Mapping
from dataclasses import asdict, replace
from functools import cached_property
from itertools import product
from random import Random
from types import MappingProxyType, NoneType

import pytest

from savernake.rules import (
    Bonus,
    Food,
    Forest,
    Game,
    GameOver,
    IllegalMove,
    Mode,
    Move,
    Pick,
    Variant,
    standard_deck,
)
from savernake.rules.market import Market
from savernake.rules.scoring import score
from savernake.rules.trails import Walk, trail_of
from savernake.rules.turns import turns_left

TABLES = [
    (Mode.STANDARD, 2),
    (Mode.STANDARD, 3),
    (Mode.STANDARD, 4),
    (Mode.DUEL, 2),
    (Mode.SOLO, 1),
]


@pytest.fixture(scope="module", params=range(20))
def positions(request):
    """Every position of one random game."""
    random = Random(request.param)
    mode, players = TABLES[request.param % len(TABLES)]
    variant = Variant(
        mode, shared_trails=request.param % 4 == 0, rooster_point=request.param % 3 == 0
    )
    games = [Game.new(standard_deck().shuffled(random), players, variant)]
    while not games[-1].over:
        option = random.choice(games[-1].options())
        bonus = random.choice(option.bonuses or [None])
        games.append(games[-1].play(Move(option.pick, *random.choice(option.placements), bonus)))
    return games


def accepts(game, move):
    try:
        game.play(move)
    except IllegalMove:
        return False
    return True


def cells_around(forest):
    west, north, east, south = forest.bounds
    return list(product(range(west - 2, east + 3), range(north - 2, south + 3)))


def test_every_listed_move_is_accepted_and_every_other_refused(positions):
    for game in Random(0).sample(positions[:-1], 3):
        listed = set(game.legal_moves())
        cells = cells_around(game.players[game.to_move].forest)
        tried = set(listed)
        for pick in Pick:
            like = next((m for m in listed if m.pick is pick), Move(pick, 1, 0, 0))
            tried |= {
                replace(like, x=x, y=y, rotation=rotation)
                for (x, y), rotation in product(cells, (0, 90, 180, 270))
            }
            bonuses = (Bonus(x, y, food) for (x, y), food in product(cells, (None, *Food)))
            tried |= {replace(like, bonus=bonus) for bonus in (None, *bonuses)}
        assert {move for move in tried if accepts(game, move)} == listed


def test_a_placement_is_listed_just_when_it_makes_no_new_pair(positions):
    def paired(forest):
        return sum(trail_of(forest, animal).meets is not None for animal in forest.animals)

    for game in Random(1).sample(positions[:-1], 4):
        lenient = replace(game, variant=replace(game.variant, shared_trails=True))
        strict = replace(game, variant=replace(game.variant, shared_trails=False))
        before = paired(game.players[game.to_move].forest)
        for anywhere, option in zip(lenient.options(), strict.options(), strict=True):
            moves = replace(anywhere, bonuses=anywhere.bonuses[:1]).moves()
            apart = tuple(
                (move.x, move.y, move.rotation)
                for move in moves
                if paired(lenient.play(move).players[game.to_move].forest) == before
            )
            assert option.placements == (apart or anywhere.placements)


def test_every_game_ends_with_full_forests(positions):
    last = positions[-1]
    for player in last.players:
        west, north, east, south = player.forest.bounds
        sides = sorted((east - west + 1, south - north + 1), reverse=True)
        assert tuple(sides) == last.variant.mode.forest_size
        assert len(player.forest.cells) == sides[0] * sides[1]
    assert (last.round, last.market, last.options()) == (15, {}, [])
    with pytest.raises(GameOver):
        last.play(Move(Pick.ROOSTER, 0, 0, 0))


def test_turning_a_whole_forest_changes_no_score(positions):
    for player in positions[-1].players:
        turned = player.forest
        for _ in range(3):
            turned = Forest(
                tuple(
                    replace(tile, x=-tile.y, y=tile.x, rotation=(tile.rotation + 90) % 360)
                    for tile in turned.tiles
                )
            )
            for after, before in zip(score(turned).animals, player.score.animals, strict=True):
                assert replace(after, animal=before.animal) == before


def test_the_running_score_is_what_scoring_afresh_gives(positions):
    for game in positions:
        for player in game.players:
            afresh = score(Forest(player.forest.tiles), player.rooster_point)
            assert player.score == afresh
            assert [s.trail for s in player.score.animals] == [s.trail for s in afresh.animals]


def test_moves_tried_in_a_row_give_what_each_gives_alone(positions):
    for game in Random(2).sample(positions[:-1], 2):
        for move, after in [(move, game.play(move)) for move in game.legal_moves()][::7]:
            alone = replace(game).play(move)
            assert after == alone
            assert [p.score for p in after.players] == [replace(p).score for p in alone.players]


def test_the_rest_of_a_round_follows_from_what_anyone_can_see(positions):
    for game in positions[:-1]:
        seen = (game.variant.mode, len(game.players), game.round, game.turn, game.to_move)
        assert turns_left(*seen) == game.waiting


def reachable(value, seen):
    """Every field and cached property, and all that they hold."""
    if id(value) in seen or isinstance(value, str | int | NoneType):
        return
    seen[id(value)] = value
    yield value
    if isinstance(value, Mapping):
        parts = [*value, *value.values()]
    elif isinstance(value, tuple | list | set):
        parts = list(value)
    else:
        cached = [n for n, each in vars(type(value)).items() if isinstance(each, cached_property)]
        parts = [getattr(value, name) for name in (*value.__match_args__, *cached)]
    for part in parts:
        yield from reachable(part, seen)


def test_nothing_that_a_game_holds_can_be_changed(positions):
    for game in (positions[0], pickle.loads(pickle.dumps(positions[9])), positions[-2]):
        parts = list(reachable((game, game.on_offer), {}))
        assert any(isinstance(part, Walk) for part in parts)
        for part in parts:
            assert (
                isinstance(part, tuple | Market | MappingProxyType)
                or part.__dataclass_params__.frozen
            )


@pytest.mark.parametrize(
    "change",
    [
        lambda market: operator.setitem(market, Pick.START, None),
        lambda market: operator.delitem(market, Pick.ROOSTER),
        lambda market: operator.ior(market, {Pick.START: None}),
        lambda market: market.update(start=None),
        lambda market: market.setdefault(Pick.START),
        lambda market: market.pop(Pick.ROOSTER),
        lambda market: market.popitem(),
        lambda market: market.clear(),
    ],
)
def test_a_market_refuses_every_change(change):
    market = Game.new(standard_deck(), 2).market
    with pytest.raises(TypeError, match="cannot be changed"):
        change(market)
    assert len(market) == 4


def test_a_market_is_copied_as_any_dict_is(positions):
    market = positions[3].market
    assert copy.deepcopy(market) == pickle.loads(pickle.dumps(market)) == market
    assert asdict(positions[3])["market"] == {pick: asdict(card) for pick, card in market.items()}


def test_a_market_that_was_handed_in_is_not_shared(positions):
    market = dict(positions[3].market)
    game = replace(positions[3], market=market)
    market.clear()
    assert game == positions[3]
    assert hash(game) == hash(positions[3])


def test_a_game_survives_the_trip_to_another_process(positions):
    assert pickle.loads(pickle.dumps(positions[10])) == positions[10]
