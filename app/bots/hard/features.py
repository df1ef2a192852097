"""What `hard` notices in a forest, part by part, as named amounts.

Nothing here names a card or a food, so what was learned on our deck carries over to a host's.
"""

from typing import TypeAlias

from ...rules.cards import FOODS
from ..sketch.ground import Ground
from ..sketch.larder import Larder
from ..space import Space, spaces

Features: TypeAlias = dict[str, int]

MOST = 6  # larger counts are rare, and are taken as this
DEAREST = 9  # and so are larger values of a food
_STEPS = (2, 3, 4, 5, 6, 8, 10, 12, 14, 16, 20, 24, 28)


def of_ground(ground: Ground) -> Features:
    west, north, east, south = ground.bounds
    short, long = sorted((east - west + 1, south - north + 1))
    features = {
        # As steps, so that what is learned of one turn serves its neighbours too.
        **{f"cards to come {n}+": 1 for n in _STEPS if ground.cards_to_come >= n},
        "cards to come": ground.cards_to_come,
        f"forest {short} by {long} of {ground.size[0]}": 1,
    }
    for space in spaces(ground).values():
        name = f"open cell, {_name(space)}"
        features[name] = features.get(name, 0) + 1
    return features


def of_animal(larder: Larder) -> Features:
    """What tokens could still do for an animal, whether or not its trail can grow."""
    stored, beyond = larder.foods[: larder.capacity], larder.foods[larder.capacity :]
    features = {"animal": 1}
    for place, food in enumerate(beyond[:3]):
        features[f"burrow {place + 1} would gain {min(larder.worth[food], DEAREST)}"] = 1
    for place, gain in enumerate(sorted(map(stored.count, larder.dry), reverse=True)[:3]):
        features[f"drop {place + 1} would gain {min(gain, MOST)}"] = 1
    return features


def of_head(larder: Larder, space: Space) -> Features:
    """An animal whose trail can still grow."""
    room = f"room {max(-2, min(larder.capacity - len(larder.foods), MOST))}"
    where = _name(space)
    best, second, *others = _capped(larder)
    appetite = best + second + sum(others)
    favourite = larder.worth.index(max(larder.worth))
    return {
        room: 1,
        f"{room}: best food": best,
        f"{room}: second food": second,
        f"{room}: other foods": sum(others),
        f"{room}: best food has no drop": int(favourite in larder.dry),
        f"{room}: dry foods": len(larder.dry),
        f"{room}, {where}: appetite": appetite,
        f"head, {where}": 1,
        f"head, {where}: appetite": appetite,
        f"head, {where}: hunger": _hunger(larder),
    }


def of_loose_end(foods: bytes, open_ended: bool, space: Space) -> Features:
    """One end of a trail that no animal is on, as an animal laid there would find it."""
    kind = "open trail" if open_ended else "closed trail"
    commonest, second, *_ = sorted(map(foods[:5].count, range(len(FOODS))), reverse=True)
    return {
        f"{kind} of {min(len(foods), MOST)}": 1,
        f"{kind}, {_name(space)}": 1,
        f"{kind}, {_name(space)}: foods": min(len(foods), MOST),
        f"{kind}: commonest food": commonest,
        f"{kind}: second food": second,
    }


def of_link(larder: Larder, foods: bytes, open_ended: bool, way: str) -> Features:
    """An animal that could be led to a loose trail. `way` says what that would take."""
    link = f"{way} to {'open' if open_ended else 'closed'} trail"
    worth = [min(larder.worth[food], DEAREST) for food in foods[:MOST]]
    return {
        link: 1,
        f"{link}: worth": sum(worth),
        # The linking cards bring foods of their own, which are stored first.
        f"{link}: worth that fits": sum(worth[: larder.room]),
        f"{link}: worth that surely fits": sum(worth[: max(larder.room - 2, 0)]),
        f"{link}: foods": len(worth),
        f"{link}: hunger": _hunger(larder),
    }


def of_rivals(one: Larder, other: Larder, way: str) -> Features:
    """Two animals whose trails are in each other's way."""
    less, more = sorted((_hunger(one), _hunger(other)))
    rivals = f"{way} to another head"
    return {rivals: 1, f"{rivals}: lesser hunger": less, f"{rivals}: greater hunger": more}


def _capped(larder: Larder) -> list[int]:
    return sorted([min(worth, DEAREST) for worth in larder.worth], reverse=True)


def _hunger(larder: Larder) -> int:
    return (min(larder.room, 4) + 1) * sum(_capped(larder)) // 4


def _name(space: Space) -> str:
    if space.reach <= 3:
        return f"reach {space.reach}"
    return f"reach {'4-5' if space.reach <= 5 else '6+'} by {space.exits}"
