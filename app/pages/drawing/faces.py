"""The faces of cards, as SVG fragments. Only trails turn: pictures and numbers stay upright.

Colours are attributes, not CSS, so that a drawing also works as a file of its own.
"""

from functools import lru_cache
from zlib import crc32

from ...rules import AnimalCard, Card, Food, PathCard, Tile
from ...rules.cards import FOODS
from .art import picture, picture_of
from .geometry import door_line, food_points, trail_line

CREAM, INK, BARK, RUST, GOLD = "#f9f0d9", "#2e2416", "#54351c", "#b5482a", "#ffd23f"
FOOD_SIZE = 22
_GRASSES = 4
# Sand runs a little past the edge, or anti-aliasing would draw a hairline across each joint.
_OVERLAP = 1
_CORNERS = dict(zip(FOODS, ((2, 2), (62, 2), (2, 76), (62, 76)), strict=True))


def face(card: Card, rotation: int) -> str:
    """A card as it is dealt, with no tokens and nothing stored."""
    if isinstance(card, PathCard):
        return path_face(card, rotation)
    return animal_face(Tile(0, 0, rotation, card), stored=0)


@lru_cache(maxsize=1024)
def path_face(card: PathCard, rotation: int) -> str:
    verges, sand, foods = "", "", ""
    for trail in card.trails:
        start, end = trail.start.turned(rotation), trail.end.turned(rotation)
        verges += trail_line(start, end)
        sand += trail_line(start, end, _OVERLAP)
        points = food_points(start, end, len(trail.foods))
        for food, (x, y) in zip(trail.foods, points, strict=True):
            foods += picture(food, x, y, FOOD_SIZE)
    return _grass(card) + _trail(verges, sand) + foods


def animal_face(tile: Tile, stored: int) -> str:
    body = _animal_body(tile.animal, tile.rotation, tile.water)
    return body + _burrows(tile.burrows) + _fullness(stored, tile.capacity)


@lru_cache(maxsize=2048)
def _animal_body(card: AnimalCard, rotation: int, water: tuple[Food, ...]) -> str:
    tile, door = Tile(0, 0, rotation, card, water=water), card.door(rotation)
    return (
        '<rect x=".5" y=".5" width="99" height="99" rx="3" fill="#587c3b"/>'
        + _trail(door_line(door, 0), door_line(door, _OVERLAP))
        + f'<circle cx="50" cy="47" r="26" fill="{CREAM}" stroke="#bfa06a" stroke-width="1.5"/>'
        + picture(picture_of(card), 50, 44, 41)
        + "".join(_value(food, tile.worth(food), food in water) for food in FOODS)
        + f'<circle cx="22" cy="35" r="10.5" fill="{RUST}"/>'
        + _number(str(card.points), 22, 35, 16, "#fff")
    )


@lru_cache(maxsize=256)
def _value(food: Food, worth: int, watered: bool) -> str:
    x, y = _CORNERS[food]
    fill = "#bfe4fb" if watered else CREAM
    drop = picture("drop", x + 33, y + (22 if y < 50 else 0), 16) if watered else ""
    return (
        ("<g>" if worth else '<g opacity=".5">')
        + f'<rect x="{x}" y="{y}" width="36" height="22" rx="11" fill="{fill}"/>'
        + picture(food, x + 11, y + 11, 18)
        + _number(str(worth), x + 27, y + 11, 19, INK)
        + f"{drop}</g>"
    )


@lru_cache(maxsize=256)
def _fullness(stored: int, capacity: int) -> str:
    text = f"{stored}/{capacity}"
    width = 9 + 9 * len(text)
    fill, ink = (GOLD, INK) if stored >= capacity else (BARK, "#fff")
    return (
        f'<rect x="{50 - width / 2:g}" y="61" width="{width}" height="18" rx="9" fill="{fill}"/>'
        + _number(text, 50, 70, 16, ink, room=len(text))
    )


@lru_cache(maxsize=32)
def _burrows(count: int) -> str:
    if count == 0:
        return ""
    mound = picture("burrow", 82, 40, 25)
    return mound if count == 1 else mound + _number(str(count), 82, 45, 13, "#fff")


def _number(text: str, x: float, y: float, size: float, fill: str, room: int = 1) -> str:
    """Centred on (x, y), and smaller if it has more characters than there is room for."""
    size *= 0.72 ** (len(text) - room)
    baseline = y + size * 0.36
    return f'<text x="{x}" y="{baseline:.1f}" font-size="{size:.3g}" fill="{fill}">{text}</text>'


def _grass(card: Card) -> str:
    return picture(f"grass-{crc32(ascii(card.id).encode()) % _GRASSES}", 50, 50, 100)


def _trail(verges: str, sand: str) -> str:
    return (
        f'<g fill="none"><path d="{verges}" stroke="#bfa06a" stroke-width="26"/>'
        f'<path d="{sand}" stroke="#eddaa9" stroke-width="22"/></g>'
    )
