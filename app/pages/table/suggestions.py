"""Trying one card everywhere in a forest, to find the rotation and the bonus to suggest.

The rules play every try. A suggestion looks no further than this move: planning is the hint's job.
"""

from dataclasses import replace
from typing import NamedTuple

from ...rules import Bonus, Forest, Game, Move, Pick, Placement, Player, SharedTrail, Tile
from ...rules.bonuses import bonuses, grant
from ...rules.cards import FOODS, ROTATIONS, PathCard
from ...rules.errors import CardUnavailable, IllegalMove
from ...rules.laying import lay, placements
from ...rules.moves import Cell
from ...rules.scoring import score
from ...rules.trails import Walk, trail_of, walk


class Try(NamedTuple):
    move: Move
    player: Player  # after the move
    gains: dict[Bonus, int]  # what the token would add, wherever it might go
    use: tuple[int, ...]  # the higher, the more useful


class Trial:
    """One player's tries with one card, as if it were their turn."""

    def __init__(self, game: Game, number: int, pick: Pick, bonus: Bonus | None = None) -> None:
        self.player = game.players[number]
        # Drawings are remembered on tiles. With copies, those of mere tries do not pile up there.
        self._forest = Forest(tuple([replace(tile) for tile in self.player.forest.tiles]))
        players = list(game.players)
        players[number] = replace(self.player, forest=self._forest)
        self._game = replace(game, players=tuple(players), waiting=(number, number))
        if pick not in self._game.on_offer:
            raise CardUnavailable(f"There is no {pick} card to take.")
        self.card = self._game.on_offer[pick]
        self._number, self._pick, self._chosen = number, pick, bonus
        self._size = game.variant.mode.forest_size
        self._legal = set(placements(self._forest, self.card, game.variant))
        self._open = set(self._forest.open_cells(self._size))
        self._known_gains: dict[object, int] = {}

    def empty_cells(self) -> list[Cell]:
        """Those that a player might tap: in the forest, and one step around it."""
        west, north, east, south = self._forest.bounds
        cells = [(x, y) for y in range(north - 1, south + 2) for x in range(west - 1, east + 2)]
        return [cell for cell in cells if cell not in self._forest.cells]

    def at(self, x: int, y: int) -> list[Try | str]:
        """For each rotation, what would come of it, or the code of the rule that refuses it."""
        return [self._try(Placement(x, y, rotation)) for rotation in ROTATIONS]

    def _try(self, placement: Placement) -> Try | str:
        if placement not in self._legal:
            if placement[:2] in self._open:
                return SharedTrail.code  # the one rule left, and slow to have `lay` confirm
            try:
                lay(self._forest, self.card, placement, self._game.variant)
            except IllegalMove as refusal:
                return refusal.code
        return self._play(placement)

    def _play(self, placement: Placement) -> Try:
        laid = self._forest.with_tile(Tile(*placement, self.card))
        trails = {animal.cell: trail_of(laid, animal) for animal in laid.animals}
        gains = {b: self._gain(laid, b, trails[b.x, b.y]) for b in bonuses(laid, self._pick)}

        def promise(bonus: Bonus) -> tuple[int, ...]:
            animal, trail = laid.cells[bonus.x, bonus.y], trails[bonus.x, bonus.y]
            grows, room = self._can_grow(laid, trail), animal.capacity - len(trail.foods)
            if bonus.food is None:
                return gains[bonus], grows, -max(room, 0), _appetite(animal)
            return gains[bonus], grows * max(room, 0), animal.worth(bonus.food)

        bonus = self._chosen if self._chosen in gains else max(gains, key=promise, default=None)
        move = Move(self._pick, *placement, bonus)
        player = self._game.play(move).players[self._number]
        hunger = sum(
            max(animal.capacity - len(trails[animal.cell].foods), 0) * _appetite(animal)
            for animal in laid.animals
            if self._can_grow(laid, trails[animal.cell])
        )
        return Try(move, player, gains, (player.score.total, hunger, self._tidiness(placement)))

    def _gain(self, laid: Forest, bonus: Bonus, trail: Walk) -> int:
        # Most placements leave most trails as they were.
        key = (bonus, tuple(trail.foods), trail.meets and trail.meets.cell)
        if key not in self._known_gains:
            self._known_gains[key] = score(grant(laid, self._pick, bonus)).total - score(laid).total
        return self._known_gains[key]

    def _can_grow(self, forest: Forest, trail: Walk) -> bool:
        return trail.end not in forest.cells and forest.fits(*trail.end, self._size)

    def _tidiness(self, placement: Placement) -> int:
        """Even where it feeds no one, a card does better to join trails than to end them."""
        x, y, rotation = placement
        if not isinstance(self.card, PathCard):
            return 0
        ways = [walk(self._forest, x, y, edge) for edge in self.card.crossings[rotation]]
        return sum(
            2 * bool(way.legs or way.meets) + self._can_grow(self._forest, way) for way in ways
        )


def _appetite(animal: Tile) -> int:
    return sum(map(animal.worth, FOODS))
