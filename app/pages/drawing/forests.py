"""Cards and forests as whole SVG elements.

A forest has two layers. The path cards never change once laid. Above them each animal has a
group with its card, its trail and the foods that it stores: all that a move can change.
"""

from typing import NamedTuple

from markupsafe import Markup, escape

from ...memo import per_object
from ...rules import Card, Edge, Forest, PathCard, Player, Stores, Tile
from ...rules.moves import Cell
from .art import picture
from .faces import BARK, CREAM, FOOD_SIZE, GOLD, RUST, animal_face, face, path_face
from .geometry import SIZE, food_points, trail_line
from .words import describe_animal, describe_card, describe_cell, describe_stores

_TYPE = 'font-weight="700" text-anchor="middle"'
_CROSS = (
    f'<path d="M26 23l48 48m0-48-48 48" stroke="{RUST}" stroke-width="7" stroke-linecap="round"/>'
)


class Frame(NamedTuple):
    """The cells that a drawing shows."""

    west: int
    north: int
    columns: int
    rows: int

    @classmethod
    def around(cls, forest: Forest) -> "Frame":
        west, north, east, south = forest.bounds
        return cls(west, north, east - west + 1, south - north + 1)

    @property
    def view_box(self) -> str:
        return " ".join([str(cells * SIZE) for cells in self])


def card_svg(card: Card, locale: str, rotation: int = 0) -> Markup:
    label = escape(describe_card(card, rotation, locale))
    return Markup(
        f'<svg class="card" viewBox="0 0 {SIZE} {SIZE}" role="img" aria-label="{label}" {_TYPE}>'
        f"{face(card, rotation)}</svg>"
    )


def forest_svg(
    player: Player, locale: str, *, frame: Frame | None = None, marked: Cell | None = None
) -> Markup:
    """A forest with what its animals store. `marked` outlines a card, such as the last one laid."""
    forest = player.forest
    paths = [_path(tile, locale) for tile in forest.tiles if type(tile.card) is PathCard]
    animals = [animal_group(stores, locale) for stores in player.score.animals]
    return Markup(
        f'<svg class="forest" viewBox="{(frame or Frame.around(forest)).view_box}" role="group" '
        f'{_TYPE}><g>{"".join(paths)}</g><g class="animals">{"".join(animals)}</g>'
        f"{_mark(*marked) if marked else ''}</svg>"
    )


@per_object
def animal_group(stores: Stores, locale: str) -> str:
    """An animal's card and the foods it stores. Its trail is there unseen, for CSS to light."""
    animal, left = stores.animal, len(stores.foods)
    lines, plates = [], []
    for tile, entry, foods in stores.trail.legs:
        line, on_plates = _leg(tile, entry)
        lines.append(line)
        plates += on_plates[:left]
        left = max(left - len(foods), 0)
    return (
        f'<g data-animal="{animal.x},{animal.y}"><g class="way" fill="none">{"".join(lines)}</g>'
        f"{''.join(plates)}{_animal(stores, locale)}</g>"
    )


@per_object
def _path(tile: Tile, locale: str) -> str:
    assert isinstance(tile.card, PathCard)
    words = describe_card(tile.card, tile.rotation, locale)
    return _in_cell(tile, words, path_face(tile.card, tile.rotation), locale)


def _animal(stores: Stores, locale: str) -> str:
    tile = stores.animal
    drawn = animal_face(tile, len(stores.foods))
    if stores.discarded:
        drawn = f'<g opacity=".55">{drawn}</g>{_CROSS}'
    return _in_cell(
        tile, f"{_about(tile, locale)} {describe_stores(stores, locale)}", drawn, locale
    )


_about = per_object(describe_animal)


def _in_cell(tile: Tile, words: str, drawn: str, locale: str) -> str:
    label = escape(f"{describe_cell(tile.x, tile.y, locale)} {words}")
    return (
        f'<g data-cell="{tile.x},{tile.y}" {_at(tile)} role="img" aria-label="{label}">{drawn}</g>'
    )


@per_object
def _leg(tile: Tile, entry: Edge) -> tuple[str, list[str]]:
    """The line of one crossing of a card, and each of its foods on a plate."""
    assert isinstance(tile.card, PathCard)
    way_out, foods = tile.card.crossings[tile.rotation][entry]
    left, top = tile.x * SIZE, tile.y * SIZE
    plates = [
        f'<g class="stored"><circle cx="{left + x:g}" cy="{top + y:g}" r="12.5" fill="{GOLD}" '
        f'stroke="{BARK}"/>{picture(food, left + x, top + y, FOOD_SIZE - 2)}</g>'
        for food, (x, y) in zip(foods, food_points(entry, way_out, len(foods)), strict=True)
    ]
    return f'<path {_at(tile)} d="{trail_line(entry, way_out)}"/>', plates


def _at(tile: Tile) -> str:
    return f'transform="translate({tile.x * SIZE} {tile.y * SIZE})"'


def _mark(x: int, y: int) -> str:
    return (
        f'<rect class="mark" x="{x * SIZE + 1.5}" y="{y * SIZE + 1.5}" width="97" height="97" '
        f'rx="4" fill="none" stroke="{CREAM}" stroke-width="3"/>'
    )
