"""Each animal's sum, spelt out in pictures: its own points, plus each food that it stores."""

from functools import lru_cache

from markupsafe import Markup, escape

from ...memo import per_object
from ...rules import Food, Score, Stores
from ..i18n import translations
from .art import icon, picture_of
from .words import animal_name, describe_stores

_MOST_EMPTY_PLACES = 12  # a host's own deck may have an animal that stores 99


def sums_html(score: Score, locale: str) -> Markup:
    """A list with a row for each animal, and one for the rooster's point."""
    return Markup(f'<ul class="sums">{"".join(sum_rows(score, locale))}</ul>')


def sum_rows(score: Score, locale: str) -> list[str]:
    rows = [_row(stores, locale) for stores in score.animals]
    if score.rooster:
        rows.append(_rooster_row(score.rooster, locale))
    return rows


@per_object
def _row(stores: Stores, locale: str) -> str:
    tile, card, foods = stores.animal, stores.animal.animal, stores.foods
    words = escape(describe_stores(stores, locale))
    name = escape(animal_name(card, locale))
    if stores.discarded:
        terms = f"<small>{words}</small>"
    else:
        stored = "".join([_term(food, tile.worth(food)) for food in foods])
        empty = "<i></i>" * min(tile.capacity - len(foods), _MOST_EMPTY_PLACES)
        terms = f"<span>{card.points} +</span>{stored}{empty}"
    return (
        f'<li data-animal="{tile.x},{tile.y}" title="{name}">{icon(picture_of(card))}'
        f'<span class="visually-hidden">{name}. {words}</span>'
        f'<span class="terms" aria-hidden="true">{terms}</span>'
        f'<b aria-hidden="true">{stores.points}</b></li>'
    )


@lru_cache(maxsize=256)
def _term(food: Food, worth: int) -> str:
    return f'<span class="term">{icon(food)}{worth}</span>'


@lru_cache(maxsize=8)
def _rooster_row(points: int, locale: str) -> str:
    words = escape(translations(locale).gettext("Holds the rooster token"))
    terms = f'<span class="terms"><small>{words}</small></span>'
    return f"<li>{icon('rooster')}{terms}<b>{points}</b></li>"
