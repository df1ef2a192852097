"""The market's four places: the cards on offer under their advisors, and who took the rest."""

from functools import lru_cache

from markupsafe import Markup

from ...rooms.model.room import Room
from ...rules import Card, Game, Mode, Pick
from ...rules.cards import ROTATIONS
from ...rules.magpie import magpie_theft
from ...rules.moves import ADVISORS
from ...rules.variant import ROUNDS
from ..drawing.faces import face
from .pieces import pieces

_PLACES = tuple(f"table-offer-{place}" for place in range(len(ADVISORS)))


def parts(room: Room, game: Game, locale: str) -> dict[str, Markup]:
    if game.round == 0:
        return _second_animals(room, game, locale)
    this_round = [played for played in room.log[-len(ADVISORS) :] if played.round == game.round]
    takers = {played.move.pick: played.seat for played in this_round}
    shown = {}
    for place, pick in zip(_PLACES, ADVISORS, strict=True):
        if card := game.market.get(pick):
            shown[place] = _offered(place, pick, card, None, locale)
        else:
            taker = room.seat(takers[pick]).name if pick in takers else None
            shown[place] = _taken(place, pick, taker, locale)
    if game.variant.mode is Mode.SOLO:
        theft = magpie_theft(game.round + 1) if game.round < ROUNDS else None
        shown["table-magpie"] = _magpie(theft, locale)
    return shown


def _second_animals(room: Room, game: Game, locale: str) -> dict[str, Markup]:
    """A duel begins with no market. In its place, each player's own card waits to be laid."""
    shown = {place: Markup(f'<button id="{place}" hidden></button>') for place in _PLACES}
    for place, seat, player in zip(_PLACES, room.order, game.players, strict=False):
        name = room.seat(seat).name
        if player.start:
            shown[place] = _offered(place, Pick.START, player.start, (seat, name), locale)
        else:
            shown[place] = _taken(place, Pick.START, name, locale)
    return shown


@lru_cache(maxsize=1024)
def _offered(
    place: str, pick: Pick, card: Card, owner: tuple[int, str] | None, locale: str
) -> Markup:
    """With a face for each rotation, so that turning the card needs no server."""
    faces = [Markup(face(card, rotation)) for rotation in ROTATIONS]
    return Markup(pieces(locale).offered(place, pick, card, faces, owner))


@lru_cache(maxsize=4096)
def _taken(place: str, pick: Pick, taker: str | None, locale: str) -> Markup:
    """With no taker, it was the magpie."""
    return Markup(pieces(locale).taken(place, pick, taker))


@lru_cache(maxsize=16)
def _magpie(theft: Pick | None, locale: str) -> Markup:
    return Markup(pieces(locale).magpie(theft))
