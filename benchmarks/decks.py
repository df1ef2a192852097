"""Decks such as a host might make, from sparse cards to large numbers: to train on, and to test."""

from random import Random

from savernake.rules import AnimalCard, Deal, Edge, Food, PathCard, Trail
from savernake.rules.deal import ANIMAL_COUNT, PATH_COUNT

DEAREST = (1, 2, 2, 3, 4, 6, 9, 14, 20, 30)  # the most that a food is worth
FOODS_A_TRAIL = (
    (0, 0, 1),
    (0, 1, 1),
    (0, 1, 2),
    (1, 2),
    (0, 1, 2, 3),
    (1, 2, 3),
    (2, 3),
    (2, 3, 3),
)
_SHAPES = (
    [(Edge.N, Edge.S)],
    [(Edge.N, Edge.E)],
    [(Edge.N, Edge.E), (Edge.S, Edge.W)],
)


def random_deck(random: Random, dearest: int, foods_a_trail: tuple[int, ...]) -> Deal:
    points = round(dearest * random.choice((0, 0.3, 0.6, 1, 1.5)))
    capacities = random.choice((0, 1, 1, 2)), random.choice((3, 4, 5, 6, 8))
    fussiness = random.choice((0, 0.3, 0.5))  # how often an animal has no use for a food
    plenty = [random.uniform(1, 2) for _ in Food]
    shapes = [random.uniform(1, 4) for _ in _SHAPES]

    def animal(number: int) -> AnimalCard:
        values = [random.randint(0, dearest) * (random.random() >= fussiness) for _ in Food]
        own, capacity = random.randint(0, points), random.randint(*capacities)
        return AnimalCard(f"a{number}", own, capacity, tuple(values))

    def foods() -> tuple[Food, ...]:
        return tuple(random.choices(list(Food), plenty, k=random.choice(foods_a_trail)))

    def path(number: int) -> PathCard:
        [shape] = random.choices(_SHAPES, shapes)
        return PathCard(f"p{number}", tuple(Trail(*edges, foods()) for edges in shape))

    return Deal(tuple(map(animal, range(ANIMAL_COUNT))), tuple(map(path, range(PATH_COUNT))))


def training_deck(random: Random) -> Deal:
    return random_deck(random, random.choice(DEAREST), random.choice(FOODS_A_TRAIL))


def unseen_decks() -> dict[str, Deal]:
    """Ten decks that training never meets, from the sparsest to the richest."""
    foods = (*FOODS_A_TRAIL[:7], FOODS_A_TRAIL[1], FOODS_A_TRAIL[4], FOODS_A_TRAIL[7])
    random = Random("unseen")
    return {
        f"values to {dearest}, {lengths[0]} to {lengths[-1]} foods": random_deck(
            random, dearest, lengths
        )
        for dearest, lengths in zip(DEAREST, foods, strict=True)
    }
