"""One move, as the replay and the review tell it."""

from typing import NamedTuple

from ...rules import AnimalCard, Game, Move, Pick, Player
from ...rules.moves import Cell
from ..drawing import animal_name, food_name
from ..i18n import translations


class Step(NamedTuple):
    player: Player  # after the move
    cell: Cell
    words: str
    gain: int


def step(game: Game, move: Move, locale: str) -> Step:
    mover = game.waiting[0]
    player = game.play(move).players[mover]
    gain = player.score.total - game.players[mover].score.total
    return Step(player, (move.x, move.y), _in_words(move, player, locale), gain)


def _in_words(move: Move, player: Player, locale: str) -> str:
    _ = translations(locale).gettext
    card, bonus = player.forest.tiles[-1].card, move.bonus
    if isinstance(card, AnimalCard):
        return _("A new animal: %(animal)s.") % {"animal": animal_name(card, locale)}
    if move.pick is Pick.ROOSTER:
        return _("The rooster’s card, and the rooster token.")
    if bonus is None:
        return _("The goat’s card, with no place for its drop.")
    animal = animal_name(player.forest.cells[bonus.x, bonus.y].animal, locale)
    if bonus.food is None:
        return _("The armadillo’s card. Burrow: %(animal)s.") % {"animal": animal}
    names = {"animal": animal, "food": food_name(bonus.food, locale)}
    return _("The goat’s card. Drop: %(animal)s, %(food)s.") % names
