"""The market's four places: the cards on offer under their advisors, and who took the rest."""

from functools import lru_cache

from markupsafe import Markup

from ...rooms.model.room import Room
from ...rules import Game, Mode, Pick
from ...rules.magpie import magpie_theft
from ...rules.moves import ADVISORS
from ...rules.variant import ROUNDS
from .kit import key_of
from .pieces import pieces

_PLACES = tuple(f"table-offer-{place}" for place in range(len(ADVISORS)))


def parts(room: Room, game: Game, names: dict[int, str], locale: str) -> dict[str, Markup]:
    """`names` are by seat, in order of play."""
    if game.round == 0:
        return _second_animals(game, names, locale)
    this_round = [played for played in room.log[-len(ADVISORS) :] if played.round == game.round]
    takers = {played.move.pick: played.seat for played in this_round}
    shown = {}
    for place, pick in zip(_PLACES, ADVISORS, strict=True):
        if card := game.market.get(pick):
            shown[place] = _offered(place, pick, key_of(card), None, locale)
        else:
            taker = names[takers[pick]] if pick in takers else None
            shown[place] = _taken(place, pick, taker, locale)
    if game.variant.mode is Mode.SOLO:
        theft = magpie_theft(game.round + 1) if game.round < ROUNDS else None
        shown["table-magpie"] = _magpie(theft, locale)
    return shown


def _second_animals(game: Game, names: dict[int, str], locale: str) -> dict[str, Markup]:
    """A duel begins with no market. In its place, each player's own card waits to be laid."""
    shown = {place: Markup(f'<button id="{place}" hidden></button>') for place in _PLACES}
    for place, (seat, name), player in zip(_PLACES, names.items(), game.players, strict=False):
        if player.start:
            shown[place] = _offered(place, Pick.START, key_of(player.start), (seat, name), locale)
        else:
            shown[place] = _taken(place, Pick.START, name, locale)
    return shown


@lru_cache(maxsize=1024)
def _offered(
    place: str, pick: Pick, card: str, owner: tuple[int, str] | None, locale: str
) -> Markup:
    return Markup(pieces(locale).offered(place, pick, card, owner))


@lru_cache(maxsize=4096)
def _taken(place: str, pick: Pick, taker: str | None, locale: str) -> Markup:
    """With no taker, it was the magpie."""
    return Markup(pieces(locale).taken(place, pick, taker))


@lru_cache(maxsize=16)
def _magpie(theft: Pick | None, locale: str) -> Markup:
    return Markup(pieces(locale).magpie(theft))
