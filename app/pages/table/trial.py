"""Trying the market's cards everywhere in a forest, as if it were that player's turn.

Playing each of a hundred tries would cost ten moves. But a card changes only the animals whose
trails end at its cell, so the rules are asked about those alone. tests/pages/table holds that
every try comes to exactly what `Game.play` makes of it.
"""

from collections.abc import Mapping
from dataclasses import replace
from operator import attrgetter
from typing import NamedTuple

from ...rules import AnimalCard, Bonus, Game, Move, PathCard, Pick, SharedTrail, Stores, Tile
from ...rules.bonuses import WITH_TOKEN, bonuses, grant, with_token
from ...rules.cards import EDGES, ROTATIONS
from ...rules.edges import Reach, can_grow, cut_off, reach_of
from ...rules.errors import BadBonus, CardUnavailable
from ...rules.laying import placements
from ...rules.moves import Cell
from ...rules.scoring import rescore, stores_of
from ...rules.trails import Walk, continued, walk
from .facts import open_cells
from .suggestions import Wish, hunger_of, tidiness, wish_of

_STRENGTH = attrgetter("strength")
_DOORS = {rotation: AnimalCard.door(rotation) for rotation in ROTATIONS}


class Try(NamedTuple):
    gain: int  # by the animals: the rooster's point is the same wherever the card goes
    bonus: Bonus | None
    changed: Mapping[int, Stores]  # by the animal's number
    ended: tuple[int, ...]  # the animals whose trails end for good at or beyond this card
    hunger: int


class Clearing(NamedTuple):
    """An open cell, with all that holds for any card in it."""

    cell: Cell
    reach: Reach  # with a card here
    cut_off: list[int]  # the animals elsewhere whose trails that ends
    arrivals: tuple[int, ...]  # the animals whose trails end here
    ways: list[Walk]  # from each of its edges
    growing: list[bool]  # for each way, whether it could go on
    welcomes: tuple[int, ...]  # for each edge, how good it is for a trail to leave by it


class Position:
    """One player's forest, ready for cards to be tried in it."""

    def __init__(self, game: Game, number: int) -> None:
        self.game = replace(game, waiting=(number, number))
        self.number = number
        self._player = game.players[number]
        self.forest, self.score = self._player.forest, self._player.score
        self.size = game.variant.mode.forest_size
        self.reach = reach_of(self.forest, self.size)
        self._trails = [stores.trail for stores in self.score.animals]
        self.growing = [can_grow(trail, self.forest, self.reach) for trail in self._trails]
        self._arrivals: dict[Cell, tuple[int, ...]] = {}
        for animal, trail in enumerate(self._trails):
            self._arrivals[trail.end] = (*self._arrivals.get(trail.end, ()), animal)

    def clearings(self) -> list[Clearing]:
        return [self._clearing(cell) for cell in open_cells(self._player, self.size)]

    def _clearing(self, cell: Cell) -> Clearing:
        forest, reach, (x, y) = self.forest, self.reach.after(cell), cell
        ways, growing, welcomes = [], [], []
        for edge in EDGES:
            way = walk(forest, x, y, edge)
            grows = way.end != cell and can_grow(way, forest, reach)
            ways.append(way)
            growing.append(grows)
            welcomes.append(grows + 2 if way.legs or way.meets else grows)
        ended = cut_off(self._trails, self.reach, reach)
        arrivals = self._arrivals.get(cell, ())
        return Clearing(cell, reach, ended, arrivals, ways, growing, tuple(welcomes))


