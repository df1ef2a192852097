"""The parts of the table that the room's stream keeps current.

This runs for every viewer after every move. So a part is the same for everyone where it can be
(scripts and CSS pick out "you"), and is remembered by the few values that it shows.
"""

from functools import lru_cache

from markupsafe import Markup

from ...memo import per_object
from ...rooms.model.room import Room
from ...rooms.runtime.presence import Presence
from ...rules import Game, Player
from ..drawing import forest_svg, sums_html
from ..viewer import Viewer
from . import log, market, results
from .pieces import pieces


def parts(room: Room, viewer: Viewer, presence: Presence) -> dict[str, Markup]:
    locale, seats, mover = viewer.locale, viewer.seats, room.to_move
    if mover is None:
        return results.parts(room, viewer)
    mine = mover.id in seats and not mover.bot
    banner = _banner(None if mine and len(seats) == 1 else mover.name, mine, locale)
    return {"table-banner": banner, **_shared(room, locale, presence.online)}


def unchanged_since(room: Room, turn: int | None) -> list[str]:
    """The large parts that a page drawn at that turn still shows rightly."""
    if room.to_move is None:
        return ["table-breakdown"]
    if turn is None or not 0 <= turn <= room.turn:
        return []
    moved = {played.seat for played in room.log[turn:]}
    return [f"table-forest-{seat}" for seat in room.order if seat not in moved]


@per_object
def _shared(room: Room, locale: str, online: frozenset[int]) -> dict[str, Markup]:
    game = room.game
    assert game is not None
    shown = {
        "table-state": _state(room, game),
        "table-round": _round(game.round, locale),
        "table-log": log.latest(room, locale),
        **market.parts(room, game, locale),
    }
    size = game.variant.mode.forest_size
    for number, (seat_id, player) in enumerate(zip(room.order, game.players, strict=True)):
        seat = room.seat(seat_id)
        here = seat_id in online if seat.is_person else None
        shown[f"table-player-{seat_id}"] = _player(
            seat_id,
            seat.name,
            player.score.total,
            number == game.rooster,
            bool(seat.bot),
            here,
            locale,
        )
        shown.update(_board(player, seat_id, size, locale))
    return shown


def _state(room: Room, game: Game) -> Markup:
    """What the scripts need to know, as table/state.js reads it."""
    waiting = " ".join([str(room.order[number]) for number in game.waiting])
    return Markup(
        f'<div id="table-state" hidden data-turn="{game.turn}" data-round="{game.round}" '
        f'data-waiting="{waiting}" data-moved="{room.log[-1].seat if room.log else ""}" '
        f'data-deadline="{room.deadline or ""}"></div>'
    )


@per_object
def _board(player: Player, seat: int, size: tuple[int, int], locale: str) -> dict[str, Markup]:
    tiles = player.forest.tiles
    free = " ".join([f"{x},{y}" for x, y in player.forest.open_cells(size)])
    forest = forest_svg(player, locale, marked=tiles[-1].cell if len(tiles) > 1 else None)
    return {
        f"table-forest-{seat}": Markup(
            f'<div id="table-forest-{seat}" class="laid" data-cards="{len(tiles)}" '
            f'data-last="{tiles[-1].x},{tiles[-1].y}" data-free="{free}">{forest}</div>'
        ),
        f"table-sums-{seat}": Markup(
            f'<div id="table-sums-{seat}" class="counted">{sums_html(player.score, locale)}</div>'
        ),
    }


@lru_cache(maxsize=4096)
def _banner(name: str | None, mine: bool, locale: str) -> Markup:
    return Markup(pieces(locale).banner(name, mine))


@lru_cache(maxsize=64)
def _round(number: int, locale: str) -> Markup:
    return Markup(pieces(locale).round(number))


@lru_cache(maxsize=8192)
def _player(
    seat: int, name: str, total: int, rooster: bool, bot: bool, online: bool | None, locale: str
) -> Markup:
    """`online` is None for a seat that no person owns."""
    return Markup(pieces(locale).player(seat, name, total, rooster, bot, online))
