"""The two decks, in the order in which they are drawn."""

from dataclasses import dataclass
from random import Random

from .cards import AnimalCard, Card, PathCard
from .moves import Pick

ANIMAL_COUNT = 19
PATH_COUNT = 45


@dataclass(frozen=True, slots=True)
class Deal:
    animals: tuple[AnimalCard, ...]
    paths: tuple[PathCard, ...]

    def __post_init__(self) -> None:
        if (len(self.animals), len(self.paths)) != (ANIMAL_COUNT, PATH_COUNT):
            raise ValueError(f"A deal has {ANIMAL_COUNT} animals and {PATH_COUNT} paths.")

    def shuffled(self, random: Random) -> "Deal":
        return Deal(
            tuple(random.sample(self.animals, ANIMAL_COUNT)),
            tuple(random.sample(self.paths, PATH_COUNT)),
        )

    def market(self, round_: int, starting_animals: int) -> dict[Pick, Card]:
        """The four cards dealt in a round, counted from 1."""
        first = 3 * (round_ - 1)
        return {
            Pick.ROOSTER: self.paths[first],
            Pick.ARMADILLO: self.paths[first + 1],
            Pick.GOAT: self.paths[first + 2],
            Pick.RABBIT: self.animals[starting_animals + round_ - 1],
        }
