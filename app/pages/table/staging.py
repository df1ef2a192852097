"""All that a page needs to stage any card on offer, so that it can be moved and turned at once."""

from itertools import groupby

from markupsafe import Markup

from ...rules import Bonus, Move, Pick, Placement
from ...rules.bonuses import bonuses
from ...rules.errors import CardUnavailable
from ...rules.formats.shapes import Shape
from ...rules.laying import lay
from ...rules.scoring import score
from .facts import animal_facts
from .pieces import pieces
from .trial import Position, Trial, Try


def outlook(position: Position, pick: Pick | None = None, bonus: Bonus | None = None) -> Shape:
    """For every card on offer, or for one with a chosen bonus. static/js/table/stage.js reads it.

    `cells` has each open cell with the forest's reach once a card lies there, and the trails
    which that cuts off. A card has, for each of those cells, the rotation to suggest and the
    four rotations' tries. Many tries are alike, so they are given as indexes into `tries`.
    """
    clearings = position.clearings()
    tries: list[Try | None] = []
    indexes: dict[int, int] = {}  # by each try's identity
    cards = {}
    for offered in [pick] if pick else position.game.on_offer:
        trial, cells = Trial(position, offered, bonus), []
        for clearing in clearings:
            best, turned = trial.at(clearing)
            cell = [best]
            for tried in turned:
                cell.append(index := indexes.setdefault(id(tried), len(tries)))
                if index == len(tries):
                    tries.append(tried)
            cells.append(cell)
        cards[offered.value] = {"rooster": trial.rooster_gain(), "cells": cells}
    return {
        "cells": [(each.cell, tuple(each.reach), each.cut_off) for each in clearings],
        "cards": cards,
        "tries": [tried and _shape(tried) for tried in tries],
    }


def _shape(tried: Try) -> tuple[object, ...]:
    changed = [(number, animal_facts(stores)) for number, stores in tried.changed.items()]
    return tried.gain, tried.bonus and tuple(tried.bonus), changed, tried.ended


def bonus_choices(position: Position, pick: Pick, placement: Placement, locale: str) -> Markup:
    """Every place for a staged card's token, with the points that it would add there."""
    game, forest = position.game, position.forest
    if pick not in game.on_offer:
        raise CardUnavailable(f"There is no {pick} card to take.")
    without = score(lay(forest, game.on_offer[pick], placement, game.variant)).total

    def gain(bonus: Bonus) -> int:
        after = game.play(Move(pick, *placement, bonus)).players[position.number].score
        return after.total - after.rooster - without

    return Markup().join(
        pieces(locale).bonus_choice(forest.cells[cell].animal, [(b, gain(b)) for b in places])
        for cell, places in groupby(bonuses(forest, pick), lambda bonus: (bonus.x, bonus.y))
    )