class Trial:
    """The tries with one card. Its token goes where `bonus` says, or else where it does most."""

    def __init__(self, position: Position, pick: Pick, bonus: Bonus | None = None) -> None:
        card = position.game.on_offer.get(pick)
        if card is None:
            raise CardUnavailable(f"There is no {pick} card to take.")
        self._position, self._pick, self._card = position, pick, card
        self._animals = position.score.animals
        self._edges = tuple(card.crossings[0]) if isinstance(card, PathCard) else ()
        self._chosen = self._wish_for(bonus) if bonus else None
        self._wishes = self._standing_wishes()
        self._granted: dict[Wish, dict[int, Stores]] = {}
        self._idle: dict[object, Try] = {}  # the tries that lengthen no trail are much alike

    def at(self, clearing: Clearing) -> tuple[int, list[Try | None]]:
        """The rotation to suggest, and each one's try. None puts two animals on one trail."""
        card, tidy = self._card, tidiness(self._edges, clearing.welcomes)
        if isinstance(card, AnimalCard):
            tries = [self._animal(card, clearing, rotation) for rotation in ROTATIONS]
        elif clearing.arrivals:
            tries = [self._path(card, clearing, rotation) for rotation in ROTATIONS]
        else:
            return ROTATIONS[tidy.index(max(tidy))], [self._idle_path(clearing)] * 4
        uses = [(t.gain, t.hunger, tidy[n]) if t else () for n, t in enumerate(tries)]
        return ROTATIONS[uses.index(max(uses))], tries

    def rooster_gain(self) -> int:
        """What taking this card does to the optional point for the rooster token."""
        game, forest = self._position.game, self._position.forest
        spots = placements(forest, self._card, game.variant) if game.variant.rooster_point else ()
        if not spots:
            return 0
        move = Move(self._pick, *spots[0], next(iter(bonuses(forest, self._pick)), None))
        after = game.play(move).players[self._position.number].score
        return after.rooster - self._position.score.rooster

    def _path(self, card: PathCard, clearing: Clearing, rotation: int) -> Try | None:
        crossings, animals = card.crossings[rotation], self._animals
        entering = [n for n in clearing.arrivals if animals[n].trail.entry in crossings]
        if not entering:
            return self._idle_path(clearing)
        laid = self._position.forest.with_tile(Tile(*clearing.cell, rotation, card))
        changed, growing = {}, []
        for number in entering:
            trail = continued(laid, animals[number].trail)
            if trail.meets:
                return self._played(clearing, rotation)
            changed[number] = stores_of(animals[number].animal, trail)
            if can_grow(trail, laid, clearing.reach):
                growing.append(number)
        ended = tuple([number for number in clearing.arrivals if number not in growing])
        hunger = sum([hunger_of(changed[number]) for number in growing])
        return self._with_token(changed, ended, hunger)

    def _idle_path(self, clearing: Clearing) -> Try:
        ended = clearing.arrivals
        if ended not in self._idle:
            self._idle[ended] = self._with_token({}, ended, 0)
        return self._idle[ended]

    def _animal(self, card: AnimalCard, clearing: Clearing, rotation: int) -> Try | None:
        door = _DOORS[rotation]
        trail, grows = clearing.ways[door], clearing.growing[door]
        if trail.meets:
            return self._played(clearing, rotation)
        number = len(self._animals)
        ended = clearing.arrivals if grows else (*clearing.arrivals, number)
        if not trail.legs and ended in self._idle:
            return self._idle[ended]
        stores = stores_of(Tile(*clearing.cell, rotation, card), trail)
        tried = Try(stores.points, None, {number: stores}, ended, grows * hunger_of(stores))
        if not trail.legs:
            self._idle[ended] = tried
        return tried

    def _played(self, clearing: Clearing, rotation: int) -> Try | None:
        """Two animals meet, which is rare and has rules of its own: play the move itself."""
        position, bonus = self._position, self._bonus(self._strongest({}, ()))
        try:
            game = position.game.play(Move(self._pick, *clearing.cell, rotation, bonus))
        except SharedTrail:
            return None
        player = game.players[position.number]
        animals, before = player.score.animals, position.score
        gain = player.score.total - player.score.rooster - (before.total - before.rooster)
        touched = [*clearing.arrivals, *range(len(self._animals), len(animals))]
        ended = [
            n for n in touched if not can_grow(animals[n].trail, player.forest, clearing.reach)
        ]
        return Try(gain, bonus, self._differing(animals), tuple(ended), 0)

    def _with_token(self, changed: dict[int, Stores], ended: tuple[int, ...], hunger: int) -> Try:
        wish = self._strongest(changed, ended)
        if wish and (fed := changed.get(wish.animal)):
            changed[wish.animal] = stores_of(with_token(fed.animal, wish.food), fed.trail)
        elif wish:
            changed.update(self._grant(wish))
        gain = 0
        for number, stores in changed.items():
            gain += stores.points - self._animals[number].points
        return Try(gain, self._bonus(wish), changed, ended, hunger)

    def _grant(self, wish: Wish) -> dict[int, Stores]:
        """What the token alone changes. On a shared trail it may decide who stays."""
        if wish in self._granted:
            return self._granted[wish]
        position, home = self._position, self._animals[wish.animal]
        if home.trail.meets is None:
            changed = {wish.animal: stores_of(with_token(home.animal, wish.food), home.trail)}
        else:
            forest = grant(position.forest, self._pick, self._bonus(wish))
            score = rescore(position.score, forest, [home.animal.cell])
            changed = self._differing(score.animals)
        return self._granted.setdefault(wish, changed)

    def _differing(self, animals: tuple[Stores, ...]) -> dict[int, Stores]:
        old = self._animals
        return {n: new for n, new in enumerate(animals) if n >= len(old) or new is not old[n]}

    def _strongest(self, changed: Mapping[int, Stores], ended: tuple[int, ...]) -> Wish | None:
        if self._chosen or not self._wishes:
            return self._chosen
        wishes = dict(self._wishes)
        for number in {*changed, *ended}:
            stores = changed.get(number) or self._animals[number]
            if wish := wish_of(number, stores, number not in ended, self._pick):
                wishes[number] = wish
        return max(wishes.values(), key=_STRENGTH)

    def _standing_wishes(self) -> dict[int, Wish]:
        if self._pick not in WITH_TOKEN:
            return {}
        wishes = [
            wish_of(number, stores, self._position.growing[number], self._pick)
            for number, stores in enumerate(self._animals)
        ]
        return {wish.animal: wish for wish in wishes if wish}

    def _wish_for(self, bonus: Bonus) -> Wish:
        forest = self._position.forest
        if bonus not in bonuses(forest, self._pick):
            raise BadBonus("That token cannot go there.")
        return Wish((), forest.animals.index(forest.cells[bonus.x, bonus.y]), bonus.food)

    def _bonus(self, wish: Wish | None) -> Bonus | None:
        if wish is None:
            return None
        animal = self._animals[wish.animal].animal
        return Bonus(animal.x, animal.y, wish.food)
