"""All that the page needs to stage one card, so that it can be moved and turned at once."""

from functools import lru_cache
from itertools import groupby

from ...rules import AnimalCard, Bonus, Food, Pick, Player
from ...rules.cards import ROTATIONS
from ...rules.formats.shapes import Shape, bonus_shape
from ..drawing import describe_card
from ..drawing.forests import animal_group
from ..drawing.sums import sum_rows
from ..refusals import explain
from .pieces import pieces
from .suggestions import Trial, Try


def outlook(trial: Trial, locale: str) -> Shape:
    """For each empty cell the rotation to suggest, and what comes of each rotation.

    Tries have most of their markup in common, so they give it as indexes into `markup`.
    """
    markup: dict[str, int] = {}

    def indexes(fragments: list[str]) -> list[int]:
        return [markup.setdefault(fragment, len(markup)) for fragment in fragments]

    def shape(tried: Try | str) -> Shape:
        if isinstance(tried, str):
            return {"refusal": explain(tried, locale)}
        score, bonus = tried.player.score, tried.move.bonus
        animals = [animal_group(stores, locale) for stores in score.animals]
        return {
            "total": score.total,
            "gain": score.total - trial.player.score.total,
            "bonus": bonus and bonus_shape(bonus),
            "animals": indexes(animals),
            "sums": indexes(sum_rows(score, locale)),
            "remarks": indexes([_remarks_on(tried, trial.player, locale)]),
            "choices": indexes(_choices(tried, locale)),
        }

    cells = {}
    for x, y in trial.empty_cells():
        tries = trial.at(x, y)
        uses = [tried.use if isinstance(tried, Try) else () for tried in tries]
        best = ROTATIONS[uses.index(max(uses))]
        cells[f"{x},{y}"] = {"best": best, "tries": [shape(tried) for tried in tries]}
    words = [describe_card(trial.card, rotation, locale) for rotation in ROTATIONS]
    return {"cells": cells, "words": words, "markup": list(map(str, markup))}


def _remarks_on(tried: Try, before: Player, locale: str) -> str:
    bonus, forest = tried.move.bonus, tried.player.forest
    animal = forest.cells[bonus.x, bonus.y].animal if bonus else None
    discards = _discarded(tried.player) > _discarded(before)
    return _remarks(tried.move.pick, animal, bonus.food if bonus else None, discards, locale)


def _discarded(player: Player) -> int:
    return sum(stores.discarded for stores in player.score.animals)


@lru_cache(maxsize=512)
def _remarks(
    pick: Pick, animal: AnimalCard | None, food: Food | None, discards: bool, locale: str
) -> str:
    return str(pieces(locale).remarks(pick, animal, food, discards))


def _choices(tried: Try, locale: str) -> list[str]:
    cells = tried.player.forest.cells
    return [
        _choice(cells[cell].animal, tuple(gains), locale)
        for cell, gains in groupby(tried.gains.items(), lambda each: (each[0].x, each[0].y))
    ]


@lru_cache(maxsize=512)
def _choice(animal: AnimalCard, gains: tuple[tuple[Bonus, int], ...], locale: str) -> str:
    return str(pieces(locale).bonus_choice(animal, gains))
