"""Games of a bot against itself, cut down to what the balance is judged by."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import StrEnum
from random import Random
from typing import NamedTuple

from savernake.bots import Level, choose
from savernake.bots.medium import medium_move
from savernake.rules import Deal, Food, Game, Pick


class Habit(StrEnum):
    ALWAYS = "always"
    NEVER = "never"

    @property
    def picks(self) -> Collection[Pick]:
        return [pick for pick in Pick if (pick is Pick.RABBIT) == (self is Habit.ALWAYS)]


class Outcome(NamedTuple):
    starts: tuple[str, ...]  # each seat's first animal
    winner: int
    mean_score: float
    picks: Counter[Pick]
    food_points: Counter[Food]  # at the end, water drops included


@dataclass(frozen=True)
class SelfPlay:
    deck: Deal
    seed: int
    players: int
    level: Level = Level.MEDIUM  # which alone can keep to a habit

    def free(self, number: int) -> Outcome:
        """One game in which everyone chooses freely."""
        return self._play(number, [tuple(Pick)] * self.players)

    def habit_wins(self, habit: Habit, number: int) -> bool:
        """One game of a habit against free choice. Each deal is played from both seats."""
        deal, seat = divmod(number, 2)
        allowed = [habit.picks if each == seat else tuple(Pick) for each in range(self.players)]
        return self._play(deal, allowed).winner == seat

    def _play(self, deal: int, allowed: Sequence[Collection[Pick]]) -> Outcome:
        random = Random(f"balance {self.seed} {self.players} {deal}")
        game = Game.new(self.deck.shuffled(random), self.players)
        starts = tuple(player.forest.tiles[0].card.id for player in game.players)
        picks: Counter[Pick] = Counter()
        while game.to_move is not None:
            if self.level is Level.MEDIUM:
                move = medium_move(game, random, allowed[game.to_move])
            else:
                move = choose(self.level, game, random.getrandbits(64))
            picks[move.pick] += 1
            game = game.play(move)
        assert game.ranking
        mean = sum(player.score.total for player in game.players) / self.players
        return Outcome(starts, game.ranking[0], mean, picks, _food_points(game))


def _food_points(game: Game) -> Counter[Food]:
    points: Counter[Food] = Counter()
    for player in game.players:
        for stores in player.score.animals:
            for food in stores.foods:
                points[food] += stores.animal.worth(food)
    return points
