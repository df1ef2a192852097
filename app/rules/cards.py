"""The cards: paths that carry food, and the animals that store it."""

from dataclasses import dataclass, fields
from enum import IntEnum, StrEnum
from functools import cached_property
from typing import Any, Self, TypeAlias


class Food(StrEnum):
    BERRY = "berry"
    WORM = "worm"
    EGG = "egg"
    NUT = "nut"


FOODS = tuple(Food)
ROTATIONS = (0, 90, 180, 270)


class Edge(IntEnum):
    """A side of a card, numbered clockwise."""

    N = 0
    E = 1
    S = 2
    W = 3

    def turned(self, rotation: int) -> "Edge":
        return EDGES[(self + rotation // 90) % 4]


EDGES = tuple(Edge)


class Value:
    """A frozen dataclass that is copied and pickled without whatever was cached on it."""

    def __reduce__(self: Any) -> tuple[type, tuple[object, ...]]:
        return type(self), tuple(getattr(self, field.name) for field in fields(self))

    def _knowing(self, **cached: object) -> Self:
        """Fill in cached properties that follow more cheaply from an earlier value's."""
        vars(self).update(cached)
        return self


@dataclass(frozen=True, slots=True)
class Trail:
    """Joins two edges of a card. Its foods are listed from `start` to `end`."""

    start: Edge
    end: Edge
    foods: tuple[Food, ...] = ()


# By the edge that a walker comes in at: the edge it leaves by, and the foods that it meets.
Crossings: TypeAlias = dict[Edge, tuple[Edge, tuple[Food, ...]]]


@dataclass(frozen=True)
class PathCard(Value):
    id: str
    trails: tuple[Trail, ...]

    @cached_property
    def crossings(self) -> dict[int, Crossings]:
        """The ways across this card, for each rotation."""
        ways: dict[int, Crossings] = {rotation: {} for rotation in ROTATIONS}
        for rotation, crossings in ways.items():
            for trail in self.trails:
                start, end = trail.start.turned(rotation), trail.end.turned(rotation)
                crossings[start] = (end, trail.foods)
                crossings[end] = (start, trail.foods[::-1])
        return ways


@dataclass(frozen=True)
class AnimalCard(Value):
    id: str
    points: int
    capacity: int
    values: tuple[int, ...]  # in the order of FOODS

    @cached_property
    def value_of(self) -> dict[Food, int]:
        return dict(zip(FOODS, self.values, strict=True))

    @staticmethod
    def door(rotation: int) -> Edge:
        """The edge by which an animal's trail leaves its card."""
        return Edge.S.turned(rotation)


Card: TypeAlias = PathCard | AnimalCard
